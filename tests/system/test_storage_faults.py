"""A real server whose database cannot be written."""

import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.folder / "data/kyquan.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(server):
    """The system refuses the server every write, as it would on a full disk."""
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (server.log.stat().st_size + 4000, limits[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fault", [locked, full])
def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_later(own_server, fault):
    player = own_server.player("An")
    state = player.post("games", game="chess", opponent="self")
    player.call("watch", {"id": state["id"]})
    with fault(own_server):
        assert player.act(state, "move", step=0, move="e2e4")["error"] == "not-stored"
        if fault is full:
            assert player.get(f"games/{state['id']}")["moves"] == []
    assert player.move(state, "d2d4")["moves"] == ["d2d4"]
    assert player.next_event("state")["moves"] == ["d2d4"]
