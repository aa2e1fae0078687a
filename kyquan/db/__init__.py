"""Connections, transactions, locks, migrating and backups."""
