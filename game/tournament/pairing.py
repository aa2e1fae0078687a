"""Pairs an event's next round."""

from game.tournament import dutch, round_robin
from game.tournament.event import Event, Round

_SYSTEMS = {"swiss": dutch.pair, "round-robin": round_robin.pair}


def next_round(event: Event) -> Round:
    return _SYSTEMS[event.system](event)
