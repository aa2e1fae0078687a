"""Who is here, finding people, friends and blocks."""
