"""How the pieces move and attack.

The letters are FEN's: k general, a advisor, b elephant, n horse, r chariot, c cannon, p soldier.
Cờ úp adds two that no FEN has: f and e, an advisor and an elephant that may go anywhere.
"""

from collections.abc import Iterator

from game.grid import (
    DIAGONAL,
    EMPTY,
    FORWARD,
    LEAPS,
    ORTHOGONAL,
    PIECES_OF,
    Grid,
    Step,
    moved,
    piece_of,
    side_of,
)
from game.rules import Side

GRID = Grid(files=9, ranks=10, first_rank=0)
RAYS = GRID.rays(ORTHOGONAL)
_ROAMERS = str.maketrans("FEfe", "ABab")


def kind_of(piece: str) -> str:
    return piece.translate(_ROAMERS).lower()


def is_in_palace(side: Side, square: int) -> bool:
    return 3 <= GRID.file(square) <= 5 and GRID.rank(GRID.seen_by(side, square)) <= 2


def is_across_river(side: Side, square: int) -> bool:
    return GRID.rank(GRID.seen_by(side, square)) >= 5


def patterns(piece: str) -> tuple[Step, ...]:
    """The steps of a piece that does not slide, before the palace and the river limit them."""
    return {
        "k": ORTHOGONAL,
        "a": DIAGONAL,
        "b": tuple((2 * files, 2 * ranks) for files, ranks in DIAGONAL),
        "n": LEAPS,
        "p": ((0, FORWARD[side_of(piece)]), (-1, 0), (1, 0)),
    }[kind_of(piece)]


def _may_enter(piece: str, origin: int, target: int) -> bool:
    side = side_of(piece)
    match piece.lower():
        case "k" | "a":
            return is_in_palace(side, target)
        case "b":
            return not is_across_river(side, target)
        case "p":
            return is_across_river(side, origin) or GRID.file(origin) == GRID.file(target)
    return True


def _steps(piece: str, origin: int) -> dict[int, int | None]:
    steps: dict[int, int | None] = {}
    for files, ranks in patterns(piece):
        for target in GRID.ray(origin, (files, ranks))[:1]:
            if _may_enter(piece, origin, target):
                # Half of a long step, rounded towards the piece: the leg or the eye.
                passed = origin + int(files / 2) + GRID.files * int(ranks / 2)
                steps[target] = None if passed == origin else passed
    return steps


# STEPS[piece][origin] maps each target to the point that must be empty on the way, if any.
STEPS = {piece: [_steps(piece, origin) for origin in GRID.squares] for piece in "KABNPFEkabnpfe"}
# A Cờ úp piece that has landed and is not yet known threatens nothing.
STEPS |= {piece: [{} for _ in GRID.squares] for piece in "Xx"}


def _reversed_steps(piece: str) -> list[dict[int, int | None]]:
    origins: list[dict[int, int | None]] = [{} for _ in GRID.squares]
    for origin, steps in enumerate(STEPS[piece]):
        for target, passed in steps.items():
            origins[target][origin] = passed
    return origins


# The same steps, looked up by target.
ORIGINS = {piece: _reversed_steps(piece) for piece in STEPS}


def targets(board: str, origin: int) -> Iterator[int]:
    """Where the piece on `origin` can go, with no thought for its general's safety."""
    piece = board[origin]
    own = PIECES_OF[side_of(piece)]
    if piece in STEPS:
        for target, passed in STEPS[piece][origin].items():
            if board[target] not in own and (passed is None or board[passed] == EMPTY):
                yield target
        return
    screens_needed = 1 if piece in "Cc" else 0
    for ray in RAYS[origin]:
        screens = 0
        for target in ray:
            if board[target] == EMPTY:
                if not screens:
                    yield target
            elif screens < screens_needed:
                screens += 1
            else:
                if board[target] not in own:
                    yield target
                break


def attackers(board: str, square: int, side: Side, steppers: str = "npabkfe") -> Iterator[int]:
    """The points of `side`'s chariots, cannons and `steppers` that attack an occupied point."""
    by_screens = piece_of(side, "rc")
    for ray in RAYS[square]:
        screens = 0
        for origin in ray:
            if board[origin] != EMPTY:
                if board[origin] == by_screens[screens]:
                    yield origin
                if screens:
                    break
                screens = 1
    for piece in filter(board.__contains__, piece_of(side, steppers)):
        for origin, passed in ORIGINS[piece][square].items():
            if board[origin] == piece and (passed is None or board[passed] == EMPTY):
                yield origin


def general_square(board: str, side: Side) -> int:
    return board.index(piece_of(side, "k"))


def is_in_check(board: str, side: Side) -> bool:
    checkers = attackers(board, general_square(board, side), side.other, steppers="npfe")
    return next(checkers, None) is not None


def are_generals_facing(board: str) -> bool:
    red, black = board.index("K"), board.index("k")
    return GRID.file(red) == GRID.file(black) and not board[red + 9 : black : 9].strip(EMPTY)


def is_safe(board: str, origin: int, target: int) -> bool:
    """Whether a move leaves its own general neither in check nor facing the other."""
    after = moved(board, origin, target)
    return not (are_generals_facing(after) or is_in_check(after, side_of(board[origin])))
