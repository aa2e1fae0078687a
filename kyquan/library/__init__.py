"""Importing records, searching them, exploring their openings, and sharing collections."""
