"""Storing messages, and deciding who reads them."""

from typing import Any

import sqlalchemy as sa

from game.match.match import Match
from game.rules import Refusal
from kyquan import database, rate_limits
from kyquan.accounts.moderation import user_deleted
from kyquan.accounts.tables import users
from kyquan.accounts.users import User
from kyquan.chat.tables import chat_messages
from kyquan.payloads import one_line
from kyquan.play.presence import presence
from kyquan.play.store import StoredGame
from kyquan.sockets import socketio

MAX_LENGTH = 300
MAX_SHOWN = 200

Message = dict[str, Any]


def say(game: StoredGame, user: User, text: str) -> Message:
    text = one_line(text)
    if not 1 <= len(text) <= MAX_LENGTH:
        raise Refusal("chat-length", most=MAX_LENGTH)
    rate_limits.spend("chat", user.id)
    audience = "players" if game.match.side_of(user.id) else "spectators"
    audience = "everyone" if game.match.outcome else audience
    row = {"game_id": game.id, "user_id": user.id, "audience": audience, "text": text}
    with database.write() as connection:
        number = connection.scalar(chat_messages.insert().returning(chat_messages.c.id), row)
    message = row | {"id": number, "name": user.name}
    readers = [
        socket
        for socket, reader in presence().sockets(game.id).items()
        if audience in _audiences(game.match, reader)
    ]
    if readers:  # with no list of readers, it would go to every socket
        socketio.emit("chat", message, to=readers)
    return message


def transcript(game: StoredGame, reader: int | None) -> list[Message]:
    query = (
        sa.select(chat_messages, users.c.name)
        .join(users)
        .where(chat_messages.c.game_id == game.id)
        .where(chat_messages.c.audience.in_(_audiences(game.match, reader)))
        .order_by(chat_messages.c.id.desc())
        .limit(MAX_SHOWN)
    )
    with database.read() as connection:
        return [dict(row) for row in connection.execute(query).mappings()][::-1]


def _audiences(match: Match, reader: int | None) -> list[str]:
    """What the players said to each other during the game stays theirs."""
    if reader is None or match.side_of(reader) is None:
        return ["spectators", "everyone"]
    return ["players", "spectators", "everyone"] if match.outcome else ["players"]


@user_deleted.connect
def _forget(user: User, connection: sa.Connection) -> None:
    connection.execute(chat_messages.delete().filter_by(user_id=user.id))
