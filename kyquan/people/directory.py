"""The lists of people, as one viewer may see them."""

from collections.abc import Collection

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts import names
from kyquan.accounts.signals import GuestLoggedIn
from kyquan.accounts.tables import device_links, sessions, users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.classes import membership, privacy
from kyquan.db import database
from kyquan.people import relations
from kyquan.people.views import Company, People, Person
from kyquan.play.tables import games
from kyquan.services import services
from kyquan.work import pool

MOST_LISTED = 50
_MOST_CONSIDERED = 4 * MOST_LISTED  # of those who are here, since some of them hide
_EXISTS = ~users.c.is_deleted & ~users.c.is_banned


def find(user_id: int, viewer: int) -> User:
    with database.read() as connection:
        query = sa.select(*USER_COLUMNS).where(users.c.id == user_id, _known_to(viewer))
        if (row := connection.execute(query).first()) is None:
            raise Refusal("person-not-found")
    return User(*row)


def search(viewer: int | None, typed: str) -> People:
    words = names.plain_key(typed).split()
    return _page(viewer, pool.run(_matching, viewer, words) if words else [])


def _matching(viewer: int | None, words: list[str]) -> list[int]:
    """Names with all the words: the very name first, then whole words, then accounts."""
    key, phrase = users.c.search_key, " ".join(words)
    can_come_back = sa.or_(
        users.c.login_key.is_not(None),
        users.c.class_id.is_not(None),
        *(sa.exists().where(way.c.user_id == users.c.id) for way in (sessions, device_links)),
    )
    query = sa.select(users.c.id).where(
        *(key.contains(word, autoescape=True) for word in words), _listed_for(viewer), can_come_back
    )
    query = query.order_by(
        key != phrase,
        ~(" " + key + " ").contains(f" {phrase} ", autoescape=True),
        users.c.login_key.is_(None),
        users.c.id.desc(),
    )
    with database.read() as connection:
        return list(connection.scalars(query.limit(MOST_LISTED + 1)))


def here(viewer: int | None) -> People:
    """The others: the viewer's classes first, and then the latest to arrive."""
    attendance = services().attendance
    # On a busy site, a class would otherwise be crowded out of its own list.
    circle = [each for each in membership.circle_of(viewer) if each in attendance] if viewer else []
    newest = list(dict.fromkeys([*circle[:_MOST_CONSIDERED], *attendance.newest(_MOST_CONSIDERED)]))
    query = sa.select(users.c.id).where(users.c.id.in_(newest), _listed_for(viewer))
    with database.read() as connection:
        listed = set(connection.scalars(query)) - {viewer}
    return _page(viewer, [each for each in newest if each in listed])


def company(viewer: int | None) -> Company:
    related = describe(viewer, relations.made_by(viewer))
    related.sort(key=lambda each: (each.status == "away", names.plain_key(each.name)))
    return Company(
        here(viewer),
        friends=[each for each in related if each.relation == "friend"],
        blocked=[each for each in related if each.relation == "blocked"],
        hidden=viewer is not None and is_hidden(viewer),
    )


def describe(viewer: int | None, user_ids: Collection[int]) -> list[Person]:
    """In the order given. Someone who hides, or is kept apart from the viewer, is always away."""
    query = sa.select(*USER_COLUMNS[:3], users.c.class_id, _listed_for(viewer))
    query = query.where(users.c.id.in_(list(user_ids)), _known_to(viewer))
    with database.read() as connection:
        rows = connection.execute(query).all()
    present = {each for each, *_, is_listed in rows if is_listed and each in services().attendance}
    playing, made = _playing(present), relations.made_by(viewer)
    found = {
        each: Person(
            each,
            name,
            is_guest,
            "playing" if each in playing else "here" if each in present else "away",
            playing.get(each),
            made.get(each, "none"),
            pupil=class_id is not None,
        )
        for each, name, is_guest, class_id, _ in rows
    }
    return [found[each] for each in user_ids if each in found]


def is_hidden(user_id: int) -> bool:
    with database.read() as connection:
        return bool(connection.scalar(sa.select(users.c.is_hidden).filter_by(id=user_id)))


def set_hidden(user: User, *, is_hidden: bool) -> None:
    with database.write() as connection:
        connection.execute(users.update().filter_by(id=user.id), {"is_hidden": is_hidden})


def keep_hidden(login: GuestLoggedIn) -> None:
    if is_hidden(login.guest.id):
        set_hidden(login.account, is_hidden=True)


def _known_to(viewer: int | None) -> sa.ColumnElement[bool]:
    return _EXISTS & privacy.within_reach_of(viewer)


def _listed_for(viewer: int | None) -> sa.ColumnElement[bool]:
    """The one rule for who may be found, and seen to be here."""
    is_listed = _known_to(viewer) & ~users.c.is_hidden
    return is_listed & users.c.id.not_in(relations.apart_from(viewer)) if viewer else is_listed


def _page(viewer: int | None, user_ids: list[int]) -> People:
    return People(describe(viewer, user_ids[:MOST_LISTED]), len(user_ids) > MOST_LISTED)


def _playing(user_ids: set[int]) -> dict[int, str | None]:
    """Those who have a game of their own open, each with its id if anyone may watch it."""
    found: dict[int, str | None] = {}
    with database.read() as connection:
        for seat in games.c["first_id", "second_id"] if user_ids else ():
            query = sa.select(seat, games.c.id, games.c.is_public)
            query = query.where(seat.in_(user_ids), games.c.status == "playing")
            for user_id, game_id, is_public in connection.execute(query):
                if user_id in services().presence.sockets(game_id).values():
                    found[user_id] = game_id if is_public else found.get(user_id)
    return found
