"""The themes that only chess has."""

from itertools import pairwise

from game.chess import RULES
from game.chess.moves import GRID, RAYS, STEPS, attackers
from game.grid import EMPTY
from game.tactics.scene import Motifs, Scene


def _is_back_rank_mate(scene: Scene) -> bool:
    """Along the back rank, with the king shut in by its own pieces."""
    mater = scene.mater("rq")
    if mater is None or scene.seen_by_defender(scene.king)[1] or scene.seen_by_defender(mater)[1]:
        return False
    ahead = (square for square in STEPS["k"][scene.king] if scene.seen_by_defender(square)[1])
    return all(scene.is_theirs(scene.final[square]) for square in ahead)


def _is_smothered_mate(scene: Scene) -> bool:
    around = (scene.final[square] for square in STEPS["k"][scene.king])
    return scene.mater("n") is not None and all(map(scene.is_theirs, around))


def _is_skewer(scene: Scene) -> bool:
    """A king or a dearer piece steps out of the line, and the piece behind it falls."""
    for turn, capture in pairwise(scene.turns):
        board = turn.after.board
        kind = board[turn.target].lower()
        if scene.puzzle.mate_in or capture.origin != turn.target or kind not in RAYS:
            continue
        for ray in RAYS[kind][turn.target]:
            pieces = [square for square in ray if board[square] != EMPTY][:2]
            if pieces[1:] == [capture.target]:
                front, behind = (board[square].lower() for square in pieces)
                return front == "k" or RULES.values[front] > RULES.values[behind]
    return False


MOTIFS = Motifs(
    GRID,
    attackers,
    RULES.values,
    {
        "skewer": _is_skewer,
        "promotion": lambda scene: any(turn.move[4:] for turn in scene.turns),
        "back-rank-mate": _is_back_rank_mate,
        "smothered-mate": _is_smothered_mate,
    },
)
