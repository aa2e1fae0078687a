"""Sending news: to a room, to chosen sockets, or to a person on all their devices."""

from kyquan.services import services
from kyquan.web.wire import Wire
from kyquan.work.pool import in_server


def room_of(user_id: int) -> str:
    """Each of a person's sockets enters it on connecting."""
    return f"person-{user_id}"  # no game's id has a hyphen


def tell_person(user_id: int, event: str, news: Wire) -> None:
    tell(room_of(user_id), event, news)


@in_server
def tell(to: str | list[str], event: str, news: Wire) -> None:
    """On every server. While Redis is away only on this one, so that no move waits for it."""
    if to:  # an empty list would mean everyone
        services().sockets.emit(event, news, to=to, ignore_queue=services().is_redis_away)


def tell_here(to: str, event: str, news: Wire) -> None:
    """For news that every server finds out for itself."""
    services().sockets.emit(event, news, to=to, ignore_queue=True)
