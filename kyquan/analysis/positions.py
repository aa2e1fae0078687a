"""Positions as a board that can be played on needs them, since the browser knows no rules."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from game.catalog import variant_called
from game.line import Line
from game.rules import Outcome, Position, RepetitionWarning, Rules, Visit
from kyquan.analysis.views import Playable, Reached, Repeating
from kyquan.play.positions import position_view
from kyquan.play.views import outcome_view

Fen = Annotated[str, Meta(max_length=200)]
MoveText = Annotated[str, Meta(max_length=40)]

MOST_RECENT_PLIES = 200  # twice the move limit, so enough for any ruling


class Place(Struct, kw_only=True):
    """A position, given by an earlier one and the moves since, which a repetition may involve."""

    game: str
    fen: Fen
    moves: Annotated[list[MoveText], Meta(max_length=MOST_RECENT_PLIES)] = []

    @property
    def rules(self) -> Rules[Any]:
        return variant_called(self.game).rules

    def line(self) -> Line:
        line = Line.starting_at(self.rules.set_up(self.fen))
        for move in self.moves:
            line = extended(self.rules, line, move)
        return line


def extended(rules: Rules[Any], line: Line, move: str) -> Line:
    """A line and one more move, which is refused unless it is legal."""
    rules.check_move(rules.parse_fen(line.fen), move)
    return line.then(rules, move)


def playable(
    rules: Rules[Any],
    before: Position | None,
    move: str,
    after: Position,
    recent: Sequence[Visit] = (),
) -> Playable:
    """Given the positions up to this one, it has the referee's ruling too."""
    shown = Playable(
        **asdict(position_view(rules, before, move, after)),
        turn=after.turn,
        number=after.move_number,
        legal=after.legal_moves,
    )
    match rules.judge(recent) if recent else None:
        case Outcome() as outcome:
            shown.outcome = outcome_view(outcome)
        case RepetitionWarning(outcome, _, square):
            shown.warning = Repeating(outcome.result, square)
    return shown


def end_of(rules: Rules[Any], line: Line) -> Reached:
    before = rules.parse_fen(line.recent[-2].fen) if line.moves else None
    move = line.recent[-1].move
    return Reached(move, playable(rules, before, move, rules.parse_fen(line.fen), line.recent))
