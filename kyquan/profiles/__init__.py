"""A player's games, results and ratings, and the leaderboards."""
