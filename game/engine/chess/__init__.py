"""The chess kernel: bitboards. `game.engine.kernel` says what each name must do."""

from game.chess.position import START_FEN
from game.engine.board import placing_on
from game.engine.chess.attacks import cheapest_attacker, gives_check, king_of
from game.engine.chess.board import LETTERS, VALUES, can_pass, gain, is_dead, new_board, toggle
from game.engine.chess.endgames import adjust
from game.engine.chess.generation import generate
from game.engine.chess.making import changes, load, make, make_null, move_name, unmake

HAS_CHANCE = False
STALEMATE_LOSES = False
PERPETUAL_CHECK_LOSES = False
LEVEL_SPREAD = 1.0
BENCH_FENS = (
    START_FEN,
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
    "r2q1rk1/1b1nbppp/p2ppn2/1p4P1/3NP3/2N1BP2/PPPQ3P/2KR1B1R b - - 0 12",
    "2r2rk1/pp2qppp/2n1pn2/3p4/3P4/P1NQPN2/1P3PPP/2R2RK1 w - - 3 15",
    "8/5pk1/4p1p1/R6p/5P1P/r5P1/5K2/8 w - - 4 41",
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
