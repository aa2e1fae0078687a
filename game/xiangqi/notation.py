"""Relative notation: piece, file, direction, number. Vietnamese `P2-5` is WXF `C2=5`.

Each player counts the files 1-9 from their own right. The number is the target's file, or the
count of steps for a move straight forward or back.
"""

import re
from typing import NamedTuple

from game.grid import FORWARD, PIECES_OF, side_of
from game.notation import only_match
from game.rules import IllegalMove, Side
from game.xiangqi.moves import GRID, is_safe, targets
from game.xiangqi.position import Position


class Dialect(NamedTuple):
    # In both tables the first spelling is written, and all are read.
    pieces: dict[str, tuple[str, ...]]
    directions: dict[int, str]  # 1 forward, -1 back, 0 sideways
    front: str
    middle: str
    rear: str


DIALECTS = {
    "wxf": Dialect(
        pieces={"k": ("K",), "a": ("A",), "b": ("E", "B"), "n": ("H", "N")}
        | {"r": ("R",), "c": ("C",), "p": ("P",)},
        directions={1: "+", -1: "-", 0: "=."},
        front="+",
        middle=".",
        rear="-",
    ),
    "vietnamese": Dialect(
        pieces={"k": ("Tg",), "a": ("S",), "b": ("T", "V"), "n": ("M",)}
        | {"r": ("X",), "c": ("P",), "p": ("B", "C")},
        directions={1: ".", -1: "/", 0: "-"},
        front="t",
        middle="g",
        rear="s",
    ),
}


def write_move(position: Position, move: str, notation: str) -> str:
    origin, target = GRID.ends(move)
    dialect = DIALECTS[notation]
    direction, number = _action(position.board, origin, target)
    name = _piece_names(position.board, origin, dialect)[0]
    return f"{name}{dialect.directions[direction][0]}{number}"


def read_move(position: Position, text: str, notation: str) -> str:
    """The move that a text means. It may be unsafe, so that the referee can say why."""
    text = text.lower()
    if coordinates := re.fullmatch("([a-i][0-9])-?([a-i][0-9])", text):
        return "".join(coordinates.groups())
    if not re.fullmatch("[-+.a-z1-9]{2,4}[-+=./][1-9]", text):
        raise IllegalMove("malformed-move")
    # `P7.1` and `C2-1` mean different moves in the two dialects, so only the player's own is tried.
    fits_both = re.fullmatch(r"[bc].[-.].|p.\..", text)
    names = [notation] if fits_both else [notation, *DIALECTS]
    readings = (_matches(position, text, DIALECTS[name]) for name in names)
    matches = next(filter(None, readings), [])
    return only_match(matches, lambda move: is_safe(position.board, *GRID.ends(move)))


def _matches(position: Position, text: str, dialect: Dialect) -> list[str]:
    board, name, sign, number = position.board, text[:-2], text[-2], int(text[-1])
    actions = [(way, number) for way, signs in dialect.directions.items() if sign in signs]
    return [
        GRID.names[origin] + GRID.names[target]
        for origin, piece in enumerate(board)
        if piece in PIECES_OF[position.turn]
        and name in map(str.lower, _piece_names(board, origin, dialect))
        for target in targets(board, origin)
        if _action(board, origin, target) in actions
    ]


def _file_number(side: Side, square: int) -> int:
    return 9 - GRID.file(square) if side is Side.FIRST else GRID.file(square) + 1


def _action(board: str, origin: int, target: int) -> tuple[int, int]:
    """A move's direction and number."""
    side = side_of(board[origin])
    advance = (GRID.rank(target) - GRID.rank(origin)) * FORWARD[side]
    is_straight = GRID.file(origin) == GRID.file(target)
    return (advance > 0) - (advance < 0), abs(advance) if is_straight else _file_number(
        side, target
    )


def _piece_names(board: str, origin: int, dialect: Dialect) -> list[str]:
    """Every way to name the piece on a point, the usual one first."""
    piece, side = board[origin], side_of(board[origin])
    letters, file = dialect.pieces[piece.lower()], _file_number(side, origin)
    by_file = [f"{letter}{file}" for letter in letters]
    column = [at for at in range(GRID.file(origin), 90, 9) if board[at] == piece][:: -FORWARD[side]]
    if len(column) == 1:
        return by_file

    place = column.index(origin)
    marks = {2: [dialect.front, dialect.rear], 3: [dialect.front, dialect.middle, dialect.rear]}
    mark = marks[len(column)][place] if len(column) in marks else str(place + 1)
    by_mark = [name for letter in letters for name in (letter + mark, mark + letter)]
    by_both = [f"{letter}{mark}{file}" for letter in letters]
    if piece in "AaBb":
        return by_file + by_mark  # the direction tells these two apart
    if piece not in "Pp":
        return by_mark + by_file
    ordinal = [f"{place + 1}{file}"]
    crowded_files = sum(board[start::9].count(piece) > 1 for start in range(9))
    is_wxf = dialect is DIALECTS["wxf"]
    if crowded_files == 1 and len(column) <= (2 if is_wxf else 3):
        return by_mark + by_both + ordinal + by_file
    rest = (by_mark if len(column) in marks else []) + by_file
    return (ordinal + by_both if is_wxf else by_both + ordinal) + rest
