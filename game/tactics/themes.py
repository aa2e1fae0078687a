"""What a solution is about. Each theme is a test of the moves themselves."""

from collections.abc import Callable
from itertools import pairwise

from game.grid import EMPTY, put
from game.tactics import chess, xiangqi
from game.tactics.puzzle import Puzzle
from game.tactics.scene import Blow, Lore, Scene

LORES: dict[str, Lore] = {"chess": chess.LORE, "xiangqi": xiangqi.LORE}
MATES = ("mate-in-1", "mate-in-2", "mate-in-3", "long-mate")
_MORE_THAN_A_PAWN = 2


def _wins_material(scene: Scene) -> bool:
    first, last = scene.puzzle.positions[0].board, scene.final
    gain = scene.lore.lead(last, scene.solver) - scene.lore.lead(first, scene.solver)
    return not scene.puzzle.mate_in and gain >= _MORE_THAN_A_PAWN


def _is_sacrifice(scene: Scene) -> bool:
    """The defender takes the piece that has just moved, and is ahead on the deal."""
    first = scene.lore.lead(scene.puzzle.positions[0].board, scene.solver)
    return any(
        scene.is_theirs(later.before.board[blow.target])
        and first - scene.lore.lead(later.before.board, scene.solver) >= _MORE_THAN_A_PAWN
        for blow, later in pairwise(scene.blows)
    )


def _is_fork(scene: Scene) -> bool:
    """One piece threatens two, and then takes one of them."""
    for blow, capture in pairwise(scene.blows):
        if not scene.puzzle.mate_in and capture.origin == blow.target:
            threatened = _threatened(scene, blow)
            if len(threatened) > 1 and capture.target in threatened:
                return True
    return False


def _threatened(scene: Scene, blow: Blow) -> list[int]:
    """What a piece attacks after its move: the king, and pieces that are dearer or unguarded."""
    board, values = blow.after.board, scene.lore.values
    return [
        square
        for square, piece in enumerate(board)
        if scene.is_theirs(piece)
        and piece.lower() != "p"
        and blow.target in scene.attackers(board, square)
        and (
            piece.lower() == "k"
            or values[piece.lower()] > values[board[blow.target].lower()] > 0
            or not list(scene.lore.attackers(board, square, scene.solver.other))
        )
    ]


def _uses_pin(scene: Scene) -> bool:
    """A piece is won because it could not leave its king, or because its guard cannot."""
    if scene.puzzle.mate_in:
        return False
    last = scene.blows[-1]
    guards = list(scene.lore.attackers(scene.final, last.target, scene.solver.other))
    if guards and all(scene.is_pinned(scene.final, guard) for guard in guards):
        return True
    return len(scene.blows) > 1 and scene.is_pinned(scene.blows[-2].after.board, last.target)


def _is_discovered_check(scene: Scene) -> bool:
    """A piece steps out of another's way. Becoming a cannon's screen is not that."""
    for blow in scene.blows:
        vacated = put(blow.before.board, blow.origin, EMPTY)
        uncovered = set(scene.checkers(vacated)) & set(scene.checkers(blow.after.board))
        if uncovered:
            return True
    return False


def _begins_quietly(scene: Scene) -> bool:
    first = scene.blows[0]
    is_forcing = first.after.checked_square or first.before.captured_by(first.move)
    return len(scene.blows) > 1 and not (
        is_forcing or first.before.checked_square or first.move[4:]
    )


_COMMON: dict[str, Callable[[Scene], bool]] = {
    "material": _wins_material,
    "fork": _is_fork,
    "pin": _uses_pin,
    "discovered-check": _is_discovered_check,
    "double-check": lambda scene: any(len(scene.checkers(b.after.board)) > 1 for b in scene.blows),
    "sacrifice": _is_sacrifice,
    "quiet-move": _begins_quietly,
}


def all_themes(game: str) -> tuple[str, ...]:
    return (*MATES, *_COMMON, *LORES[game].themes)


def themes_of(puzzle: Puzzle) -> tuple[str, ...]:
    scene = Scene(puzzle, LORES[puzzle.game])
    mate = [MATES[min(puzzle.mate_in, len(MATES)) - 1]] if puzzle.mate_in else []
    tests = {**_COMMON, **scene.lore.themes}
    return (*mate, *(name for name, test in tests.items() if test(scene)))
