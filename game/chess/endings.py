"""How a game of chess ends on the board."""

from collections.abc import Callable, Sequence

from game.chess.moves import GRID
from game.chess.position import Position, parse_fen
from game.chess.walls import is_locked
from game.grid import PIECES_OF, piece_of
from game.rules import Outcome, Reason, RepetitionWarning, Side, Visit, occurrences


def judge(
    recent: Sequence[Visit], parse_fen: Callable[[str], Position] = parse_fen
) -> Outcome | RepetitionWarning | None:
    position = parse_fen(recent[-1].fen)
    if not position.legal_moves:
        if position.checked_square:
            return Outcome(Reason.CHECKMATE, winner=position.turn.other)
        return Outcome(Reason.STALEMATE)
    if not any(_has_mating_material(position, side) for side in Side):
        return Outcome(Reason.INSUFFICIENT_MATERIAL)
    times = len(occurrences(recent))
    if times >= 3:
        return Outcome(Reason.REPETITION)
    if position.quiet_plies >= 100:
        return Outcome(Reason.MOVE_LIMIT)
    return RepetitionWarning(Outcome(Reason.REPETITION)) if times == 2 else None


def can_win(position: Position, side: Side) -> bool:
    """Behind a wall of pawns play may go on, but nobody can lose, even on time."""
    return _has_mating_material(position, side) and not is_locked(position)


def _has_mating_material(position: Position, side: Side) -> bool:
    if any(piece in position.board for piece in piece_of(side, "prq")):
        return True
    own, theirs = _army(position, side), _army(position, side.other)
    if not own:
        return False
    if own == ["n"]:
        # The mated king must be hemmed in by its own piece, and a queen would take the knight.
        return any(kind != "q" for kind in theirs)
    if set(own) == {"b"}:
        colours = {
            (GRID.file(square) + GRID.rank(square)) % 2
            for square, piece in enumerate(position.board)
            if piece in "Bb"
        }
        return len(colours) == 2 or "p" in theirs or "n" in theirs
    return True


def _army(position: Position, side: Side) -> list[str]:
    """The kinds of a side's pieces, without its king."""
    own = PIECES_OF[side]
    return [piece.lower() for piece in position.board if piece in own and piece not in "Kk"]
