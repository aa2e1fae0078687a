"""Games in the database, and the rooms in which they are played and watched."""
