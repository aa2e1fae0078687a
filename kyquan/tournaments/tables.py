import sqlalchemy as sa

from kyquan.db.database import metadata

tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),  # also the code that players type
    sa.Column("organiser_id", sa.ForeignKey("users.id"), nullable=False, index=True),
    sa.Column("created_at", sa.BigInteger, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("event", sa.Text, nullable=False),  # a game.tournament.event.Event, as JSON
)

# These two repeat parts of `event`, so that they can be queried.

# Everyone who has a place, has asked for one, or is a helper.
tournament_users = sa.Table(
    "tournament_users",
    metadata,
    sa.Column("tournament_id", sa.ForeignKey("tournaments.id"), primary_key=True),
    sa.Column("user_id", sa.ForeignKey("users.id"), primary_key=True, index=True),
)

# The screen games whose results `event` does not hold yet.
tournament_games = sa.Table(
    "tournament_games",
    metadata,
    sa.Column("tournament_id", sa.ForeignKey("tournaments.id"), primary_key=True),
    sa.Column("game_id", sa.ForeignKey("games.id"), primary_key=True),
)
