"""What a teacher does with a class: the live lesson, its events, and the year's export."""
