"""Everyone on the site and all that they have written, for a host. Nobody is hidden from these."""

from typing import Any

import sqlalchemy as sa

from game.rules import Refusal
from kyquan.accounts import names
from kyquan.accounts.hosts import hosts
from kyquan.accounts.tables import users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.chat.tables import chat_messages
from kyquan.classes import privacy
from kyquan.db import database
from kyquan.host.views import (
    HostedMessage,
    HostedMessages,
    HostedPeople,
    HostedPerson,
    RemovedMessage,
)
from kyquan.realtime import channels

PAGE = 20
_IS_HOST = users.c.id.in_(sa.select(hosts.c.user_id))
_PERSON = sa.select(
    users.c.id,
    users.c.name,
    USER_COLUMNS[2],
    users.c.class_id.is_not(None),
    users.c.password_hash.is_not(None),
    users.c.is_banned,
    _IS_HOST,
).where(~users.c.is_deleted)
_SHOWN = {"all": sa.true(), "hosts": _IS_HOST, "banned": users.c.is_banned}


def find(user_id: int) -> User:
    query = sa.select(*USER_COLUMNS).where(users.c.id == user_id, ~users.c.is_deleted)
    with database.read() as connection:
        if (row := connection.execute(query).first()) is None:
            raise Refusal("person-not-found")
    return User(*row)


def search(typed: str, shown: str, page: int) -> HostedPeople:
    """The latest to join first."""
    query = _PERSON.where(_is_called(typed), _SHOWN[shown]).order_by(users.c.id.desc())
    rows = _page(query, page)
    return HostedPeople([HostedPerson(*row) for row in rows[:PAGE]], len(rows) > PAGE)


def messages(typed: str, page: int, viewer: int | None) -> HostedMessages:
    """The newest first, found by their writer's name or their own words."""
    said = chat_messages.c
    query = sa.select(said.id, said.game_id, said.user_id, users.c.name, said.text).join(users)
    has_words = said.text.icontains(typed, autoescape=True)
    rows = _page(query.where(_is_called(typed) | has_words).order_by(said.id.desc()), page)
    found = [
        HostedMessage(
            **row._asdict(),
            may_see_person=privacy.may_see_person(row.user_id, viewer),
            may_see_game=privacy.may_see_game(row.game_id, viewer),
        )
        for row in rows[:PAGE]
    ]
    return HostedMessages(found, len(rows) > PAGE)


def remove_message(message_id: int) -> None:
    removal = chat_messages.delete().filter_by(id=message_id).returning(chat_messages.c.game_id)
    with database.write() as connection:
        game_id = connection.scalar(removal)
    if game_id:
        channels.tell(game_id, "chat-removed", RemovedMessage(message_id))


def _is_called(typed: str) -> sa.ColumnElement[bool]:
    words = names.plain_key(typed).split()
    return sa.and_(sa.true(), *(users.c.search_key.contains(w, autoescape=True) for w in words))


def _page(query: Any, page: int) -> list[Any]:
    with database.read() as connection:
        return list(connection.execute(query.offset((page - 1) * PAGE).limit(PAGE + 1)))
