import os

import pytest

from tests import support
from tools.engines import Engine
from tools.environment import ROOT
from tools.server import Server

# The compiled engine is kept between runs, and out of the developer's own cache.
os.environ["KYQUAN_CACHE_DIR"] = str(ROOT / ".engine_cache")


@pytest.fixture(params=list(support.MATES))
def game(request):
    return request.param


@pytest.fixture
def rules(game):
    return support.GAMES[game]


@pytest.fixture(scope="session")
def compiled_engines():
    """Compile before any server starts, since a server that stops first throws the work away."""
    for name in support.GAMES:
        with Engine(name, "kyquan"):
            pass


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, compiled_engines):
    with Server(tmp_path_factory.mktemp("server")) as running:
        running.await_engines()
        yield running


@pytest.fixture
def server(shared_server):
    """A server that other tests use too. No test may make it log a traceback."""
    logged = shared_server.log.stat().st_size
    yield shared_server
    shared_server.disconnect_players()
    assert b"Traceback" not in shared_server.log.read_bytes()[logged:]


@pytest.fixture
def own_server(tmp_path, compiled_engines):
    """A server for one test to stop and start."""
    with Server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.log.read_text()
