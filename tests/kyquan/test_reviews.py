"""The queue, its leases and the routes, with a real engine that the test runs by hand."""

import pytest

from game.grading.survey import Survey, lines_of
from game.grading.wins import clear_wins
from game.match import referee
from game.match.commands import Move, Resign
from game.rules import Side
from kyquan.computer.process import OUR_ENGINE, EngineProcess
from kyquan.factory import create_app
from kyquan.play import service, timekeeper
from kyquan.reviews import store, work
from kyquan.reviews.signals import win_missed
from kyquan.settings import Settings
from tests.support import CHESS, MATES, line_of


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
    with app.app_context():
        work.work_on(store.claim(game_id, timekeeper.now()), search, seconds)


def refusal(reply):
    return reply.status_code, reply.json["error"]


def test_a_review_outlives_its_worker_and_tells_of_a_missed_win_once(app, an, searches, game):
    *before, mate = MATES[game]
    miss = {"chess": "d8g5", "xiangqi": "e6f6"}[game]
    game_id, path = played(an, game, [*before, miss], resigns=True)
    assert an.post(path).json == {"done": False, "percent": 0, "ahead": 0, "moves": []}
    work_on(app, game_id, searches[game], seconds=0)
    assert an.post(path).json["percent"] > 0

    heard = []
    with app.app_context(), win_missed.connected_to(lambda win, connection: heard.append(win)):
        now = timekeeper.now()
        stalled = store.claim(game_id, now)
        assert stalled.opinions != "[]"
        assert store.due(now) == []
        assert store.claim(game_id, now + store.LEASE_MS - 1) is None
        for review in (store.claim(game_id, now + store.LEASE_MS), stalled):
            work.work_on(review, searches[game], 600)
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


def test_only_a_finished_game_is_reviewed_and_only_a_fault_is_tried(app, an, searches):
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
    assert work.dispatch not in [loop.work for loop in app.extensions["loops"]]
    an = signed_up(app, "An")
    for _ in range(store.MOST_UNFINISHED + 1):
        assert an.post(played(an, "chess", MATES["chess"])[1]).status_code == 200
    app.extensions["database"].dispose()
