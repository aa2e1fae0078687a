import fcntl
import gc
import os
import re

import pytest
from flask_socketio.test_client import SocketIOTestClient

from kyquan.db.database import metadata
from kyquan.factory import create_app
from kyquan.settings import Settings
from tests import services, support
from tools.engines import Engine
from tools.environment import ROOT
from tools.server import Server

# The compiled engine is kept between runs, and out of the developer's own cache.
os.environ["KYQUAN_CACHE_DIR"] = str(ROOT / ".engine_cache")
os.environ["KYQUAN_LANGUAGE"] = "en"


@pytest.fixture(params=list(support.MATES))
def game(request):
    return request.param


@pytest.fixture
def rules(game):
    return support.GAMES[game]


@pytest.fixture(scope="session")
def compiled_engines(worker_id):
    """Compile before any server starts, since a server that stops first throws the work away."""
    names = list(support.GAMES)
    (ROOT / ".engine_cache").mkdir(exist_ok=True)
    for name in names[::-1] if worker_id == "gw1" else names:  # two workers share the work
        with (ROOT / ".engine_cache" / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            with Engine(name, "kyquan"):
                pass


@pytest.fixture(scope="session")
def postgres():
    with services.postgres() as running:
        yield running


@pytest.fixture(scope="session")
def postgres_url(postgres):
    """One database for many tests, since emptying it is much quicker than making another."""
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def app(request, tmp_path):
    """The application in this process, with no loop running, so that a test sets the time."""
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else None
    if url:  # PostgreSQL ends a transaction that stands still, as one does during a collection
        gc.disable()
    application = create_app(Settings(tmp_path, database_url=url))
    yield application
    application.extensions["kyquan"].pool.close()
    if url:
        with application.extensions["kyquan"].database.engine.begin() as connection:
            for table in reversed(metadata.sorted_tables):
                connection.execute(table.delete())
            restart = "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'"
            connection.exec_driver_sql(restart)
    application.extensions["kyquan"].database.engine.dispose()
    # Or every application would stay in memory, and collecting garbage would soon take seconds.
    SocketIOTestClient.clients.clear()
    gc.enable()


@pytest.fixture
def with_helpers(app):
    """Long work goes to real helper processes, as on a running server."""
    app.extensions["kyquan"].pool.is_started = True


@pytest.fixture
def in_app(app):
    with app.app_context():
        yield


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, compiled_engines):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """A server that other tests use too. No test may make it log a traceback."""
    logged = shared_server.log.stat().st_size
    yield shared_server
    shared_server.disconnect_players()
    support.assert_no_traceback(shared_server.log.read_bytes()[logged:].decode())


@pytest.fixture
def own_server(tmp_path, compiled_engines):
    """A server for one test to stop and start."""
    with Server(tmp_path) as running:
        yield running
    support.assert_no_traceback(running.log.read_text())


_SLOW = re.compile(
    r"postgresql|tests/tools/test_(match|puzzle|training|pins|install)|tests/windows"
    r"|tests/system/test_(installation|several_servers|process|review_restart|data_file|operating)"
    r"|tests/browser/(?!test_whole_games.py::test_two_browsers.*tap)"
    r"|large_import|no_road|stockfish|no_route_tells|test_paths_queries|class_registers"
    r"|strays_outside|cold_cached|minimax_value|test_level_one|reach_every_goal",
    re.IGNORECASE,
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _SLOW.search(item.nodeid):
            item.add_marker(pytest.mark.slow)
