"""Mines the puzzles that come with the app."""
