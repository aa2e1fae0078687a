from kyquan.accounts.signals import GuestLoggedIn, PersonLeaving
from kyquan.arenas import boards, people, refusals, routes, running
from kyquan.feature import Feature, Loop, on
from kyquan.play.signals import DowntimeEnded, GameFinished

ARENAS = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(GameFinished, boards.score),
        on(DowntimeEnded, running.give_time_back),
        on(GuestLoggedIn, people.hand_over),
        on(PersonLeaving, people.forget),
    ],
    loops=[Loop(1, running.keep_going)],
)
