"""A game that was played here, as a record."""

from collections.abc import Iterator
from datetime import UTC, datetime

import sqlalchemy as sa
from flask_babel import gettext as _

from game import openings
from game.match.clock import Clock
from game.records.record import Ply, Record
from game.rules import Reason, Side
from kyquan import database
from kyquan.play import store
from kyquan.play.store import StoredGame
from kyquan.play.tables import games

# PGN allows only a few words here.
_TERMINATIONS = {
    Reason.TIMEOUT: "time forfeit",
    Reason.FAULTS: "rules infraction",
    Reason.TOO_LONG: "adjudication",
    **dict.fromkeys((Reason.ABSENCE, Reason.ABORTED, Reason.EXPIRED), "abandoned"),
}


def record_of(game: StoredGame, site: str) -> Record:
    match, rules = game.match, game.rules
    date = datetime.fromtimestamp(game.created_at / 1000, UTC)
    event = _("Rated game at Kỳ Quán") if match.terms.is_rated else _("Casual game at Kỳ Quán")
    event = _("Tournament game at Kỳ Quán") if match.terms.tournament_id else event
    tags = {"Event": event, "Site": f"{site}/g/{game.id}", "Date": f"{date:%Y.%m.%d}", "Round": "-"}
    for side, tag in zip(Side, (rules.records.first_player, "Black"), strict=True):
        seat, player = match.seats[side], game.players[side]
        tags[tag] = player.name if player else "?"
        if seat and seat.level:
            tags[tag] = _("Computer level %(level)s", level=seat.level)
        if seat and seat.rating:
            tags[f"{tag}Elo"] = str(seat.rating)
    tags["TimeControl"] = _time_control(match.clock)
    if match.outcome:
        tags["Termination"] = _TERMINATIONS.get(match.outcome.reason, "normal")
        tags["TerminationDetails"] = match.outcome.reason.value

    plies, position = [], rules.parse_fen(match.line.start_fen)
    for index, move in enumerate(match.line.moves):
        plies.append(Ply(move, _clock_comment(match.clock.log[index]) if match.clock else ""))
        position = position.after(move)
        if name := openings.name_of(rules.name, position.fen):
            tags["Opening"] = name["en"]
    result = match.outcome.result if match.outcome else "*"
    return Record(rules.name, match.line.start_fen, plies, result, tags)


def all_of(user_id: int, site: str) -> Iterator[Record]:
    """Every game with a move in it, oldest first, loaded one at a time."""
    query = sa.select(games.c.id).where(store.played_by(user_id), games.c.plies > 0)
    with database.read() as connection:
        ids = list(connection.scalars(query.order_by(games.c.created_at)))
    for game_id in ids:
        yield record_of(store.load(game_id), site)


def _time_control(clock: Clock | None) -> str:
    """PGN cannot say that the times were unequal, but each move's clock shows it."""
    if clock is None:
        return "-"
    return f"{max(clock.control.initial) // 1000}+{clock.control.increment / 1000:g}"


def _clock_comment(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}]"
