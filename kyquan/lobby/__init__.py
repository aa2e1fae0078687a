"""The home page: open rooms, games to watch, and quick pairing."""
