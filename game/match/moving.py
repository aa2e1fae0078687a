"""Making a move in a match, and taking moves back."""

from typing import Any

from msgspec.structs import replace

from game.line import Line
from game.match.commands import Move
from game.match.match import Match
from game.notation import tidy
from game.rules import PASS, IllegalMove, Outcome, Reason, Refusal, RepetitionWarning, Rules, Side

FOULS_THAT_LOSE = 3
MAX_PLIES = 1200  # over twice the longest tournament game


def move(
    rules: Rules[Any], match: Match, side: Side, command: Move, now: int, draw: int | None = None
) -> Match:
    if command.step != match.step:
        raise Refusal("stale-move")
    if side is not match.turn:
        raise Refusal("not-your-turn")
    position, coordinates = rules.parse_fen(match.line.fen), command.move
    if command.notation is not None:
        rules.check_notation(command.notation)
        coordinates = rules.read_move(position, tidy(command.move), command.notation)
    try:
        rules.check_choice(position, coordinates)
    except IllegalMove as refusal:
        if match.terms.is_strict and refusal.code in rules.foul_codes and not command.premove:
            return _with_foul(match, side, refusal.code, now)
        raise
    if rules.chance:
        if draw is None:
            raise ValueError("A move in a game of chance needs a draw.")
        coordinates = rules.drawn(position, coordinates, draw)
    clock = match.clock and match.clock.pressed(side, now, command.think_ms)
    # A draw offer stands through its maker's own move. Any other move ends any offer.
    offers = tuple(
        offer if (offer.what, offer.by) == ("draw", side) else replace(offer, is_open=False)
        for offer in match.offers
    )
    line = match.line.then(rules, coordinates)
    match = _arrive(rules, replace(match, clock=clock, offers=offers), line, now)
    if PASS in rules.parse_fen(line.fen).legal_moves:  # the giver of odds of moves has no choice
        clock = match.clock and match.clock.pressed(side.other, now, None)
        return _arrive(rules, replace(match, clock=clock), line.then(rules, PASS), now)
    return match


def plies_to_take_back(rules: Rules[Any], match: Match, side: Side) -> int:
    """As many as undo `side`'s last move; on one screen, just the last."""
    plies = 2 if match.turn is side and not match.is_on_one_screen else 1
    moves = match.line.moves
    plies += match.is_on_one_screen and moves[-1:] == (PASS,)
    if plies > len(moves) or moves[-plies] == PASS:
        raise Refusal("nothing-to-take-back")
    is_between_people = not (match.is_on_one_screen or match.computer_side)
    if is_between_people and any(rules.choice_in(m) != m for m in match.line.moves[-plies:]):
        raise Refusal("no-takeback-after-turning")
    return plies


def take_back(rules: Rules[Any], match: Match, side: Side, now: int) -> Match:
    kept = len(match.line.moves) - plies_to_take_back(rules, match, side)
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
    if match.clock and not match.have_both_moved:  # a pass does not start it
        match = replace(match, clock=replace(match.clock, turn_began=None))
    return match.ended(verdict, now) if isinstance(verdict, Outcome) else match


def _with_foul(match: Match, side: Side, code: str, now: int) -> Match:
    match = replace(match, fouls=match.fouls.having(side, (*match.fouls[side], code)))
    if len(match.fouls[side]) >= FOULS_THAT_LOSE:
        return match.ended(Outcome(Reason.FOULS, winner=side.other), now)
    return match
