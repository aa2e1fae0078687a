"""Generates positions and trains the engine's networks on them."""
