"""The mating patterns that Xiangqi players know by name."""

from game.grid import EMPTY, moved
from game.tactics.scene import Motifs, Scene
from game.xiangqi import RULES
from game.xiangqi.moves import GRID, RAYS, STEPS, are_generals_facing, attackers, targets

_CENTRE_FILE = 4


def _screen(scene: Scene, piece: str) -> int | None:
    """The point of the screen over which a cannon mates, if it is this piece."""
    for ray in RAYS[scene.king]:
        pieces = [point for point in ray if scene.final[point] != EMPTY][:2]
        if len(pieces) == 2 and pieces[1] in scene.maters and scene.final[pieces[0]] == piece:
            return pieces[0]
    return None


def _escapes(scene: Scene) -> list[str]:
    """The board after each step of a mated general that its own pieces leave room for."""
    steps = targets(scene.final, scene.king) if scene.puzzle.mate_in else ()
    return [moved(scene.final, scene.king, point) for point in steps]


def _is_horse_and_cannon(scene: Scene) -> bool:
    """Mã hậu pháo: the screen is a horse two points away, which guards the general's sides."""
    horse = _screen(scene, scene.ours("n"))
    return horse is not None and abs(horse - scene.king) in (2, 2 * GRID.files)


def _is_smothered_by_cannon(scene: Scene) -> bool:
    """Muộn cung: the screen is an advisor, and the general's own pieces shut it in."""
    advisor = _screen(scene, scene.theirs("a"))
    steps = STEPS[scene.theirs("k")][scene.king]
    return advisor in steps and all(scene.is_theirs(scene.final[point]) for point in steps)


def _is_by_facing_generals(scene: Scene) -> bool:
    """Lộ mặt tướng: only the solver's general closes one of the ways out."""
    return any(are_generals_facing(each) and not scene.checkers(each) for each in _escapes(scene))


def _is_by_two_chariots(scene: Scene) -> bool:
    """Song xe: one chariot mates, and the other closes a way out."""
    mater = scene.mater("r")
    guards = (point for board in _escapes(scene) for point in scene.checkers(board))
    return mater is not None and any(
        point != mater and scene.final[point] == scene.ours("r") for point in guards
    )


def _is_iron_bolt(scene: Scene) -> bool:
    """Thiết môn thuyên: a central cannon pins the guards, and the mate is beside the general."""
    mater = scene.mater("rp")
    if mater is None or scene.seen_by_defender(scene.king) != (_CENTRE_FILE, 0):
        return False
    file = next(ray for ray in RAYS[scene.king] if GRID.file(ray[0]) == _CENTRE_FILE)
    pieces = "".join(scene.final[point] for point in file).replace(EMPTY, "")
    return abs(mater - scene.king) == 1 and pieces[:3] == scene.theirs("ab") + scene.ours("c")


def _horse_checks_from(scene: Scene, *places: tuple[int, int]) -> bool:
    return any(
        turn.after.board[point] == scene.ours("n") and scene.seen_by_defender(point) in places
        for turn in scene.turns
        for point in scene.checkers(turn.after.board)
    )


MOTIFS = Motifs(
    GRID,
    attackers,
    RULES.values,
    {
        "horse-and-cannon": _is_horse_and_cannon,
        "double-cannons": lambda scene: _screen(scene, scene.ours("c")) is not None,
        "smothered-mate": _is_smothered_by_cannon,
        "facing-generals": _is_by_facing_generals,
        "two-chariots": _is_by_two_chariots,
        "iron-bolt": _is_iron_bolt,
        "elbow-horse": lambda scene: _horse_checks_from(scene, (2, 1), (6, 1)),
        "palcorner-horse": lambda scene: _horse_checks_from(scene, (3, 2), (5, 2)),
        "no-legal-move": lambda scene: bool(scene.puzzle.mate_in) and not scene.maters,
    },
)
