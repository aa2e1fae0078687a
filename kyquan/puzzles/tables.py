import sqlalchemy as sa

from kyquan.db.database import metadata

puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),  # Puzzle.key, so a second import adds nothing
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("fen", sa.Text, nullable=False),
    sa.Column("lead_in", sa.Text, nullable=False),
    # These three are lists, with spaces between their items.
    sa.Column("solution", sa.Text, nullable=False),
    sa.Column("also_good", sa.Text, nullable=False),
    sa.Column("themes", sa.Text, nullable=False),
    sa.Column("rating", sa.Double, nullable=False),
    sa.Column("deviation", sa.Double, nullable=False),
    sa.Column("plays", sa.Integer, nullable=False),
)

# A row for each public puzzle under each of its themes, and under the empty one. With the rating
# repeated here, choosing a puzzle reads a few entries of one index, however many there are.
shelves = sa.Table(
    "puzzle_shelves",
    metadata,
    sa.Column("puzzle_id", sa.ForeignKey("puzzles.id"), primary_key=True),
    sa.Column("theme", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Index(None, "game", "theme", "rating", "puzzle_id"),
)

# A puzzle that is listed here is on no shelf, and only its owner sees it.
missed_wins = sa.Table(
    "missed_wins",
    metadata,
    sa.Column("puzzle_id", sa.ForeignKey("puzzles.id"), primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), nullable=False, index=True),
    sa.Column("game_id", sa.Text, nullable=False),  # empty if it was missed in a record
    sa.Column("record_id", sa.Integer),  # which may since have been deleted
    sa.Column("ply", sa.Integer, nullable=False),
    sa.Column("is_solved", sa.Boolean, nullable=False),
    sa.Column("tried_at", sa.BigInteger, nullable=False),  # the last time, or 0
)

# How a player's first go at a public puzzle went. The key is why it is rated only once.
attempts = sa.Table(
    "puzzle_attempts",
    metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("puzzle_id", sa.ForeignKey("puzzles.id"), primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("result", sa.Text, nullable=False),  # a results.Result
    sa.Column("rating", sa.Integer, nullable=False),  # the player's, afterwards
    sa.Column("change", sa.Integer, nullable=False),
    sa.Column("played_at", sa.BigInteger, nullable=False),
    sa.Index(None, "user_id", "game", "played_at"),
)

solvers = sa.Table(
    "puzzle_solvers",
    metadata,
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("value", sa.Double, nullable=False),
    sa.Column("deviation", sa.Double, nullable=False),
    sa.Column("volatility", sa.Double, nullable=False),
)

# A digest of each shipped file that has been loaded.
loaded_files = sa.Table("puzzle_files", metadata, sa.Column("digest", sa.Text, primary_key=True))
