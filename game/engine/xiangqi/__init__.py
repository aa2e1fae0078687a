"""The Xiangqi kernel: a mailbox, with a bit mask for each rank and file.

`game.engine.kernel` says what each name must do.
"""

from game.engine.board import placing_on
from game.engine.xiangqi.attacks import cheapest_attacker, gives_check
from game.engine.xiangqi.board import (
    LETTERS,
    VALUES,
    can_pass,
    gain,
    is_dead,
    king_of,
    new_board,
    toggle,
)
from game.engine.xiangqi.endgames import adjust
from game.engine.xiangqi.generation import generate
from game.engine.xiangqi.making import changes, load, make, make_null, move_name, unmake
from game.xiangqi.position import START_FEN

HAS_CHANCE = False
STALEMATE_LOSES = True
PERPETUAL_CHECK_LOSES = True
LEVEL_SPREAD = 1.5  # there are more moves, and more of them are harmless
BENCH_FENS = (
    START_FEN,
    "r1bakabr1/9/1cn3nc1/p3p1pRp/2p6/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB2 w - - 8 5",
    "2bakab2/3r5/1cn1c1n2/p1p1p3p/6p2/2P2r3/P3P1P1P/1CN1B1NC1/4A4/1R1AK1BR1 w - - 2 12",
    "3akab2/9/2n1b4/p3p3p/2c3r2/4P4/P2R4P/2N1C4/4A4/2BAK1B2 w - - 0 25",
    "4ka3/4a4/4b4/3N4p/2b1P4/9/5n2P/4B4/4A4/3AK4 w - - 6 48",
)

__all__ = [
    "LETTERS",
    "VALUES",
    "adjust",
    "can_pass",
    "changes",
    "cheapest_attacker",
    "gain",
    "generate",
    "gives_check",
    "is_dead",
    "king_of",
    "load",
    "make",
    "make_null",
    "move_name",
    "new_board",
    "placing_on",
    "toggle",
    "unmake",
]
