"""Quick pairing: sit down with whoever waits on the same terms, or wait for the next to come."""

from contextlib import suppress

from msgspec import Struct

from game.match import referee
from game.match.commands import Abort
from game.match.match import Match
from game.rules import Refusal, Side
from kyquan.accounts.users import User
from kyquan.classes import privacy
from kyquan.lobby.views import host_away_for, listed_for
from kyquan.people import relations
from kyquan.play import new_game, service, store, views
from kyquan.play.store import StoredGame
from kyquan.play.tables import games

_HOST_GONE_AFTER_MS = 10_000  # longer than a page takes to load


class PairingRequest(Struct):
    game: str
    clock: new_game.EqualClockRequest | None = None
    days: new_game.Days | None = None
    rated: bool = False
    room: str | None = None  # where the caller is already waiting


def pair(user: User, asked: PairingRequest, now: int) -> views.State:
    privacy.check_game(asked.room or "", user.id)
    if asked.room and (waited_in := store.load(asked.room)).match.status != "open":
        return views.state(waited_in, user.id, now)
    control = asked.clock.control(Side.FIRST) if asked.clock else None
    query = store.ALL_GAMES.where(games.c.status == "open", listed_for(user), games.c.is_quick)
    apart = relations.kept_from(user.id)
    rooms = [
        room
        for room in store.load_all(query.order_by(games.c.created_at))
        if room.rules.name == asked.game
        and (room.match.terms.is_rated, room.match.terms.days) == (asked.rated, asked.days)
        and (room.match.clock and room.match.clock.control) == control
        and not any(host and host.id in apart for host in room.players)
    ]
    own = next((room for room in rooms if room.match.side_of(user.id)), None)
    for room in rooms:
        is_attended = asked.days or host_away_for(room, now) < _HOST_GONE_AFTER_MS
        if is_attended and not room.match.side_of(user.id):
            # First, or two who sat down in each other's rooms would then abort both games.
            if own and not _close(own, user, now):
                return views.state(store.load(own.id), user.id, now)
            own = None
            with suppress(Refusal):  # someone was quicker
                return service.join(room.id, user, now)
    if own:
        return views.state(own, user.id, now)
    request = new_game.GameRequest(
        asked.game,
        "friend",
        side="random",
        clock=asked.clock,
        days=asked.days,
        rated=asked.rated,
        public=True,
    )
    return views.state(store.load(new_game.create(user, request, now, is_quick=True)), user.id, now)


def _close(room: StoredGame, host: User, now: int) -> bool:
    """False if someone has just sat down in it."""

    def abort(current: StoredGame) -> Match:
        match = current.match
        if match.status != "open" or not (side := match.side_of(host.id)):
            raise Refusal("seat-taken")
        return referee.apply(current.rules, match, side, Abort(), now)

    with suppress(Refusal):
        service.change(room.id, abort, now)
        return True
    return False
