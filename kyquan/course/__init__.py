"""What to learn after the rules: mates, tactics and endgames, played out against the engine."""
