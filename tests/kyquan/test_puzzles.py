from datetime import date

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from game.tactics import shipped
from game.tactics.puzzle import Puzzle
from game.tactics.shipped import Entry
from game.tactics.themes import all_themes, themes_of
from kyquan.accounts import moderation, users
from kyquan.cli.main import main
from kyquan.db import database
from kyquan.factory import create_app
from kyquan.feature import publish
from kyquan.puzzles import choosing, store, tables
from kyquan.puzzles.words import theme_names
from kyquan.reviews.signals import MissedWin
from kyquan.settings import Settings

LADDER = Puzzle("chess", "7k/8/R7/8/8/8/8/1R4K1 b - - 0 1", "h8h7", ("b1b7", "h7g8", "a6a8"))
FORK = ("r3k3/8/8/3N4/8/8/8/4K3 w - - 0 9", ("d5c7", "e8d7", "c7a8"))
ID = LADDER.key()


@pytest.fixture(autouse=True)
def ladder(app):
    with app.app_context():
        store.add([Entry(LADDER, 1200, themes_of(LADDER))])


def player(app, name="An", route="register"):
    client = app.test_client()
    client.id = client.post(f"/api/{route}", json={"name": name, "password": "long enough"}).json[
        "id"
    ]
    return client


def ask(client, what, *moves, puzzle=ID):
    return client.post(f"/api/puzzles/{puzzle}/{what}", json={"moves": moves}).json


def choose(client, game="chess", **choice):
    return client.post(f"/api/puzzles/{game}/next", json=choice).json["puzzle"]


def count(app, table):
    with app.app_context(), database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(table))


def miss(app, client, fen, solution, also_good=()):
    missed = (client.id, "abc", "chess", 16, fen, solution, also_good)
    with app.app_context(), database.write() as connection:
        publish(MissedWin(connection, *missed))


def test_a_visitor_solves_at_once_and_hears_only_the_next_reply(app):
    visitor = app.test_client()
    page = visitor.get(f"/puzzles/chess/{ID}").text
    assert "h8h7" in page
    assert not any(clue in page for clue in ("Rb7", "h7g8", "Ra8"))
    right = ask(visitor, "move", "b1b7")
    assert [step["move"] for step in right["steps"]] == ["b1b7", "h7g8"]
    assert "about" not in right
    assert ask(visitor, "move", "b1b2") == {"verdict": "wrong", "solver": None}
    solved = ask(visitor, "move", "b1b7", "a6a8")
    assert (solved["verdict"], solved["about"]["plays"]) == ("solved", 0)


def test_a_solved_puzzle_moves_both_ratings_once(app):
    an = player(app)
    assert ask(an, "move", "b1c2")["error"] == "wrong-pattern"  # which costs nothing
    first = ask(an, "move", "b1b7", "a6a8")
    assert first["solver"]["rating"] == 1100 + first["solver"]["recent"][0]["change"] > 1100
    assert first["about"]["rating"] < 1200
    ask(an, "move", "b1b2")
    assert ask(an, "move", "b1b7", "a6a8") == first
    assert "Solved" not in an.get("/puzzles").text  # it was not the puzzle of the day


@pytest.mark.parametrize(
    ("what", "moves", "result"),
    [
        ("move", ["b1b2"], "failed"),
        ("move", ["b1b2", "a6a8"], "failed"),
        ("solution", [], "failed"),
        ("hint", ["b1b7"], "hinted"),
    ],
)
def test_the_first_slip_or_help_decides(app, what, moves, result):
    an = player(app)
    ask(an, what, *moves)
    solved = ask(an, "move", "b1b7", "a6a8")
    [attempt] = solved["solver"]["recent"]
    assert attempt["result"] == result
    has_fallen = result == "failed"
    assert (solved["solver"]["rating"] < 1100, solved["about"]["rating"] > 1200) == (
        has_fallen,
    ) * 2


def test_the_hint_and_the_solution_start_from_the_moves_made(app):
    visitor = app.test_client()
    assert [ask(visitor, "hint", *moves)["square"] for moves in ([], ["b1b7"])] == ["b1", "a6"]
    assert [step["move"] for step in ask(visitor, "solution", "b1b7")["steps"]] == ["a6a8"]


def test_shipped_puzzles_are_loaded_at_first_use_and_chosen_by_rating_and_theme(app, game):
    assert count(app, tables.puzzles) == 1
    visitor, entries = app.test_client(), {e.puzzle.key(): e for e in shipped.entries(game)}
    easy, hard = (choose(visitor, game, harder_by=by, seen=[ID])["id"] for by in (-500, 900))
    assert count(app, tables.puzzles) == 1 + len(entries)
    assert entries[easy].rating + 500 < entries[hard].rating
    assert choose(visitor, game, theme="mate-in-3")["mate_in"] == 3
    assert choose(visitor, game, theme="no such theme") is None
    with app.test_request_context():
        assert theme_names(game).keys() == set(all_themes(game))


def test_a_tried_puzzle_comes_again_only_when_no_other_is_left(app):
    an, other = player(app), Puzzle("chess", FORK[0], "", FORK[1])
    with app.app_context():
        store.add([Entry(other, 3000, ())])
        user = users.find(an.id)
    ask(an, "solution")
    with app.app_context():
        assert {choosing.near("chess", "", 1200, user, []) for _ in range(20)} == {other.key()}
        assert choosing.near("chess", "", 1200, user, [other.key()]) == ID
        assert choosing.near("chess", "mate-in-2", 1200, user, [ID]) == ID


def test_the_puzzle_of_the_day_changes_daily_and_is_the_same_for_all(app, game):
    days = [choosing.of_the_day(game, date(2030, 1, day)) for day in range(1, 32)]
    assert len(set(days)) == len(days)
    today = choosing.of_the_day(game, date.today())
    assert today in app.test_client().get("/puzzles").text
    assert f'"id": "{today}"' in player(app).get(f"/puzzles/{game}/daily").text


def test_a_missed_win_comes_back_to_its_owner_alone_until_it_is_solved(app):
    an, binh = player(app), player(app, "Bình")
    for _ in range(2):
        miss(app, an, *FORK, also_good=("d5b6",))
    own = choose(an, theme="missed")
    assert (count(app, tables.missed_wins), own["is_rated"]) == (1, False)
    assert own["id"] in an.get("/puzzles").text
    for stranger in (binh, app.test_client()):
        assert choose(stranger, theme="missed") is None
        assert own["id"] not in stranger.get("/puzzles").text
        assert stranger.get(f"/puzzles/chess/{own['id']}").status_code == 404
        for what in ("move", "hint", "solution"):
            assert ask(stranger, what, "d5c7", puzzle=own["id"])["error"] == "puzzle-not-found"

    assert ask(an, "move", "d5f4", puzzle=own["id"])["verdict"] == "wrong"
    assert choose(an, theme="missed") == own
    assert ask(an, "move", "d5b6", puzzle=own["id"])["verdict"] == "solved"
    solved = ask(an, "move", "d5c7", puzzle=own["id"])
    assert (solved["verdict"], len(solved["steps"])) == ("solved", 3)
    assert (solved["about"]["game_id"], solved["solver"]["recent"]) == ("abc", [])
    assert choose(an, theme="missed") is None


def test_a_guests_results_follow_them_into_an_account_and_go_with_it(app):
    account, guest = player(app), player(app, "Khách", "guest")
    rated = ask(guest, "move", "b1b7", "a6a8")["solver"]
    miss(app, guest, *FORK)
    guest.post("/api/login", json={"name": "An", "password": "long enough"})
    assert choose(account, theme="missed")["solver"] == rated
    before = count(app, tables.puzzles)
    with app.app_context():
        moderation.delete(users.find(account.id))
    left = [count(app, each) for each in (tables.attempts, tables.solvers, tables.missed_wins)]
    assert (left, count(app, tables.puzzles)) == ([0, 0, 0], before - 1)


def test_bad_requests_are_refused(app):
    an = player(app)
    for path, body in [
        (f"{ID}/move", {}),
        (f"{ID}/move", {"moves": "b1b7"}),
        (f"{ID}/move", {"moves": ["b1b7", "\0"]}),
        (f"{ID}/hint", {"moves": [1]}),
        ("chess/next", {"harder_by": 10**30}),
        ("chess/next", {"seen": ["\0"]}),
    ]:
        assert an.post(f"/api/puzzles/{path}", json=body).status_code == 400, body
    for path in (
        "/puzzles/go",
        "/puzzles/chess/nothing",
        "/puzzles/chess/%00",
        f"/puzzles/xiangqi/{ID}",
    ):
        assert an.get(path).status_code == 404, path
    assert count(app, tables.attempts) == 0


def test_the_operator_imports_a_file_and_hears_of_its_bad_rows(app, tmp_path):
    file = tmp_path / "puzzles.csv"
    rows = [
        "FEN,Moves,Rating",
        f"{LADDER.fen},h8h7 b1b7 h7g8 a6a8,900",
        f"{LADDER.fen},h8g8 b1b7 g8f8 a6a8,900",
        f"{LADDER.fen},h8g8 b1c7,900",
        "4k4/p8/4N4/9/9/C8/9/9/9/3K5 b,e9e8 a4e4,",
        "4k4/9/4N4/p8/9/C8/9/9/9/3K5 b,a6a5 a4e4,",
    ]
    file.write_text("\n".join(rows))
    runner = CliRunner(env={"KYQUAN_DATABASE_URL": app.extensions["kyquan"].settings.database_url})
    create_app(Settings(tmp_path))
    result = runner.invoke(main, ["import-puzzles", str(file), f"--data-dir={tmp_path}"])
    assert (result.exit_code, result.stdout) == (1, "Added: 2. Already here: 1. Bad: 2.\n")
    assert "Line 4, move b1c7: That piece does not move that way." in result.stderr
    assert "Line 5: The piece on a8 could never get there." in result.stderr
    with app.app_context():
        assert choosing.stocked_themes("xiangqi") == ["mate-in-1", "horse-and-cannon"]
