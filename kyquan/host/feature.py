from kyquan.accounts import hosts
from kyquan.accounts.signals import PersonDeleted
from kyquan.feature import Feature, Loop, on
from kyquan.host import backing_up, refusals, routes

HOST = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[on(PersonDeleted, hosts.forget)],
    loops=[Loop(5, backing_up.keep_daily)],
)
