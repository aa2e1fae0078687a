from typing import Literal

from kyquan.play.views import Summary
from kyquan.web.wire import Wire

Happening = Literal["sent", "accepted", "declined", "withdrawn", "lapsed"]


class Invitee(Wire):
    id: int
    name: str
    guest: bool  # a pupil is not called one


class Challenge(Summary):
    invitee: Invitee
    lapses_at: int | None


class Challenges(Wire):
    invitations: list[Challenge]  # to the viewer
    sent: list[Challenge]


class Agenda(Challenges):
    """A person, and all that waits for them."""

    id: int
    name: str
    guest: bool
    my_turn: list[Summary]


class ChallengeNews(Wire):
    id: str
    what: Happening
    invitee: Invitee
