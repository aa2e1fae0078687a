import sqlite3

import msgspec
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec.structs import replace

from game.match import referee
from game.match.commands import Move, Offer
from game.match.match import Match
from game.rules import Side
from kyquan.accounts import users
from kyquan.db import database, schema
from kyquan.db.checkpoints import LONGEST_LOG_PAGES, Checkpoints
from kyquan.factory import create_app
from kyquan.play import new_game, service, store, timekeeper
from kyquan.play.tables import games
from kyquan.services import services
from kyquan.settings import Settings, StartupError
from tests.kyquan.class_support import play
from tests.kyquan.people_support import Visitor
from tests.support import XIANGQI, holds, refused

# A match as the first version stored it. Never edit this: every later version must read it.
FIRST_FORMAT = """{
  "line": {"start_fen": "4k4/9/9/1c7/9/R8/9/9/9/3K5 w - - 0 1", "moves": ["a4b4", "b6a6"],
    "recent": [["", "4k4/9/9/1c7/9/R8/9/9/9/3K5 w - - 0 1", false],
    ["a4b4", "4k4/9/9/1c7/9/1R7/9/9/9/3K5 b - - 1 1", false],
    ["b6a6", "4k4/9/9/c8/9/1R7/9/9/9/3K5 w - - 2 2", false]]},
  "turn": "first",
  "seats": {"first": {"user_id": 1, "level": null, "rating": 1500, "is_provisional": true,
    "rating_change": null}, "second": {"user_id": null, "level": 3, "rating": null,
    "is_provisional": false, "rating_change": null}},
  "active_at": 5000,
  "terms": {"is_rated": false, "is_strict": true, "handicap": {"name": "horse", "giver": "second"},
    "earlier_points": {"first": 1.5, "second": 0.5}},
  "clock": {"control": {"initial": {"first": 60000, "second": 90000}, "increment": 1000,
    "move_cap": 30000}, "left": {"first": 60000, "second": 90000},
    "lag_allowance": {"first": 700, "second": 700}, "turn_began": 5000, "log": [60000, 90000]},
  "version": 4, "step": 2,
  "offers": [{"what": "draw", "by": "first", "step": 2, "is_open": true}],
  "faults": {"first": ["generals-facing"], "second": []},
  "warning": {"outcome": {"reason": "perpetual-chase", "winner": "second"}, "piece": "c",
    "square": "a6"},
  "outcome": null, "is_rematch_agreed": false
}"""


def test_a_match_of_the_first_format_opens_whole_and_plays_on():
    match = msgspec.json.decode(FIRST_FORMAT, type=Match)
    assert holds(msgspec.json.decode(msgspec.json.encode(match)), msgspec.json.decode(FIRST_FORMAT))
    assert (
        referee.apply(XIANGQI, match, Side.FIRST, Move(2, "b4a4"), 8000).clock.left.first == 58_000
    )


@pytest.mark.usefixtures("in_app")
def test_the_migrations_build_the_tables_that_the_code_declares():
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), database.metadata) == []


def test_the_secret_key_is_made_once_and_kept_private(app, tmp_path):
    assert len(app.secret_key) == 64
    assert create_app(app.extensions["kyquan"].settings).secret_key == app.secret_key
    assert create_app(Settings(tmp_path / "other")).secret_key != app.secret_key
    assert (tmp_path / "other/kyquan.db").stat().st_mode & 0o077 == 0


def test_a_newer_database_is_refused(app):
    def set_version(to):
        with app.extensions["kyquan"].database.engine.begin() as connection:
            connection.exec_driver_sql(f"UPDATE alembic_version SET version_num = {to}")

    set_version("'9' || version_num")
    with pytest.raises(StartupError, match="A newer Kỳ Quán"):
        create_app(app.extensions["kyquan"].settings)
    set_version("substr(version_num, 2)")


def test_a_populated_database_of_the_first_schema_is_copied_and_opens_whole(tmp_path):
    with sa.create_engine(f"sqlite:///{tmp_path}/kyquan.db").begin() as connection:
        schema.migrate(connection, "0001")
        connection.exec_driver_sql("INSERT INTO users VALUES (1, 'An', 'an', 'x')")
        row = "'old', 'xiangqi', 0, 1, 0, NULL, 4, 'playing', '*', 0, 2, 1, NULL, 5000, NULL, NULL"
        connection.exec_driver_sql(f"INSERT INTO games VALUES ({row}, ?)", (FIRST_FORMAT,))
        connection.exec_driver_sql(
            "INSERT INTO chat_messages VALUES (1, 'old', 1, 'everyone', 'Hi')"
        )

    client = create_app(Settings(tmp_path)).test_client()
    state = client.get("/api/games/old").json
    assert (state["moves"], state["seats"]["first"]["name"]) == (["a4b4", "b6a6"], "An")
    assert client.get("/api/games/old/chat").json["messages"][0]["text"] == "Hi"
    copy = sqlite3.connect(tmp_path / "kyquan-version-0001.db")
    assert copy.execute("SELECT * FROM users").fetchall() == [(1, "An", "an", "x")]


def open_game():
    user = users.name_guest("An", None)
    return user, new_game.create(user, new_game.GameRequest("chess", "computer"), 0)


@pytest.mark.usefixtures("in_app")
def test_a_change_that_loses_a_race_is_made_again_on_the_winners_state():
    user, game_id = open_game()
    seen = []

    def move_after_being_overtaken(game):
        seen.append(game.match.version)
        if len(seen) == 1:
            service.act(game_id, user, Offer("draw"), 0)
        return referee.apply(game.rules, game.match, Side.FIRST, Move(0, "e2e4"), 0)

    state = service.change(game_id, move_after_being_overtaken, 0)
    assert seen == [0, 1]
    assert (state.version, state.moves, len(state.offers)) == (2, ("e2e4",), 1)


@pytest.mark.usefixtures("in_app")
@pytest.mark.parametrize(
    "damage",
    [
        {"match": "{"},
        {"game": "go"},
        {"match": FIRST_FORMAT},
        {"match": FIRST_FORMAT.replace("first", "1")},
    ],
)
def test_a_stored_game_loads_equal_and_a_damaged_one_harms_no_other(damage):
    (_, sound), (_, damaged) = open_game(), open_game()
    game = store.load(sound)
    changed = replace(
        game, match=referee.apply(game.rules, game.match, Side.FIRST, Move(0, "e2e4"), 9)
    )
    with database.write() as connection:
        store.save(connection, game, changed)
        connection.execute(games.update().filter_by(id=damaged), damage)
    assert store.load_all(store.ALL_GAMES) == [changed]
    with refused("game-damaged"):
        store.load(damaged)

    timekeeper.end_due_games(2 * referee.DAY)
    with database.read() as connection:
        statuses = dict(connection.execute(sa.select(games.c.id, games.c.status)).all())
    assert statuses == {sound: "over", damaged: "playing"}


@pytest.mark.usefixtures("in_app")
@pytest.mark.parametrize("command", [Move(2, "g1f3"), Offer("draw")])
def test_a_remembered_game_gives_way_to_what_another_server_has_saved(command):
    user, game_id = open_game()
    service.act(game_id, user, Move(0, "e2e4"), 0)
    game = store.load(game_id)
    elsewhere = referee.apply(game.rules, game.match, Side.SECOND, Move(1, "e7e5"), 0)
    with database.write() as connection:
        store.save(connection, game, replace(game, match=elsewhere))
    state = service.act(game_id, user, command, 0)
    assert (state.version, state.moves[:2]) == (3, ("e2e4", "e7e5"))


@pytest.mark.usefixtures("in_app")
@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_checkpoints_bring_the_file_up_to_date_and_seldom_start_the_log_afresh(tmp_path):
    _, game_id = open_game()
    game, keeper, starts = store.load(game_id), Checkpoints(services().database), []
    for _ in range(12):
        for _ in range(LONGEST_LOG_PAGES // 10):
            before, game = game, replace(game, match=referee.postpone(game.match, 1))
            with database.write() as connection:
                store.save(connection, before, game)
        starts.append((tmp_path / "kyquan.db-wal").read_bytes()[:32])  # each has its own header
        keeper.take()
        alone = sqlite3.connect(f"file:{tmp_path}/kyquan.db?immutable=1", uri=True)
        assert alone.execute("SELECT version FROM games").fetchall() == [(game.match.version,)]
    assert 2 <= len(set(starts)) <= 4


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_a_persons_pages_do_not_go_through_other_peoples_games(app):
    an, binh, chi = (Visitor(app, name).arrive() for name in ("An", "Bình", "Chi"))
    play(binh, chi, moves=["e2e4", "e7e5"], resigns=True)
    engine, steps = app.extensions["kyquan"].database.engine, []

    @sa.event.listens_for(engine, "checkout")
    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    def work():
        steps.clear()
        for path in ("/", "/games", f"/players/{an.id}", "/api/my-games", "/api/my-turn"):
            assert an.client.get(path).status_code == 200
        return len(steps)

    before = work()
    with engine.begin() as connection:
        row = connection.execute(games.select()).mappings().one()
        connection.execute(games.insert(), [{**row, "id": f"{n}"} for n in range(1000)])
    assert work() < before + 1000
