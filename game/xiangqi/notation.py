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


class Script(NamedTuple):
    # In both tables the first spelling is written, and all are read.
    pieces: dict[str, tuple[str, ...]]
    directions: dict[int, str]  # 1 forward, -1 back, 0 sideways
    front: str
    middle: str
    rear: str


SCRIPTS = {
    "wxf": Script(
        pieces={"k": ("K",), "a": ("A",), "b": ("E", "B"), "n": ("H", "N")}
        | {"r": ("R",), "c": ("C",), "p": ("P",)},
        directions={1: "+", -1: "-", 0: "=."},
        front="+",
        middle=".",
        rear="-",
    ),
    "vietnamese": Script(
        pieces={"k": ("Tg",), "a": ("S",), "b": ("T", "V"), "n": ("M",)}
        | {"r": ("X",), "c": ("P",), "p": ("B", "C")},
        directions={1: ".", -1: "/", 0: "-"},
        front="t",
        middle="g",
        rear="s",
    ),
    "chinese": Script(
        pieces={kind: (letter,) for kind, letter in zip("kabnrcp", "帅仕相马车炮兵", strict=True)},
        directions={1: "进", -1: "退", 0: "平"},
        front="前",
        middle="中",
        rear="后",
    ),
}
SHOWN = ("wxf", "vietnamese")  # on the page; the others are for files

_TO_PLAIN_CHINESE = str.maketrans(
    "帥将將士象馬傌車俥砲包卒進後一二三四五六七八九", "帅帅帅仕相马马车车炮炮兵进后123456789"
)
_CHINESE_OF = {
    Side.FIRST: str.maketrans("123456789", "一二三四五六七八九"),
    Side.SECOND: str.maketrans("帅仕相兵123456789", "将士象卒１２３４５６７８９"),
}


def write_move(position: Position, move: str, notation: str) -> str:
    if notation == "iccs":
        return f"{move[:2]}-{move[2:]}".upper()
    origin, target = GRID.ends(move)
    script = SCRIPTS[notation]
    direction, number = action(position.board, origin, target)
    name = _piece_names(position.board, origin, script)[0]
    text = f"{name}{script.directions[direction][0]}{number}"
    return text.translate(_CHINESE_OF[position.turn]) if notation == "chinese" else text


def read_move(position: Position, text: str, notation: str) -> str:
    """The move that a text means. It may be unsafe, so that the referee can say why."""
    text = text.lower()
    if coordinates := re.fullmatch("([a-i][0-9])-?([a-i][0-9])", text):
        return "".join(coordinates.groups())
    if not re.fullmatch("([-+.a-z1-9]{2,4}|k)[-+=./][1-9]", text):
        raise IllegalMove("malformed-move")
    # `P7.1` and `C2-1` mean different moves in the two dialects, so only the player's own is tried.
    fits_both = re.fullmatch(r"[bc].[-.].|p.\..", text)
    names = [notation] if fits_both else [notation, *SHOWN]
    readings = (moves_named(position, text, name) for name in names)
    matches = next(filter(None, readings), [])
    return only_match(matches, lambda move: is_safe(position.board, *GRID.ends(move)))


def moves_named(position: Position, text: str, notation: str) -> list[str]:
    """Every move, safe or not, that a well-formed text fits."""
    text, script = text.lower().translate(_TO_PLAIN_CHINESE), SCRIPTS[notation]
    board, name, sign, number = position.board, text[:-2], text[-2], int(text[-1])
    actions = [(way, number) for way, signs in script.directions.items() if sign in signs]
    return [
        GRID.names[origin] + GRID.names[target]
        for origin, piece in enumerate(board)
        if piece in PIECES_OF[position.turn]
        and name in map(str.lower, _piece_names(board, origin, script))
        for target in targets(board, origin)
        if action(board, origin, target) in actions
    ]


def file_number(side: Side, square: int) -> int:
    return 9 - GRID.file(square) if side is Side.FIRST else GRID.file(square) + 1


def action(board: str, origin: int, target: int) -> tuple[int, int]:
    """A move's direction and number."""
    side = side_of(board[origin])
    advance = (GRID.rank(target) - GRID.rank(origin)) * FORWARD[side]
    is_straight = GRID.file(origin) == GRID.file(target)
    return (advance > 0) - (advance < 0), abs(advance) if is_straight else file_number(side, target)


def _piece_names(board: str, origin: int, script: Script) -> list[str]:
    """Every way to name the piece on a point, the usual one first."""
    piece, side = board[origin], side_of(board[origin])
    letters, file = script.pieces[piece.lower()], file_number(side, origin)
    by_file = [f"{letter}{file}" for letter in letters]
    column = [at for at in range(GRID.file(origin), 90, 9) if board[at] == piece][:: -FORWARD[side]]
    if len(column) == 1:
        return [*by_file, *letters] if piece in "Kk" else by_file  # a general needs no file

    place = column.index(origin)
    marks = {2: [script.front, script.rear], 3: [script.front, script.middle, script.rear]}
    mark = marks[len(column)][place] if len(column) in marks else str(place + 1)
    by_mark = [name for letter in letters for name in (letter + mark, mark + letter)]
    if script is SCRIPTS["chinese"]:
        by_mark.reverse()
    if piece in "AaBb":
        return by_file + by_mark  # the direction tells these two apart
    if piece not in "Pp":
        return by_mark + by_file
    return _soldier_names(board, origin, script, column, mark, by_mark) + by_file


def _soldier_names(
    board: str, origin: int, script: Script, column: list[int], mark: str, by_mark: list[str]
) -> list[str]:
    """Soldiers can crowd a file or two, and for that there are rival conventions."""
    piece, side = board[origin], side_of(board[origin])
    letter, file, place = script.pieces["p"][0], file_number(side, origin), column.index(origin)
    # Every soldier that shares a file, the right-hand file first, and each from the front.
    crowd = sorted(
        (at for at in GRID.squares if board[at] == piece and board[at % 9 :: 9].count(piece) > 1),
        key=lambda at: (file_number(side, at), -at * FORWARD[side]),
    )
    count = crowd.index(origin) + 1
    ends = {0: [script.front + letter], len(column) - 1: [script.rear + letter]}.get(place, [])
    if script is SCRIPTS["wxf"]:
        exact, is_simple = [f"{place + 1}{file}", letter + "abcde"[count - 1]], len(crowd) == 2
    elif script is SCRIPTS["chinese"]:
        exact, is_simple = [f"{count}{letter}", f"{mark}{file}"], len(crowd) <= 3
    else:
        exact, is_simple = [f"{letter}{mark}{file}"], len(crowd) <= 3
    loose = by_mark if len(column) <= 3 else ends
    return loose + exact if is_simple else exact + loose
