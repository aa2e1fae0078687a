from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.feature import Feature, on
from kyquan.puzzles import personal, refusals, results, routes
from kyquan.reviews.signals import MissedWin

PUZZLES = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(MissedWin, personal.add),
        on(GuestLoggedIn, personal.hand_over),
        on(GuestLoggedIn, results.hand_over),
        on(PersonDeleted, personal.forget),
        on(PersonDeleted, results.forget),
    ],
)
