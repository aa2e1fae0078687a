"""Engines that misbehave, played by a stand-in process."""

import subprocess
import sys
import textwrap

import pytest

from game.rules import PASS, Refusal
from kyquan.computer.engines import EnginePool
from kyquan.computer.machine import Capacity
from kyquan.computer.process import EngineProcess, Variation
from kyquan.computer.scheduler import Scheduler, Urgency
from tests.game.xiangqi.test_free_moves import odds
from tests.support import CHESS, XIANGQI, line_of

# In a process of its own, since the pool needs gevent's patching.
SCENARIO = """
    from gevent import monkey
    monkey.patch_all()

    import sys
    from pathlib import Path

    from kyquan.accounts import users
    from kyquan.factory import create_app
    from kyquan.play import new_game, store, timekeeper
    from kyquan.settings import Settings
    from tools.server import wait_until

    folder, fault = Path(sys.argv[1]), sys.argv[2]
    app = create_app(Settings(folder, most_searches=1, prepares_engines=False))
    pool = app.extensions["kyquan"].scheduler.pool
    pool.program("chess").command = [sys.executable, folder / "engine.py", fault]
    with app.app_context():
        app.extensions["kyquan"].loops.start()
        odds = new_game.HandicapRequest("pawn")  # out of the book, so that the engine is asked
        asked = new_game.GameRequest("chess", "computer", side="second", handicap=odds)
        game_id = new_game.create(users.name_guest("An", None), asked, timekeeper.now())
        print(*wait_until(lambda: store.load(game_id).match.line.moves))
        pool.close()
"""

# It fails once, and its replacement plays well.
STAND_IN = """
    import signal, sys
    from pathlib import Path

    has_failed = Path(__file__).with_suffix(".failed")
    for line in sys.stdin:
        if line.strip() == "uci":
            print("uciok", flush=True)
        elif line.startswith("isready"):
            print("readyok", flush=True)
        elif line.startswith("go") and has_failed.exists():
            print("bestmove e2e4", flush=True)
        elif line.startswith("go"):
            has_failed.touch()
            {"dies": sys.exit, "hangs": signal.pause, "cheats": print}[sys.argv[1]]()
            print("bestmove e2e5", flush=True)
"""


@pytest.mark.parametrize(
    ("fault", "logged"), [("dies", "it exited"), ("hangs", "no bestmove"), ("cheats", "'e2e5'")]
)
def test_a_faulty_engine_is_replaced_and_the_turn_is_played(tmp_path, fault, logged):
    (tmp_path / "engine.py").write_text(textwrap.dedent(STAND_IN))
    command = [sys.executable, "-c", textwrap.dedent(SCENARIO), tmp_path, fault]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.stdout == "e2e4\n", done.stderr
    assert logged in done.stderr


def scheduler_of(script):
    """Its engine introduces itself, and then runs the script."""
    pool = EnginePool(Capacity(1, 1))
    greeting = "input(); print('uciok', flush=True); input(); print('readyok', flush=True)"
    pool.program("chess").command = [sys.executable, "-c", f"{greeting}; {script}"]
    return Scheduler(pool)


def test_a_search_that_a_stop_cuts_short_is_not_logged_as_a_failure(caplog):
    scheduler = scheduler_of("input()")
    with pytest.raises(Refusal), scheduler.lease("chess", Urgency.NOW) as lease:  # noqa: PT012
        scheduler.pool.close()
        lease.engine.think(line_of(CHESS, None, []), 1, 100, is_varied=False)
    assert caplog.text == ""


def test_fields_come_in_any_order_and_a_refusal_spares_the_engine():
    said = [
        "info string depth 9 score cp 1 pv a2a3",
        "info score cp 13 depth 5 pv e2e4 e7e5 nodes 90",
        "info depth 5 score cp 10 multipv 2 pv d2d4",
        "info multipv 3 depth 5 score mate -2 pv f2f3",
        "info depth 6 score cp 90 lowerbound pv g2g4",
        "bestmove e2e4",
    ]
    script = f"input(); print(*{said}, sep=chr(10), flush=True); open(0).read()"
    scheduler = scheduler_of(script)
    with scheduler.lease("chess", Urgency.NOW) as first:
        found = first.engine.analyse(line_of(CHESS, None, []), 60_000, width=3)
    assert found == [
        Variation(5, 13, ("e2e4", "e7e5")),
        Variation(5, 10, ("d2d4",)),
        Variation(5, -29_998, ("f2f3",)),
    ]
    with pytest.raises(Refusal), scheduler.lease("chess", Urgency.NOW):
        raise Refusal("not-stored")
    with scheduler.lease("chess", Urgency.NOW) as later:
        assert later.engine is first.engine
    scheduler.pool.close()


def test_threads_are_set_only_when_they_change():
    script = """
import sys
heard = []
for line in sys.stdin:
    heard += line.split()[4:] if "Threads" in line else []
    replies = {
        "uci": "option name Threads type spin default 1 min 1 max 4\\nuciok",
        "isready": "readyok",
        "go": f"info depth 1 score cp 0{''.join(heard)} pv e2e4\\nbestmove e2e4",
    }
    print(replies.get(line.split()[0], ""), flush=True)
"""
    engine, line = (
        EngineProcess("chess", [sys.executable, "-c", script], 0),
        line_of(CHESS, None, []),
    )
    engine.warm_up()
    heard = [engine.analyse(line, 100, threads=threads)[0].score for threads in (1, 3, 3)]
    heard.append(engine.think(line, 10, 100, is_varied=False).score)
    engine.kill()
    assert (engine.most_threads, heard) == (4, [0, 3, 3, 31])


def test_the_search_of_a_pass_reports_as_it_goes():
    script = """
import sys
replies = {
    "uci": "uciok",
    "isready": "readyok",
    "go": "info depth 1 score cp 5 pv h0g2\\ninfo depth 2 score cp 7 pv h0g2\\nbestmove h0g2",
}
for line in sys.stdin:
    print(replies.get(line.split()[0], ""), flush=True)
"""
    before_the_pass = line_of(XIANGQI, odds(name="two-moves").match.line.fen, ["h2e2"])
    engine, heard = EngineProcess("xiangqi", [sys.executable, "-c", script], niceness=0), []
    engine.warm_up()
    engine.analyse(before_the_pass, 1000, report=heard.extend)
    engine.kill()
    assert heard == [Variation(1, -5, (PASS, "h0g2")), Variation(2, -7, (PASS, "h0g2"))]
