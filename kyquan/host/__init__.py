"""The host's page: how to join, people, backups, and the state of the server."""
