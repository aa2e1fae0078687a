"""Why a Cờ úp move is refused, and what may come of one that is not."""

import re
from collections import Counter
from itertools import product

from game.jieqi.position import COVERED, Position
from game.rules import IllegalMove, Side
from game.xiangqi import legality as xiangqi

_LETTERS = {Side.FIRST: "([RACPNB]?)([racpnb]?)", Side.SECOND: "([racpnb]?)([RACPNB]?)"}


def check_choice(position: Position, choice: str) -> None:
    xiangqi.check_move(position.acting, choice)


def check_move(position: Position, move: str) -> None:
    """Check a recorded move. It says what it turned over, and may say what it took."""
    check_choice(position, move[:4])
    if not (letters := re.fullmatch(_LETTERS[position.turn], move[4:])):
        raise IllegalMove("malformed-move")
    if position.piece_on(move[:2]) in COVERED and not letters[1]:
        raise IllegalMove("turned-piece-missing")
    for letter, point in zip(letters.groups(), (move[:2], move[2:4]), strict=True):
        if letter and position.piece_on(point) not in COVERED:
            raise IllegalMove("not-covered")
        if letter not in position.unseen:
            raise IllegalMove("none-left-covered")


def outcomes(position: Position, choice: str) -> Counter[str]:
    def possible(point: str, side: Side) -> list[str]:
        return list(position.unseen_of(side)) if position.piece_on(point) in COVERED else [""]

    pairs = product(possible(choice[:2], position.turn), possible(choice[2:], position.turn.other))
    return Counter(choice + mover + victim for mover, victim in pairs)
