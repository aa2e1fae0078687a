from kyquan.feature import Feature, Loop, SocketEvent
from kyquan.lobby import events, routes

LOBBY = Feature(
    routes.blueprint,
    events={"lobby": SocketEvent(events.enter, cost=5)},
    loops=[Loop(1, events.publish)],
)
