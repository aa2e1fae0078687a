"""How a match begins: from chosen terms, or as a rematch."""

import secrets
from typing import Any

from msgspec.structs import replace

from game.line import Line
from game.match.clock import Clock, TimeControl
from game.match.match import Handicap, Match, Seat, Terms
from game.match.pair import Pair
from game.rules import PASS, Outcome, Refusal, Rules


def open_match(
    rules: Rules[Any],
    seats: Pair[Seat | None],
    now: int,
    *,
    terms: Terms = Terms(),
    control: TimeControl | None = None,
    fen: str | None = None,
) -> Match:
    if handicap := terms.handicap:
        if fen is not None:
            raise Refusal("handicap-and-fen")
        if handicap.name not in rules.handicaps:
            raise Refusal("unknown-handicap")
        fen = rules.handicaps[handicap.name][handicap.giver]
    if fen is None:
        fen = secrets.choice(rules.starts) if rules.starts else rules.start_fen
    position = rules.set_up(fen)
    if PASS in position.legal_moves:
        position = position.passed()
    line = Line.starting_at(position)
    if isinstance(rules.judge(line.recent), Outcome):
        raise Refusal("position-already-over")
    if terms.is_strict and not rules.foul_codes:
        raise Refusal("no-strict-room")
    if terms.days and control:
        raise Refusal("days-and-clock")
    has_equal_times = control is None or control.initial.first == control.initial.second
    if terms.is_rated and not (rules.is_usual_start(line.start_fen) and has_equal_times):
        raise Refusal("rated-needs-even-terms")
    clock = Clock.set_to(control) if control else None
    return Match(line, position.turn, seats, now, terms, clock)


def rematch(rules: Rules[Any], match: Match, now: int) -> Match:
    """The next game, with sides swapped. Each player keeps their own time, odds and points."""
    odds, control = match.terms.handicap, match.clock.control if match.clock else None
    terms = replace(
        match.terms,
        handicap=odds and Handicap(odds.name, odds.giver.other),
        # On one screen the players have no names, so there is nobody to keep the score of.
        earlier_points=Pair(0, 0) if match.is_on_one_screen else match.points.swapped(),
    )
    return open_match(
        rules,
        Pair(*(seat and Seat(seat.user_id, seat.level) for seat in match.seats.swapped())),
        now,
        terms=terms,
        control=control and replace(control, initial=control.initial.swapped()),
        fen=None if odds else match.line.start_fen,
    )
