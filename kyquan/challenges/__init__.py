"""A challenge is a private room whose empty seat is kept for one person."""
