from kyquan.analysis import events, routes
from kyquan.feature import Feature, SocketEvent

ANALYSIS = Feature(
    routes.blueprint,
    events={
        "analyse": SocketEvent(events.analyse, cost=5),
        "stop-analysing": SocketEvent(events.stop),
    },
)
