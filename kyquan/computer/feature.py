from kyquan.computer import refusals, routes, service, turns
from kyquan.feature import Feature, Loop

COMPUTER = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    loops=[Loop(0.1, service.maintain, "all"), Loop(0.1, turns.dispatch, "engines")],
)
