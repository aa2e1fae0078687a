"""How chess is written in files."""

import re
from dataclasses import replace

from game.chess.moves import CASTLINGS, GRID
from game.chess.notation import read_exactly
from game.chess.position import Position, parse_fen
from game.chess.validation import validate
from game.grid import piece_of, side_of
from game.rules import Dialect, InvalidPosition, RecordStyle

_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×", "KQRBNKQRBNx", "♙♟P()/ ")
_LONG_FORM = re.compile("[a-hA-H][1-8][-x:]")
_PIECE, _PROMOTED = "KQRBNPVHXTMkqrnvtm♔-♟", "QRBNHXTMqrbn♕-♘♛-♞"
_MOVE = (
    rf"(?:[{_PIECE}]|[♔-♟] )?[a-h]?[1-8]?[-x×:]?[a-h][1-8](?:[=/]?[{_PROMOTED}]|\([QRBN]\))?"
    "|[A-H][1-8]-?[A-H][1-8][QRBN]?|[Oo0]-[Oo0](?:-[Oo0])?|O - O(?: - O)?|OOO?"
)
# A piece apart from its square, a move cut short, or a capture given by its files alone. A lone N
# after a move marks a novelty, and "ba" and "de" are words.
NEARLY_A_CHESS_MOVE = (
    r"(?:(?:[KQRB]|(?<=\. )N|Vua|Hậu|Xe|Tượng|Mã) [a-h][1-8]|[KQRBN](?:x|x?[a-h])|[a-h]x[a-h]?"
    r"|ab|bc|cb|cd|dc|ed|ef|fe|fg|gf|gh|hg)(?=[+#]?(?:\s|$))"
)


def _read(position: Position, text: str) -> str:
    text = text.translate(_FIGURINES)
    if text[0] in "kqrnvtm":  # these letters are no files, so the case says nothing
        text = text[0].upper() + text[1:]
    return read_exactly(position, text[:2] + text[3:] if _LONG_FORM.match(text) else text)


def _set_up(fen: str) -> Position:
    """Position editors often leave rights in a FEN that its pieces cannot have. Drop those."""
    position = parse_fen(fen)
    possible = "".join(
        castling.right
        for move, castling in CASTLINGS.items()
        if castling.right in position.castling
        and [position.board[GRID.by_name[each[:2]]] for each in (move, castling.rook_move)]
        == list(piece_of(side_of(castling.right), "kr"))
    )
    position = replace(position, castling=possible)
    try:
        validate(position)
    except InvalidPosition:
        position = replace(position, en_passant=None)
        validate(position)
    return position


STYLE = RecordStyle(
    names=("chess", "standard", "normal"),
    first_player="White",
    tags={},
    set_up=_set_up,
    dialects={"san": Dialect(_MOVE, _read)},
    notations={"san": "", "vietnamese": "Vietnamese"},
)
