"""Positions that are dead because a wall of pawns keeps the two sides apart for ever."""

from game.chess.moves import GRID, PAWN_CAPTURES
from game.chess.position import Position
from game.grid import FORWARD, piece_of
from game.rules import Side

_DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_ALL_WAYS = (*_DIAGONALS, (1, 0), (-1, 0), (0, 1), (0, -1))


def is_locked(position: Position) -> bool:
    """Whether no pawn can ever move or be taken, and no king ever be checked."""
    board = position.board
    if any(piece in board for piece in "QRNqrn"):
        return False
    pawns = {side: _squares(board, side, "p") for side in Side}
    wall = pawns[Side.FIRST] | pawns[Side.SECOND]
    if not wall or any(at + 8 * FORWARD[side] not in wall for side in Side for at in pawns[side]):
        return False
    if position.fen.split()[3] != "-":  # a pawn can be taken in passing
        return False
    guarded = {side: {to for at in pawns[side] for to in PAWN_CAPTURES[side][at]} for side in Side}
    for side in Side:
        theirs, unsafe = pawns[side.other], guarded[side.other]
        king = _reach(_squares(board, side, "k"), _ALL_WAYS, pawns[side] | unsafe)
        their_bishops = _reach(_squares(board, side.other, "b"), _DIAGONALS, theirs)
        if king & theirs or pawns[side] & unsafe:
            return False
        if their_bishops & (king | pawns[side] | guarded[side]):
            return False
    return True


def _squares(board: str, side: Side, kind: str) -> set[int]:
    return {at for at, piece in enumerate(board) if piece == piece_of(side, kind)}


def _reach(starts: set[int], ways: tuple[tuple[int, int], ...], barred: set[int]) -> set[int]:
    """Every square that can be walked to, a step at a time."""
    reached, waiting = set(starts), list(starts)
    for at in waiting:
        for across, up in ways:
            file, rank = GRID.file(at) + across, GRID.rank(at) + up
            if 0 <= file < 8 and 0 <= rank < 8 and (to := 8 * rank + file) not in reached | barred:
                reached.add(to)
                waiting.append(to)
    return reached
