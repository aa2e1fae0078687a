"""Arenas: their storage, their loop, their routes and their pages."""
