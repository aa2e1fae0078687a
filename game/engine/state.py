"""What a search remembers, and the scale of its scores.

Threads share one `Table` and one set of `Weights`. Each has its own `State` and board.
"""

from typing import Annotated

from game.engine.board import MAX_HEIGHT, MAX_MOVES, PIECES, SQUARES
from game.engine.native import Ints, record_at
from game.engine.network_file import BUCKETS, MAX_ZONES, WIDTH

MATE = 30_000  # less the plies to it
DECISIVE = 20_000  # scores beyond this are wins by mate or by the repetition rules
INFINITE = 32_000
NO_SCORE = -INFINITE

PLACINGS = PIECES * SQUARES  # a piece and the square it moves to
PATTERNS = 1 << 14
_HEIGHTS = MAX_HEIGHT + 2


class Table:
    words: Annotated[Ints, 1 << 27]  # at most; `State.pairs` says how many exist


class Weights:
    # The large arrays come first, where a record keeps them aligned for vector instructions.
    features: Annotated[Ints, (MAX_ZONES * 16 * SQUARES, WIDTH), "i2"]
    outputs: Annotated[Ints, (BUCKETS, 2, WIDTH), "i2"]
    biases: Annotated[Ints, WIDTH, "i2"]
    rows: Annotated[Ints, (2, 2 * MAX_ZONES, PLACINGS), "u2"]  # by view and outlook
    outlooks: Annotated[Ints, (2, SQUARES)]  # by view and its king's square
    output_biases: Annotated[Ints, BUCKETS]
    linear: Annotated[Ints, PLACINGS]


table_at, weights_at = record_at(Table), record_at(Weights)


class State:
    # The network's work, by height above the root, and then by view.
    sums: Annotated[Ints, (_HEIGHTS, 2, WIDTH), "i2"]
    is_summed: Annotated[Ints, (_HEIGHTS, 2)]
    outlooks: Annotated[Ints, (_HEIGHTS, 2)]
    changes: Annotated[Ints, (_HEIGHTS, 4)]  # by the move that led here
    linear_sums: Annotated[Ints, _HEIGHTS]
    piece_counts: Annotated[Ints, _HEIGHTS]
    patterns: Annotated[Ints, _HEIGHTS]

    weights: int  # addresses
    table: int
    pairs: int

    nodes: int
    node_limit: int
    is_stopped: int  # set by the search at its node limit, or by another thread
    is_selective: int  # whether pruning and extensions that may change the score are on
    age: int  # counts searches, so that the table prefers new entries
    root_depth: int
    root_score: int
    root_count: int
    root_moves: Annotated[Ints, MAX_MOVES]

    # By height above the root.
    evaluations: Annotated[Ints, _HEIGHTS]
    placings: Annotated[Ints, _HEIGHTS]  # of the move that led here; 0 after a null move
    excluded: Annotated[Ints, _HEIGHTS]
    killers: Annotated[Ints, _HEIGHTS]
    cutoffs: Annotated[Ints, _HEIGHTS]  # since the node two above was entered
    line_lengths: Annotated[Ints, _HEIGHTS]
    lines: Annotated[Ints, (_HEIGHTS, _HEIGHTS)]

    priorities: Annotated[Ints, (MAX_HEIGHT + 1) * MAX_MOVES]  # beside `Board.moves`
    hidden: Annotated[Ints, (32, 2)]  # the squares and pieces used up in an exchange

    corrections: Annotated[Ints, (2, 4, PATTERNS), "i2"]  # side, sort of pattern and pattern
    quiet_history: Annotated[Ints, (2, 1 << 14), "i2"]  # side, origin and target
    capture_history: Annotated[Ints, (PLACINGS, PIECES), "i2"]
    reply_history: Annotated[Ints, (PLACINGS, PLACINGS), "i2"]
