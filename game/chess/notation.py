"""Standard algebraic notation, in English letters (`Nf3`) and Vietnamese ones (`Mf3`)."""

import re

from game.chess.moves import GRID, attackers, can_reach
from game.chess.position import Position
from game.grid import piece_of
from game.notation import only_match
from game.rules import IllegalMove

LETTERS = {
    "san": {"k": "K", "q": "Q", "r": "R", "b": "B", "n": "N"},
    "vietnamese": {"k": "V", "q": "H", "r": "X", "b": "T", "n": "M"},
}
# The two alphabets share no letter, so either can be read at any time.
_KINDS = {letter: kind for letters in LETTERS.values() for kind, letter in letters.items()}

_COORDINATES = re.compile(
    "(?:[a-h][1-8][a-h][1-8]|[A-H][1-8][A-H][1-8])[qrbnQRBN]?"
)  # B1e2 is a bishop's
_SAN = re.compile(
    r"(?P<piece>[KQRBNVHXTM])?(?P<file>[a-h])?(?P<rank>[1-8])?[x:-]?(?P<target>[a-h][1-8])"
    r"=?(?P<promotion>[QRBNHXTMqrbnhxtm])?"
)


def write_move(position: Position, move: str, notation: str) -> str:
    after = position.after(move)
    suffix = ("+" if after.legal_moves else "#") if after.checked_square else ""
    if position.is_castling(move):
        return ("O-O" if move[2] > move[0] else "O-O-O") + suffix
    letters = LETTERS[notation]
    kind = position.board[GRID.by_name[move[:2]]].lower()
    capture = "x" if position.captured_by(move) else ""
    if kind == "p":
        promotion = f"={letters[move[4]]}" if move[4:] else ""
        return f"{move[0] if capture else ''}{capture}{move[2:4]}{promotion}{suffix}"
    return f"{letters[kind]}{_origin_hint(position, move)}{capture}{move[2:4]}{suffix}"


def _origin_hint(position: Position, move: str) -> str:
    """As much of the origin as tells this piece from like ones that can reach the target."""
    origin, target = GRID.ends(move)
    rivals = [
        GRID.names[square]
        for square in attackers(position.board, target, position.turn)
        if square != origin
        and position.board[square] == position.board[origin]
        and position.is_safe(GRID.names[square] + move[2:4])
    ]
    if not rivals:
        return ""
    if all(rival[0] != move[0] for rival in rivals):
        return move[0]
    return move[1] if all(rival[1] != move[1] for rival in rivals) else move[:2]


def read_move(position: Position, text: str, _notation: str) -> str:
    """The move that a typed text means. It may be illegal, so that the referee can say why."""
    text = text.rstrip("+#!?")
    try:
        return read_exactly(position, text)
    except IllegalMove as refusal:
        # Phones change the case of a first letter, so try the other if this one names no move.
        recased = text[:1].swapcase() + text[1:]
        if refusal.code == "ambiguous-move" or not _SAN.fullmatch(recased):
            raise
        return read_exactly(position, recased)


def read_exactly(position: Position, text: str) -> str:
    if _COORDINATES.fullmatch(text):
        return _with_castling_as_listed(position, text.lower())
    if san := _SAN.fullmatch(text):
        return only_match(_matches(position, san), lambda move: position.is_safe(move[:4]))
    if re.fullmatch("[Oo0]-?[Oo0](-?[Oo0])?", text):
        return _read_castling(position, is_short=len(text.replace("-", "")) == 2)
    raise IllegalMove("malformed-move")


def _read_castling(position: Position, *, is_short: bool) -> str:
    for move, castling in position.castlings.items():
        if (castling.rook > castling.king) == is_short:
            if obstacle := position.castling_obstacle(move):
                raise IllegalMove(obstacle)
            return move
    raise IllegalMove("castling-right-lost")


def _with_castling_as_listed(position: Position, move: str) -> str:
    """Some write Chess960's castling by where the king lands, which is clear if that is far."""
    if move[1] == move[3] and abs(ord(move[0]) - ord(move[2])) > 1:
        for listed, castling in position.castlings.items():
            if move == GRID.moves[castling.king][castling.king_target]:
                return listed
    return move


def _matches(position: Position, san: re.Match[str]) -> list[str]:
    kind = _KINDS.get(san["piece"], "p")
    file = san["file"] or (san["target"][0] if kind == "p" else None)
    promotion = _KINDS[san["promotion"].upper()] if san["promotion"] else ""
    board, target = position.board, GRID.by_name[san["target"]]
    return [
        name + san["target"] + promotion
        for found in re.finditer(piece_of(position.turn, kind), board)
        if file in (None, (name := GRID.names[found.start()])[0])
        and san["rank"] in (None, name[1])
        and can_reach(board, found.start(), target, position.en_passant)
    ]
