"""What is sent of a game. All of it passes through `view`."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from game.match import referee
from game.match.clock import TimeControl as Control
from game.match.match import Handicap, Match, Proposal
from game.match.pair import Pair
from game.rules import Outcome as Ending
from game.rules import Reason, Side
from kyquan.play.positions import PositionView, position_view, steps
from kyquan.play.store import StoredGame
from kyquan.web.wire import Wire


class Outcome(Wire):
    result: str
    reason: Reason


class Seat(Wire):
    user_id: int | None
    name: str | None
    guest: bool
    deleted: bool
    level: int | None
    rating: int | None
    provisional: bool
    rating_change: int | None


class TimeControl(Wire):
    initial: Pair[float]
    increment: float
    move_cap: float | None


class Pace(Wire):
    """An event's clock, which is the same for both sides."""

    initial: float
    increment: float

    @classmethod
    def of(cls, control: Control) -> Self:
        return cls(control.initial.first / 1000, control.increment / 1000)


class Times(Wire):
    left_ms: Pair[int]  # as the turn began
    elapsed_ms: int
    running: bool


class Offer(Wire):
    what: Proposal
    by: Side


class Target(Wire):
    piece: str
    square: str


class Summary(Wire):
    """The part of the state that a list of games shows."""

    id: str
    game: str
    status: Literal["open", "playing", "over"]
    fen: str
    turn: Side
    plies: int
    outcome: Outcome | None
    seats: Pair[Seat | None]
    clock: TimeControl | None
    days: int | None
    move_by: int | None  # in a slow game
    rated: bool
    strict: bool
    handicap: Handicap | None
    from_position: bool
    start_number: int | None
    public: bool
    quick: bool
    tournament_id: str | None
    created_at: int


class State(Summary):
    version: int
    step: int
    start_fen: str
    moves: Sequence[str]
    legal: Sequence[str]
    position: PositionView
    warning: Outcome | None
    warning_target: Target | None
    times: Times | None
    offers: list[Offer]
    rematch_asked_by: list[Side]
    faults: Pair[tuple[str, ...]]
    points: Pair[float]
    claim_after_ms: int | None
    can_win: Pair[bool]
    rematch_id: str | None
    history: list[PositionView] | UnsetType = UNSET


class Acknowledgement(Wire):
    state: State


class Pulse(Wire):
    id: str
    version: int
    away_ms: Pair[int | None]
    spectators: int


class GameNews(Wire):
    """Tells a person that one of their games has begun or ended, or that its turn has passed."""

    id: str


class Notes(Wire):
    text: str


def view(game: StoredGame, viewer: int | None) -> StoredGame:
    """The game as one user, or with None anybody, may know it. An ending uncovers everything."""
    if game.variant.as_seen is None or game.match.outcome:
        return game
    match = game.match
    # Two players who share a screen would each see the other's secrets.
    side = match.side_of(viewer) if viewer and not match.is_on_one_screen else None
    return replace(game, match=replace(match, line=game.variant.known_to(side, match.line)))


def state(game: StoredGame, viewer: int | None, now: int, *, with_history: bool = False) -> State:
    match, rules = view(game, viewer).match, game.rules
    line, warning, clock = match.line, match.warning, match.clock
    position = rules.parse_fen(line.fen)
    before = rules.parse_fen(line.recent[-2].fen) if line.moves else None
    built = State(
        **asdict(summary(game, viewer)),
        version=match.version,
        step=match.step,
        start_fen=line.start_fen,
        moves=line.moves,
        legal=() if match.outcome else position.legal_moves,
        position=position_view(rules, before, line.recent[-1].move, position),
        warning=outcome_view(warning.outcome) if warning else None,
        warning_target=Target(warning.piece, warning.square)
        if warning and warning.piece and warning.square
        else None,
        times=Times(clock.left, clock.elapsed(now), clock.turn_began is not None)
        if clock
        else None,
        offers=[Offer(each.what, each.by) for each in match.offers if each.is_open],
        rematch_asked_by=[each.by for each in match.offers if each.what == "rematch"],
        faults=match.fouls,
        points=match.points,
        claim_after_ms=referee.claim_delay(match),
        can_win=Pair(*(rules.can_win(position, side) for side in Side)),
        rematch_id=game.rematch_id,
    )
    if with_history:
        start = position_view(rules, None, "", rules.parse_fen(line.start_fen))
        built.history = [
            start,
            *(step.position for step in steps(rules, line.start_fen, line.moves)),
        ]
    return built


def summary(game: StoredGame, viewer: int | None) -> Summary:
    match = view(game, viewer).match
    return Summary(
        id=game.id,
        game=game.rules.name,
        status=match.status,
        fen=match.line.fen,
        turn=match.turn,
        plies=len(match.line.moves),
        outcome=outcome_view(match.outcome) if match.outcome else None,
        seats=Pair(*(_seat(game, side) for side in Side)),
        clock=_time_control(match),
        days=match.terms.days,
        move_by=referee.deadline(match) if match.terms.days and match.status == "playing" else None,
        rated=match.terms.is_rated,
        strict=match.terms.is_strict,
        handicap=match.terms.handicap,
        from_position=not match.terms.handicap
        and not game.rules.is_usual_start(match.line.start_fen),
        start_number=game.rules.start_number(match.line.start_fen),
        public=game.is_public,
        quick=game.is_quick,
        tournament_id=match.terms.tournament_id,
        created_at=game.created_at,
    )


def outcome_view(outcome: Ending) -> Outcome:
    return Outcome(outcome.result, outcome.reason)


def _seat(game: StoredGame, side: Side) -> Seat | None:
    if (seat := game.match.seats[side]) is None:
        return None
    player = game.players[side]
    return Seat(
        user_id=seat.user_id,
        name=player.name if player else None,
        guest=bool(player and player.is_marked_as_guest),
        deleted=bool(player and player.is_deleted),
        level=seat.level,
        rating=seat.rating,
        provisional=seat.is_provisional,
        rating_change=seat.rating_change,
    )


def _time_control(match: Match) -> TimeControl | None:
    if match.clock is None:
        return None
    control = match.clock.control
    initial = Pair(*(each / 1000 for each in control.initial))
    return TimeControl(
        initial, control.increment / 1000, control.move_cap and control.move_cap / 1000
    )
