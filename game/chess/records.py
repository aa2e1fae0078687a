"""How chess is written in files."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from game.chess.notation import read_exactly
from game.chess.position import Position, parse_fen
from game.chess.validation import can_keep_right, validate
from game.notation import only_match
from game.rules import Dialect, IllegalMove, InvalidPosition, RecordStyle

# King, queen, rook, bishop and knight. Italian has Spanish's letters.
_ALPHABETS = {
    "san": "K Q R B N",
    "vietnamese": "V H X T M",
    "german": "K D T L S",
    "french": "R D T F C",
    "spanish": "R D T A C",
    "portuguese": "R D T B C",
    "dutch": "K D T L P",
    "russian": "[КK][рp] Ф Л [СC] [КK]",  # often typed with the Latin letters that look the same
}
_SIGNS = str.maketrans("♔♕♖♗♘♚♛♜♝♞×хасе", "KQRBNKQRBNxxace", "♙♟()/ ")
_LONG_FORM = re.compile("[a-h][1-8][-x:]")
CASTLING = "[OoО0]-[OoО0](?:-[OoО0])?|O - O(?: - O)?|OOO?"


def _pattern(letters: Iterable[str], promoted: Iterable[str]) -> str:
    piece, new, file = "|".join(letters), "|".join(promoted), "[a-hасе]"
    return (
        rf"(?:{piece}|[♔-♟] ?|(?:Кр|[ФЛСК]) )?{file}?[1-8]?[-x×х:]?{file}[1-8]"
        # After a Russian piece's move, an x is mate and no Vietnamese rook.
        rf"(?:(?<![ФЛСК]..)(?<![ФЛСК]...)[=/]?(?:{new}|[♕-♘♛-♞])|\((?:{new})\))?"
        rf"|[A-H][1-8]-?[A-H][1-8][QRBN]?|{CASTLING}"
    )


# A piece apart from its square, a move cut short, or a capture given by its files alone. A lone N
# after a move marks a novelty, and "ba" and "de" are words.
NEARLY_A_CHESS_MOVE = (
    r"(?:(?:[KQRB]|(?<=\. )[NVHXTMDLSFC]|Vua|Hậu|Xe|Tượng|Mã) [a-h][1-8]"
    r"|[KQRBN](?:x|x?[a-h])|[a-h]x[a-h]?"
    r"|ab|bc|cb|cd|dc|ed|ef|fe|fg|gf|gh|hg)(?=[+#]?(?:\s|$))"
)


def _spellings(name: str) -> tuple[dict[str, str], dict[str, str]]:
    """The English for each letter that can begin a move, and for each that can end a promotion."""
    letters = dict(zip(_ALPHABETS[name].split(), "KQRBN", strict=True))
    small = {key.lower(): value for key, value in letters.items() if len(key) == 1}
    # Coordinates end in a small English letter in any language.
    promoted = {key: key.upper() for key in "qrbn"} | small | letters
    if name in ("san", "vietnamese"):  # a small letter that is no file can only be a piece
        letters |= {key: value for key, value in small.items() if key not in "bhx"}
    pawn = {"P": ""} if name == "san" else {}
    return letters | pawn, {key: value for key, value in promoted.items() if value != "K"}


def _read_files_only(position: Position, text: str) -> str:
    """A pawn's capture as Russian books give it: "ed"."""
    moves = []
    for rank in "234567":
        with suppress(IllegalMove):
            moves.append(read_exactly(position, f"{text[0]}x{text[1]}{rank}"))
    return only_match(moves, lambda move: position.is_safe(move[:4]))


def _dialect(name: str) -> Dialect[Position]:
    letters, promoted = _spellings(name)

    @lru_cache(maxsize=4096)
    def in_english(text: str) -> str:
        if re.fullmatch("[A-H][1-8]-?[A-H][1-8].?", text):
            return text.replace("-", "").lower()
        text = text.replace("О", "O").replace("(", "").replace(")", "")
        for spellings, shape in ((letters, "^(?:{})"), (promoted, r"(?<=[18=/])(?:{})$")):
            if key := next((key for key in spellings if re.search(shape.format(key), text)), None):
                text = re.sub(shape.format(key), spellings[key], text)
        text = text.translate(_SIGNS)
        return text[:2] + text[3:].replace("=", "").lower() if _LONG_FORM.match(text) else text

    def read(position: Position, text: str) -> str:
        is_files_only = len(text) == 2 and text.isalpha() and text.islower()
        return (_read_files_only if is_files_only else read_exactly)(position, in_english(text))

    # PGN is in English, so a game that reads as English is taken so, unless P may be a knight.
    others = ("dutch",) if name == "san" else tuple(each for each in _ALPHABETS if each != name)
    return Dialect(
        _pattern(letters, promoted) + ("|[a-h]{2}" if name == "russian" else ""),
        read,
        looks_like=others,
        needs="[А-я]" if name == "russian" else "",
    )


def set_up(fen: str, parse_fen: Callable[[str], Position] = parse_fen) -> Position:
    """Position editors often leave rights in a FEN that its pieces cannot have. Drop those."""
    position = parse_fen(fen)
    possible = tuple(rook for rook in position.castling if can_keep_right(position, rook))
    position = replace(position, castling=possible)
    try:
        validate(position)
    except InvalidPosition:
        position = replace(position, en_passant=None)
        validate(position)
    return position


_ANY_PIECE = ["[КK][рp]", "[KQRBNPVHXTMDLSFCAФЛСКkqrnvtm]"]
_ANY_PROMOTED = ["[QRBNHXTMDLSFCAPKФЛСКqrbnhxtm]"]

STYLE = RecordStyle(
    names=("chess", "standard", "normal"),
    first_player="White",
    tags={},
    set_up=set_up,
    dialects={name: _dialect(name) for name in _ALPHABETS},
    notations={"san": "", "vietnamese": "Vietnamese"},
    move_patterns=(_pattern(_ANY_PIECE, _ANY_PROMOTED),),
)
