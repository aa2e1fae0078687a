"""Positions with one winning line, and a rating for solving them."""
