"""Fits the curve of winning chances, and holds reviews to the peer engines."""
