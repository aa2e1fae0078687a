"""Positions as a board that can be played on needs them, since the browser knows no rules."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from game.catalog import GAMES
from game.line import Line
from game.rules import Outcome, Position, Refusal, RepetitionWarning, Rules, Visit
from kyquan.payloads import Json
from kyquan.play.positions import position_view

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
        return rules_of(self.game)

    def line(self) -> Line:
        line = Line.starting_at(self.rules.set_up(self.fen))
        for move in self.moves:
            line = extended(self.rules, line, move)
        return line


def rules_of(game: str) -> Rules[Any]:
    if game not in GAMES:
        raise Refusal("unknown-game")
    return GAMES[game]


def extended(rules: Rules[Any], line: Line, move: str) -> Line:
    """A line and one more move, which is refused unless it is legal."""
    rules.check_move(rules.parse_fen(line.fen), move)
    return line.then(rules, move)


def playable(rules: Rules[Any], before: Position | None, move: str, after: Position) -> Json:
    facts = {"turn": after.turn, "number": after.move_number, "legal": after.legal_moves}
    return position_view(rules, before, move, after) | facts


def ruling(rules: Rules[Any], recent: Sequence[Visit]) -> Json:
    """What the referee would say of the last of these positions."""
    match rules.judge(recent):
        case Outcome() as outcome:
            return {"outcome": {"result": outcome.result, "reason": outcome.reason}}
        case RepetitionWarning(outcome, _, square):
            return {"warning": {"result": outcome.result, "square": square}}
    return {}


def end_of(rules: Rules[Any], line: Line) -> Json:
    """A line's last position, with the ruling on it."""
    before = rules.parse_fen(line.recent[-2].fen) if line.moves else None
    position = playable(rules, before, line.recent[-1].move, rules.parse_fen(line.fen))
    return position | ruling(rules, line.recent)
