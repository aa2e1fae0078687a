"""Who is in an arena: joining, pausing, and what the organiser and accounts do to an entry."""

from msgspec.structs import replace

from game.arena.arena import Arena, Attendance, Player
from game.names import numbered
from game.rules import Refusal

MOST_PLAYERS = 200


def join(arena: Arena, user_id: int, name: str, time: int) -> Arena:
    """For someone who is already in, it ends their pause."""
    arena.require_unfinished()
    if arena.player_of(user_id):
        return attend(arena, user_id, "active", time)
    if not arena.takes_entries:
        raise Refusal("arena-closed")
    if len(arena.players) >= MOST_PLAYERS:
        raise Refusal("arena-full", most=MOST_PLAYERS)
    newcomer = Player(len(arena.players) + 1, user_id, _unused(arena, name), ready_at=time)
    return replace(arena, players=(*arena.players, newcomer))


def attend(arena: Arena, user_id: int, attendance: Attendance, time: int) -> Arena:
    """A player's own choice."""
    if (own := arena.player_of(user_id)) is None:
        raise Refusal("arena-player-not-found")
    if own.attendance == "removed":
        raise Refusal("arena-removed")
    return set_attendance(arena, own.id, attendance, time)


def set_attendance(arena: Arena, number: int, attendance: Attendance, time: int) -> Arena:
    """A game that is going on still counts."""
    arena.require_unfinished()
    if (player := _present(arena, number)).attendance == attendance:
        return arena
    return arena.having(replace(player, attendance=attendance, ready_at=max(player.ready_at, time)))


def rename(arena: Arena, number: int, name: str) -> Arena:
    if (player := arena.player(number)).name is None:
        raise Refusal("arena-player-not-found")
    nameless = arena.having(replace(player, name=None))
    return arena.having(replace(player, name=_unused(nameless, name)))


def hand_over(arena: Arena, guest: int, account: int) -> Arena:
    """If the account has an entry too, it plays on in that. The guest's keeps its points."""
    has_entry = arena.player_of(account) is not None
    for each in arena.players:
        if each.user_id == guest:
            attendance = _retired(each) if has_entry else each.attendance
            user_id = None if has_entry and attendance == "removed" else account
            arena = arena.having(replace(each, user_id=user_id, attendance=attendance))
    return arena


def forget(arena: Arena, user_id: int) -> Arena:
    own = (each for each in arena.players if each.user_id == user_id)
    return arena.having(
        *(replace(each, user_id=None, name=None, attendance=_retired(each)) for each in own)
    )


def _retired(player: Player) -> Attendance:
    return "removed" if player.attendance == "removed" else "gone"


def _present(arena: Arena, number: int) -> Player:
    if (player := arena.player(number)).attendance == "gone" or player.user_id is None:
        raise Refusal("arena-player-not-found")
    return player


def _unused(arena: Arena, name: str) -> str:
    return numbered(name, (each.name for each in arena.players if each.name))
