"""A game that was played here, as a record."""

import re
from collections.abc import Iterator

import sqlalchemy as sa
from flask_babel import gettext as _

from game import openings
from game.match.clock import Clock
from game.records.record import Ply, Record, position_after
from game.rules import Reason, Refusal, Side
from kyquan.db import database
from kyquan.play import store
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.play.views import view
from kyquan.web.i18n import local_date, marked

# PGN allows only a few words here.
_TERMINATIONS = {
    Reason.TIMEOUT: "time forfeit",
    Reason.FOULS: "rules infraction",
    Reason.TOO_LONG: "adjudication",
    **dict.fromkeys((Reason.ABSENCE, Reason.ABORTED, Reason.EXPIRED), "abandoned"),
}
_CASUAL, _RATED = marked("Casual game at Kỳ Quán"), marked("Rated game at Kỳ Quán")
_PAIRED, _COMPUTER = marked("Tournament game at Kỳ Quán"), marked("Computer level %(level)s")


def own_words() -> dict[str, str]:
    """The events and players that the site names, in the reader's language, by the English."""
    shown = {event: _(event) for event in (_CASUAL, _RATED, _PAIRED)}
    shown |= {_COMPUTER % {"level": each}: _(_COMPUTER, level=each) for each in range(1, 11)}
    return {english: words for english, words in shown.items() if words != english}


def tags_of(game: StoredGame, site: str) -> dict[str, str]:
    match, rules = game.match, game.rules
    date = local_date(game.created_at)
    event = _(_PAIRED if match.terms.tournament_id else _RATED if match.terms.is_rated else _CASUAL)
    tags = {"Event": event, "Site": f"{site}/g/{game.id}", "Date": f"{date:%Y.%m.%d}", "Round": "-"}
    for side, tag in zip(Side, (rules.records.first_player, "Black"), strict=True):
        seat, player = match.seats[side], game.players[side]
        tags[tag] = player.name if player else "?"
        if seat and seat.level:
            tags[tag] = _(_COMPUTER, level=seat.level)
        if seat and seat.rating:
            tags[f"{tag}Elo"] = str(seat.rating)
    tags["TimeControl"] = _time_control(match.clock, match.terms.days)
    if match.outcome:
        tags["Termination"] = _TERMINATIONS.get(match.outcome.reason, "normal")
        tags["TerminationDetails"] = match.outcome.reason.value
    return tags


def record_of(game: StoredGame, viewer: int | None, site: str) -> Record:
    match, rules, tags = view(game, viewer).match, game.rules, tags_of(game, site)
    plies, position = [], rules.parse_fen(match.line.start_fen)
    for index, move in enumerate(match.line.moves):
        plies.append(Ply(move, _clock_comment(match.clock.log[index]) if match.clock else ""))
        position = position_after(position, move)
        if name := openings.name_of(rules.name, position.fen):
            tags["Opening"] = name["en"]
    result = match.outcome.result if match.outcome else "*"
    return Record(rules.name, match.line.start_fen, plies, result, tags)


def exported_as(record: Record, user_id: int) -> str | None:
    """The person's own game of which a record is an export, with nothing added to it."""
    if record.comment or not (game := _own_game_named_in(record, user_id)):
        return None
    whole = record_of(game, user_id, "")
    is_same = record.start_fen == whole.start_fen
    return game.id if is_same and record.plies == whole.plies[: len(record.plies)] else None


def has_moves_of(record: Record, user_id: int) -> bool:
    """Whether a record is of the person's own game, whatever notes it has been given."""
    game = _own_game_named_in(record, user_id)
    moves = tuple(ply.move for ply in record.plies) if game else ()
    return game is not None and view(game, user_id).match.line.moves[: len(moves)] == moves


def game_named_in(record: Record) -> StoredGame | None:
    if not (link := re.search(r"/g/(\w+)$", record.tags.get("Site", ""))):
        return None
    try:
        return store.load(link[1])
    except Refusal:  # it was played on another site
        return None


def _own_game_named_in(record: Record, user_id: int) -> StoredGame | None:
    game = game_named_in(record)
    return game if game and game.match.side_of(user_id) else None


def has_any(user_id: int) -> bool:
    with database.read() as connection:
        return bool(connection.scalar(_with_moves(user_id).limit(1)))


def _with_moves(user_id: int) -> sa.Select[str]:
    return sa.select(games.c.id).where(store.played_by(user_id), games.c.plies > 0)


def all_of(user_id: int, site: str) -> Iterator[Record]:
    """Every game with a move in it, oldest first, loaded one at a time."""
    with database.read() as connection:
        ids = list(connection.scalars(_with_moves(user_id).order_by(games.c.created_at)))
    for game_id in ids:
        yield record_of(store.load(game_id), user_id, site)


def _time_control(clock: Clock | None, days: int | None) -> str:
    """PGN cannot say that the times were unequal, but each move's clock shows it."""
    if days:
        return f"1/{days * 86_400}"  # one move in so many seconds
    if clock is None:
        return "-"
    return f"{max(clock.control.initial) // 1000}+{clock.control.increment / 1000:g}"


def _clock_comment(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}]"
