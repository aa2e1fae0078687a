from kyquan.accounts.signals import GuestLoggedIn, PersonLeaving
from kyquan.chat import refusals, routes, service
from kyquan.feature import Feature, on

CHAT = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[on(GuestLoggedIn, service.hand_over), on(PersonLeaving, service.forget)],
)
