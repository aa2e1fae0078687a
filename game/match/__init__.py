"""A game between two seats, and the referee that changes it. Pure: the time is passed in."""
