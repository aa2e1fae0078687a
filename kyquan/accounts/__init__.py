"""Guests and accounts, and how a browser stays signed in."""
