"""FIDE's Tournament Report File: a player a line, in fixed columns."""
