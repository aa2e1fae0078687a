"""How Xiangqi is written in files."""

import re
import unicodedata
from functools import partial

from game.grid import piece_of
from game.notation import only_match
from game.rules import Dialect, IllegalMove, RecordStyle
from game.xiangqi.free_moves import set_up
from game.xiangqi.moves import GRID, is_safe, targets
from game.xiangqi.notation import moves_named
from game.xiangqi.position import Position

_NUMERAL = "一二三四五六七八九1-9"
_CHINESE_PIECE = "帅帥将將仕士相象马馬傌车車俥炮砲包兵卒"
CHINESE_MOVE = (
    f"(?:[前中后後]?[{_CHINESE_PIECE}][{_NUMERAL}]|[帅帥将將]|[前中后後一二三四五1-5][{_CHINESE_PIECE}]"
    f"|[前中后後][{_NUMERAL}])[进進退平][{_NUMERAL}]"
)
_WXF = r"(?i:[kaebhnrcp](?:[1-9+.-]|(?<=p)[a-e])|k|[+-][aebhnrcp]|[1-5][1-9])[-+=.][1-9]"
_VIETNAMESE = r"(?i:(?:tg|[stvmxpbc])(?:[1-9]|[tgs1-5][1-9]|[tgs]))[-./][1-9]"

# Each word, without its accents, and the sign that it stands for.
_PIECES = {"soai": "tg", "si": "s", "sy": "s", "tuong": "t", "tinh": "t", "voi": "t", "bo": "t"}
_PIECES |= {"ma": "m", "xe": "x", "xa": "x", "phao": "p", "tot": "b", "chot": "b", "binh": "b"}
_MARKS = {"truoc": "t", "tien": "t", "giua": "g", "sau": "s", "hau": "s"}
_WAYS = {"tan": ".", "tien": ".", "thoai": "/", "thoi": "/", "lui": "/", "binh": "-"}
_PIECE_WORD = "t[ưu][ớợoơ]ng|so[áa]i|s[ĩiỹy]|t[ịi]nh|voi|b[ồo]|m[ãa]|x[ea]|ph[áa]o"
_PIECE_WORD += "|t[ốo]t|ch[ốo]t|binh"
_MARK_WORD = "tr[ưu][ớo]c|ti[ềe]n|gi[ữu]a|sau|h[ậa]u"
_WAY_WORD = "t[ấa]n|ti[ếe]n|tho[áa]i|th[ốo]i|l[ùu]i|b[ìi]nh"
_PIECE = f"(?:{_PIECE_WORD}|(?-i:Tg|[STVMXPBC]))"
_IN_WORDS = (
    rf"(?i:(?:(?:{_MARK_WORD})\s{_PIECE}|{_PIECE}\s?(?:[1-9]|(?:{_MARK_WORD})(?:\s[1-9])?)"
    rf"|t[ưu][ớo]ng|so[áa]i|(?-i:Tg))"
    rf"\s*(?:{_WAY_WORD}|[-./])\s*[1-9])"
)
# Meant as a move in words, though some part of it is wrong.
NEARLY_IN_WORDS = (
    rf"(?i:(?:{_PIECE_WORD})\s*(?:\d+|{_MARK_WORD})\s*[^\W\d]+\s*\d+"
    rf"|[^\W\d]{{1,6}}\s\w{{1,5}}\s(?:{_WAY_WORD})\s(?:\d+|một|hai|ba|bốn|năm|sáu|bảy|tám|chín)\b"
    r"|[mxpb]\([tgs]\)[-./]\d)"
)

_RANK = "(?:10|[0-9])"
_COORDINATES = f"[a-iA-I]{_RANK}-?[a-iA-I]{_RANK}"
_SAN = f"[KAEBHNRCP]?[a-i]?{_RANK}?[-x]?[a-i]{_RANK}"
_SAN_KINDS = {"E": "b", "H": "n", "": "p"}


def _choose(position: Position, moves: list[str]) -> str:
    return only_match(moves, lambda move: is_safe(position.board, *GRID.ends(move)))


def _read_relative(notation: str, position: Position, text: str) -> str:
    return _choose(position, moves_named(position, text, notation))


def _read_chinese(position: Position, text: str) -> str:
    if len(text) < 5:
        return _read_relative("chinese", position, text)
    # As in 前兵七进一, which gives both the piece's place on its file and the file.
    mark, piece, file, action = text[0], text[1], text[2], text[3:]
    placed = {
        move
        for name in (mark + piece, mark + file)
        for move in moves_named(position, name + action, "chinese")
    }
    return _choose(
        position, [move for move in moves_named(position, text[1:], "chinese") if move in placed]
    )


def _read_vietnamese(position: Position, text: str) -> str:
    if re.fullmatch(_VIETNAMESE, text):
        return _read_relative("vietnamese", position, text)
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    marks, ways = "|".join(_MARKS), "|".join(_WAYS)
    shape = rf"(?:({marks})\s)?([a-z]+?)\s?({marks})?\s?(\d?)\s*({ways}|[-./])\s*(\d)"
    if (found := re.fullmatch(shape, bare)) is None:
        raise IllegalMove("malformed-move")
    before, word, after, file, way, number = found.groups()
    # Without its accents, tướng (general) is the same word as tượng (elephant).
    letters = ["tg"] if "tướng" in text.lower() else [_PIECES.get(word, word)]
    letters += ["tg"] if "tuong" in text.lower() else []
    mark, action = _MARKS.get(before or after, ""), _WAYS.get(way, way) + number
    names = [letter + mark + (file if letter == "b" or not mark else "") for letter in letters]
    moves = [move for name in names for move in moves_named(position, name + action, "vietnamese")]
    return _choose(position, moves)


def _with_ranks_from_zero(text: str, first_rank: int) -> str:
    ranks = [int(rank) - first_rank for rank in re.findall(_RANK, text)]
    if not all(0 <= rank <= 9 for rank in ranks):
        raise IllegalMove("malformed-move")
    return re.sub(_RANK, lambda _: str(ranks.pop(0)), text)


def _read_coordinates(first_rank: int, position: Position, text: str) -> str:
    return _with_ranks_from_zero(text.lower().replace("-", ""), first_rank)


def _read_san(first_rank: int, position: Position, text: str) -> str:
    text = re.sub("[-x]", "", _with_ranks_from_zero(text, first_rank))
    letter = text[0] if text[0].isupper() else ""
    hint, target = text[len(letter) : -2], GRID.by_name[text[-2:]]
    piece = piece_of(position.turn, _SAN_KINDS.get(letter, letter.lower()))
    moves = [
        name + text[-2:]
        for origin, name in enumerate(GRID.names)
        if position.board[origin] == piece
        and hint in name
        and target in targets(position.board, origin)
    ]
    return _choose(position, moves)


STYLE = RecordStyle(
    names=("xiangqi", "chinese chess", "cờ tướng", "co tuong", "象棋", "中国象棋"),
    first_player="Red",
    tags={"Game": "Chinese Chess"},
    set_up=set_up,
    dialects={
        "vietnamese": Dialect(f"{_VIETNAMESE}|{_IN_WORDS}", _read_vietnamese, looks_like=("wxf",)),
        "wxf": Dialect(_WXF, partial(_read_relative, "wxf")),
        "chinese": Dialect(CHINESE_MOVE, _read_chinese),
        "iccs": Dialect(_COORDINATES, partial(_read_coordinates, 0)),
        "uci": Dialect(_COORDINATES, partial(_read_coordinates, 1)),
        "xboard": Dialect(_SAN, partial(_read_san, 0), looks_like=("pychess",)),
        "pychess": Dialect(_SAN, partial(_read_san, 1)),
    },
    notations={"wxf": "WXF", "vietnamese": "Vietnamese", "chinese": "Chinese", "iccs": "ICCS"},
    move_patterns=(f"{_VIETNAMESE}|{_IN_WORDS}", _WXF, CHINESE_MOVE, _COORDINATES, _SAN),
)
