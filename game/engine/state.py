"""Everything a search remembers, and the scale of its scores."""

from typing import Annotated

from game.engine.board import MAX_HEIGHT, MAX_MOVES, PIECES, SQUARES
from game.engine.native import Ints
from game.engine.network_file import BUCKETS, WIDTH

MATE = 30_000  # less the plies to it
DECISIVE = 20_000  # scores beyond this are wins by mate or by the repetition law
INFINITE = 32_000
NO_SCORE = -INFINITE

TABLE_SLOTS = 1 << 20  # of 16 bytes
PLACINGS = PIECES * SQUARES  # a piece and the square it moves to
_HEIGHTS = MAX_HEIGHT + 2


class State:
    # The large arrays come first, where a record keeps them aligned for vector instructions.
    table: Annotated[Ints, 2 * TABLE_SLOTS]

    # The network's weights, and its sums by height.
    features: Annotated[Ints, (PLACINGS, 2 * WIDTH), "i2"]
    outputs: Annotated[Ints, (BUCKETS, 2, WIDTH), "i2"]
    biases: Annotated[Ints, WIDTH, "i2"]
    sums: Annotated[Ints, (_HEIGHTS, 2 * WIDTH), "i2"]
    output_biases: Annotated[Ints, BUCKETS]
    linear: Annotated[Ints, PLACINGS]
    linear_sums: Annotated[Ints, _HEIGHTS]
    piece_counts: Annotated[Ints, _HEIGHTS]
    changes: Annotated[Ints, (_HEIGHTS, 4)]
    summed_height: int  # the sums are current up to here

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
    line_lengths: Annotated[Ints, _HEIGHTS]
    lines: Annotated[Ints, (_HEIGHTS, _HEIGHTS)]

    priorities: Annotated[Ints, (MAX_HEIGHT + 1) * MAX_MOVES]  # beside `Board.moves`
    hidden: Annotated[Ints, (32, 2)]  # the squares and pieces used up in an exchange

    quiet_history: Annotated[Ints, (2, 1 << 14), "i2"]  # side, origin and target
    capture_history: Annotated[Ints, (PLACINGS, PIECES), "i2"]
    reply_history: Annotated[Ints, (PLACINGS, PLACINGS), "i2"]
