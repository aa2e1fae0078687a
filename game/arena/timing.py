"""An arena's start, length and end."""

from msgspec.structs import replace

from game.arena.arena import Arena
from game.rules import Refusal


def start(arena: Arena) -> Arena:
    """Asking twice does no harm."""
    arena.require_unfinished()
    if arena.phase == "open" and sum(each.attendance == "active" for each in arena.players) < 2:
        raise Refusal("arena-needs-two")
    return replace(arena, phase="running")


def as_of(arena: Arena, time: int) -> Arena:
    """Over, if its time is up. Every change begins here, so none can slip in after the end."""
    is_due = arena.phase == "running" and time >= arena.duration
    return replace(arena, phase="over") if is_due else arena


def lasting(arena: Arena, duration: int, time: int) -> Arena:
    if duration == arena.duration:
        return arena
    arena.require_unfinished()
    if duration <= time:
        raise Refusal("arena-time-passed")
    return replace(arena, duration=duration)


def end(arena: Arena) -> Arena:
    if arena.phase == "open":
        raise Refusal("arena-not-started")
    return replace(arena, phase="over")
