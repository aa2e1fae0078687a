"""Making a move in a match, and taking moves back."""

from typing import Any

from msgspec.structs import replace

from game.line import Line
from game.match.commands import Move
from game.match.match import Match
from game.notation import tidy
from game.rules import IllegalMove, Outcome, Reason, Refusal, RepetitionWarning, Rules, Side

FAULTS_THAT_LOSE = 3
MAX_PLIES = 1200  # over twice the longest tournament game


def move(rules: Rules[Any], match: Match, side: Side, command: Move, now: int) -> Match:
    if command.step != match.step:
        raise Refusal("stale-move")
    if side is not match.turn:
        raise Refusal("not-your-turn")
    position, coordinates = rules.parse_fen(match.line.fen), command.move
    if command.notation is not None:
        rules.check_notation(command.notation)
        coordinates = rules.read_move(position, tidy(command.move), command.notation)
    try:
        rules.check_move(position, coordinates)
    except IllegalMove as refusal:
        if match.terms.is_strict and refusal.code in rules.fault_codes and not command.premove:
            return _with_fault(match, side, refusal.code, now)
        raise
    clock = match.clock and match.clock.pressed(side, now, command.think_ms)
    # A draw offer stands through its maker's own move. Any other move ends any offer.
    offers = tuple(
        offer if (offer.what, offer.by) == ("draw", side) else replace(offer, is_open=False)
        for offer in match.offers
    )
    line = match.line.then(rules, coordinates)
    return _arrive(rules, replace(match, clock=clock, offers=offers), line, now)


def plies_to_take_back(match: Match, side: Side) -> int:
    """As many as undo `side`'s last move; on one screen, just the last."""
    plies = 2 if match.turn is side and not match.is_on_one_screen else 1
    if plies > len(match.line.moves):
        raise Refusal("nothing-to-take-back")
    return plies


def take_back(rules: Rules[Any], match: Match, side: Side, now: int) -> Match:
    kept = len(match.line.moves) - plies_to_take_back(match, side)
    line = match.line.up_to(rules, kept)
    clock = match.clock and match.clock.rewound(kept, rules.parse_fen(line.fen).turn, now)
    offers = tuple(replace(offer, is_open=False) for offer in match.offers)
    return _arrive(rules, replace(match, clock=clock, offers=offers), line, now)


def _arrive(rules: Rules[Any], match: Match, line: Line, now: int) -> Match:
    verdict = rules.judge(line.recent)
    if len(line.moves) >= MAX_PLIES and not isinstance(verdict, Outcome):
        verdict = Outcome(Reason.TOO_LONG)
    match = replace(
        match,
        line=line,
        turn=rules.parse_fen(line.fen).turn,
        step=match.step + 1,
        warning=verdict if isinstance(verdict, RepetitionWarning) else None,
        active_at=now,
    )
    return match.ended(verdict, now) if isinstance(verdict, Outcome) else match


def _with_fault(match: Match, side: Side, code: str, now: int) -> Match:
    match = replace(match, faults=match.faults.having(side, (*match.faults[side], code)))
    if len(match.faults[side]) >= FAULTS_THAT_LOSE:
        return match.ended(Outcome(Reason.FAULTS, winner=side.other), now)
    return match
