"""Plays through an ordinary game on one mutable board, several times faster than `Position`.

It knows only the usual start and strict SAN, and gives up at anything else without saying why.
The tests hold it to the rules.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.chess.moves import GRID, PAWN_CAPTURES, RAYS, STEPS, is_attacked
from game.chess.position import START_FEN, parse_fen
from game.grid import EMPTY, FORWARD, piece_of
from game.rules import Side

_SAN = re.compile(r"([KQRBN]?)([a-h]?)([1-8]?)x?([a-h][1-8])(?:=([QRBN]))?[+#]?")
_START, _EMPTY, _SIDES = parse_fen(START_FEN).board.encode(), ord(EMPTY), tuple(Side)
_PAWNS, _KINGS, _ARMIES = b"Pp", b"Kk", (b"PNBRQK", b"pnbrqk")
_RIGHTS_LOST_AT = {4: "KQ", 7: "K", 0: "Q", 60: "kq", 63: "k", 56: "q"}
_CASTLINGS = {"O-O": ("g", 7, 5), "O-O-O": ("c", 0, 3)}  # the king's file, and the rook's move
# By side, king's square and other square: the ray through both, and the enemies that move along it.
_LINES = [
    [
        {
            square: (ray, piece_of(side.other, kind + "q").encode())
            for kind in "rb"
            for ray in RAYS[kind][king]
            for square in ray
        }
        for king in GRID.squares
    ]
    for side in Side
]


class _Plan(NamedTuple):
    """What a text says, whatever the position."""

    piece: int
    target: int
    lands: int  # the piece, or what it is promoted to
    ways: list[tuple[int, list[int], str]]  # an origin, the squares that must be empty, the move
    needs_victim: bool
    attacks: list[int]  # as a knight or a pawn, from the target


@lru_cache(maxsize=16384)
def _plan(text: str, turn: int) -> _Plan | None:
    if not (san := _SAN.fullmatch(text)):
        return None
    letter, file, rank, name, promotion = san.groups("")
    side, kind, target = _SIDES[turn], letter.lower() or "p", GRID.by_name[name]
    if bool(promotion) != (kind == "p" and name[1] in "18"):
        return None
    paths: dict[int, list[int]]
    if kind in RAYS:
        paths = {at: ray[: ray.index(at)] for ray in RAYS[kind][target] for at in ray}
    elif kind in STEPS or file:
        paths = {at: [] for at in STEPS.get(kind, PAWN_CAPTURES[side.other])[target]}
    else:
        behind = GRID.ray(target, (0, -FORWARD[side]))[: 2 if name[1] == "45"[turn] else 1]
        paths = {at: [target, *behind[: behind.index(at)]] for at in behind}
    ways = [
        (at, path, GRID.moves[at][target] + promotion.lower())
        for at, path in paths.items()
        if file in ("", GRID.names[at][0]) and rank in ("", GRID.names[at][1])
    ]
    lands = promotion.lower() or kind
    attacks = {"p": PAWN_CAPTURES[side][target], "n": STEPS["n"][target]}.get(lands, [])
    piece, new = piece_of(side, kind + lands).encode()
    return _Plan(piece, target, new, ways, kind == "p" and bool(file), attacks)


def _is_exposed(board: bytearray, line: tuple[list[int], bytes]) -> bool:
    for square in line[0]:
        if board[square] != _EMPTY:
            return board[square] in line[1]
    return False


def _is_attacked(board: bytearray, square: int, turn: int) -> bool:
    return is_attacked(board.decode(), square, _SIDES[1 - turn])


def read(texts: Iterable[str]) -> list[str] | None:  # noqa: C901 (a call for each move is slow)
    """The moves as coordinates, if each text means exactly one legal move."""
    board, kings, moves = bytearray(_START), [4, 60], list[str]()
    left, passed, turn, may_be_checked = set[int](), -1, 0, False
    for text in texts:
        if (plan := _plan(text, turn)) is None:
            if not (castling := _castle(board, text.rstrip("+#"), turn, left)):
                return None
            moves.append(castling)
            kings[turn], passed, may_be_checked = GRID.by_name[castling[2:]], -1, True
            turn = 1 - turn
            continue
        piece, target, lands, ways, needs_victim, attacks = plan
        in_passing = needs_victim and board[target] == _EMPTY
        if board[target] in _ARMIES[turn] or (in_passing and target != passed):
            return None
        king = target if piece in _KINGS else kings[turn]
        found = None
        for origin, path, move in ways:
            if board[origin] != piece or (path and any(board[at] != _EMPTY for at in path)):
                continue
            after = board[:]
            after[origin], after[target] = _EMPTY, lands
            if in_passing:
                after[target ^ 8] = _EMPTY
            if may_be_checked or in_passing or king == target:
                if _is_attacked(after, king, turn):
                    continue
            elif (line := _LINES[turn][king].get(origin)) and _is_exposed(after, line):
                continue
            if found:
                return None
            found = origin, move, after
        if not found:
            return None
        origin, move, board = found
        moves.append(move)
        left.add(origin)
        left.add(target)
        kings[turn], turn = king, 1 - turn
        passed = target ^ 8 if piece in _PAWNS and abs(origin - target) == 16 else -1
        lines = _LINES[turn][kings[turn]]
        may_be_checked = (
            in_passing
            or kings[turn] in attacks
            or (target in lines and _is_exposed(board, lines[target]))
            or (origin in lines and _is_exposed(board, lines[origin]))
        )
    return moves


def _castle(board: bytearray, text: str, turn: int, left: set[int]) -> str | None:
    """`left` holds the squares that a move has touched."""
    if text not in _CASTLINGS:
        return None
    file, corner, beside = _CASTLINGS[text]
    move = f"e{'18'[turn]}{file}{'18'[turn]}"
    (king, target), rook, beside = GRID.ends(move), corner + 56 * turn, beside + 56 * turn
    if (
        {king, rook} & left
        or board[min(king, rook) + 1 : max(king, rook)].strip(EMPTY.encode())
        or any(_is_attacked(board, square, turn) for square in (king, beside, target))
    ):
        return None
    board[target], board[beside], board[king], board[rook] = board[king], board[rook], *b".."
    left.add(king)
    return move


@lru_cache(maxsize=8192)
def _ends(move: str) -> tuple[int, int, str]:
    origin, target = GRID.ends(move)
    return origin, target, _RIGHTS_LOST_AT.get(origin, "") + _RIGHTS_LOST_AT.get(target, "")


def identities(moves: Iterable[str]) -> Iterator[bytes]:
    """`positions.identity` of the start, and of the position after each of some legal moves."""
    board, turn, rights = bytearray(_START), 0, "KQkq"
    endings = (b" w KQkq -", b" b KQkq -")
    yield _START + endings[0]
    for move in moves:
        origin, target, lost = _ends(move)
        piece, victim = board[origin], board[target]
        board[origin], board[target] = _EMPTY, piece
        if lost and rights:
            rights = "".join(each for each in rights if each not in lost)
            endings = (f" w {rights or '-'} -".encode(), f" b {rights or '-'} -".encode())
        ending = endings[1 - turn]
        if piece in _PAWNS:
            if len(move) == 5:
                board[target] = ord(piece_of(_SIDES[turn], move[4]))
            elif victim == _EMPTY and move[0] != move[2]:
                board[target ^ 8] = _EMPTY
            elif abs(origin - target) == 16 and _can_be_taken(board, target, 1 - turn):
                ending = ending[:-1] + GRID.names[target ^ 8].encode()
        elif piece in _KINGS and abs(origin - target) == 2:
            rook = origin + (3 if target > origin else -4)
            board[(origin + target) // 2], board[rook] = board[rook], _EMPTY
        turn = 1 - turn
        yield bytes(board) + ending


def _can_be_taken(board: bytearray, pawn: int, turn: int) -> bool:
    """In passing, by the side to move."""
    for origin in PAWN_CAPTURES[_SIDES[1 - turn]][pawn ^ 8]:
        if board[origin] == _PAWNS[turn]:
            after = board[:]
            after[pawn ^ 8], after[origin], after[pawn] = _PAWNS[turn], _EMPTY, _EMPTY
            if not _is_attacked(after, after.index(_KINGS[turn]), turn):
                return True
    return False
