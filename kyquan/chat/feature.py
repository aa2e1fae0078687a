from kyquan.accounts.signals import PersonLeaving
from kyquan.chat import refusals, routes, service
from kyquan.feature import Feature, on

CHAT = Feature(
    routes.blueprint, refusals=refusals.REFUSALS, subscriptions=[on(PersonLeaving, service.forget)]
)
