"""A Xiangqi position: its legal moves, and what follows from each."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from game.fen import Fields, read_fields, write_fields
from game.grid import EMPTY, PIECES_OF, moved, piece_of
from game.rules import Side
from game.xiangqi.moves import GRID, ORIGINS, RAYS, general_square, is_in_check, is_safe, targets

START_FEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"

FROM_WXF_LETTERS = str.maketrans("HEhe", "NBnb")


@dataclass(frozen=True)
class Position:
    board: str
    turn: Side
    quiet_plies: int
    move_number: int

    @cached_property
    def fen(self) -> str:
        fields = Fields(self.board, self.turn, "-", "-", self.quiet_plies, self.move_number)
        return write_fields(fields, GRID)

    @cached_property
    def checked_square(self) -> str | None:
        if is_in_check(self.board, self.turn):
            return GRID.names[general_square(self.board, self.turn)]
        return None

    @cached_property
    def legal_moves(self) -> tuple[str, ...]:
        board, own, risky = self.board, PIECES_OF[self.turn], self._risky_points()
        is_checked, legal = self.checked_square is not None, []
        for origin, piece in enumerate(board):
            if piece in own:
                names, is_risky = GRID.moves[origin], is_checked or origin in risky
                for target in targets(board, origin):
                    if not (is_risky or target in risky) or is_safe(board, origin, target):
                        legal.append(names[target])
        return tuple(legal)

    def piece_on(self, square: str) -> str:
        return self.board[GRID.by_name[square]]

    def captured_by(self, move: str) -> str | None:
        piece = self.board[GRID.by_name[move[2:]]]
        return None if piece == EMPTY else piece

    def after(self, move: str) -> "Position":
        return Position(
            board=moved(self.board, *GRID.ends(move)),
            turn=self.turn.other,
            quiet_plies=0 if self.captured_by(move) else self.quiet_plies + 1,
            move_number=self.move_number + (self.turn is Side.SECOND),
        )

    def passed(self) -> "Position":
        number = self.move_number + (self.turn is Side.SECOND)
        return Position(self.board, self.turn.other, self.quiet_plies + 1, number)

    def _risky_points(self) -> set[int | None]:
        """The points that a move must leave or enter in order to expose its own general."""
        general = general_square(self.board, self.turn)
        along_lines = piece_of(self.turn.other, "rck")
        points: set[int | None] = {general}
        for leaper in filter(self.board.__contains__, piece_of(self.turn.other, "ne")):
            origins = ORIGINS[leaper][general]
            points.update(leg for at, leg in origins.items() if self.board[at] == leaper)
        for ray in RAYS[general]:
            if any(self.board[square] in along_lines for square in ray):
                points.update(ray)
        return points


# Cached so that the referee and the state sent to the players share one move generation.
@lru_cache(maxsize=2048)
def parse_fen(fen: str) -> Position:
    fields = read_fields(fen, GRID, "kabnrcphe")
    board = fields.board.translate(FROM_WXF_LETTERS)
    return Position(board, fields.turn, fields.quiet_plies, fields.move_number)
