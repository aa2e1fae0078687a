"""The computer as an opponent: a pool of engine processes, and the turns that they play."""
