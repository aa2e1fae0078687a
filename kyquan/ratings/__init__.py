"""Each account's Glicko-2 rating in each game."""
