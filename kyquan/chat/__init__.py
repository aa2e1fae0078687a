"""Talk at the table. Players and spectators are kept apart until the game ends."""
