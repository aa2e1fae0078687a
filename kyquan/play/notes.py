"""What a player of a slow game writes down between moves. Nobody else can ever read it."""

from typing import Annotated

import sqlalchemy as sa
from msgspec import Meta, Struct

from game.rules import Refusal
from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.play import store
from kyquan.play.tables import game_notes, games
from kyquan.web.payloads import one_line

LONGEST = 2000  # characters


class Draft(Struct):
    text: Annotated[str, Meta(max_length=LONGEST)]


def read(user: User, game_id: str) -> str:
    query = sa.select(game_notes.c.text).filter_by(**_key(user, game_id))
    with database.read() as connection:
        return connection.scalar(query) or ""


def write(user: User, game_id: str, draft: Draft) -> str:
    key, text = _key(user, game_id), "\n".join(map(one_line, draft.text.splitlines())).strip()
    with database.write(user.lock) as connection:
        connection.execute(game_notes.delete().filter_by(**key))
        if text:
            connection.execute(game_notes.insert(), key | {"text": text})
    return text


def _key(user: User, game_id: str) -> dict[str, object]:
    match = store.load(game_id).match
    if not match.side_of(user.id):
        raise Refusal("not-seated")
    if not match.terms.days:
        raise Refusal("notes-need-slow-game")
    return {"user_id": user.id, "game_id": game_id}


def hand_over(login: GuestLoggedIn) -> None:
    """After the games. One that the guest played against the account has stayed the guest's."""
    guest, account = login
    has_stayed = game_notes.c.game_id.in_(sa.select(games.c.id).where(store.played_by(guest.id)))
    moved = game_notes.update().filter_by(user_id=guest.id).where(~has_stayed)
    with database.write(guest.lock, account.lock) as connection:
        connection.execute(moved.values(user_id=account.id))


def forget(deleted: PersonDeleted) -> None:
    deleted.connection.execute(game_notes.delete().filter_by(user_id=deleted.user.id))
