"""Homework, from setting it to the teacher's grid and the paper."""

import io
import json
import re

import openpyxl
import pytest

from game.match import referee
from game.match.commands import Move, Resign
from game.rules import Side
from game.tactics import shipped
from kyquan.db import database
from kyquan.homework import store
from kyquan.homework.tables import assignment_marks, assignment_tries, assignments
from kyquan.play import service, timekeeper
from tests.kyquan.library_support import pgn
from tests.kyquan.people_support import Visitor
from tests.support import MATES

LADDER = "8/4k3/R7/8/8/8/8/1R4K1 w - - 0 1"
OWN_LINE = {"kind": "position", "ref": f"line;{LADDER};b1b7 e7e8 a6a8"}
STEP, LESSON = {"kind": "step", "ref": "no-stalemate/1"}, {"kind": "lesson", "ref": "rook"}


class School:
    def __init__(self, app, names=("An", "Bình", "Chi")):
        self.teacher = Visitor(app, "Cô Lan", is_account=True)
        made = self.teacher.post("classes", name="5A", pupils=list(names))
        self.id, self.pupils = made["id"], []
        for card in made["pupils"]:
            self.pupils.append(pupil := Visitor(app))
            pupil.id = pupil.post("enter", key=card["key"])["id"]

    def set(self, game="chess", **terms):
        return self.teacher.post(f"classes/{self.id}/homework", game=game, **terms)

    def progress(self, **query):
        return self.teacher.get(f"classes/{self.id}/progress", **query)

    def marks(self):
        return [each["marks"][0] for each in self.progress()["pupils"]]

    def tries(self, homework, number, pupil):
        work = self.teacher.get(f"homework/{homework['id']}/{number}/pupils/{pupil.id}")
        return [(each["what"], [step["move"] for step in each["steps"]]) for each in work["tries"]]


@pytest.fixture
def school(app):
    return School(app)


def puzzle_called(game, key):
    return next(each.puzzle for each in shipped.entries(game) if each.puzzle.key() == key)


def a_wrong_move(puzzle):
    return next(m for m in puzzle.positions[0].legal_moves if puzzle.judge([m]) == "wrong")


def test_puzzles_are_marked_by_the_first_go(school, game):
    homework = school.set(game, count=4, theme="mate-in-2")
    keys, (an, binh, _chi) = homework["puzzles"], school.pupils
    puzzles = [puzzle_called(game, key) for key in keys]
    assert [each.mate_in for each in puzzles] == [2] * 4
    an.post(f"puzzles/{keys[1]}/hint")
    an.post(f"puzzles/{keys[2]}/move", moves=[a_wrong_move(puzzles[2])])
    an.post(f"puzzles/{keys[3]}/solution", moves=[])
    binh.post(f"puzzles/{keys[0]}/hint")
    assert school.marks() == [".bfg", "b...", "...."]
    for key, puzzle in zip(keys, puzzles, strict=True):
        an.post(f"puzzles/{key}/move", moves=puzzle.solution[::2])
    an.post(f"puzzles/{keys[0]}/solution", moves=[])  # looking afterwards costs nothing
    assert school.marks() == ["shcg", "b...", "...."]

    first, second, _ = school.progress()["pupils"]
    assert [first[key] for key in ("id", "solved", "failed", "stars")] == [an.id, 2, 2, 6]
    assert (second["solved"], second["failed"]) == (0, 0)
    assert school.tries(homework, 3, an) == [
        ("failed", [a_wrong_move(puzzles[2])]),
        ("solved", list(puzzles[2].solution)),
    ]
    assert an.get("homework") == {"stars": 6, "waiting": []}
    assert [(each["done"], each["size"]) for each in binh.get("homework")["waiting"]] == [(0, 4)]


def test_the_marks_of_an_archived_class_stand_still(school):
    school.set(tasks=[LESSON])
    for is_archived, mark in ((True, "."), (False, "s")):
        school.teacher.post(f"classes/{school.id}/settings", archived=is_archived)
        school.pupils[0].post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"])
        assert school.marks()[0] == mark


def test_puzzles_follow_the_difficulty_and_do_not_come_twice_while_there_are_others(school):
    ratings = {each.puzzle.key(): each.rating for each in shipped.entries("chess")}
    easy, again, hard = (school.set(count=10, rating=n)["puzzles"] for n in (700, 700, 1700))
    assert len({*easy, *again}) == 20
    assert max(map(ratings.get, easy)) < min(map(ratings.get, hard))
    few = sum("long-mate" in each.themes for each in shipped.entries("chess"))
    for _ in range(2):
        assert len(set(school.set(count=few, theme="long-mate")["puzzles"])) == few
    assert school.set(count=few + 1, theme="long-mate")["error"] == "too-few-puzzles"


def test_lessons_steps_and_the_teachers_own_positions_are_marked(school):
    homework = school.set(tasks=[LESSON, {"kind": "step", "ref": "rook-mate/1"}, OWN_LINE, STEP])
    (an, binh, _chi), own = school.pupils, f"homework/{homework['id']}/3"
    for pupil in (an, binh):
        moves = ["c1c6", "c6g6"]
        pupil.post("lessons", game="chess", lesson="rook", moves=moves, hinted=pupil is binh)
    binh.post("course/chess/rook-mate/1", ask="solution")
    binh.post(own, move="a6a7")
    for pupil in (an, binh):
        pupil.post("course/chess/rook-mate/1", move="a1a8")
        pupil.post(own, move="a6a8", token=pupil.post(own, move="b1b7")["token"])
    an.post("course/chess/no-stalemate/1", move="g5g6")
    assert school.marks() == ["sssf", "hhc.", "...."]
    assert school.tries(homework, 1, an) == [("solved", ["c1c6", "c6g6"])]
    assert school.tries(homework, 3, binh)[0] == ("failed", ["a6a7"])
    topics = [
        (each["name"], each["solved"], each["failed"]) for each in school.progress()["topics"]
    ]
    assert topics[0] == ("Beware of stalemate", 0, 1)
    assert ("The rook", 2, 0) in topics
    assert "b1b7" not in re.sub(r'"legal": ?\[.*?\]', "", page_at(an, f"/{own}"))


def page_at(visitor, path):
    reply = visitor.client.get(path, follow_redirects=True)
    assert reply.status_code == 200, reply.text
    return reply.text


def test_only_a_few_tries_are_kept_and_always_the_first(school):
    homework, an = school.set(tasks=[OWN_LINE]), school.pupils[0]
    for rank in "234568234":
        an.post(f"homework/{homework['id']}/1", move=f"b1b{rank}")
    kept = [moves[0][-1] for _, moves in school.tries(homework, 1, an)]
    assert "".join(kept) == "268234"


def play_the_computer(app, pupil, *, wins, **terms):
    """The test makes the computer's moves too."""
    state = pupil.post("games", game="chess", opponent="computer", side="second", **terms)
    commands = [
        ((Side.FIRST, Side.SECOND)[n % 2], Move(n, m)) for n, m in enumerate(MATES["chess"])
    ]
    if not wins:
        commands[-1] = (Side.SECOND, Resign())
    with app.app_context():
        for side, command in commands:
            now = timekeeper.now()
            service.change(
                state["id"],
                lambda game, s=side, c=command, t=now: referee.apply(
                    game.rules, game.match, s, c, t
                ),
                now,
            )
    return state["id"]


def test_a_game_against_the_level_counts_and_no_other(app, school):
    homework, (an, binh, chi) = school.set(tasks=[{"kind": "game", "ref": "2"}]), school.pupils
    won = play_the_computer(app, an, wins=True, level=2)
    play_the_computer(app, binh, wins=False, level=2)
    play_the_computer(app, chi, wins=True, level=1)
    play_the_computer(app, chi, wins=True, level=2, handicap={"name": "rook", "giver": "opponent"})
    assert school.marks() == ["s", "f", "."]
    play_the_computer(app, binh, wins=True, level=2)
    assert school.marks() == ["s", "h", "."]
    work = school.teacher.get(f"homework/{homework['id']}/1/pupils/{an.id}")
    assert [each["game_id"] for each in work["tries"]] == [won]


def test_homework_for_some_is_hidden_from_the_rest(school):
    an, binh, _chi = school.pupils
    an.arrive()
    homework = school.set(tasks=[OWN_LINE, LESSON], pupils=[an.id], title="Thêm", due="2999-01-31")
    assert an.heard("homework")
    binh.post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"])
    assert school.marks() == ["..", "--", "--"]
    assert [(each["title"], each["due"]) for each in an.get("homework")["waiting"]] == [
        ("Thêm", "2999-01-31")
    ]
    assert binh.get("homework")["waiting"] == []
    assert binh.post(f"homework/{homework['id']}/1", move="b1b7")["error"] == "homework-not-found"


def test_only_the_classs_teacher_sets_and_sees(app, school):
    homework, an = school.set(tasks=[OWN_LINE])["id"], school.pupils[0]
    other = Visitor(app, "Thầy Nam", is_account=True)
    stranger = other.post("classes", name="5B", pupils=["Dũng"])["pupils"][0]["id"]
    pages = [f"/classes/{school.id}/homework{kind}" for kind in ("", ".xlsx", ".csv")]
    pages += [f"/api/classes/{school.id}/progress", f"/homework/{homework}/worksheet"]
    pages += [f"/api/homework/{homework}/1/pupils/{an.id}"]
    posts = [f"/api/classes/{school.id}/homework", f"/api/homework/{homework}"]
    posts += [f"/api/homework/{homework}/delete"]
    for visitor, status in ((Visitor(app), 401), (an, 403), (other, 404), (school.teacher, 200)):
        replies = [visitor.client.get(path) for path in pages]
        replies += [visitor.client.post(path, json={"game": "chess", "count": 1}) for path in posts]
        of_page = 302 if status == 401 else status  # to the login
        assert [each.status_code for each in replies] == [of_page] + [status] * 8
    assert school.set(count=1, pupils=[stranger])["error"] == "pupil-not-found"


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_what_cannot_be_done_is_refused_and_nothing_is_set(school, monkeypatch):
    xiangqi_puzzle = school.teacher.post("puzzles/xiangqi/next")["puzzle"]["id"]
    mated = "R3k3/8/4K3/8/8/8/8/8 b - - 0 1"
    for code, terms in [
        ("task-count", {}),
        ("task-count", {"count": 50, "tasks": [STEP]}),
        ("no-homework-in-game", {"game": "go", "count": 1}),
        ("unknown-task", {"count": 1, "theme": "iron-bolt"}),
        ("unknown-task", {"tasks": [{"kind": "game", "ref": "11"}]}),
        ("unknown-task", {"tasks": [{"kind": "step", "ref": "ladder/9"}]}),
        ("unknown-task", {"tasks": [{"kind": "lesson", "ref": "cannon"}]}),
        ("puzzle-not-found", {"tasks": [{"kind": "puzzle", "ref": xiangqi_puzzle}]}),
        ("path-blocked", {"tasks": [{"kind": "position", "ref": f"line;{LADDER};b1h1"}]}),
        ("bad-exercise", {"tasks": [{"kind": "position", "ref": f"line;{LADDER};b1b7 e7e8"}]}),
        ("nothing-to-play", {"tasks": [{"kind": "position", "ref": f"mate;{mated};"}]}),
        ("bad-request", {"count": 1, "due": "2027-02-30"}),
    ]:
        assert school.set(**terms)["error"] == code, terms
    assert school.progress()["assignments"] == []
    monkeypatch.setattr(store, "MOST_ASSIGNMENTS", 1)
    assert [school.set(count=1).get("error") for _ in range(2)] == [None, "too-much-homework"]


def test_the_grid_pages_while_totals_cover_everything_and_a_set_can_be_changed(school):
    an, oldest = school.pupils[0], school.set(tasks=[LESSON], title="First")
    an.post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"])
    for _ in range(3):
        school.set(tasks=[STEP])
    first, second = school.progress(), school.progress(page=2)
    assert (first["has_older"], first["pupils"][0]["stars"]) == (True, 3)
    assert (second["has_older"], second["pupils"][0]["marks"]) == (False, ["s"])
    school.teacher.post(f"homework/{oldest['id']}", due="2030-05-01")
    changed = school.progress(page=2)["assignments"][0]
    assert (changed["title"], changed["due"]) == ("First", "2030-05-01")
    school.teacher.post(f"homework/{oldest['id']}/delete")
    assert (school.progress()["has_older"], an.get("homework")["stars"]) == (False, 0)


def test_a_pupil_is_led_through_what_is_left(school):
    homework, an = school.set(tasks=[LESSON, STEP, {"kind": "game", "ref": "1"}]), school.pupils[0]
    an.post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"])

    def reached(after):
        path = f"/homework/{homework['id']}/next?after={after}"
        return an.client.get(path, follow_redirects=True).request.path

    assert [reached(after) for after in (0, 2, 3)] == [
        "/course/chess/no-stalemate/1",
        f"/homework/{homework['id']}/3",
        "/homework",
    ]
    assert "Beat level 1" in page_at(an, f"/homework/{homework['id']}/3")


def test_the_export_holds_every_cell_and_no_formula(app):
    school = School(app, ["An", "Bình"])
    school.set(tasks=[LESSON, STEP], title="a;=1+1", due="2027-01-31")
    school.pupils[0].post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"])
    download = school.teacher.client.get(f"/classes/{school.id}/homework.xlsx")
    grid, topics = (
        list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(download.data))
    )
    assert grid[0][5] == "2027-01-31 a;=1+1 · 1. The rook"
    assert grid[1] == ("An", 3, 1, 0, 0, "Solved", "Not tried")
    assert topics[1:] == [("Chess", "The rook", 1, 0, 0)]
    assert "a;'=1+1" in page_at(school.teacher, f"/classes/{school.id}/homework.csv")


def worksheet_for(visitor, tasks):
    token = re.search('"csrf_token" value="(.+?)"', page_at(visitor, "/homework/new"))[1]
    chosen = json.dumps({"game": "chess", "tasks": tasks, "title": "<b>Week"})
    return visitor.client.post("/worksheet", data={"csrf_token": token, "chosen": chosen})


def test_anyone_prints_a_worksheet_and_a_pupil_gets_no_answers(app, school):
    page = worksheet_for(Visitor(app), [LESSON, OWN_LINE]).text
    assert (page.count("data-fen="), "<strong>2.</strong>" in page) == (1, True)
    assert ("Ra8#" in page, "<b>Week" in page) == (True, False)
    assert "Ra8#" not in worksheet_for(school.pupils[0], [OWN_LINE]).text
    assert worksheet_for(school.teacher, [LESSON]).status_code == 400


def test_stars_move_with_a_pupil_and_nothing_is_left_of_a_deleted_class(app, school):
    school.set(tasks=[LESSON, STEP])
    (an, binh, _chi), teacher = school.pupils, school.teacher
    for pupil in school.pupils:
        pupil.post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"])

    def rows():
        tables = (assignments, assignment_marks, assignment_tries)
        with app.app_context(), database.read() as connection:
            return [len(connection.execute(each.select()).all()) for each in tables]

    other = teacher.post("classes", name="5B")["id"]
    teacher.post(f"classes/{school.id}/pupils/{an.id}/move", to=other)
    assert an.get("homework") == {"stars": 3, "waiting": []}
    assert (school.marks(), school.progress()["topics"][0]["solved"]) == (["s.", "s."], 2)
    teacher.post(f"classes/{school.id}/pupils/{binh.id}/remove")
    assert rows() == [1, 2, 2]
    teacher.post(f"classes/{school.id}/delete", name="5A")
    assert rows() == [0, 0, 0]


def test_the_engine_answers_a_teachers_position_and_a_hint_in_a_game_is_help(server):
    teacher = server.player("Cô Hoa homework", "long enough")
    wish = {"game": "chess", "kind": "position", "fen": LADDER}
    (draft,) = teacher.post("homework/drafts", **wish)["drafts"]
    assert (len(draft["task"]["ref"].split(";")[2].split()), draft["doubt"]) == (3, "")
    assert teacher.post(draft["path"][1:], ask="hint")["hint"] == "b1b7"
    hopeless = wish | {"fen": LADDER.replace(" w ", " b ")}
    assert teacher.post("homework/drafts", **hopeless)["drafts"][0]["doubt"]

    group, pupil = teacher.post("classes", name="5A", pupils=["An"]), server.player()
    teacher.post(
        f"classes/{group['id']}/homework", game="chess", tasks=[{"kind": "game", "ref": "1"}]
    )
    pupil.post("enter", key=group["pupils"][0]["key"])
    pupil.post(
        f"games/{pupil.post('games', game='chess', opponent='computer', level=1)['id']}/hint"
    )
    assert teacher.get(f"classes/{group['id']}/progress")["pupils"][0]["marks"] == ["b"]


def test_two_pupils_of_one_name_are_told_apart(app):
    school = School(app, ["Minh", "Minh"])
    school.set(tasks=[LESSON])
    assert [each["name"] for each in school.progress()["pupils"]] == ["Minh", "Minh (2)"]
    for path in ("/homework/new", f"/classes/{school.id}/homework.csv"):
        assert "Minh (2)" in page_at(school.teacher, path)


def test_a_pupil_hears_of_the_stars_that_they_earn_once(school):
    homework, an = school.set(tasks=[LESSON, OWN_LINE])["id"], school.pupils[0].arrive()
    for _ in range(2):
        an.post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"], hinted=True)
    token = an.post(f"homework/{homework}/2", move="b1b7")["token"]
    an.post(f"homework/{homework}/2", move="a6a8", token=token)
    assert an.heard("stars") == [{"earned": 2, "stars": 2}, {"earned": 3, "stars": 5}]


def test_a_collections_positions_become_tasks_with_its_moves_as_the_answers(app, school):
    corner = "k7/8/1K6/8/8/8/8/7R w - - 0 1"
    records = [
        pgn("1. e4 e5"),
        pgn("1. Rb7+ Ke8 2. Ra8#", FEN=LADDER),
        pgn("1. Rb7+ Ke8", "*", FEN=LADDER),
        pgn("", FEN="R1k5/8/2K5/8/8/8/8/8 b - - 0 1"),
        pgn("1. Rh7 Kb8 2. -- Kc8 3. Rh8+", "*", FEN=corner),
    ]
    collection = school.teacher.client.post("/api/records", data="".join(records)).json[
        "collection"
    ]
    wish = {"game": "chess", "kind": "collection", "collection": collection, "class_id": school.id}

    def drafted(**terms):
        reply = school.teacher.post("homework/drafts", **wish | {"count": 9} | terms)
        return reply.get("error") or [each["task"]["ref"] for each in reply["drafts"]]

    first, second = refs = [OWN_LINE["ref"], f"line;{corner};h1h7"]
    assert (drafted(), drafted(count=1), drafted(chosen=[OWN_LINE])) == (refs, [first], [second])
    school.set(tasks=[OWN_LINE])
    assert drafted() == [second, first]
    assert drafted(game="xiangqi") == "no-positions-left"
    assert drafted(count=0) == drafted(collection=None) == "bad-request"
    stranger = Visitor(app, "Nam").post("homework/drafts", **wish | {"count": 1, "class_id": None})
    assert stranger["error"] == "collection-not-found"


def test_the_engine_answers_a_collections_position_that_has_no_moves(server):
    teacher, bare = server.player("Mai"), "8/8/8/4k3/8/8/4P3/7K b - - 0 1"
    text = pgn("", "*", FEN=LADDER) + pgn("", "*", FEN=bare)
    collection = teacher.http.post(f"{server.url}/api/records", data=text).json()["collection"]
    wish = {"game": "chess", "kind": "collection", "collection": collection, "count": 2}
    drafts = teacher.post("homework/drafts", **wish)["drafts"]
    assert [each["aim"] for each in drafts] == ["Win. 2 moves are enough.", "Hold the draw."]


def test_asking_again_after_a_lost_reply_sets_it_once(school):
    first = school.set(count=3, key="a")
    assert school.set(count=3, key="a") == first
    assert school.set(count=3, key="b")["id"] != first["id"]
    assert len(school.progress()["assignments"]) == 2


def test_the_same_homework_with_the_same_key_can_be_set_to_another_class(school):
    other = school.teacher.post("classes", name="5B", pupils=["Dũng"])["id"]
    school.set(count=3, key="a")
    school.teacher.post(f"classes/{other}/homework", game="chess", count=3, key="a")
    assert len(school.teacher.get(f"classes/{other}/progress")["assignments"]) == 1
