from kyquan.accounts.signals import PersonDeleted
from kyquan.feature import Feature, Loop, on
from kyquan.reviews import refusals, routes, store, work

REVIEWS = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[on(PersonDeleted, store.forget)],
    loops=[Loop(0.2, work.dispatch, "engines"), Loop(600, store.drop_orphans)],
)
