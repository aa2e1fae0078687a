"""What clients are sent of a review."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from game.grading.chances import CURVES, Label, accuracy
from game.grading.grades import Grade, explain, grades
from game.grading.survey import Survey
from game.match.pair import Pair
from game.rules import PASS, Side
from kyquan.accounts.users import User
from kyquan.archive.views import heading
from kyquan.play import positions, timekeeper
from kyquan.play.positions import Played, PositionView, position_view
from kyquan.reviews import store
from kyquan.reviews.subjects import OfRecord, Subject
from kyquan.web.wire import Wire


class Why(Wire):
    kind: str
    moves: int | None
    piece: str | None
    price: str | None


class GradedMove(Wire):
    label: Label | None
    best: str
    side: Side
    loss: float
    best_written: dict[str, str] | UnsetType | None = UNSET
    why: Why | UnsetType | None = UNSET
    # In a game of chance: the mover's chances before and after, by what they knew.
    expected: list[float] | UnsetType = UNSET
    luck: float | UnsetType = UNSET


class ReviewProgress(Wire):
    done: bool
    failed: bool
    percent: int
    ahead: int
    moves: list[GradedMove]
    held: bool | UnsetType = UNSET  # by fair play


class Report(ReviewProgress, kw_only=True):
    chances: list[float]  # the first player's, at the start and after each move
    accuracy: Pair[float | None]
    luck: Pair[float] | UnsetType = UNSET
    puzzles: Pair[int] | UnsetType = UNSET  # how many a record has for each side


class ReviewedRecord(Wire):
    """What the page shows of a record, in the place of a game's state."""

    record: int
    key: str
    game: str
    plies: int
    moves: Sequence[str]
    history: list[PositionView]
    names: Pair[str | None]
    own_sides: list[Side]
    title: str
    result: str
    is_cut: bool  # the record goes on beyond what can be reviewed


class Kept(Wire):
    id: int  # of the record that has the findings
    is_copy: bool


class MistakeLines(Wire):
    better: list[Played]
    played: list[Played]
    legal: Sequence[str]  # the moves that could be tried in its place


class SecondTry(Wire):
    good: bool
    steps: list[Played]


def reviewed_record(subject: OfRecord, user: User | None) -> ReviewedRecord:
    rules, line, about = subject.rules, subject.lines[-1], heading(subject.record)
    start = position_view(rules, None, "", rules.parse_fen(line.start_fen))
    later = positions.steps(rules, line.start_fen, line.moves)
    return ReviewedRecord(
        record=subject.record_id,
        key=subject.key,
        game=rules.name,
        plies=len(line.moves),
        moves=line.moves,
        history=[start, *(each.position for each in later)],
        names=Pair(about["first"], about["second"]),
        own_sides=subject.sides_of(user),
        title=about["event"] or "",
        result=subject.record.result,
        is_cut=len(line.moves) < len(subject.record.plies),
    )


def report(subject: Subject, review: store.Review) -> ReviewProgress:
    if not review.is_done:
        ahead = store.count_ahead(review, subject.rules.name)
        is_held = review.waits_until > timekeeper.wall_time()
        return ReviewProgress(False, review.has_failed, review.percent, ahead, [], is_held or UNSET)
    survey = review.survey(subject)
    graded = grades(survey)
    chosen = [each for each in graded if each.move != PASS]
    sides = [*(each.side for each in graded), graded[-1].side.other]
    scores = (opinion.score for opinion in survey.opinions)
    chances = zip(sides, map(CURVES[survey.rules.name].chance, scores), strict=True)
    luck = (sum(each.luck or 0 for each in graded if each.side is side) for side in Side)
    puzzles = (sum(win.side is side for win in review.wins) for side in Side)
    return Report(
        done=True,
        failed=False,
        percent=100,
        ahead=0,
        moves=[_graded(survey, ply, each) for ply, each in enumerate(graded)],
        chances=[round(own if side is Side.FIRST else 100 - own, 1) for side, own in chances],
        accuracy=Pair(
            *(accuracy([each.loss for each in chosen if each.side is side]) for side in Side)
        ),
        luck=Pair(*(round(each, 1) for each in luck)) if survey.rules.chance else UNSET,
        puzzles=Pair(*puzzles) if subject.record_id else UNSET,
    )


def _graded(survey: Survey, ply: int, grade: Grade) -> GradedMove:
    move = GradedMove(grade.label, grade.best, grade.side, round(grade.loss, 1))
    if survey.rules.chance:
        move.expected = [round(grade.before, 1), round(grade.after, 1)]
    if grade.luck is not None:
        move.luck = round(grade.luck, 1)
    if grade.label:
        why = explain(survey, ply).why
        move.best_written = steps(survey, ply, [grade.best])[0].position.written
        move.why = Why(*why) if why else None
    return move


def lines(survey: Survey, ply: int) -> MistakeLines:
    better, played, _ = explain(survey, ply)
    legal = survey.rules.parse_fen(survey.lines[ply].fen).legal_moves
    return MistakeLines(steps(survey, ply, better), steps(survey, ply, played), legal)


def steps(survey: Survey, ply: int, moves: Sequence[str]) -> list[Played]:
    return positions.steps(survey.rules, survey.lines[ply].fen, moves)
