"""What a finished survey says of each move."""

from typing import Literal, NamedTuple

from game.grading.chances import CURVES, LEAST_LOSS, Label, label_for
from game.grading.oversights import left_hanging, oversight
from game.grading.proofs import Proof, prove
from game.grading.survey import Opinion, Search, Survey, loss
from game.rules import Side

_WINNING, _NO_LONGER_WINNING = 80, 65


class Grade(NamedTuple):
    side: Side
    move: str
    best: str
    before: float  # the mover's winning chance
    after: float
    loss: float  # of winning chance, or what an oversight counts as if that is more
    luck: float | None = None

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
    before, after, luck = survey.weighing(ply)
    return Grade(
        side=survey.rules.parse_fen(survey.lines[ply].fen).turn,
        move=move,
        best=before.moves[0],
        before=curve.chance(before.score),
        after=curve.chance(-after.score),
        loss=_counted_loss(survey, ply, survey.rules.choice_in(move), after),
        luck=luck,
    )


def _counted_loss(survey: Survey, ply: int, move: str, after: Opinion) -> float:
    rules, before = survey.rules, survey.weighing(ply).before
    lost = loss(CURVES[rules.name], before, move, after)
    if label_for(lost) is Label.BLUNDER:
        return lost
    label = oversight(rules, rules.parse_fen(survey.lines[ply].fen), move, before, after)
    return max(lost, LEAST_LOSS[label]) if label else lost


def grades(survey: Survey) -> list[Grade]:
    return [grade(survey, ply) for ply in range(len(survey.lines) - 1)]


def explain(survey: Survey, ply: int) -> Explanation:
    graded, line = grade(survey, ply), survey.lines[ply]
    before, after, _ = survey.weighing(ply)
    better = prove(survey.rules, line, before.moves)
    played = prove(survey.rules, line, (graded.move, *after.moves))
    why = _why(graded, better, played)
    if why is None and (hanging := _hanging_piece(survey, ply, graded)):
        return Explanation(better.moves, *hanging)
    return Explanation(better.moves, played.moves, why)


def _hanging_piece(survey: Survey, ply: int, graded: Grade) -> tuple[tuple[str, ...], Why] | None:
    """For when the engine's reply leaves it there, as it may in a game that is decided."""
    rules, position = survey.rules, survey.rules.parse_fen(survey.lines[ply].fen)
    choice = rules.choice_in(graded.move)
    if not oversight(rules, position, choice, *survey.weighing(ply)[:2]):
        return None
    lost, capture = left_hanging(rules, position, choice)
    after = position.after(graded.move)
    # A piece that was turned over may give check, and so save what was left hanging.
    victim = after.captured_by(capture) if lost >= 2 and capture in after.legal_moves else None
    return ((graded.move, capture), Why("lost-piece", piece=victim.lower())) if victim else None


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
    """Judge a legal move in the place of the one played. It is good if it would be no mistake."""
    before, after, _ = survey.weighing(ply)
    if move == before.moves[0]:
        return Attempt(is_good=True, reply=None)
    rules, position = survey.rules, survey.rules.parse_fen(survey.lines[ply].fen)
    if move != rules.choice_in(survey.lines[ply + 1].moves[-1]):
        after = survey.look_after(ply, move, search)
    is_good = label_for(_counted_loss(survey, ply, move, after)) is None
    is_refuted = after.moves and not is_good and rules.is_certain(position, move)
    return Attempt(is_good, reply=after.moves[0] if is_refuted else None)
