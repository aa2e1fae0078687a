"""A position with a goal, and the judging of a line that is played from it.

The rules and a count of material decide. The engine's evaluation never does.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from game.catalog import GAMES
from game.line import Line
from game.rules import Outcome, Position, Refusal, Rules, Side, without_counters
from kyquan.computer.process import MATE, Variation

Goal = Literal["mate", "gain", "promote", "draw", "line"]  # "line": find the solution's own moves
Miss = Literal["result", "too-slow", "material", "other-move"]

MOST_MOVES = 100  # of the learner's
HOLD_MOVES = 15
_SPARE_MOVES = {"gain": 10, "promote": 25}  # beyond those of the solution
_PROMOTION_GAIN = 4  # a rook for the pawn
_FATAL_LOSS = 2  # to someone who is holding a draw
_SEES_MATE = MATE - 1000


class Verdict(NamedTuple):
    status: Literal["open", "done", "missed"]
    miss: Miss | None = None


OPEN, DONE = Verdict("open"), Verdict("done")


@dataclass(frozen=True)
class Exercise:
    game: str
    goal: Goal
    fen: str  # the learner is to move
    solution: tuple[str, ...]  # one way, with the replies
    gain: int = 2  # in pawns, for that goal

    @classmethod
    def from_text(cls, game: str, text: str) -> "Exercise":
        """Such as `gain 3;FEN;e2e4 e7e5`. Only its form is checked."""
        try:
            aim, fen, moves = text.split(";")
            goal, _, gain = aim.partition(" ")
            (known,) = (each for each in get_args(Goal) if each == goal)
            return cls(game, known, fen, tuple(moves.split()), int(gain or cls.gain))
        except ValueError as error:
            raise Refusal("bad-exercise") from error

    @property
    def text(self) -> str:
        aim = f"gain {self.gain}" if self.goal == "gain" else self.goal
        return f"{aim};{self.fen};{' '.join(self.solution)}"

    @property
    def rules(self) -> Rules[Any]:
        return GAMES[self.game]

    @property
    def side(self) -> Side:
        return self._at(self.fen).turn

    @property
    def par(self) -> int:
        return (len(self.solution) + 1) // 2

    @property
    def most_moves(self) -> int:
        return min(self.par + _SPARE_MOVES.get(self.goal, MOST_MOVES), MOST_MOVES)

    def line(self, moves: tuple[str, ...] = ()) -> Line:
        """After some moves that are known to be legal."""
        return Line(self.fen, moves, ()).up_to(self.rules, len(moves))

    def check(self) -> None:
        """Refuse one from outside, unless it can be played."""
        line = Line.starting_at(self.rules.set_up(self.fen))
        for move in self.solution or ("",):
            if isinstance(self.rules.judge(line.recent), Outcome):
                raise Refusal("nothing-to-play")
            self.rules.check_move(self._at(line.fen), move)
            line = line.then(self.rules, move)
        if not 0 < self.gain < 100 or (self.goal == "line" and len(self.solution) % 2 == 0):
            raise Refusal("bad-exercise")

    def known_move(self, line: Line) -> str | None:
        """The solution's, if it passes through this position."""
        at = self._at(self.fen)
        if line.moves == self.solution[: len(line.moves)]:
            return next(iter(self.solution[len(line.moves) :]), None)
        for move in self.solution:
            if without_counters(at.fen) == without_counters(line.fen):
                return move
            at = at.after(move)
        return None

    def after_move(self, line: Line) -> Verdict:
        """Of a line that ends with the learner's move. If it is open, a reply follows."""
        if (verdict := self._by_the_referee(line)) is DONE or self.goal != "line":
            return verdict
        if line.moves != self.solution[: len(line.moves)]:
            return Verdict("missed", "other-move")
        return DONE if line.moves == self.solution else OPEN

    def after_reply(self, line: Line, defence: Variation) -> Verdict:
        """Of a line that ends with the first move of the engine's variation."""
        if (verdict := self._by_the_referee(line)) is not OPEN:
            return verdict
        gains, made = self.gains_along(line.fen, defence.moves[1:]), len(line.moves) // 2
        is_mated_soon = defence.score > _SEES_MATE
        if self.goal == "draw":
            # A score of nought is a draw by rule, for which material may well be given.
            if defence.score and max(gains[:2]) <= -_FATAL_LOSS:
                return Verdict("missed", "material")
            is_safe = not is_mated_soon and (not defence.score or gains[-1] > -_FATAL_LOSS)
            if is_safe and made >= HOLD_MOVES:
                return DONE
        # A gain must outlast the next move too, or a check before a recapture would count.
        kept = min(gains[: 1 if defence.score < -_SEES_MATE else 2])
        if self.goal in ("gain", "promote") and kept >= self.needed_gain and not is_mated_soon:
            return DONE
        if self.goal != "draw" and not self.rules.can_win(self._at(line.fen), self.side):
            return Verdict("missed", "material")
        return Verdict("missed", "too-slow") if made >= self.most_moves else OPEN

    @property
    def needed_gain(self) -> int:
        return _PROMOTION_GAIN if self.goal == "promote" else self.gain

    def gains_along(self, fen: str, moves: tuple[str, ...]) -> list[float]:
        """What the learner has won since the start: now, and after each pair of these moves."""
        positions = [self._at(fen)]
        for move in moves:
            if move not in positions[-1].legal_moves:
                break
            positions.append(positions[-1].after(move))
        start = self._material(self._at(self.fen))
        return [self._material(each) - start for each in positions[::2]]

    def is_slipping(self, defence: Variation) -> bool:
        """Whether the engine doubts that the goal can still be reached. It is only advice."""
        if self.goal == "draw":
            return defence.score > _SEES_MATE
        return defence.score == 0 or defence.score > 100

    def _by_the_referee(self, line: Line) -> Verdict:
        outcome = self.rules.judge(line.recent)
        if not isinstance(outcome, Outcome):
            return OPEN
        is_enough = outcome.points(self.side) >= (0.5 if self.goal == "draw" else 1)
        return DONE if is_enough else Verdict("missed", "result")

    def _material(self, position: Position) -> float:
        values, is_first = self.rules.values, self.side is Side.FIRST
        pieces = (each for each in position.board if each.lower() in values)
        return sum(values[p.lower()] * (1 if p.isupper() == is_first else -1) for p in pieces)

    def _at(self, fen: str) -> Position:
        position: Position = self.rules.parse_fen(fen)
        return position
