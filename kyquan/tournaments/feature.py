from kyquan.accounts.signals import GuestLoggedIn, PersonLeaving
from kyquan.feature import Feature, on
from kyquan.tournaments import refusals, routes, service

TOURNAMENTS = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[on(GuestLoggedIn, service.hand_over), on(PersonLeaving, service.forget)],
)
