"""The Socket.IO server, its rooms, and the channel to each person."""
