"""Tournaments with random results, and py4swiss's pairings, for tests and benchmarks."""

import random
from dataclasses import replace
from importlib import import_module
from typing import Any

from game.rules import Side
from game.tournament import entries, rounds
from game.tournament.event import Event, Result, Round, System, Turn, points_of

_PY4SWISS_MODULES = ("engines.common", "engines.dutch", "trf")
_RESULTS: dict[Result, int] = {"1-0": 42, "0-1": 36, "1/2-1/2": 19, "+-": 1, "-+": 1, "--": 1}


def new_event(system: System, players: int, **terms: Any) -> Event:
    names = (f"Player {number}" for number in range(1, players + 1))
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


def paired_by_py4swiss(event: Event) -> list[tuple[int, int | None]] | None:
    """None if it finds no legal pairing. The entrants' ids must be their seeds."""
    # Imported late, since it has no wheels for some platforms.
    common, dutch, trf = (import_module(f"py4swiss.{each}") for each in _PY4SWISS_MODULES)
    players = [
        {
            "code": "001",
            "starting_number": entrant,
            "rank": entrant,
            "points_times_ten": round(10 * points_of(turns)),
            "results": [_as_trf(turn) for turn in turns],
        }
        for entrant, turns in event.turns().items()
    ]
    terms = {
        "number_of_rounds": event.swiss_rounds,
        "zeroed_ids": {each.id for each in event.entrants if each.attendance != "present"},
        "configuration": {"by_rank": True},
        "forbidden_pairs": {(each.first, each.second) for each in event.boards() if each.second},
    }
    report = trf.ParsedTrf.model_validate({"player_sections": players, "x_section": terms})
    try:
        pairings = dutch.Engine.generate_pairings(report)
    except common.PairingError:
        return None
    return [(each.white, each.black or None) for each in pairings]


def _as_trf(turn: Turn | None) -> dict[str, object]:
    if turn is None or turn.opponent is None:
        return {"id": 0, "color": "-", "result": "U" if turn else "Z"}
    result = ("0=1" if turn.is_played else "- +")[round(2 * (turn.points or 0))]
    return {"id": turn.opponent, "color": "w" if turn.side is Side.FIRST else "b", "result": result}
