"""Chess960's referee and files, against python-chess."""

import io
import random

import chess
import chess.pgn
import pytest

from game.records.reading import read_games
from game.records.record import Ply, Record
from game.records.writing import as_pgn
from game.rules import IllegalMove
from tests.support import GAMES, line_of, refused

RULES = GAMES["chess960"]
AWKWARD = [
    "4k3/8/8/8/8/8/8/rR1K4 w B - 0 1",  # the rook shields the square where the king lands
    "4k3/8/8/8/8/8/8/qRK5 w B - 0 1",  # and here the one where it stays
    "r1r1k1rr/8/8/8/8/8/8/R1R1K1RR w GCgc - 0 1",  # inner rooks
    "5kr1/8/8/8/8/8/8/5KR1 w Gg - 0 1",  # they change places
    "3rk3/8/8/8/8/8/8/3RK3 b Dd - 0 1",  # the rook stays
    "rk5r/8/8/8/8/8/8/RK5R w HAha - 0 1",
]


def boards(seed, plies=50):
    """Each position of a random game. Half begin with only kings and rooks behind the pawns."""
    chance = random.Random(seed)
    board = chess.Board.from_chess960_pos(chance.randrange(960))
    if seed % 2:
        for square in chess.SquareSet(board.queens | board.bishops | board.knights):
            board.remove_piece_at(square)
    if seed < len(AWKWARD):
        board = chess.Board(AWKWARD[seed], chess960=True)
    while len(board.move_stack) < plies and not board.is_game_over():
        yield board
        moves = list(board.legal_moves)
        castlings = list(board.generate_castling_moves())
        board.push(chance.choice(castlings if castlings and chance.random() < 0.3 else moves))


def read(text):
    ((_, record, problems),) = read_games(io.BytesIO(text.encode()))
    assert problems == []
    return record


def test_the_starts_have_their_usual_numbers():
    assert list(RULES.starts) == [chess.Board.from_chess960_pos(n).fen() for n in range(960)]


def test_the_rules_agree_with_python_chess():
    castled = 0
    for seed in range(60):
        position = None
        for board in boards(seed):
            position = position.after(board.peek().uci()) if position else RULES.set_up(board.fen())
            assert position.fen == board.fen() == RULES.set_up(board.shredder_fen()).fen
            assert sorted(position.legal_moves) == sorted(each.uci() for each in board.legal_moves)
            for move in board.generate_castling_moves():
                castled += 1
                assert RULES.write_move(position, move.uci(), "san") == board.san(move)
                assert RULES.read_move(position, board.san(move), "san") == move.uci()
                assert position.captured_by(move.uci()) is None
            king = chess.square_name(board.king(board.turn))
            for move in (king + square for square in chess.SQUARE_NAMES[:8]):
                assert is_accepted(position, move) == (move in position.legal_moves), board.fen()
    assert castled > 100


def is_accepted(position, move):
    try:
        RULES.check_move(position, move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize(
    ("fen", "move", "code"),
    [
        (AWKWARD[0], "d1b1", "castling-through-check"),
        ("4k3/8/8/8/8/8/8/RK1N4 w Q", "b1a1", "path-blocked"),
        (AWKWARD[2], "e1h1", "castling-right-lost"),
        ("4k3/8/8/8/8/8/8/4K2R w K", "e1g1", "wrong-pattern"),
    ],
)
def test_a_refused_castling_says_why(fen, move, code):
    with refused(code):
        RULES.check_move(RULES.set_up(fen), move)


@pytest.mark.parametrize(
    ("fen", "code"),
    [
        ("4k3/8/8/8/8/8/8/RK6 w K", "impossible-castling"),
        ("4k3/8/8/8/8/8/8/RRK5 w AB", "impossible-castling"),
        ("4k3/8/8/8/8/8/1K6/R7 w A", "impossible-castling"),
        ("4k3/8/8/8/8/8/8/R7 w Q", "one-king-each"),
        ("4k3/8/8/8/8/8/8/RK6 w Z", "fen-castling-files"),
    ],
)
def test_an_impossible_right_is_refused(fen, code):
    with refused(code):
        RULES.set_up(fen)


def test_a_repetition_is_judged_with_an_inner_rooks_right():
    line = line_of(RULES, "4k3/8/8/8/8/8/8/1N2K1RR w G", "b1c3 e8e7 c3b1 e7e8 " * 2)
    assert RULES.judge(line.recent).reason == "repetition"


def test_python_chess_reads_what_is_written_and_writes_what_is_read():
    for seed in range(16):
        *_, board = boards(seed)
        moves, start = [each.uci() for each in board.move_stack], board.root().fen()
        theirs = chess.pgn.read_game(
            io.StringIO(as_pgn(Record("chess960", start, [*map(Ply, moves)])))
        )
        assert [each.uci() for each in theirs.mainline_moves()] == moves
        record = read(str(chess.pgn.Game.from_board(board)))
        assert (record.game, record.start_fen) == ("chess960", start)
        assert [ply.move for ply in record.plies] == moves


def test_the_standard_start_is_written_out_too():
    written = as_pgn(Record("chess960", RULES.starts[518], [Ply("e2e4")]))
    assert f'[FEN "{RULES.starts[518]}"]' in written
    assert read(written).game == "chess960"


@pytest.mark.parametrize(
    ("text", "game", "move"),
    [
        ('[Variant "Fischerandom"] 1. e4', "chess960", "e2e4"),
        (
            '[FEN "rbnqknbr/pppppppp/8/8/8/8/PPPPPPPP/RBNQKNBR w KQkq - 0 1"] 1. e4',
            "chess960",
            "e2e4",
        ),
        ('[FEN "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb - 0 1"] 1. Ke2', "chess960", "e1e2"),
        ('[FEN "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"] 1. O-O-O', "chess960", "e1b1"),
        ('[Variant "Standard"] [FEN "k7/8/8/8/8/8/8/1K5R w H - 0 1"] 1. b1g1', "chess960", "b1h1"),
        ('[FEN "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"] 1. Ke2', "chess", "e1e2"),
        ('[FEN "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"] 1. O-O', "chess", "e1g1"),
    ],
)
def test_a_file_shows_which_game_it_is(text, game, move):
    record = read(text)
    assert (record.game, record.plies[0].move) == (game, move)
