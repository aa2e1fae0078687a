import chess
import pytest

from game.rules import Outcome, Reason, RepetitionWarning, Side
from tests.support import CHESS, line_of, public_cases, random_game, refused

CROWDED = "r3k2r/1P4P1/2n2n2/p2pP2p/P2Pp2P/2N2N2/1p4p1/R3K2R w KQkq - 0 1"


def reason_by_python_chess(board):
    endings = [
        (board.is_checkmate(), Reason.CHECKMATE),
        (board.is_stalemate(), Reason.STALEMATE),
        (board.is_insufficient_material(), Reason.INSUFFICIENT_MATERIAL),
        (board.is_repetition(3), Reason.REPETITION),
        (board.is_fifty_moves(), Reason.MOVE_LIMIT),
    ]
    return next((reason for applies, reason in endings if applies), None)


@pytest.mark.parametrize("seed", range(24))
def test_random_games_agree_with_python_chess(seed):
    fen = CROWDED if seed % 2 else CHESS.start_fen
    board = chess.Board(fen)
    for line in random_game(CHESS, seed, 500, fen):
        if line.moves:
            written = CHESS.write_move(CHESS.parse_fen(line.recent[-2].fen), line.moves[-1], "san")
            assert written == board.san_and_push(chess.Move.from_uci(line.moves[-1]))
        position, verdict = CHESS.parse_fen(line.fen), CHESS.judge(line.recent)
        assert line.fen == board.fen()
        assert sorted(position.legal_moves) == sorted(move.uci() for move in board.legal_moves)
        assert getattr(verdict, "reason", None) == reason_by_python_chess(board)
        assert CHESS.can_win(position, Side.FIRST) != board.has_insufficient_material(chess.WHITE)


def test_public_endings():
    names = {"threefold": "repetition", "fifty-moves": "move-limit", "ongoing": None}
    for case in public_cases("chess-endings.jsonl"):
        line = line_of(CHESS, case["fen"], case["moves"])
        if "flagged" in case:
            other = Side.FIRST if case["flagged"] == "black" else Side.SECOND
            found = (
                "timeout-loss"
                if CHESS.can_win(CHESS.parse_fen(line.fen), other)
                else "timeout-draw"
            )
        else:
            found = getattr(CHESS.judge(line.recent), "reason", None)
        assert found == names.get(case["expect"], case["expect"]), case["id"]


def test_the_second_occurrence_warns_and_the_third_draws():
    there_and_back, draw = "b1a3 b8a6 a3b1 a6b8 ", Outcome(Reason.REPETITION)
    assert CHESS.judge(line_of(CHESS, None, there_and_back).recent) == RepetitionWarning(draw)
    assert CHESS.judge(line_of(CHESS, None, there_and_back * 2).recent) == draw


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("k7/8/1K6/8/8/8/8/6R1 w - - 99 80", "g1g2", Reason.MOVE_LIMIT),
        ("k7/8/1K6/8/8/8/8/6R1 w - - 99 80", "g1g8", Reason.CHECKMATE),
        ("k7/8/1K6/8/8/8/8/2Q5 w - - 0 80", "c1c7", Reason.STALEMATE),
        ("k7/8/8/8/8/8/1r6/K5N1 w - - 0 80", "a1b2", Reason.INSUFFICIENT_MATERIAL),
    ],
)
def test_endings(fen, move, reason):
    assert CHESS.judge(line_of(CHESS, fen, move).recent).reason is reason


@pytest.mark.parametrize(
    ("fen", "move", "code"),
    [
        (CHESS.start_fen, "e2", "malformed-move"),
        (CHESS.start_fen, "e2e4\n", "malformed-move"),
        (CHESS.start_fen, "e4e5", "no-piece"),
        (CHESS.start_fen, "e7e5", "not-your-piece"),
        (CHESS.start_fen, "d1d2", "own-piece-there"),
        (CHESS.start_fen, "g1g3", "wrong-pattern"),
        (CHESS.start_fen, "f1c4", "path-blocked"),
        (CHESS.start_fen, "e1g1", "path-blocked"),
        (CHESS.start_fen, "e2e4q", "cannot-promote"),
        (CROWDED, "a4a5", "pawn-blocked"),
        (CROWDED, "b7b8", "promotion-needed"),
        (CROWDED, "e1g1", "castling-through-check"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "e1g1", "castling-right-lost"),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", "e2c3", "king-in-check"),
        ("7k/8/8/K2pP2q/8/8/8/8 w - d6 0 1", "e5d6", "king-in-check"),
    ],
)
def test_a_refused_move_has_its_reason(fen, move, code):
    with refused(code):
        CHESS.check_move(CHESS.set_up(fen), move)


@pytest.mark.parametrize(
    ("fen", "code"),
    [
        ("", "fen-fields"),
        ("8/8/8 w", "fen-ranks"),
        ("k7/8/8/8/8/8/8/K8 w", "fen-rank-length"),
        ("k7/8/8/8/8/8/8/K6C w", "fen-letter"),
        ("k7/8/8/8/8/8/8/K7 x", "fen-turn"),
        ("k7/8/8/8/8/8/8/K7 w X", "fen-castling"),
        ("k7/8/8/8/8/8/8/K7 w - e4", "fen-en-passant"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "fen-counters"),
        ("8/8/8/8/8/8/8/K7 w", "one-king-each"),
        ("k7/8/8/8/8/8/8/K6P w", "pawn-on-back-rank"),
        ("k7/8/8/8/8/8/PPPPPPPP/KQQ5 w", "too-many-pieces"),
        ("k7/8/8/8/8/8/8/RK6 w", "waiting-side-in-check"),
        ("k7/2N5/1N6/8/8/8/8/RK6 b", "impossible-check"),
        ("k7/8/8/8/8/8/8/K6R w K", "impossible-castling"),
        ("k7/8/8/4P3/8/8/8/K7 w - d6", "impossible-en-passant"),
    ],
)
def test_an_impossible_position_has_its_cause(fen, code):
    with refused(code):
        CHESS.set_up(fen)


def test_vietnamese_letters():
    position = CHESS.set_up(CROWDED)
    moves = ["c3d5", "b7a8q", "a1a3", "e1d2", "g7g8b"]
    written = [CHESS.write_move(position, move, "vietnamese") for move in moves]
    assert written == ["Mxd5", "bxa8=H+", "Xa3", "Vd2", "g8=T"]


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *[
            (text, "c3b5")
            for text in ("Nb5", "nb5", "Mb5", "mb5", "Nc3-b5", "c3b5", "C3B5", "Nb5!?")
        ],
        *[(text, "b7c8q") for text in ("bxc8=Q+", "bc8q", "bxc8H")],
        *[(text, "e1g1") for text in ("O-O", "0-0", "oo")],
        ("E4", "e2e4"),
        ("Bc4", "d3c4"),
        ("bc4", "b3c4"),
        ("bf5", "d3f5"),
    ],
)
def test_typed_moves(text, move):
    position = CHESS.set_up("2r1k3/1P6/8/8/2p5/1PNB4/4P3/4K2R w K - 0 1")
    assert CHESS.read_move(position, text, "san") == move


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Nd2", "ambiguous-move"),
        ("Qd4", "no-such-move"),
        ("hi", "malformed-move"),
        ("O-O", "castling-right-lost"),
    ],
)
def test_typed_moves_that_are_refused(text, code):
    with refused(code):
        CHESS.read_move(CHESS.set_up("k7/8/8/8/8/5N2/K7/1N2R3 w"), text, "san")


@pytest.mark.parametrize(
    ("fen", "is_dead"),
    [
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -", True),
        ("4k3/8/8/pppppppp/PPPPPPPP/8/8/4K3 w - -", False),  # pawns can capture
        ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -", True),
        ("4kb2/8/8/1p1p1p1p/1P1P1P1P/8/8/4K3 w - -", False),  # the bishop can take a pawn
        ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - -", False),  # the kings can walk round
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/7P/4K3 w - -", False),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K1N1 w - -", False),
    ],
)
def test_a_wall_of_pawns_that_nothing_can_pass_cannot_be_lost(fen, is_dead):
    assert [CHESS.can_win(CHESS.set_up(fen), side) for side in Side] == [not is_dead] * 2
