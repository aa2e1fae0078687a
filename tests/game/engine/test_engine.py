"""The engine, driven as any client drives it: a real process, through UCI."""

import os
import random
import shutil
import subprocess
import sys

import chess.engine
import psutil
import pytest

from game.engine.selection import cache_folder
from game.rules import Reason, Side
from tests.support import CHESS, GAMES, line_of, perft_cases, random_game
from tools import match
from tools.engines import MATE, Engine
from tools.scripted import SCRIPTS, ScriptedMover
from tools.server import have_ended, wait_until

# Any change to the search or a network changes these. Update them once a match shows it is good.
BENCH_NODES = {"chess": 309467, "xiangqi": 501393}
CROWDED = "r3k2r/1P4P1/2n2n2/p2pP2p/P2Pp2P/2N2N2/1p4p1/R3K2R w KQkq - 0 1"


@pytest.fixture
def engine(game, compiled_engines):
    with Engine(game, "kyquan") as running:
        yield running


def run(game, commands):
    command = [sys.executable, "-m", "kyquan", "engine", game]
    done = subprocess.run(command, input=commands, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().splitlines()


def divide(engine, fen, moves, depth):
    played = f" moves {' '.join(moves)}" if moves else ""
    lines = engine.ask(f"position fen {fen}{played}\ngo perft {depth}", "Nodes searched")
    return {
        name: int(count) for name, _, count in (line.partition(": ") for line in lines) if count
    }


def test_the_kernel_agrees_with_the_rules(engine, rules):
    starts = {"chess": [None, CROWDED], "xiangqi": [None]}[rules.name]
    for seed in range(4):
        for line in random_game(rules, seed, 100, starts[seed % len(starts)]):
            position = rules.parse_fen(line.fen)
            expected = {
                move: len(position.after(move).legal_moves) for move in position.legal_moves
            }
            expected["Nodes searched"] = sum(expected.values())
            assert divide(engine, line.start_fen, line.moves, 2) == expected, line.fen


def test_public_perft_cases(engine, game):
    for fen, counts in perft_cases(game):
        depth = max(depth for depth, count in counts.items() if count < 20_000_000)
        assert divide(engine, fen, [], depth)["Nodes searched"] == counts[depth], fen


@pytest.mark.usefixtures("compiled_engines")
def test_bench_is_the_same_cold_cached_and_after_damage(game, tmp_path, monkeypatch):
    """Also the only run with bounds checks: a search that strays outside an array fails it."""
    expected, usual = f"Nodes searched: {BENCH_NODES[game]}", cache_folder(game)
    assert run(game, b"bench\n")[0] == expected
    monkeypatch.setenv("KYQUAN_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    if game == "xiangqi":  # compiling is slow, so chess starts from nothing and this from damage
        shutil.copytree(usual, cache_folder(game), dirs_exist_ok=True)
        assert list(tmp_path.rglob("*.search_root-*.nbc"))
        for file in tmp_path.rglob("*.nbc"):
            file.write_bytes(file.read_bytes()[:100])
    searches = "".join(
        f"position fen {line.start_fen} moves {' '.join(line.moves)}\ngo nodes 2000\n"
        for line in random_game(GAMES[game], 5, 250)
    )
    assert run(game, f"bench\n{searches}".encode())[0] == expected
    compiled = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.nbc")}
    assert run(game, b"bench\n")[0] == expected
    assert compiled == {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.nbc")}


def test_the_compiler_ends_with_its_engine(tmp_path):
    command = [sys.executable, "-m", "kyquan", "engine", "chess"]
    settings = os.environ | {"KYQUAN_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=settings, bufsize=0) as cold:
        cold.stdin.write(b"isready\n")
        (compiler,) = wait_until(psutil.Process(cold.pid).children, seconds=60)
        cold.kill()
    wait_until(lambda: have_ended([compiler]), seconds=120)
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.usefixtures("compiled_engines")
def test_plain_alpha_beta_finds_the_minimax_value(rules):
    fens = [
        line.fen for line in random_game(rules, 2, 200) if rules.parse_fen(line.fen).legal_moves
    ]
    command = [sys.executable, "-m", "tools.tree_sizes", rules.name, "--depth=3", *fens[::25]]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("\n| 3 |") == len(fens[::25])


@pytest.mark.usefixtures("compiled_engines")
def test_bad_input_gets_an_info_string_each(game):
    bad = [
        b"dance",
        b"\xff\xfe\x00",
        b"position",
        b"position fen 8/8/8/8/8/8/8/8 w",
        b"position startpos moves a1a1",
        b"go depth many",
        b"go perft 0",
        b"go movetime",
        b"go searchmoves z9z9",
        b"setoption name Level value 11",
        b"setoption name Colour value 1",
        b"setoption",
    ]
    lines = run(
        game, b"\r\n".join([*bad, b"", b"go nodes 0", b"go depth -1", b"go wtime -5 btime 0", b""])
    )
    assert lines.count("bestmove (none)") == sum(each.startswith(b"go") for each in bad)
    lines = [line for line in lines if line != "bestmove (none)"]
    assert all(line.startswith("info string") for line in lines[: len(bad)])
    assert not lines[len(bad)].startswith("info string")
    assert sum(line.startswith("bestmove") for line in lines) == 3


@pytest.mark.usefixtures("compiled_engines")
def test_unknown_words_before_a_command_are_passed_over():
    assert run("chess", b"now then isready\n") == ["readyok"]


def test_an_infinite_search_answers_isready_and_stops(engine, rules):
    engine.ask("position startpos\ngo infinite", "info depth 6")
    assert not any("bestmove" in line for line in engine.ask("isready", "readyok"))
    *_, info, best = engine.ask("stop", "bestmove")
    assert " score cp " in info
    assert " nodes " in info
    assert best.split()[1] in rules.parse_fen(rules.start_fen).legal_moves


@pytest.mark.usefixtures("compiled_engines")
def test_python_chess_can_drive_it():
    command = [sys.executable, "-m", "kyquan", "engine", "chess"]
    with chess.engine.SimpleEngine.popen_uci(command, timeout=120) as client:
        board = chess.Board()
        lines = client.analyse(board, chess.engine.Limit(depth=6), multipv=3)
        assert len({line["pv"][0] for line in lines}) == 3
        assert [line["score"].white() for line in lines] == sorted(
            (line["score"].white() for line in lines), reverse=True
        )
        only = [chess.Move.from_uci("a2a3")]
        assert client.play(board, chess.engine.Limit(nodes=500), root_moves=only).move == only[0]
        assert client.play(board, chess.engine.Limit(white_clock=1, black_clock=1)).move


@pytest.mark.parametrize(
    ("game", "fen", "moves"),
    [
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w", 1),
        ("chess", "3r2k1/5ppp/8/8/8/8/4R3/4R1K1 w", 2),
        ("chess", "7k/8/8/8/8/8/R7/1R2K3 w", 2),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/R8/4K4 w", 1),
    ],
)
def test_mates_are_counted_in_moves(engine, fen, moves):
    assert engine.think(fen, [], "depth 12").score == MATE - moves


@pytest.mark.parametrize(
    ("game", "fen"),
    [
        ("chess", "8/8/8/4k3/8/8/8/1Q1K4 w"),
        ("chess", "8/8/8/4k3/8/8/8/R3K3 w"),
        ("xiangqi", "3ak4/4a4/9/9/9/9/9/9/9/R2K5 w"),
    ],
)
def test_it_finishes_won_games(engine, rules, fen):
    movers = dict.fromkeys(Side, engine)
    _, outcome = match.play(rules, line_of(rules, fen, []), movers, "nodes 60000", False)
    assert outcome.winner is Side.FIRST
    assert outcome.reason in (Reason.CHECKMATE, Reason.STALEMATE)


@pytest.mark.parametrize("game", ["chess"])
def test_it_knows_the_games_earlier_positions(engine):
    fen, moves = "k7/8/8/8/8/8/1q6/6NK b", "a8a7 g1h3 a7a8 h3g1 a8a7 g1h3 a7a8"
    assert engine.think(line_of(CHESS, fen, moves).fen, [], "depth 8").score < -300
    assert engine.think(fen, moves.split(), "depth 8")[:2] == ("h3g1", 0)


@pytest.mark.parametrize("game", ["xiangqi"])
def test_it_does_not_count_on_perpetual_check(engine):
    # Red can check for ever, and is otherwise lost.
    assert engine.think("4k4/R8/9/9/9/6n2/7r1/6p2/8r/3K5 w", [], "depth 12").score < -500


@pytest.mark.parametrize("game", ["xiangqi"])
@pytest.mark.parametrize("level", [1, 10])
@pytest.mark.parametrize(
    ("fen", "moves", "forbidden"),
    [
        # Red's own move would bring the fourth occurrence; then, Black's reply to it would.
        ("4k4/9/9/1c7/9/1R7/9/9/9/3K5 b", "b6a6 b4a4 a6b6 a4b4 " * 2 + "b6a6 b4a4 a6b6", "a4b4"),
        ("4k4/9/9/1c7/9/R8/9/9/9/3K5 w", "a4b4 b6a6 b4a4 a6b6 " * 2 + "a4b4 b6a6", "b4a4"),
    ],
)
def test_it_prefers_any_move_to_losing_by_repetition(engine, level, fen, moves, forbidden):
    engine.send(f"setoption name Level value {level}")
    blunder = {"a4b4": "a4a6", "b4a4": "b4b6"}[forbidden]
    for _ in range(10):
        assert (
            engine.think(fen, moves.split(), f"depth 4 searchmoves {forbidden} {blunder}").move
            == blunder
        )


@pytest.mark.parametrize(
    ("game", "fen", "move"),
    [
        ("chess", "1r4k1/8/8/8/8/7P/r7/7K b", "b8b1"),  # where slower mates abound
        ("chess", "rnb1kbnr/ppp1pppp/8/8/8/2N5/PPPP1PPP/R1BqKBNR w", "d1"),
        ("xiangqi", "1nbakabnr/9/1c5c1/2p1p1p1p/9/9/2P1P1P1P/7C1/r8/RNBAKABNR w", "a1"),
    ],
)
def test_a_middle_level_mates_in_one_and_recaptures(engine, fen, move):
    engine.send("setoption name Level value 5")
    assert all(engine.think(fen, [], "depth 20").move.endswith(move) for _ in range(20))


@pytest.mark.parametrize("game", ["chess"])
def test_a_low_level_overlooks_a_loose_piece_but_not_a_capture(engine):
    engine.send("setoption name Level value 2\nsetoption name Seed value 1")
    before = "rnbqkbnr/pp2pppp/2p5/8/8/2N5/PPP2PPP/R1BQKBNR b"

    def takes(fen, moves, square):
        return {engine.think(fen, moves, "depth 20").move.endswith(square) for _ in range(30)}

    assert takes(before, ["d8d4"], "d4") == {True, False}
    assert takes("rnbqkbnr/pp2pppp/2p5/8/3P4/2N5/PPP2PPP/R1BQKBNR b", ["d8d4"], "d4") == {True}


def test_level_one_beats_a_random_mover_and_loses_to_level_five(game, rules, compiled_engines):
    with (
        Engine(game, "kyquan,Level=1,Seed=1") as weak,
        Engine(game, "kyquan,Level=5,Seed=1") as middle,
    ):
        start, points = line_of(rules, None, []), []
        for opponent in (ScriptedMover(rules, SCRIPTS["random"], random.Random(1)), middle):
            movers = {Side.FIRST: weak, Side.SECOND: opponent}
            outcomes = [match.play(rules, start, movers, "depth 20", False)[1] for _ in range(4)]
            points.append(sum(outcome.points(Side.FIRST) for outcome in outcomes))
    assert points[0] >= 3
    assert points[1] == 0


def test_threads_share_a_search_and_leave_nothing_behind(engine, rules):
    def alone():
        engine.new_game()
        return engine.think(rules.start_fen, [], "depth 9")

    before, process = alone(), psutil.Process(engine.process.pid)
    engine.send("setoption name Threads value 3")
    engine.ask("position startpos\ngo infinite", "info depth 12")
    busy = process.num_threads()
    assert (
        engine.ask("stop", "bestmove")[-1].split()[1] in rules.set_up(rules.start_fen).legal_moves
    )
    engine.send("setoption name Threads value 1")
    engine.ask("position startpos\ngo infinite", "info depth 9")
    assert process.num_threads() == busy - 2
    engine.ask("stop", "bestmove")
    assert alone() == before


def test_hash_sets_the_tables_size(engine, rules):
    def memory_with(megabytes):
        engine.send(f"setoption name Hash value {megabytes}")
        assert engine.think(rules.start_fen, [], "depth 8").move
        engine.new_game()  # clearing the table touches all of it
        return psutil.Process(engine.process.pid).memory_info().rss >> 20

    assert 110 < memory_with(129) - memory_with(1) < 146


@pytest.mark.parametrize(
    ("game", "moves", "odd"),
    [
        ("chess", "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5", ("e1e2", "e1f1", "f3g1", "c4f1")),
        ("xiangqi", "h2e2 h9g7 h0g2 i9h9", ("e0e1", "e2h2", "g2h0")),
    ],
)
def test_a_weak_level_neither_walks_its_king_nor_undoes_its_moves(engine, rules, moves, odd):
    engine.send("setoption name Level value 2\nsetoption name Seed value 1")
    played = {engine.think(rules.start_fen, moves.split(), "depth 20").move for _ in range(150)}
    assert len(played) > 10
    assert not played & set(odd)
