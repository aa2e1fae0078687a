"""A tournament or an arena of the class, which only the class can see."""

import math
from dataclasses import replace
from functools import partial
from typing import Annotated

import sqlalchemy as sa
from msgspec import Meta

from game.arena import entries as arena_entries
from game.arena.arena import Arena
from game.rules import Refusal, ignoring
from game.tournament import entries
from game.tournament.event import Event, Helper
from kyquan.accounts.users import User
from kyquan.arenas import service as arenas
from kyquan.arenas.payloads import MOST_MINUTES, NewArena
from kyquan.arenas.store import TAG
from kyquan.arenas.tables import arenas as arena_table
from kyquan.classes import membership, views
from kyquan.classes.membership import Class
from kyquan.classes.signals import ClassClosing, TeacherRemoved, TeachersChanged
from kyquan.classes.tables import class_events, class_teachers
from kyquan.classroom import boards, store
from kyquan.classroom.views import ClassEvent, ClassNews
from kyquan.db import database
from kyquan.play import timekeeper
from kyquan.play.new_game import EqualClockRequest
from kyquan.tournaments import service as tournaments
from kyquan.tournaments.payloads import NewEvent
from kyquan.tournaments.tables import tournaments as tournament_table
from kyquan.web import rate_limits
from kyquan.web.i18n import local_date
from kyquan.work import pool

_MOST_IN_A_ROUND_ROBIN = 6
_ARENA_SECONDS = 300  # for each side if no clock is chosen, since an arena needs one
# Each table of events, and what `class_events` calls its rows.
_KINDS = ((tournament_table, tournament_table.c.id), (arena_table, TAG + arena_table.c.id))


class ClassArena(boards.Occasion, kw_only=True):
    minutes: Annotated[int, Meta(ge=1, le=MOST_MINUTES)] = 30


def make_tournament(group: Class, teacher: User, asked: boards.Occasion, now: int) -> ClassEvent:
    """A round robin for a few, or else a Swiss. The other teachers can enter results."""
    players = _players(group, asked)
    rounds = math.ceil(math.log2(len(players))) + 1
    new = NewEvent(_title(group, now), asked.game, "swiss", rounds, clock=asked.clock)
    new.system = "round-robin" if len(players) <= _MOST_IN_A_ROUND_ROBIN else "swiss"
    empty = filled = replace(new.event(), helpers=_helpers(group.id, teacher.id))
    for user_id, name in players.items():
        filled = entries.add(filled, [name], user_id)
    event_id = tournaments.create(teacher, empty, now)
    _close_to_outsiders(group, event_id)  # before any name is in it
    tournaments.change(event_id, lambda _event, _connection: filled, now)
    return _call(group, ClassEvent(event_id, f"/t/{event_id}"), now)


def make_arena(group: Class, teacher: User, asked: ClassArena, now: int) -> ClassEvent:
    players, clock = _players(group, asked), asked.clock or EqualClockRequest(_ARENA_SECONDS)
    new = NewArena(_title(group, now), asked.game, asked.minutes, clock)
    rate_limits.spend("paired-game", teacher.id, cost=len(players) // 2)  # its start pairs them
    arena_id = arenas.create(teacher, new.arena(), now)
    _close_to_outsiders(group, TAG + arena_id)

    def fill(arena: Arena, time: int) -> Arena:
        for user_id, name in players.items():
            arena = arena_entries.join(arena, user_id, name, time)
        return arena

    arenas.change(arena_id, fill, now)
    return _call(group, ClassEvent(arena_id, f"/a/{arena_id}"), now)


def current(lesson: store.Lesson, now: int) -> str | None:
    """The path of this lesson's event, unless it has been deleted."""
    if lesson.event is None or now - lesson.event_at >= store.LESSON_LASTS:
        return None
    table = arena_table if lesson.event.startswith("/a/") else tournament_table
    query = sa.select(table.c.id).filter_by(id=lesson.event.rpartition("/")[2])
    with database.read() as connection:
        return lesson.event if connection.scalar(query) else None


def of(class_id: str) -> list[str]:
    """By the `tournament_id` of their games. Some may have been deleted."""
    query = sa.select(class_events.c.event).filter_by(class_id=class_id)
    with database.read() as connection:
        return list(connection.scalars(query.order_by(class_events.c.event)))


def hand_over(removed: TeacherRemoved) -> None:
    """To a teacher who stays, since only its organiser can run an event."""
    staying = sa.select(sa.func.min(class_teachers.c.user_id)).filter_by(class_id=removed.class_id)
    own = sa.select(class_events.c.event).filter_by(class_id=removed.class_id)
    for table, event in _KINDS:
        theirs = table.update().where(table.c.organiser_id == removed.user_id, event.in_(own))
        removed.connection.execute(
            theirs.values(organiser_id=staying.scalar_subquery(), version=table.c.version + 1)
        )


def follow_teachers(changed: TeachersChanged) -> None:
    if event_ids := [each for each in of(changed.class_id) if not each.startswith(TAG)]:
        pool.run(_appoint_helpers, changed.class_id, event_ids)


def _appoint_helpers(class_id: str, event_ids: list[str]) -> None:
    for event_id in event_ids:
        with ignoring("event-not-found"):
            helpers = _helpers(class_id, tournaments.load(event_id).organiser_id)
            tournaments.change(event_id, partial(_having, helpers), timekeeper.now())


def _having(helpers: tuple[Helper, ...], event: Event, _connection: sa.Connection) -> Event:
    return replace(event, helpers=helpers)


def _helpers(class_id: str, organiser_id: int) -> tuple[Helper, ...]:
    others = (each for each in membership.teachers_of(class_id) if each.id != organiser_id)
    return tuple(Helper(each.id, each.name) for each in others)


def delete_all(closing: ClassClosing) -> None:
    for event in of(closing.class_id):
        delete = arenas.delete if event.startswith(TAG) else tournaments.delete
        with ignoring("event-not-found", "arena-not-found"):
            delete(event.removeprefix(TAG), timekeeper.now())
        database.give_way()


def _players(group: Class, asked: boards.Occasion) -> dict[int, str]:
    """With nobody here, as on the evening before, it is the whole class."""
    labels = views.labels(group.id)
    if len(wanted := boards.chosen(group, asked) or list(labels)) < 2:
        raise Refusal("event-needs-two")
    return {each: labels[each] for each in wanted}


def _title(group: Class, now: int) -> str:
    return f"{group.name} · {local_date(now):%d/%m/%Y}"


def _close_to_outsiders(group: Class, event: str) -> None:
    """It also forgets the class's events that have been deleted."""
    gone = class_events.delete().filter_by(class_id=group.id)
    gone = gone.where(*(class_events.c.event.not_in(sa.select(each)) for _table, each in _KINDS))
    with database.write(group.lock) as connection:
        connection.execute(gone)
        connection.execute(class_events.insert(), {"event": event, "class_id": group.id})


def _call(group: Class, event: ClassEvent, now: int) -> ClassEvent:
    with store.changing(group) as (_connection, lesson):
        lesson.event, lesson.event_at = event.path, now
    membership.tell_pupils(group.id, "class", ClassNews())
    return event
