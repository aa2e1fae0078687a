from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted
from kyquan.feature import Feature, Loop, on
from kyquan.library import imports, played_games, refusals, routes, work
from kyquan.play.signals import GameFinished

LIBRARY = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(GameFinished, played_games.note_ending),
        on(GuestLoggedIn, played_games.hand_over),
        on(GuestLoggedIn, imports.hand_over),
        on(PersonDeleted, played_games.forget_name),
        on(PersonDeleted, imports.forget),
    ],
    loops=[Loop(0.5, work.dispatch), Loop(2, played_games.dispatch), Loop(10, work.tidy_up)],
)
