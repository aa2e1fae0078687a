"""Lists of people, as a teacher pastes or saves them: first into cells, then into a table."""
