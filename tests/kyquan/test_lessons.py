"""Every task on the pages of rules is held to the real rules."""

import json
import re

import msgspec
import pytest

from game.catalog import GAMES
from kyquan.lessons import lesson as lessons
from kyquan.lessons.routes import COURSES
from tests.support import refused

LESSONS = {
    f"{game} {each.name}": (GAMES[game], each) for game in COURSES for each in COURSES[game].lessons
}
ENDINGS = {
    "chess checkmate": ("1-0", "checkmate"),
    "chess stalemate": ("1/2-1/2", "stalemate"),
    "chess repetition": ("1/2-1/2", "repetition"),
    "chess material": ("1/2-1/2", "insufficient-material"),
    "xiangqi checkmate": ("1-0", "checkmate"),
    "xiangqi stalemate": ("1-0", "stalemate"),
    "xiangqi perpetual-check": ("0-1", "perpetual-check"),
    "xiangqi perpetual-chase": ("0-1", "perpetual-chase"),
    "jieqi checkmate": ("1-0", "checkmate"),
    "xiangqi material": ("1/2-1/2", "insufficient-material"),
}


def attempt(*arguments):
    return msgspec.to_builtins(lessons.attempt(*arguments))


@pytest.mark.parametrize("name", LESSONS)
def test_the_hints_solve_a_lesson_and_it_ends_as_its_text_says(name):
    rules, lesson = LESSONS[name]
    rules.set_up(lesson.fen)
    if lesson.trap:
        with refused(lesson.trap[1]):
            attempt(rules, lesson, lesson.trap[:1])
    moves = []
    while (progress := attempt(rules, lesson, moves))["status"] == "open":
        assert "outcome" not in progress["steps"][-1]["position"]
        moves.append(progress["hint"])
    assert progress["status"] == "done"
    outcome = progress["steps"][-1]["position"].get("outcome")
    assert (outcome and (outcome["result"], outcome["reason"])) == ENDINGS.get(name)


@pytest.mark.parametrize("name", [name for name in ENDINGS if "mate" in name.removesuffix("rial")])
def test_a_move_that_ends_the_game_as_asked_is_never_turned_down(name):
    rules, lesson = LESSONS[name]
    for move in rules.parse_fen(lesson.fen).legal_moves:
        progress = attempt(rules, lesson, [move])
        reason = progress["steps"][-1]["position"].get("outcome", {}).get("reason")
        assert (progress["status"] == "done") == (reason == ENDINGS[name][1]), move


def test_every_piece_has_a_lesson(rules):
    taught = {lesson.piece for lesson in COURSES[rules.name].lessons} - {""}
    assert taught == set(rules.parse_fen(rules.start_fen).board.lower()) - {"."}


def test_prey_is_taken_by_any_route_and_a_check_on_the_way_is_answered():
    rules, lesson = LESSONS["chess rook"]
    checked = attempt(rules, lesson, ["c1h1"])
    assert (len(checked["steps"]), checked["hint"], checked["prey"]) == (2, None, ["c6", "g6"])
    assert attempt(rules, lesson, ["c1h1", "h1h6", "h6g6", "g6c6"])["status"] == "done"


def test_the_pages_and_their_route(app, game):
    client = app.test_client()
    assert f'href="/rules/{game}"' in client.get("/rules").text
    page = client.get(f"/rules/{game}", headers={"Accept-Language": "vi"}).text
    assert page.count("data-lesson=") == len(COURSES[game].lessons)
    assert "Quân Mã" in page
    assert client.get("/rules/go").status_code == 404
    first = GAMES[game].parse_fen(GAMES[game].start_fen).legal_moves[0]
    for lesson, moves, code in [
        ("flying", [], "not-found"),
        ("board", ["?"], "malformed-move"),
        ("board", [first, first], "game-over"),
    ]:
        asked = {"game": game, "lesson": lesson, "moves": moves}
        assert client.post("/api/lessons", json=asked).json["error"] == code


@pytest.mark.parametrize("name", [name for name, (_, each) in LESSONS.items() if each.prey])
def test_a_task_about_one_piece_is_not_done_with_another(name):
    rules, lesson = LESSONS[name]
    start = rules.parse_fen(lesson.fen)
    allowed = (lesson.piece, start.piece_on(lesson.moves[:2]).lower())
    others = [move for move in start.legal_moves if start.piece_on(move[:2]).lower() not in allowed]
    assert {attempt(rules, lesson, [move])["status"] for move in others} <= {"missed"}
    assert others or lesson.piece == "k"


def test_progress_belongs_to_the_person(app):
    def done(client):
        return json.loads(re.search('id="done">(.*?)<', client.get("/rules/chess").text)[1])

    tablet, phone = app.test_client(), app.test_client()
    login = {"name": "An", "password": "long enough"}
    tablet.post("/api/lessons", json={"game": "chess", "lesson": "board", "moves": ["e2e4"]})
    assert done(tablet) == ["board"]
    tablet.post("/api/register", json=login)
    tablet.post("/api/lessons", json={"game": "chess", "lesson": "checkmate", "moves": ["a1a8"]})
    tablet.post("/api/logout")
    assert done(tablet) == []
    phone.post("/api/login", json=login)
    assert sorted(done(phone)) == ["board", "checkmate"]
