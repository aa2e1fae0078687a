from kyquan.accounts import connections, device_links, refusals, routes
from kyquan.accounts.signals import GuestLoggedIn
from kyquan.feature import Feature, Loop, on

ACCOUNTS = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[on(GuestLoggedIn, device_links.end_with_guest)],
    loops=[Loop(0, connections.end_all_revoked)],
)
