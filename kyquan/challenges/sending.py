"""Making a challenge, so that two people never have a pair of them crossing."""

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.challenges import answers, lists
from kyquan.challenges.tables import challenges
from kyquan.challenges.views import ChallengeNews, Invitee
from kyquan.db import database
from kyquan.people import directory, relations
from kyquan.play import new_game
from kyquan.play.new_game import GameRequest, Inviting
from kyquan.play.tables import games
from kyquan.realtime import channels
from kyquan.web import rate_limits


def send(inviting: Inviting) -> None:
    user, now = inviting.user, inviting.now
    asked = replace(inviting.asked, public=False)  # the lobby lists only seats that are free
    invitee = _checked_invitee(user, asked)
    room = new_game.create(user, asked, now)  # nobody knows its id until this returns
    with database.write(user.lock, invitee.lock) as connection:
        theirs, ours = _open(connection, invitee, user), _open(connection, user, invitee)
        agreed = next((key for key, other in theirs.items() if _agree(asked, other)), None)
        repeated = next((key for key, other in ours.items() if asked == other), None)
        if agreed or repeated:
            connection.execute(games.delete().filter_by(id=room))
        else:
            row = {"game_id": room, "invitee_id": invitee.id}
            connection.execute(
                challenges.insert(), row | {"request": msgspec.json.encode(asked).decode()}
            )
    inviting.game_id = agreed or repeated or room
    if agreed:
        answers.accept(agreed, user, now)
    elif not repeated:
        for crossed in theirs:  # other terms are a counter-offer
            answers.close(crossed, "declined", now)
        shown = Invitee(invitee.id, invitee.name, invitee.is_marked_as_guest)
        news = ChallengeNews(room, "sent", shown)
        for person in (user, invitee):
            channels.tell_person(person.id, "challenge", news)


def _checked_invitee(user: User, asked: GameRequest) -> User:
    if asked.opponent != "friend" or asked.invitee is None:
        raise Refusal("bad-request", cause='an invitee needs the opponent "friend"')
    invitee = directory.find(asked.invitee, user.id)
    if invitee.id == user.id:
        raise Refusal("not-yourself")
    with database.read() as connection:
        relations.refuse_if_apart(connection, user.id, invitee.id)
    if asked.rated and invitee.is_guest:
        raise Refusal("rated-needs-accounts")
    rate_limits.spend("challenge-one-person", user.id, invitee.id)
    rate_limits.spend("challenge", user.id)
    return invitee


def _open(connection: sa.Connection, sender: User, invitee: User) -> dict[str, GameRequest]:
    query = sa.select(challenges).join(games)
    query = query.where(lists.IS_OPEN, lists.sent_by(sender.id), lists.to(invitee.id))
    return {
        row.game_id: msgspec.json.decode(row.request, type=GameRequest)
        for row in connection.execute(query)
    }


def _agree(ours: GameRequest, theirs: GameRequest) -> bool:
    """Whoever asked first has their choice of side. Odds mean the opposite from the other seat."""
    has_odds = ours.handicap or ours.fen or (ours.clock and ours.clock.opponent_initial)
    return not has_odds and replace(ours, side=theirs.side, invitee=theirs.invitee) == theirs
