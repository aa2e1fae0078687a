"""The games of a lesson: pairing them, watching them all, and calling them off."""

import secrets
from contextlib import suppress
from operator import attrgetter
from typing import Annotated, Literal

import sqlalchemy as sa
from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.catalog import variant_called
from game.match import referee
from game.match.match import Seat
from game.match.opening import open_match
from game.match.pair import Pair
from game.rules import Refusal, Side
from kyquan.accounts.tables import sessions
from kyquan.accounts.users import User
from kyquan.classes import membership, roster, views
from kyquan.classes.membership import Class
from kyquan.classroom import pairing, pupils_games
from kyquan.classroom.tables import class_games
from kyquan.classroom.views import ClassNews, LiveBoard, Paired
from kyquan.db import database
from kyquan.play import fair_play, service
from kyquan.play import store as game_store
from kyquan.play.new_game import EqualClockRequest
from kyquan.play.tables import games
from kyquan.play.views import summary, view
from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.web.payloads import Id
from kyquan.work.pool import in_server

_GAMES_REMEMBERED, _MOST_BOARDS = 2000, 120


class Occasion(Struct, kw_only=True):
    game: str
    clock: EqualClockRequest | None = None
    pupils: Annotated[list[Id], Meta(max_length=roster.MOST_PUPILS)] | None = None  # else: present


class Round(Occasion, kw_only=True):
    by: Literal["level", "random"] = "level"
    fen: Annotated[str, Meta(max_length=200)] | None = None


@in_server
def present(user_ids: list[int]) -> list[int]:
    """Attendance lingers for a few seconds, which is too long after a tablet changes hands."""
    seen = [each for each in user_ids if each in services().attendance]
    query = sa.select(sessions.c.user_id).where(sessions.c.user_id.in_(seen))
    with database.read() as connection:
        signed_in = set(connection.scalars(query))
    return [each for each in seen if each in signed_in]


def chosen(group: Class, asked: Occasion) -> list[int]:
    listed = [each.id for each in membership.pupils_of(group.id)]
    if asked.pupils is None:
        return present(listed)
    if not set(asked.pupils) <= set(listed):
        raise Refusal("pupil-not-found")
    return [each for each in listed if each in asked.pupils]


def pair(group: Class, teacher: User, asked: Round, now: int) -> Paired:
    """Those who are playing already are left to it, so a second press pairs only latecomers."""
    variant, wanted = variant_called(asked.game), chosen(group, asked)
    if asked.fen:  # the computer's reply would be a hint
        fair_play.refuse_position(variant.rules, variant.rules.set_up(asked.fen).fen)
    rate_limits.spend("class-round", group.id)
    with database.read() as connection:
        free = set(wanted) - pupils_games.busy(connection, group.id, now)
    if not free:
        raise Refusal("nobody-to-pair")
    strength = {key: value for key, value in _strengths(group, asked.game).items() if key in free}
    chance, rows, left_out = secrets.SystemRandom(), [], []
    # In Chess960 all boards get one start, so that the class can talk about it afterwards.
    fen = asked.fen or (chance.choice(variant.rules.starts) if variant.rules.starts else None)
    for game in pairing.pair(strength, _earlier(group), chance, is_by_level=asked.by == "level"):
        pupil = int(game[0] or game[1] or 0)
        if None in game and not variant.has_engine:
            left_out.append(pupil)
            continue
        level = min(max(round(strength[pupil] / pairing.POINTS_A_LEVEL), 1), 10)
        seats = Pair[Seat | None](*(Seat(each) if each else Seat(level=level) for each in game))
        control = asked.clock.control(Side.FIRST) if asked.clock else None
        match = open_match(variant.rules, seats, now, control=control, fen=fen)
        rows.append(game_store.new_row(asked.game, match, is_public=False))
    rate_limits.spend("paired-game", teacher.id, cost=len(rows))
    with roster.changing(group) as connection:
        if free & pupils_games.busy(connection, group.id, now):
            raise Refusal("nobody-to-pair")  # another press was quicker
        for row in rows:
            connection.execute(games.insert(), row)
            paired = {"game_id": row["id"], "class_id": group.id, "paired_at": now}
            connection.execute(class_games.insert(), paired)
    membership.tell_pupils(group.id, "class", ClassNews())
    return Paired([row["id"] for row in rows], left_out)


def _strengths(group: Class, game: str) -> dict[int, float]:
    query = sa.select(games.c.first_id, games.c.second_id, games.c.result)
    query = query.where(pupils_games.of_class(group.id, "over"), games.c.game == game)
    query = query.order_by(games.c.created_at.desc()).limit(_GAMES_REMEMBERED)
    with database.read() as connection:
        results = [(first, second, result) for first, second, result in connection.execute(query)]
    levels = {each.id: each.level for each in views.details(group).pupils}
    return pairing.strengths(levels, results[::-1])


def _earlier(group: Class) -> list[pairing.Game]:
    query = sa.select(games.c.first_id, games.c.second_id).join_from(class_games, games)
    query = query.where(class_games.c.class_id == group.id)
    query = query.order_by(class_games.c.paired_at.desc()).limit(_GAMES_REMEMBERED)
    with database.read() as connection:
        return [(first, second) for first, second in connection.execute(query)][::-1]


def live(group: Class, now: int) -> list[LiveBoard]:
    """Every game that a pupil is playing. One that was paired stays until they play another."""
    ended = pupils_games.paired_lately(group.id, now) & pupils_games.of_class(group.id, "over")
    found = [
        game
        for which in (pupils_games.being_played(group.id, now), ended)
        for game in game_store.load_all(
            game_store.ALL_GAMES.where(which)
            .order_by(games.c.created_at.desc())
            .limit(_MOST_BOARDS)
        )
    ]
    shown, seen = {}, set[int]()
    for game in sorted(found, key=lambda each: -each.created_at):
        players = {each.id for each in game.players if each}
        if not (game.match.outcome and players <= seen):
            shown[game.id] = game
        seen |= players
    labels, ordered = (
        views.labels(group.id),
        sorted(shown.values(), key=attrgetter("created_at", "id")),
    )
    return [_board(game, labels, now) for game in ordered]


def _board(game: game_store.StoredGame, labels: dict[int, str], now: int) -> LiveBoard:
    last_move = next(reversed(view(game, None).match.line.moves), None)
    idle = 0 if game.match.outcome else max(now - game.match.active_at, 0) // referee.MINUTE
    board = LiveBoard(**asdict(summary(game, None)), last_move=last_move, idle_minutes=idle)
    for seat in filter(None, board.seats):
        seat.name = labels.get(seat.user_id or 0, seat.name)
    return board


def call_off(group: Class, now: int) -> None:
    """End, with no result, the pupils' games in this lesson. An event's are for its own page."""
    query = game_store.ALL_GAMES.where(pupils_games.being_played(group.id, now))
    for game in game_store.load_all(query):
        if not game.match.terms.tournament_id:
            with suppress(Refusal):  # it has just ended by itself
                service.change(game.id, lambda each: referee.call_off(each.match, now), now)
            database.give_way()
