"""Puzzles: judging an attempt, and saying what a solution is about."""
