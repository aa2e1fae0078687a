import subprocess
import sys

import pytest

from game.tactics.puzzle import Puzzle
from tests.support import required_program
from tools.engines import MATE
from tools.environment import ROOT
from tools.puzzles.mine import read_games
from tools.puzzles.standards import Find, Peer, is_only_win


def test_a_win_must_be_the_only_one():
    assert is_only_win([500, 20], is_first=True)
    assert not is_only_win([900, 400], is_first=True)
    assert not is_only_win([100, -400], is_first=True)
    assert not is_only_win([MATE - 3, MATE - 7], is_first=False)
    assert not is_only_win([500], is_first=True)  # a forced move is no puzzle


def test_the_peer_doubts_a_line_that_is_one_of_many():
    required_program("stockfish")
    fork = Find("r2k4/p7/8/3N4/8/8/P6P/4K3 b - - 0 1", "d8e8", ["d5c7"], mate=0, depth=1)
    ladder = Find("7k/8/R7/8/8/8/8/1R4K1 b - - 0 1", "h8h7", ["b1b7", "h7g8", "a6a8"], 2, 1)
    with Peer("chess") as peer:
        assert peer.confirms(fork)
        assert not peer.confirms(ladder)


@pytest.mark.usefixtures("compiled_engines")
def test_the_miner_finds_playable_puzzles(tmp_path):
    required_program("stockfish")
    (tmp_path / "chess.jsonl").write_text('{"seed": 0, "kept": [], "doubted": []}\n')
    command = [sys.executable, "-m", "tools.puzzles.mine", "chess", tmp_path, "--games=3"]
    subprocess.run(command, cwd=ROOT, check=True, timeout=300)
    games = read_games(tmp_path, "chess")
    assert [game["seed"] for game in games] == [0, 1, 2]  # it resumed
    finds = [Find(*find) for game in games for find in game["kept"]]
    assert finds
    for find in finds:
        puzzle = Puzzle("chess", find.fen, find.blunder, tuple(find.solution))
        puzzle.check()
        assert puzzle.mate_in == find.mate
