"""The Cờ úp kernel, built on Xiangqi's. It is told only what one side has seen.

`game.engine.kernel` says what each name must do.
"""

from game.engine.jieqi.board import LETTERS, adjust, gain, is_dead, new_board, placing_on
from game.engine.jieqi.making import changes, generate, load, make, make_null, unmake
from game.engine.xiangqi.attacks import cheapest_attacker, gives_check
from game.engine.xiangqi.board import VALUES, can_pass, king_of, toggle
from game.engine.xiangqi.making import move_name
from game.jieqi.position import START_FEN

HAS_CHANCE = True
STALEMATE_LOSES = True
PERPETUAL_CHECK_LOSES = True
LEVEL_SPREAD = 1.5
BENCH_FENS = (
    START_FEN,
    "x1xxkxx1x/9/1xp3a2/x1x3x1x/4n4/2B6/X3X1X1X/1X2C1P2/9/XXXXKX2X w R2A2C1P4N2B1r2a1c2p4n1b2 0 9",
    "3xk4/4a4/4b4/3N4p/2p1P4/9/5n2X/4B4/4A4/4K4 w R1C1P2r1c1p2 6 48",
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
