"""Who may see a pupil. Every feature asks here, and none decides for itself.

A pupil's circle is their class: its pupils and its teachers. Nobody else can find them, see their
profile, challenge them or talk to them, and no game of theirs is public. If the teacher lets the
class meet outsiders, a link to a game or an event works across that line. Nothing else changes.
"""

import re
from collections.abc import Callable, Iterable

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.classes import membership
from kyquan.classes.tables import class_events, class_teachers, classes
from kyquan.db import database
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.web.codes import is_code

_PUPILS_IN_GAME = (
    sa.select(users.c.class_id, classes.c.meets_outsiders, games.c.first_id, games.c.second_id)
    .select_from(games)
    .join(users, users.c.id.in_([games.c.first_id, games.c.second_id]))
    .join(classes, classes.c.id == users.c.class_id)
    .where(games.c.id == sa.bindparam("game_id"))
)


def visible_to(viewer: int | None) -> sa.ColumnElement[bool]:
    """A condition on `users`: those of whom the viewer may know."""
    is_no_pupil = users.c.class_id.is_(None)
    return is_no_pupil | users.c.class_id.in_(membership.ids_of(viewer)) if viewer else is_no_pupil


def within_reach_of(viewer: int | None) -> sa.ColumnElement[bool]:
    """A condition on `users`: those whom the viewer may find, challenge and talk with.

    It holds both ways, since a pupil who reached out would be seen.
    """
    if viewer is None:
        return visible_to(None)
    own = users.alias()
    attended = sa.select(own.c.class_id).where(own.c.id == viewer).scalar_subquery()
    teachers = sa.select(class_teachers.c.user_id).where(class_teachers.c.class_id == attended)
    is_in_circle = users.c.class_id.is_not(None) | users.c.id.in_(teachers)
    return visible_to(viewer) & (attended.is_(None) | is_in_circle)


def out_of_reach(user: User, others: Iterable[int | None]) -> set[int | None]:
    """None stands for a visitor with no name."""
    asked = set(others)
    reached = _among(asked, within_reach_of(user.id))
    return asked - reached - (set() if user.class_id else {None})


def may_see_person(user_id: int, viewer: int | None) -> bool:
    return bool(_among({user_id}, visible_to(viewer)))


def oversees(viewer: int | None, user: User) -> bool:
    """A teacher sees the list of all their pupil's games."""
    return bool(viewer and user.class_id and membership.teaches(viewer, user.class_id))


def may_chat(user: User | None) -> bool:
    attended = membership.find(user.class_id) if user else None
    return attended is None or attended.has_chat


def may_see_game(game_id: str, viewer: int | None) -> bool:
    """Its players may, and a teacher of either, and whoever is in the class of each pupil in it."""
    if not is_code(game_id):
        return True  # there is none
    with database.read() as connection:
        seated = connection.execute(_PUPILS_IN_GAME, {"game_id": game_id}).all()
        if not (closed := {row.class_id for row in seated if not row.meets_outsiders}):
            return True
        if viewer is None:
            return False
        taught = set(connection.scalars(membership.ids_taught_by(viewer)))
        return (
            viewer in (seated[0].first_id, seated[0].second_id)
            or any(row.class_id in taught for row in seated)
            or closed <= set(connection.scalars(membership.ids_of(viewer)))
        )


def check_game(game_id: str, viewer: int | None) -> None:
    if not may_see_game(game_id, viewer):
        raise Refusal("class-only")


def check_seat(room: StoredGame, user: User) -> None:
    """Whether someone may sit down opposite a room's host."""
    if user.class_id and room.is_public:
        raise Refusal("pupil-in-public")
    check_game(room.id, user.id)
    hosts = [each.id for each in room.players if each]
    if is_kept_in(user) and out_of_reach(user, hosts):
        raise Refusal("pupil-stays-in-class")


def check_event(event: str, viewer: User | None, is_player: Callable[[int], bool]) -> None:
    """A class's tournament or arena is for the class, and for those who played before they left."""
    if (class_id := _class_of_event(event)) is None:
        return
    if viewer is None or not (
        viewer.class_id == class_id
        or membership.teaches(viewer.id, class_id)
        or is_player(viewer.id)
    ):
        raise Refusal("class-only")


def check_entry(event: str, user: User) -> None:
    """Anyone who has another event's code can read the names in it."""
    if is_kept_in(user) and _class_of_event(event) is None:
        raise Refusal("pupil-stays-in-class")


def is_kept_in(user: User) -> bool:
    attended = membership.find(user.class_id)
    return attended is not None and not attended.meets_outsiders


def _class_of_event(event: str) -> str | None:
    if not re.fullmatch("[a-z0-9-]+", event):
        return None
    with database.read() as connection:
        query = sa.select(class_events.c.class_id).filter_by(event=event)
        class_id: str | None = connection.scalar(query)
    return class_id


def _among(user_ids: set[int | None], which: sa.ColumnElement[bool]) -> set[int]:
    query = sa.select(users.c.id).where(users.c.id.in_(list(user_ids - {None})), which)
    with database.read() as connection:
        return set(connection.scalars(query))
