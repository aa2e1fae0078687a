"""How the pieces move and attack, with no thought for the king's safety."""

from collections.abc import Iterator

from game.grid import (
    DIAGONAL,
    EMPTY,
    FORWARD,
    LEAPS,
    ORTHOGONAL,
    PIECES_OF,
    Grid,
    piece_of,
    side_of,
)
from game.rules import Side

GRID = Grid(files=8, ranks=8, first_rank=1)

RAYS = {"r": GRID.rays(ORTHOGONAL), "b": GRID.rays(DIAGONAL), "q": GRID.rays(ORTHOGONAL + DIAGONAL)}
STEPS = {"n": GRID.neighbours(LEAPS), "k": GRID.neighbours(ORTHOGONAL + DIAGONAL)}
PAWN_CAPTURES = {side: GRID.neighbours([(-1, FORWARD[side]), (1, FORWARD[side])]) for side in Side}
_ARMIES = {side: tuple(piece_of(side, "pnbrqk")) for side in Side}


def targets(board: str, origin: int, en_passant: int | None = None) -> Iterator[int]:
    """Where the piece on `origin` can go, castling aside."""
    side, kind = side_of(board[origin]), board[origin].lower()
    own = PIECES_OF[side]
    if kind == "p":
        yield from _pawn_targets(board, origin, side, en_passant)
    elif kind in STEPS:
        yield from (target for target in STEPS[kind][origin] if board[target] not in own)
    else:
        for ray in RAYS[kind][origin]:
            for target in ray:
                if board[target] not in own:
                    yield target
                if board[target] != EMPTY:
                    break


def can_reach(board: str, origin: int, target: int, en_passant: int | None) -> bool:
    """The same as looking through `targets`, but a slider looks along one ray only."""
    if (rays := RAYS.get(board[origin].lower())) is None:
        return target in targets(board, origin, en_passant)
    for ray in rays[origin]:
        if target in ray:
            is_clear = all(board[square] == EMPTY for square in ray[: ray.index(target)])
            return is_clear and board[target] not in PIECES_OF[side_of(board[origin])]
    return False


def _pawn_targets(board: str, origin: int, side: Side, en_passant: int | None) -> Iterator[int]:
    step = 8 * FORWARD[side]
    if board[origin + step] == EMPTY:
        yield origin + step
        is_at_home = GRID.rank(GRID.seen_by(side, origin)) == 1
        if is_at_home and board[origin + 2 * step] == EMPTY:
            yield origin + 2 * step
    for target in PAWN_CAPTURES[side][origin]:
        if target == en_passant or board[target] in PIECES_OF[side.other]:
            yield target


def attackers(board: str, square: int, side: Side) -> Iterator[int]:
    """The squares of `side`'s pieces that attack a square."""
    pawn, knight, bishop, rook, queen, king = _ARMIES[side]
    for slider, rays in ((rook, RAYS["r"]), (bishop, RAYS["b"])):
        for ray in rays[square]:
            for origin in ray:
                if board[origin] != EMPTY:
                    if board[origin] in (slider, queen):
                        yield origin
                    break
    for piece, origins in (
        (knight, STEPS["n"]),
        (pawn, PAWN_CAPTURES[side.other]),
        (king, STEPS["k"]),
    ):
        for origin in origins[square]:
            if board[origin] == piece:
                yield origin


def is_attacked(board: str, square: int, side: Side) -> bool:
    return next(attackers(board, square, side), None) is not None


def king_square(board: str, side: Side) -> int:
    return board.index(piece_of(side, "k"))


def is_in_check(board: str, side: Side) -> bool:
    return is_attacked(board, king_square(board, side), side.other)
