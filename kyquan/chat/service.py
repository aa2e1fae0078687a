"""Storing messages, and deciding who reads them."""

from typing import Any

import sqlalchemy as sa

from game.match.match import Match
from game.rules import Refusal
from kyquan.accounts.signals import GuestLoggedIn, PersonLeaving
from kyquan.accounts.tables import users
from kyquan.accounts.users import IS_MARKED_AS_GUEST, User
from kyquan.chat.tables import chat_messages
from kyquan.chat.views import Message
from kyquan.classes import privacy
from kyquan.db import database
from kyquan.people import relations
from kyquan.play.store import StoredGame, played_by
from kyquan.play.tables import games
from kyquan.realtime import channels
from kyquan.services import services
from kyquan.web import rate_limits
from kyquan.web.payloads import one_line

MAX_LENGTH = 300
MAX_SHOWN = 200


def say(game: StoredGame, user: User, text: str) -> Message:
    text = one_line(text)
    if not 1 <= len(text) <= MAX_LENGTH:
        raise Refusal("chat-length", most=MAX_LENGTH)
    rate_limits.spend("chat", user.id)
    if not privacy.may_chat(user):
        raise Refusal("class-chat-off")
    present = dict(services().presence.sockets(game.id))
    others = [*present.values(), *(each.id for each in game.players if each)]
    apart = relations.kept_from(user.id) | privacy.out_of_reach(user, others)
    if game.match.side_of(user.id) and any(each and each.id in apart for each in game.players):
        raise Refusal("kept-apart")
    database.require_room()
    audience = "players" if game.match.side_of(user.id) else "spectators"
    audience = "everyone" if game.match.outcome else audience
    row = {"game_id": game.id, "user_id": user.id, "audience": audience, "text": text}
    with database.write() as connection:
        number = connection.scalar(chat_messages.insert().returning(chat_messages.c.id), row)
    message = _message(
        game, row | {"id": number, "name": user.name, "guest": user.is_marked_as_guest}
    )
    readers = [
        socket
        for socket, reader in present.items()
        if audience in _audiences(game.match, reader) and reader not in apart
    ]
    channels.tell(readers, "chat", message)
    return message


def transcript(game: StoredGame, reader: int | None) -> list[Message]:
    query = (
        sa.select(chat_messages, users.c.name, IS_MARKED_AS_GUEST.label("guest"))
        .join(users)
        .where(chat_messages.c.game_id == game.id)
        .where(chat_messages.c.audience.in_(_audiences(game.match, reader)))
        .where(privacy.within_reach_of(reader))
        .order_by(chat_messages.c.id.desc())
        .limit(MAX_SHOWN)
    )
    if reader:
        query = query.where(chat_messages.c.user_id.not_in(relations.apart_from(reader)))
    with database.read() as connection:
        rows = connection.execute(query).mappings()
        return [_message(game, dict(row)) for row in rows][::-1]


def _message(game: StoredGame, row: dict[str, Any]) -> Message:
    """A player in a tournament goes by the name on its list."""
    seated = {player.id: player.name for player in game.players if player}
    row["name"] = seated.get(row["user_id"], row["name"])
    return Message(**row)


def _audiences(match: Match, reader: int | None) -> list[str]:
    """What the players said to each other during the game stays theirs."""
    if reader is None or match.side_of(reader) is None:
        return ["spectators", "everyone"]
    return ["players", "spectators", "everyone"] if match.outcome else ["players"]


def hand_over(login: GuestLoggedIn) -> None:
    """It follows the games, which have moved already, except those against that account."""
    kept = sa.select(games.c.id).where(played_by(login.guest.id))
    theirs = chat_messages.update().filter_by(user_id=login.guest.id)
    theirs = theirs.where(chat_messages.c.game_id.not_in(kept))
    with database.write() as connection:
        connection.execute(theirs, {"user_id": login.account.id})


def forget(leaving: PersonLeaving) -> None:
    database.delete_in_batches(chat_messages, chat_messages.c.user_id == leaving.user.id, 1000)
