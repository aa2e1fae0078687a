"""Tournaments with random results, for tests and benchmarks."""

import random
from dataclasses import replace
from typing import Any

from game.tournament import entries, rounds
from game.tournament.event import USUAL_TIEBREAKS, Event, Result, Round, System

_RESULTS: dict[Result, int] = {"1-0": 42, "0-1": 36, "1/2-1/2": 19, "+-": 1, "-+": 1, "--": 1}


def new_event(system: System, players: int, **terms: Any) -> Event:
    names = (f"Player {number}" for number in range(1, players + 1))
    terms = {"tiebreaks": USUAL_TIEBREAKS[system]} | terms
    return entries.add(Event("Club night", "chess", system, **terms), names)


def played(event: Event, boards: Round, chance: random.Random) -> Event:
    results = chance.choices(list(_RESULTS), list(_RESULTS.values()), k=len(boards))
    finished = (
        replace(board, result=board.result or result)
        for board, result in zip(boards, results, strict=True)
    )
    return rounds.begin(event, tuple(finished))


def with_comings_and_goings(event: Event, chance: random.Random) -> Event:
    for each in event.entrants:
        if each.attendance == "present" and chance.random() < 0.04:
            event = entries.edit(event, each.id, attendance=chance.choice(["absent", "withdrawn"]))
    has_room = len(event.entrants) < entries.MOST_PLAYERS[event.system]
    if has_room and len(event.rounds) < 3 and chance.random() < 0.3:
        event = entries.add(event, ["Latecomer"])
    return event


def with_requested_byes(event: Event, chance: random.Random) -> Event:
    for each in event.entrants:
        if event.plays_next(each) and chance.random() < 0.03:
            event = entries.with_byes(
                event, each.id, {**dict(each.byes), len(event.rounds) + 1: 0.5}
            )
    return event
