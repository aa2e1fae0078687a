"""The words that every game shares, and what a game must supply."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

PASS = "0000"  # noqa: S105 (it is a move)


class Side(StrEnum):
    FIRST = "first"  # White, Red
    SECOND = "second"

    @property
    def other(self) -> "Side":
        return _OPPONENTS[self]


_OPPONENTS = {Side.FIRST: Side.SECOND, Side.SECOND: Side.FIRST}


class Reason(StrEnum):
    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIMEOUT = "timeout"
    REPETITION = "repetition"
    MOVE_LIMIT = "move-limit"
    TOO_LONG = "too-long"
    INSUFFICIENT_MATERIAL = "insufficient-material"
    PERPETUAL_CHECK = "perpetual-check"
    PERPETUAL_CHASE = "perpetual-chase"
    FOULS = "faults"
    ABSENCE = "absence"
    ABORTED = "aborted"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Outcome:
    reason: Reason
    winner: Side | None = None

    @property
    def is_void(self) -> bool:
        """Whether the game stopped without a result."""
        return self.reason in (Reason.ABORTED, Reason.EXPIRED)

    @property
    def result(self) -> str:
        if self.is_void:
            return "*"
        return {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "1/2-1/2"}[self.winner]

    def points(self, side: Side) -> float:
        if self.winner is None:
            return 0 if self.is_void else 0.5
        return 1 if side is self.winner else 0


@dataclass(frozen=True, slots=True)
class RepetitionWarning:
    """What repeating once more would bring."""

    outcome: Outcome
    # The piece being checked or chased, as a FEN letter, and where it stands now.
    piece: str | None = None
    square: str | None = None


class Refusal(Exception):
    """A request that changes nothing. `code` is public, and names the cause."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


@contextmanager
def ignoring(*codes: str) -> Iterator[None]:
    """As `suppress`, for these refusals alone."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in codes:
            raise


class IllegalMove(Refusal):
    """A move that is malformed, ambiguous or against the rules."""


class InvalidPosition(Refusal):
    """A FEN that is malformed, or that no game could reach."""


class Visit(NamedTuple):
    """A position in a game, with the move that led to it (empty at the start)."""

    move: str
    fen: str
    is_check: bool


class Position(Protocol):
    """An immutable position. Moves are coordinates, such as `e2e4`."""

    @property
    def board(self) -> str:
        """A FEN letter or a dot for each square, from the first player's near left corner."""

    @property
    def turn(self) -> Side: ...

    @property
    def quiet_plies(self) -> int:
        """Plies since the last move that resets the move limit."""

    @property
    def move_number(self) -> int: ...

    @property
    def fen(self) -> str: ...

    @property
    def legal_moves(self) -> Sequence[str]: ...

    @property
    def checked_square(self) -> str | None:
        """Where the king or general to move stands, if it is in check."""

    def piece_on(self, square: str) -> str:
        """A FEN letter, or a dot."""

    def after(self, move: str) -> Self:
        """The next position. The move must be legal."""

    def passed(self) -> Self:
        """The position after a null move, which only records have. It must not be in check."""

    def captured_by(self, move: str) -> str | None:
        """The FEN letter of the piece that a legal move takes."""


P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Dialect(Generic[P]):
    """One way in which files write moves."""

    pattern: str  # a regular expression for one move, with no capturing group
    read: Callable[[P, str], str]
    looks_like: tuple[str, ...] = ()  # later dialects in which the same text can mean another move
    needs: str = ""  # a regular expression that some move of a game in this dialect must match


@dataclass(frozen=True)
class RecordStyle(Generic[P]):
    """How a game appears in files."""

    names: tuple[str, ...]  # in a Variant or Game tag, in lower case
    first_player: str  # the name of that player's tag
    tags: Mapping[str, str]  # written to every file
    set_up: Callable[[str], P]
    dialects: Mapping[str, Dialect[P]]  # the likeliest first
    notations: Mapping[str, str]  # those that `write_move` can export, with their Format tags
    move_patterns: tuple[str, ...]  # between them they find a move in any of the dialects
    # Whether a FEN and the moves as written are of this game, and not of its family's usual one.
    is_shown_by: Callable[[str, Sequence[str]], bool] = lambda _fen, _moves: False


@dataclass(frozen=True)
class Chance(Generic[P]):
    """The luck in a game. A player chooses a move, and it is recorded with what came of it."""

    # Raises IllegalMove unless a choice is legal. It must not look at any secret.
    check_choice: Callable[[P, str], None]
    # The moves that a legal choice may become, each with the number of ways in which it can.
    outcomes: Callable[[P, str], Mapping[str, int]]
    choice_in: Callable[[str], str]
    # A move without the part that only its maker sees.
    in_public: Callable[[P, str], str]


@dataclass(frozen=True)
class Rules(Generic[P]):
    """Everything that differs between the games."""

    name: str
    start_fen: str
    # Reads a FEN's syntax only, and raises InvalidPosition.
    parse_fen: Callable[[str], P]
    # Raises InvalidPosition if no game could reach the position.
    validate: Callable[[P], None]
    # Raises IllegalMove with the reason, unless the move is legal.
    check_move: Callable[[P, str], None]
    # Looks at a game's recent positions, the current one last.
    judge: Callable[[Sequence[Visit]], Outcome | RepetitionWarning | None]
    # Whether a side has the material to mate, with any help from the other.
    can_win: Callable[[P, Side], bool]
    # What each piece is usually said to be worth, in pawns, by its FEN letter in lower case.
    values: Mapping[str, float]
    notations: tuple[str, ...]
    # Both take a position, a move or its text, and one of `notations`.
    write_move: Callable[[P, str, str], str]
    read_move: Callable[[P, str, str], str]
    records: RecordStyle[P]
    # For each handicap, the starting FEN by the side that gives it.
    handicaps: Mapping[str, Mapping[Side, str]]
    # The codes of the illegal moves that are fouls in a strict room.
    foul_codes: frozenset[str] = frozenset()
    # A move's mirror image, in a game whose left and right are alike.
    mirror: Callable[[str], str] | None = None
    # In a game whose start is drawn by lot, the FEN of each, by its number.
    starts: Sequence[str] = ()
    # Whether castling is written as the king taking its own rook.
    castles_onto_rook: bool = False
    chance: Chance[P] | None = None

    def start_number(self, fen: str) -> int | None:
        return self.starts.index(fen) if fen in self.starts else None

    def numbered_start(self, number: int) -> str:
        if not self.starts:
            raise Refusal("no-numbered-starts")
        if not 0 <= number < len(self.starts):
            raise Refusal("unknown-start", most=len(self.starts) - 1)
        return self.starts[number]

    def is_usual_start(self, fen: str) -> bool:
        return fen == self.start_fen or fen in self.starts

    @property
    def example_fen(self) -> str:
        """A start that shows which game this is."""
        return self.starts[0] if self.starts else self.start_fen

    def check_choice(self, position: P, choice: str) -> None:
        """Check a move as a player sends it, and as `legal_moves` lists it."""
        (self.chance.check_choice if self.chance else self.check_move)(position, choice)

    def outcomes(self, position: P, choice: str) -> Mapping[str, int]:
        return self.chance.outcomes(position, choice) if self.chance else {choice: 1}

    def choice_in(self, move: str) -> str:
        return self.chance.choice_in(move) if self.chance else move

    def is_certain(self, position: P, choice: str) -> bool:
        return choice in self.outcomes(position, choice)

    def drawn(self, position: P, choice: str, draw: int) -> str:
        """What comes of a choice, given a large random number."""
        ways = sorted(Counter(self.outcomes(position, choice)).elements())
        return ways[draw % len(ways)]

    def check_notation(self, notation: str) -> None:
        if notation not in self.notations:
            raise Refusal("unknown-notation")

    def set_up(self, fen: str) -> P:
        """The position in a FEN that came from outside."""
        position = self.parse_fen(fen)
        self.validate(position)
        return position


def without_counters(fen: str) -> str:
    """The part of a FEN that is the same each time a position stands."""
    return fen.rsplit(" ", 2)[0]


def occurrences(recent: Sequence[Visit]) -> list[int]:
    """The indexes at which the last position has stood, move counters aside."""
    position = without_counters(recent[-1].fen) + " "
    return [index for index, visit in enumerate(recent) if visit.fen.startswith(position)]
