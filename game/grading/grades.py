"""What a finished survey says of each move."""

from typing import Literal, NamedTuple

from game.grading.chances import CURVES, Label, label_for
from game.grading.proofs import Proof, prove
from game.grading.survey import NODES_A_PLY, Search, Survey, look, loss
from game.rules import Side

_WINNING, _NO_LONGER_WINNING = 80, 65


class Grade(NamedTuple):
    side: Side
    move: str
    best: str
    before: float  # the mover's winning chance
    after: float
    loss: float

    @property
    def label(self) -> Label | None:
        return label_for(self.loss)

    @property
    def misses_win(self) -> bool:
        return bool(self.label) and self.before >= _WINNING and self.after <= _NO_LONGER_WINNING


class Why(NamedTuple):
    kind: Literal["allowed-mate", "missed-mate", "lost-piece", "missed-piece", "missed-win"]
    moves: int | None = None  # to the mate
    piece: str | None = None
    price: str | None = None


class Explanation(NamedTuple):
    better: tuple[str, ...]
    played: tuple[str, ...]  # the move, and how it is best answered
    why: Why | None


class Attempt(NamedTuple):
    is_good: bool
    reply: str | None  # what refutes it


def grade(survey: Survey, ply: int) -> Grade:
    """`ply` moves had been played before this one."""
    curve, move = CURVES[survey.rules.name], survey.lines[ply + 1].moves[-1]
    before, after = survey.opinions[ply : ply + 2]
    return Grade(
        side=survey.rules.parse_fen(survey.lines[ply].fen).turn,
        move=move,
        best=before.moves[0],
        before=curve.chance(before.score),
        after=curve.chance(-after.score),
        loss=loss(curve, before, move, after),
    )


def grades(survey: Survey) -> list[Grade]:
    return [grade(survey, ply) for ply in range(len(survey.lines) - 1)]


def explain(survey: Survey, ply: int) -> Explanation:
    graded, line = grade(survey, ply), survey.lines[ply]
    better = prove(survey.rules, line, survey.opinions[ply].moves)
    played = prove(survey.rules, line, (graded.move, *survey.opinions[ply + 1].moves))
    return Explanation(better.moves, played.moves, _why(graded, better, played))


def _why(graded: Grade, better: Proof, played: Proof) -> Why | None:
    side = graded.side
    if played.mating_side is side.other:
        return Why("allowed-mate", moves=len(played.moves) // 2)
    if better.mating_side is side:
        return Why("missed-mate", moves=(len(better.moves) + 1) // 2)
    # What happens in both lines is not this move's doing.
    if played.gain and _material(played, side) < min(_material(better, side) - 1, 0):
        return Why("lost-piece", piece=played.gain.piece, price=played.gain.price)
    if better.gain and _material(better, side) > max(_material(played, side) + 1, 0):
        return Why("missed-piece", piece=better.gain.piece, price=better.gain.price)
    return Why("missed-win") if graded.misses_win else None


def _material(proof: Proof, side: Side) -> float:
    value = proof.gain.value if proof.gain else 0
    return value if proof.gaining_side is side else -value


def try_instead(survey: Survey, ply: int, move: str, search: Search) -> Attempt:
    """Judge a legal move in the place of the one played. It is good if it would be no fault."""
    rules, before = survey.rules, survey.opinions[ply]
    if move == before.moves[0]:
        return Attempt(is_good=True, reply=None)
    if move == survey.lines[ply + 1].moves[-1]:
        after = survey.opinions[ply + 1]
    else:
        after = look(rules, survey.lines[ply].then(rules, move), search, NODES_A_PLY[rules.name])
    is_good = label_for(loss(CURVES[rules.name], before, move, after)) is None
    return Attempt(is_good, reply=after.moves[0] if after.moves and not is_good else None)
