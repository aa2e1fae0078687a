"""An arena's games: opening them, scoring them, and ending those that nobody comes to."""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from game.arena import pairing, scoring, timing
from game.arena.arena import Player
from game.match.match import Match
from game.match.pair import Pair
from game.rules import Outcome, Reason, Refusal
from kyquan.accounts.tables import users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.arenas import store
from kyquan.arenas.tables import arena_games, arenas
from kyquan.db import database
from kyquan.people import relations
from kyquan.play import event_games
from kyquan.play import service as play
from kyquan.play.signals import GameFinished
from kyquan.play.store import StoredGame
from kyquan.play.tables import games

FIRST_MOVE_MS = 45_000

_UNANSWERED = (
    sa.select(games.c.id)
    .select_from(arena_games.join(games).join(arenas))
    .where(arena_games.c.is_live == sa.true(), games.c.plies < 2)
    .where(games.c.active_at <= sa.bindparam("since"), arenas.c.resumed_at <= sa.bindparam("since"))
)


def pair(arena_id: str, now: int) -> None:
    """The pairs are chosen outside the lock. One that another server has overtaken is dropped."""
    stored = store.load(arena_id)
    apart = relations.blocks_among([each.user_id for each in stored.arena.players if each.user_id])
    if not (pairs := pairing.pairs(stored.arena, stored.time(now), apart)):
        return
    rows = {row["id"]: row for row in _new_games(stored, pairs, now)}
    with database.write(store.lock(arena_id)) as connection:
        stored = store.load_in(connection, arena_id)
        time = stored.time(now)
        arena = pairing.begin(timing.as_of(stored.arena, time), zip(rows, pairs, strict=True), time)
        if opened := [each for each in arena.boards if each.game_id in rows]:
            connection.execute(games.insert(), [rows[each.game_id] for each in opened])
            links = [
                {"game_id": each.game_id, "first_player": each.first, "second_player": each.second}
                for each in opened
            ]
            connection.execute(arena_games.insert().values(arena_id=arena_id, is_live=True), links)
            store.save(connection, stored, arena, now)


def _new_games(
    stored: store.StoredArena, pairs: list[Pair[Player]], now: int
) -> list[dict[str, Any]]:
    arena, rows = stored.arena, []
    terms = event_games.EventTerms(store.TAG + stored.id, arena.game, arena.control, arena.is_rated)
    is_paired = users.c.id.in_([each.user_id for pair in pairs for each in pair])
    with database.read() as connection:
        found = connection.execute(sa.select(*USER_COLUMNS).where(is_paired))
        people = {row.id: User(*row) for row in found}
        for pair in pairs:
            both = Pair(*(people[each.user_id] for each in pair))
            names = Pair(pair.first.name, pair.second.name)
            rows.append(event_games.new_row(connection, terms, both, names, now))
    return rows


def score(finished: GameFinished) -> None:
    """In the transaction that ends the game, so that no crash can come between the two."""
    connection, game, now = finished.connection, finished.game, finished.now
    tag, outcome = game.match.terms.tournament_id or "", game.match.outcome
    if not (outcome and tag.startswith(store.TAG)):
        return
    arena_id = tag.removeprefix(store.TAG)
    database.lock(connection, store.lock(arena_id))
    if (stored := store.find(connection, arena_id)) is None:
        return  # it has been deleted
    time, plies = stored.time(now), len(game.match.line.moves)
    arena, scores = scoring.finish(timing.as_of(stored.arena, time), game.id, outcome, plies, time)
    store.save(connection, stored, arena, now)
    first, second = scores or (None, None)
    values = {"is_live": False, "first_score": first, "second_score": second}
    connection.execute(arena_games.update().filter_by(game_id=game.id), values)


def end_unanswered(now: int) -> None:
    """No clock runs before both sides have moved, so a sleeping phone would hold its opponent."""

    def expire(game: StoredGame) -> Match:
        match = game.match
        if match.outcome or match.have_both_moved or now - match.active_at < FIRST_MOVE_MS:
            raise Refusal("not-due")
        return replace(match.ended(Outcome(Reason.EXPIRED), now), version=match.version + 1)

    with database.read() as connection:
        game_ids = connection.scalars(_UNANSWERED, {"since": now - FIRST_MOVE_MS}).all()
    for game_id in game_ids:
        with suppress(Refusal):  # a move came first
            play.change(game_id, expire, now)
