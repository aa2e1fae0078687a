from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted, SignedIn
from kyquan.feature import Feature, on
from kyquan.lessons import progress, routes

LESSONS = Feature(
    routes.blueprint,
    subscriptions=[
        on(SignedIn, progress.keep_nameless),
        on(GuestLoggedIn, progress.hand_over),
        on(PersonDeleted, progress.forget),
    ],
)
