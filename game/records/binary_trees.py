"""A tree of moves as XQF and CCBridge store it: depth first, after a root with no move."""

import io
from collections.abc import Callable
from typing import NamedTuple

from game.records.record import Ply, RawGame
from game.rules import Refusal

MAX_BYTES = 2_000_000  # of one game


class Node(NamedTuple):
    ply: Ply
    continues: bool
    has_alternative: bool


def read_tree(raw: RawGame, next_node: Callable[[], Node]) -> None:
    """A tree that is cut short is kept as far as it goes."""
    try:
        root, continues, _ = next_node()
        raw.comment, line = root.comment, raw.plies
        forks: list[Ply] = []  # moves whose next alternative is still to come
        owner = None  # the move to which `line` is an alternative
        while continues or forks:
            if not continues:
                owner, line = forks.pop(), []
                owner.variations.append(line)
            ply, continues, has_alternative = next_node()
            if has_alternative:
                forks.append(owner if owner and not line else ply)
            line.append(ply)
    except Refusal as refusal:
        raw.problems.append(refusal)


def take(tree: io.BytesIO, count: int) -> bytes:
    if count < 0 or len(data := tree.read(count)) < count:
        raise Refusal("damaged-file")
    return data
