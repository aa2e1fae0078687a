"""A page of rules for each game."""
