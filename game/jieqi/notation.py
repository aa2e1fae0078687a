"""Xiangqi's relative notation, followed by what the move showed.

`P2.7=MxX` is a covered piece on a cannon's point that goes seven forward, turns out to be a horse,
and takes a covered chariot. Any kind of piece can share a file here, on several files at once, so
a piece that does is named by its place, and by its file too if that is not enough.
"""

import re

from game.grid import FORWARD, PIECES_OF, piece_of, side_of
from game.jieqi.position import Position, letter_in
from game.notation import only_match
from game.rules import IllegalMove
from game.xiangqi.moves import GRID, is_safe, kind_of, targets
from game.xiangqi.notation import SCRIPTS, SHOWN, Script, action, file_number

_RELATIVE = "([-+.a-z1-9]{2,4}|k)([-+=./])([1-9])(?:=([a-z]))?(?:x([a-z]))?"


def write_move(position: Position, move: str, notation: str) -> str:
    if notation == "iccs":
        return move
    script, board = SCRIPTS[notation], position.acting.board
    origin, target = GRID.ends(move)
    direction, number = action(board, origin, target)
    text = f"{_names(board, origin, script)[0]}{script.directions[direction][0]}{number}"
    for sign, side in (("=", position.turn), ("x", position.turn.other)):
        if letter := letter_in(move, side):
            text += sign + script.pieces[letter.lower()][0]
    return text


def read_move(position: Position, text: str, notation: str) -> str:
    """The move that a typed text means. It may be unsafe, so that the referee can say why."""
    if re.fullmatch("[a-iA-I][0-9]-?[a-iA-I][0-9][A-Za-z]{0,2}", text):
        return read_coordinates(position, text)
    # `P7.1` and `C2-1` mean different moves in the two dialects, so only the player's own is tried.
    fits_both = re.match(r"[bc].[-.][1-9]|p.\.[1-9]", text.lower())
    names = [notation] if fits_both else [notation, *SHOWN]
    known = (name for name in names if _moves_named(position, text, SCRIPTS[name]))
    return read_relative(next(known, notation), position, text)


def read_coordinates(position: Position, text: str) -> str:
    text = text.replace("-", "")
    return text[:4].lower() + text[4:]


def read_relative(notation: str, position: Position, text: str) -> str:
    moves = _moves_named(position, text, SCRIPTS[notation])
    return only_match(moves, lambda move: is_safe(position.acting.board, *GRID.ends(move)))


def _moves_named(position: Position, text: str, script: Script) -> list[str]:
    if not (found := re.fullmatch(_RELATIVE, text.lower())):
        raise IllegalMove("malformed-move")
    name, sign, number, mover, victim = found.groups("")
    kinds = {each.lower(): kind for kind, letters in script.pieces.items() for each in letters}
    kinds[""] = ""
    if mover not in kinds or victim not in kinds:
        return []
    shown = piece_of(position.turn, kinds[mover]) + piece_of(position.turn.other, kinds[victim])
    actions = [(way, int(number)) for way, signs in script.directions.items() if sign in signs]
    board = position.acting.board
    return [
        GRID.moves[origin][target] + shown
        for origin, piece in enumerate(board)
        if piece in PIECES_OF[position.turn]
        for target in targets(board, origin)
        if action(board, origin, target) in actions
        and name in map(str.lower, _names(board, origin, script))
    ]


def _names(board: str, origin: int, script: Script) -> list[str]:
    """Every way to name the piece on a point, the usual one first."""
    side, kind = side_of(board[origin]), kind_of(board[origin])
    letters, file = script.pieces[kind], file_number(side, origin)
    own = (at for at, piece in enumerate(board) if piece in PIECES_OF[side])
    alike = [at for at in own if kind_of(board[at]) == kind]
    column = [at for at in alike if GRID.file(at) == GRID.file(origin)][:: -FORWARD[side]]
    by_file = [f"{letter}{file}" for letter in letters]
    if len(column) == 1:
        return [*by_file, *letters] if kind == "k" else by_file

    marks = {2: [script.front, script.rear], 3: [script.front, script.middle, script.rear]}
    mark = marks.get(len(column), "123456")[column.index(origin)]
    exact = [f"{letter}{mark}{file}" for letter in letters]
    by_mark = [letter + mark for letter in letters] if len(column) in marks else []
    other_files = [GRID.file(at) for at in alike if at not in column]
    is_only_crowd = len(set(other_files)) == len(other_files)
    return (by_mark + exact if is_only_crowd else exact + by_mark) + by_file
