"""What a solution is about. Each theme is a test of the moves themselves."""

from collections.abc import Callable
from itertools import pairwise

from game.grid import EMPTY, put
from game.tactics import chess, xiangqi
from game.tactics.puzzle import Puzzle
from game.tactics.scene import Motifs, Scene, SolverMove

MOTIFS_OF: dict[str, Motifs] = {"chess": chess.MOTIFS, "xiangqi": xiangqi.MOTIFS}
MATES = ("mate-in-1", "mate-in-2", "mate-in-3", "long-mate")
_MORE_THAN_A_PAWN = 2


def _wins_material(scene: Scene) -> bool:
    first, last = scene.puzzle.positions[0].board, scene.final
    gain = scene.motifs.lead(last, scene.solver) - scene.motifs.lead(first, scene.solver)
    return not scene.puzzle.mate_in and gain >= _MORE_THAN_A_PAWN


def _is_sacrifice(scene: Scene) -> bool:
    """The defender takes the piece that has just moved, and is ahead on the deal."""
    first = scene.motifs.lead(scene.puzzle.positions[0].board, scene.solver)
    return any(
        scene.is_theirs(later.before.board[turn.target])
        and first - scene.motifs.lead(later.before.board, scene.solver) >= _MORE_THAN_A_PAWN
        for turn, later in pairwise(scene.turns)
    )


def _is_fork(scene: Scene) -> bool:
    """One piece threatens two, and then takes one of them."""
    for turn, capture in pairwise(scene.turns):
        if not scene.puzzle.mate_in and capture.origin == turn.target:
            threatened = _threatened(scene, turn)
            if len(threatened) > 1 and capture.target in threatened:
                return True
    return False


def _threatened(scene: Scene, turn: SolverMove) -> list[int]:
    """What a piece attacks after its move: the king, and pieces that are dearer or unguarded."""
    board, values = turn.after.board, scene.motifs.values
    return [
        square
        for square, piece in enumerate(board)
        if scene.is_theirs(piece)
        and piece.lower() != "p"
        and turn.target in scene.attackers(board, square)
        and (
            piece.lower() == "k"
            or values[piece.lower()] > values[board[turn.target].lower()] > 0
            or not list(scene.motifs.attackers(board, square, scene.solver.other))
        )
    ]


def _uses_pin(scene: Scene) -> bool:
    """A piece is won because it could not leave its king, or because its guard cannot."""
    if scene.puzzle.mate_in:
        return False
    last = scene.turns[-1]
    guards = list(scene.motifs.attackers(scene.final, last.target, scene.solver.other))
    if guards and all(scene.is_pinned(scene.final, guard) for guard in guards):
        return True
    return len(scene.turns) > 1 and scene.is_pinned(scene.turns[-2].after.board, last.target)


def _is_discovered_check(scene: Scene) -> bool:
    """A piece steps out of another's way. Becoming a cannon's screen is not that."""
    for turn in scene.turns:
        vacated = put(turn.before.board, turn.origin, EMPTY)
        uncovered = set(scene.checkers(vacated)) & set(scene.checkers(turn.after.board))
        if uncovered:
            return True
    return False


def _begins_quietly(scene: Scene) -> bool:
    first = scene.turns[0]
    is_forcing = first.after.checked_square or first.before.captured_by(first.move)
    return len(scene.turns) > 1 and not (
        is_forcing or first.before.checked_square or first.move[4:]
    )


_COMMON: dict[str, Callable[[Scene], bool]] = {
    "material": _wins_material,
    "fork": _is_fork,
    "pin": _uses_pin,
    "discovered-check": _is_discovered_check,
    "double-check": lambda scene: any(len(scene.checkers(b.after.board)) > 1 for b in scene.turns),
    "sacrifice": _is_sacrifice,
    "quiet-move": _begins_quietly,
}


def all_themes(game: str) -> tuple[str, ...]:
    return (*MATES, *_COMMON, *MOTIFS_OF[game].themes)


def themes_of(puzzle: Puzzle) -> tuple[str, ...]:
    scene = Scene(puzzle, MOTIFS_OF[puzzle.game])
    mate = [MATES[min(puzzle.mate_in, len(MATES)) - 1]] if puzzle.mate_in else []
    tests = {**_COMMON, **scene.motifs.themes}
    return (*mate, *(name for name, test in tests.items() if test(scene)))
