"""What is true of the games. Nothing here knows of Flask or the database."""
