"""Judging the moves of a finished game. Pure: the engine's search is an argument."""
