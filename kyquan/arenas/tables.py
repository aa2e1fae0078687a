import sqlalchemy as sa

from kyquan.db.database import metadata

arenas = sa.Table(
    "arenas",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),  # also the code that players type
    sa.Column("organiser_id", sa.ForeignKey("users.id"), nullable=False, index=True),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("started_at", sa.BigInteger),  # downtime moves it on, and so stops the arena's clock
    sa.Column("resumed_at", sa.BigInteger),  # the start, or the end of the last downtime
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("phase", sa.Text, nullable=False, index=True),  # repeats that of `arena`
    sa.Column("arena", sa.Text, nullable=False),  # a game.arena.arena.Arena, as JSON
)

# Repeats the players' users, so that a person's arenas can be found.
arena_users = sa.Table(
    "arena_users",
    metadata,
    sa.Column("arena_id", sa.ForeignKey("arenas.id"), primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True, index=True),
)

arena_games = sa.Table(
    "arena_games",
    metadata,
    sa.Column("game_id", sa.ForeignKey("games.id"), primary_key=True),
    sa.Column("arena_id", sa.ForeignKey("arenas.id"), nullable=False, index=True),
    sa.Column("is_live", sa.Boolean, nullable=False, index=True),
    sa.Column("first_player", sa.Integer, nullable=False),
    sa.Column("second_player", sa.Integer, nullable=False),
    # Null unless the game has ended, and counts.
    sa.Column("first_score", sa.Integer),
    sa.Column("second_score", sa.Integer),
)
