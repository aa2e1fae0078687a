from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.feature import Feature, Loop, on
from kyquan.people import attendance, directory, refusals, relations, routes
from kyquan.play.signals import AskingRematch, Joining

PEOPLE = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(Joining, relations.guard_game),
        on(AskingRematch, relations.guard_game),
        on(GuestLoggedIn, relations.hand_over),
        on(GuestLoggedIn, directory.keep_hidden),
        on(PersonDeleted, relations.forget),
    ],
    loops=[Loop(1, attendance.take)],
)
