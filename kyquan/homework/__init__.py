"""Homework for a class, how each pupil got on with it, and worksheets."""
