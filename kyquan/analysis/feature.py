from kyquan.analysis import events, refusals, routes
from kyquan.feature import Feature, SocketEvent

ANALYSIS = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    events={
        "analyse": SocketEvent(events.analyse, cost=5),
        "stop-analysing": SocketEvent(events.stop),
    },
)
