"""Reading a list of people, for any feature that takes one. It stores nothing."""
