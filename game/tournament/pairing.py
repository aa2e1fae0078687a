"""Pairs an event's next round. As a program, it reads an event and writes a round, both as JSON."""

import sys

import msgspec

from game.rules import Refusal
from game.tournament import dutch, round_robin
from game.tournament.event import Event, Round

_SYSTEMS = {"swiss": dutch.pair, "round-robin": round_robin.pair}


def next_round(event: Event) -> Round:
    return _SYSTEMS[event.system](event)


if __name__ == "__main__":
    reply: Round | str
    try:
        reply = next_round(msgspec.json.decode(sys.stdin.buffer.read(), type=Event))
    except Refusal as refusal:
        reply = refusal.code
    sys.stdout.buffer.write(msgspec.json.encode(reply))
