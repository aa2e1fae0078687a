"""The engine at Chess960, against python-chess."""

import sys

import chess
import chess.engine
import pytest

from tests.game.chess.test_chess960 import boards
from tools.engines import Engine


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    count = 0
    for move in list(board.legal_moves):
        board.push(move)
        count += perft(board, depth - 1)
        board.pop()
    return count


@pytest.mark.usefixtures("compiled_engines")
def test_the_kernel_agrees_with_python_chess_in_perft():
    with Engine("chess960", "kyquan") as engine:
        for seed in range(30):
            for board in boards(seed, plies=12):
                depth = 2 if board.move_stack else 3
                moves = " ".join(each.uci() for each in board.move_stack)
                request = f"position fen {board.root().fen()} moves {moves}\ngo perft {depth}"
                lines = engine.ask(request, "Nodes searched")
                assert lines[-1] == f"Nodes searched: {perft(board, depth)}", board.fen()
                listed = {line.split(":")[0] for line in lines[:-1] if line}
                assert listed == {each.uci() for each in board.legal_moves}


@pytest.mark.usefixtures("compiled_engines")
@pytest.mark.parametrize("game", ["chess", "chess960"])
def test_a_chess_program_switches_the_engine_between_the_games(game):
    command = [sys.executable, "-m", "kyquan", "engine", game]
    with chess.engine.SimpleEngine.popen_uci(command, timeout=60) as engine:
        assert engine.options["UCI_Chess960"].default == (game == "chess960")
        for fen, is_960, mate in [
            ("4rkr1/4p1p1/8/8/8/8/8/1K5R w K - 0 1", True, "b1h1"),
            ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1", False, "e1g1"),
        ]:
            board = chess.Board(fen, chess960=is_960)
            only = [board.parse_uci(mate)]
            info = engine.analyse(board, chess.engine.Limit(depth=3), root_moves=only)
            assert (info["pv"][0].uci(), info["score"].relative.mate()) == (mate, 1)
