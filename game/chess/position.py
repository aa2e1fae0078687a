"""A chess position: its legal moves, and what follows from each."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from game.chess.castling import BACK_RANKS, CORNERS, Castling, castling_of, owner_of, x_fen_letter
from game.chess.moves import (
    GRID,
    PAWN_CAPTURES,
    RAYS,
    is_attacked,
    is_in_check,
    king_square,
    targets,
)
from game.fen import Fields, read_fields, write_fields
from game.grid import EMPTY, FORWARD, PIECES_OF, moved, piece_of, put
from game.rules import InvalidPosition, Side

START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

_LETTERS = {rook: letter for letter, rook in CORNERS.items()}
_STANDARD_CASTLINGS = {"e1g1", "e1c1", "e8g8", "e8c8"}


@dataclass(frozen=True)
class Position:
    board: str
    turn: Side
    castling: tuple[int, ...]  # the squares of the rooks that may still castle
    en_passant: int | None
    quiet_plies: int
    move_number: int
    is_chess960: bool = False  # so castling is written as the king taking its rook

    @cached_property
    def fen(self) -> str:
        """Names the en passant square only if the capture is legal, as repetition requires."""
        passed = self.en_passant
        name = GRID.names[passed] if passed and self._can_capture_in_passing(passed) else "-"
        rights = "".join(map(self._letter_of, self.castling)) or "-"
        fields = Fields(self.board, self.turn, rights, name, self.quiet_plies, self.move_number)
        return write_fields(fields, GRID)

    @cached_property
    def checked_square(self) -> str | None:
        if is_in_check(self.board, self.turn):
            return GRID.names[king_square(self.board, self.turn)]
        return None

    @cached_property
    def legal_moves(self) -> tuple[str, ...]:
        board, own, risky = self.board, PIECES_OF[self.turn], self._risky_squares()
        legal: list[str] = []
        for origin, piece in enumerate(board):
            if piece in own:
                names = GRID.moves[origin]
                moves = [names[target] for target in targets(board, origin, self.en_passant)]
                if origin in risky:
                    moves = list(filter(self.is_safe, moves))
                if piece in "Pp" and moves and moves[0][3] in "18":
                    moves = [move + kind for move in moves for kind in "qrbn"]
                legal += moves
        legal += (move for move in self.castlings if self.castling_obstacle(move) is None)
        return tuple(legal)

    @cached_property
    def castlings(self) -> dict[str, Castling]:
        """Those that the side to move has the right to, by their moves."""
        found = {}
        for rook in self.castling:
            if owner_of(rook) is self.turn:
                castling = castling_of(king_square(self.board, self.turn), rook)
                target = rook if self.is_chess960 else castling.king_target
                found[GRID.moves[castling.king][target]] = castling
        return found

    def _letter_of(self, rook: int) -> str:
        return x_fen_letter(self.board, rook) if self.is_chess960 else _LETTERS[rook]

    def _risky_squares(self) -> Container[int]:
        """Where a move must begin in order to leave its own king in check."""
        if self.checked_square:
            return GRID.squares
        king = king_square(self.board, self.turn)
        risky, sliders = {king}, piece_of(self.turn.other, "qrb")
        for ray in RAYS["q"][king]:
            standing = [square for square in ray if self.board[square] != EMPTY]
            if len(standing) > 1 and self.board[standing[1]] in sliders:
                risky.add(standing[0])
        if self.en_passant:
            risky.update(PAWN_CAPTURES[self.turn.other][self.en_passant])
        return risky

    def is_promotion(self, origin: int, target: int) -> bool:
        return self.board[origin] in "Pp" and GRID.rank(target) in (0, 7)

    def is_castling(self, move: str) -> bool:
        """Whether a move is written as castling is, be it allowed or not."""
        if not self.is_chess960:
            return move in _STANDARD_CASTLINGS and self.piece_on(move[:2]) in "Kk"
        (origin, target), home = GRID.ends(move), BACK_RANKS[self.turn]
        pieces = self.board[origin] + self.board[target]
        return pieces in ("KR", "kr") and origin in home and target in home and len(move) == 4

    def is_safe(self, move: str) -> bool:
        """Whether a move leaves its own king out of check."""
        return not is_in_check(self._board_after(move), self.turn)

    def castling_obstacle(self, move: str) -> str | None:
        """The code of what prevents a castling move, if anything does."""
        if (castling := self.castlings.get(move)) is None:
            return "castling-right-lost"
        if any(self.board[square] != EMPTY for square in castling.must_be_empty):
            return "path-blocked"
        # Without the rook, which may have shielded the king from a piece further along the rank.
        board = put(self.board, castling.rook, EMPTY)
        if any(is_attacked(board, square, self.turn.other) for square in castling.king_path):
            return "castling-through-check"
        return None

    def piece_on(self, square: str) -> str:
        return self.board[GRID.by_name[square]]

    def captured_by(self, move: str) -> str | None:
        piece = self.board[self._victim_square(*GRID.ends(move))]
        return piece if piece in PIECES_OF[self.turn.other] else None

    def after(self, move: str) -> "Position":
        origin, target = GRID.ends(move)
        is_pawn = self.board[origin] in "Pp"
        is_capture = self.board[target] in PIECES_OF[self.turn.other]
        lost = BACK_RANKS[self.turn] if self.board[origin] in "Kk" else (origin,)
        return Position(
            board=self._board_after(move),
            turn=self.turn.other,
            castling=tuple(rook for rook in self.castling if rook != target and rook not in lost),
            en_passant=(origin + target) // 2 if is_pawn and abs(origin - target) == 16 else None,
            quiet_plies=0 if is_pawn or is_capture else self.quiet_plies + 1,
            move_number=self.move_number + (self.turn is Side.SECOND),
            is_chess960=self.is_chess960,
        )

    def passed(self) -> "Position":
        number = self.move_number + (self.turn is Side.SECOND)
        quiet, turn = self.quiet_plies + 1, self.turn.other
        return replace(self, turn=turn, en_passant=None, quiet_plies=quiet, move_number=number)

    def _board_after(self, move: str) -> str:
        origin, target = GRID.ends(move)
        if self.board[origin] in "Kk" and (castling := self.castlings.get(move)):
            return castling.played_on(self.board)
        board = moved(self.board, origin, target)
        if target == self.en_passant and board[target] in "Pp":
            return put(board, self._victim_square(origin, target), EMPTY)
        if promotion := move[4:]:
            return put(board, target, piece_of(self.turn, promotion))
        return board

    def _victim_square(self, origin: int, target: int) -> int:
        is_en_passant = target == self.en_passant and self.board[origin] in "Pp"
        return target - 8 * FORWARD[self.turn] if is_en_passant else target

    def _can_capture_in_passing(self, passed: int) -> bool:
        return any(
            self.board[origin] == piece_of(self.turn, "p")
            and self.is_safe(GRID.names[origin] + GRID.names[passed])
            for origin in PAWN_CAPTURES[self.turn.other][passed]
        )


# Cached so that the referee and the state sent to the players share one move generation.
@lru_cache(maxsize=2048)
def parse_fen(fen: str) -> Position:
    fields = read_fields(fen, GRID, "pnbrqk")
    if not re.fullmatch("-|[KQkq]{1,4}", fields.castling):
        raise InvalidPosition("fen-castling")
    rooks = tuple(rook for letter, rook in CORNERS.items() if letter in fields.castling)
    return position_of(fields, rooks)


def position_of(fields: Fields, rooks: tuple[int, ...], *, is_chess960: bool = False) -> Position:
    if not re.fullmatch("-|[a-h][36]", fields.en_passant):
        raise InvalidPosition("fen-en-passant")
    return Position(
        board=fields.board,
        turn=fields.turn,
        castling=rooks,
        en_passant=GRID.by_name.get(fields.en_passant),
        quiet_plies=fields.quiet_plies,
        move_number=fields.move_number,
        is_chess960=is_chess960,
    )
