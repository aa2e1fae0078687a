from kyquan.accounts.signals import (
    GuestLoggedIn,
    PersonBanned,
    PersonDeleted,
    PersonLeaving,
    SocketClosed,
)
from kyquan.feature import Feature, Loop, SocketEvent, on
from kyquan.play import events, notes, people, pulses, refusals, rematches, routes, timekeeper
from kyquan.play.signals import RematchAgreed

PLAY = Feature(
    routes.blueprint,
    events={"watch": SocketEvent(events.watch, cost=5), "act": SocketEvent(events.act)},
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(RematchAgreed, rematches.open_rematch),
        on(SocketClosed, events.leave),
        on(GuestLoggedIn, people.hand_over_games),
        on(GuestLoggedIn, notes.hand_over),
        on(PersonDeleted, notes.forget),
        on(PersonBanned, people.close_rooms),
        on(PersonLeaving, people.leave_games),
        on(PersonDeleted, people.forget_aliases),
    ],
    loops=[
        Loop(0.2, timekeeper.keep_time),
        Loop(0, pulses.pulse_all),
        Loop(1, pulses.share_presence),
    ],
)
