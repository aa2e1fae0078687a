"""The queue, its leases and the routes, with a real engine that the test runs by hand."""

import gevent
import pytest

from game.grading.grades import explain, grade, try_instead
from game.grading.survey import Survey, lines_of
from game.grading.wins import clear_wins
from game.match import referee
from game.match.commands import Move, Resign
from game.rules import Side
from kyquan.computer.process import OUR_ENGINE, EngineProcess
from kyquan.computer.scheduler import Urgency
from kyquan.computer.service import best_move
from kyquan.factory import create_app
from kyquan.feature import on
from kyquan.play import service, timekeeper
from kyquan.reviews import store, work
from kyquan.reviews.signals import MissedWin
from kyquan.settings import Settings
from tests.support import CHESS, GAMES, MATES, line_of


@pytest.fixture(scope="module")
def searches(compiled_engines):
    engines = {game: EngineProcess(game, [*OUR_ENGINE, game], 0) for game in MATES}
    for engine in engines.values():
        engine.warm_up()
    yield {game: work.search_with(engine) for game, engine in engines.items()}
    for engine in engines.values():
        engine.kill()


def signed_up(app, name):
    client = app.test_client()
    client.id = client.post("/api/register", json={"name": name, "password": "long enough"}).json[
        "id"
    ]
    return client


@pytest.fixture
def an(app):
    return signed_up(app, "An")


def played(client, game, moves, *, resigns=False):
    """A game on one screen, and the path of its review."""
    game_id = client.post("/api/games", json={"game": game, "opponent": "self"}).json["id"]
    commands = [Move(step, move) for step, move in enumerate(moves)] + [Resign()] * resigns
    with client.application.app_context():
        for command in commands:
            now = timekeeper.now()
            service.change(
                game_id,
                lambda g, command=command, now=now: referee.apply(
                    g.rules, g.match, g.match.turn, command, now
                ),
                now,
            )
    return game_id, f"/api/games/{game_id}/review"


def work_on(app, game_id, search, seconds=600):
    """A slice, and unless that is to be brief, the rest."""
    with app.app_context():
        while review := store.claim(game_id, timekeeper.now()):
            work.work_on(review, seconds, search)
            if not seconds:
                break


def refusal(reply):
    return reply.status_code, reply.json["error"]


def test_a_review_outlives_its_worker_and_tells_of_a_missed_win_once(app, an, searches, game):
    *before, mate = MATES[game]
    miss = {"chess": "d8g5", "xiangqi": "e6f6"}[game]
    game_id, path = played(an, game, [*before, miss], resigns=True)
    assert an.post(path).json == {
        "done": False,
        "percent": 0,
        "ahead": 0,
        "failed": False,
        "moves": [],
    }
    work_on(app, game_id, searches[game], seconds=0)
    assert an.post(path).json["percent"] > 0
    while an.get(path).json["percent"] < store.DRAFT_PERCENT:
        work_on(app, game_id, searches[game], seconds=0)

    heard = []
    app.extensions["kyquan"].subscriptions.append(on(MissedWin, heard.append))
    with app.app_context():
        now = timekeeper.now()
        stalled = store.claim(game_id, now)
        assert stalled.opinions != "[]"
        assert store.due(now) == []
        assert store.claim(game_id, now + store.LEASE_MS - 1) is None
        for review in (store.claim(game_id, now + store.LEASE_MS), stalled):
            work.work_on(review, 600, searches[game])
        assert store.due(now + 10 * store.LEASE_MS) == []
    wins = [(win.user_id, win.game_id, win.ply, win.solution) for win in heard]
    assert wins == [(an.id, game_id, len(before), (mate,))]

    report = app.test_client().get(path).json
    assert len(report["moves"]) == len(report["chances"]) - 1 == len(before) + 1
    last = report["moves"][-1]
    assert (last["label"], last["best"], last["why"]["kind"]) == ("blunder", mate, "missed-mate")


@pytest.mark.parametrize(
    ("fen", "miss", "solutions"),
    [
        ("r5k1/5ppp/1q6/8/8/7P/4RPP1/4R1K1 w", "g2g3", [("e2e8", "a8e8", "e1e8")]),
        ("6k1/5ppp/8/8/8/8/5PPP/3Q2K1 w", "d1d8", []),  # it mates, so nothing was missed
        ("r5k1/5pp1/7p/8/8/7P/5PP1/1R1Q2K1 w", "d1d8", []),  # any sensible move wins
    ],
)
def test_a_missed_win_makes_a_puzzle_only_if_few_moves_win(searches, fen, miss, solutions):
    survey = Survey(CHESS, lines_of(CHESS, line_of(CHESS, fen, miss)), [])
    while not survey.is_done:
        survey.advance(searches["chess"])
    assert [win.solution for win in clear_wins(survey, set(Side), searches["chess"])] == solutions
    assert not list(clear_wins(survey, {Side.SECOND}, searches["chess"]))


AHEAD = "3k4/8/8/8/8/r7/1Q3PPP/1RR1R1K1 w - - 0 1"
FAR_AHEAD = "5rk1/5pp1/7p/3p4/8/2N4P/5PP1/RQB1R1K1 w - - 0 1"
ODDS = "2bakab2/9/9/2p5p/9/9/P3P3P/2C3NC1/9/R1BAKAB1R w"
FAR_BEHIND = "rq2r1k1/pb3ppp/1pn5/8/8/8/5PPP/3R2K1 w - - 0 1"


@pytest.mark.parametrize(
    ("game", "fen", "move", "label", "why"),
    [
        ("chess", AHEAD, "b2a1", "blunder", "missed-mate"),
        ("chess", FAR_AHEAD, "c3e4", "mistake", None),
        ("chess", FAR_AHEAD, "b1g6", "blunder", None),
        ("chess", FAR_BEHIND, "d1d7", "blunder", "allowed-mate"),
        ("chess", FAR_BEHIND, "d1d6", "blunder", "allowed-mate"),
        ("chess", FAR_BEHIND, "h2h3", None, None),
        ("chess", "r5k1/5ppp/1q6/8/8/7P/4RPP1/4R1K1 w", "e2e8", None, None),  # a sacrifice
        ("xiangqi", ODDS, "c2c5", "mistake", None),
        ("xiangqi", ODDS, "a0b0", None, None),
    ],
)
def test_an_oversight_is_marked_however_one_sided_the_game(searches, game, fen, move, label, why):
    rules = GAMES[game]
    survey = Survey(rules, lines_of(rules, line_of(rules, fen, move)), [])
    while not survey.is_done:
        survey.advance(searches[game])
    graded = grade(survey, 0)
    assert graded.label == label
    assert try_instead(survey, 0, move, searches[game]).is_good == (label is None)
    if label:
        assert abs(graded.before - graded.after) < 5
        assert explain(survey, 0).why.kind == (why or "lost-piece")


def test_only_a_finished_game_is_reviewed_and_only_a_mistake_is_tried(app, an, searches):
    stranger = app.test_client()
    assert refusal(an.post("/api/games/nothing/review")) == (404, "game-not-found")
    assert refusal(an.post(played(an, "chess", ["e2e4"])[1])) == (409, "game-not-over")
    empty = played(an, "chess", [], resigns=True)[1]
    assert refusal(an.post(empty)) == (409, "nothing-to-review")

    game_id, path = played(an, "chess", MATES["chess"])
    assert stranger.get(f"/g/{game_id}/review").status_code == 200
    assert refusal(stranger.post(path)) == (401, "not-signed-in")
    assert refusal(an.get(path)) == (404, "no-review")
    assert signed_up(app, "Spectator").post(path).status_code == 200
    assert refusal(an.get(f"{path}/2")) == (404, "no-such-fault")
    work_on(app, game_id, searches["chess"])

    assert [step["move"] for step in stranger.get(f"{path}/2").json["played"]] == ["g2g4", "d8h4"]
    for ply in (3, 4, 10**30):
        assert refusal(an.get(f"{path}/{ply}")) == (404, "no-such-fault")
    assert refusal(stranger.post(f"{path}/2", json={"move": "e2e4"})) == (401, "not-signed-in")
    for move, code in (("e2e5", "wrong-pattern"), ("", "malformed-move"), (7, "bad-request")):
        assert refusal(an.post(f"{path}/2", json={"move": move})) == (400, code)


def test_every_review_has_a_first_result_before_any_is_refined(app, an, searches, monkeypatch):
    (first_id, first), (second_id, _) = (played(an, "chess", MATES["chess"]) for _ in "ab")
    an.post(first)
    an.post(f"/api/games/{second_id}/review")
    assert an.get(f"{first}?draft=1").json["moves"] == []
    queued = []
    monkeypatch.setattr(work.loops, "spawn", lambda _, game_id, *__: queued.append(game_id))
    with app.app_context():
        work.work_on(store.claim(first_id, timekeeper.now()), 600, searches["chess"])
        work.dispatch()
    assert queued == [second_id]

    draft = an.get(f"{first}?draft=1").json
    assert (draft["done"], draft["moves"][2]["label"], len(draft["chances"])) == (
        False,
        "blunder",
        5,
    )
    assert an.get(first).json["moves"] == []
    assert an.get(f"{first}/2").json["played"][0]["move"] == "g2g4"
    assert refusal(an.post(f"{first}/2", json={"move": "e2e4"})) == (404, "no-such-fault")
    work_on(app, first_id, searches["chess"])
    assert an.get(f"{first}?draft=1").json == an.get(first).json
    assert [work.effort(waiting, cores=2) for waiting in (1, 4, 8, 30)] == [1, 1, 0.5, 0.4]


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_a_review_that_waits_for_a_helper_holds_up_no_move(app, an, compiled_engines, monkeypatch):
    game_id, path = played(an, "chess", MATES["chess"])
    an.post(path)
    scheduler, moves, run = app.extensions["kyquan"].scheduler, [], work.pool.run
    scheduler.cores = 1

    def run_late(*arguments, callback):
        moves.append(best_move("chess", line_of(CHESS, None, MATES["chess"][:-1])).move)
        run(*arguments, callback=callback)

    monkeypatch.setattr(work.pool, "run", run_late)
    monkeypatch.setattr(work, "dispatch", lambda: None)
    app.extensions["kyquan"].reviews_in_hand[game_id] = "chess", False
    with app.app_context():
        work._take_slice(game_id, "chess", Urgency.REVIEW, 1)
        assert store.due(timekeeper.now()) == [(game_id, "chess", False)]
    scheduler.pool.close()
    assert moves == MATES["chess"][-1:]


def test_a_player_in_a_rated_game_gets_no_help(app, an):
    game_id, path = played(an, "chess", MATES["chess"])
    an.post(path)
    room = an.post("/api/games", json={"game": "chess", "opponent": "friend", "rated": True}).json
    signed_up(app, "Bình").post(f"/api/games/{room['id']}/join")
    replies = (
        an.post(path),
        an.get(path),
        an.get(f"{path}/2"),
        an.post(f"{path}/2", json={"move": "e2e4"}),
    )
    assert {refusal(reply) for reply in replies} == {(403, "no-help-during-play")}
    assert an.get(f"/g/{game_id}/review").status_code == 403


def test_a_review_that_keeps_failing_is_given_up_and_can_be_asked_for_again(app, an, searches):
    game_id, path = played(an, "chess", MATES["chess"])
    an.post(path)
    with app.app_context():
        times = [timekeeper.now() + tries * store.LEASE_MS for tries in range(5)]
        assert [bool(store.claim(game_id, now)) for now in times] == [True] * 3 + [False] * 2
        assert store.due(times[-1]) == []
    assert (an.get(path).json["done"], an.get(path).json["failed"]) == (False, True)
    assert an.post(path).json["failed"] is False
    work_on(app, game_id, searches["chess"])
    assert an.get(path).json["done"]


@pytest.mark.parametrize("command", [["false"], ["/no/such/engine"]])
@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_so_is_one_whose_engine_cannot_start(app, an, command, monkeypatch):
    path = played(an, "chess", MATES["chess"])[1]
    an.post(path)
    app.extensions["kyquan"].scheduler.pool.program("chess").command = command
    monkeypatch.setattr(store, "LEASE_MS", 0)
    with app.app_context():
        for _ in range(10):
            work.dispatch()
            gevent.sleep(0.01)
    assert an.get(path).json["failed"]


def test_a_review_goes_on_when_the_clock_is_set_back(app, an):
    game_id, path = played(an, "chess", MATES["chess"])
    an.post(path)
    with app.app_context():
        assert store.due(timekeeper.now() - 3_600_000) == [(game_id, "chess", False)]


def test_one_person_cannot_fill_the_queue(app, an, searches):
    games = [played(an, "chess", ["e2e4"], resigns=True) for _ in range(store.MOST_UNFINISHED + 1)]
    *replies, last = [an.post(path) for _, path in games]
    assert {reply.status_code for reply in replies} == {200}
    assert refusal(last) == (429, "too-many-reviews")
    assert an.post(games[0][1]).status_code == 200
    work_on(app, games[0][0], searches["chess"])
    assert an.post(games[-1][1]).json["ahead"] == store.MOST_UNFINISHED - 1


def test_the_settings_lift_the_quota_and_leave_the_work_to_others(tmp_path):
    app = create_app(Settings(tmp_path, has_rate_limits=False, runs_engine_work=False))
    assert work.dispatch not in [loop.work for loop in app.extensions["kyquan"].loops.all]
    an = signed_up(app, "An")
    for _ in range(store.MOST_UNFINISHED + 1):
        assert an.post(played(an, "chess", MATES["chess"])[1]).status_code == 200
    app.extensions["kyquan"].database.engine.dispose()
