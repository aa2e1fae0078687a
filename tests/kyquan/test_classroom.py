"""A live lesson: pairing, the boards, events, and the teacher's board."""

import io
import re
import zipfile
from random import Random

import pytest

from kyquan.classes import membership
from kyquan.classroom import boards, lesson, pairing, store
from kyquan.play import timekeeper
from tests.kyquan.class_support import Group, play
from tests.support import CHESS

ENDGAME = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"


@pytest.fixture
def group(app):
    return Group(app, ["An", "Bình", "Chi", "Dũng", "Em", "Giang"])


def pairs(games):
    return {frozenset(each) for each in games}


@pytest.mark.parametrize("is_by_level", [True, False])
@pytest.mark.parametrize("size", [3, 4, 7, 30, 41])
def test_everyone_plays_and_nobody_meets_last_times_opponent(size, is_by_level):
    chance, earlier, last = Random(size), [], []
    strength = {pupil: chance.randrange(1000) for pupil in range(1, size + 1)}
    for _ in range(min(size, 8)):
        games = pairing.pair(strength, earlier, chance, is_by_level=is_by_level)
        seats = [each for game in games for each in game]
        assert sorted(filter(None, seats)) == list(strength)
        assert seats.count(None) == size % 2
        assert not pairs(games) & pairs(last)
        earlier, last = earlier + games, games
    with_computer = [first or second for first, second in earlier if not (first and second)]
    assert len(set(with_computer)) == len(with_computer)


def test_levels_bring_equals_together_and_two_who_meet_again_swap_sides():
    strength = {1: 200, 2: 1000, 3: 600, 4: 210, 5: 990, 6: 620}
    assert pairs(pairing.pair(strength, [], Random(1), is_by_level=True)) == pairs(
        [(1, 4), (2, 5), (3, 6)]
    )
    at_random = (pairing.pair(strength, [], Random(n), is_by_level=False) for n in range(30))
    assert len({frozenset(pairs(each)) for each in at_random}) > 8
    assert pairing.pair({1: 0, 2: 0}, [(1, 2)], Random(1), is_by_level=True) == [(2, 1)]
    moved = pairing.strengths({1: 1, 2: 1, 3: 2}, [(1, 2, "0-1"), (1, 3, "*"), (3, None, "1-0")])
    assert moved == {1: 170, 2: 230, 3: 400}


@pytest.mark.usefixtures("with_helpers")
def test_one_press_pairs_those_present_and_a_second_only_latecomers(group):
    for pupil, level in zip(group.ids, [1, 5, 1, 5, 3, 3], strict=True):
        group.post(f"pupils/{pupil}", level=level)
    here = [group.pupil(index).arrive() for index in range(5)]
    paired = group.post("pair", game="chess", clock={"initial": 300}, fen=ENDGAME)["games"]
    shown = group.get("lesson")["boards"]
    assert {each["id"] for each in shown} == set(paired)
    assert {(each["fen"], each["clock"]["initial"]["first"]) for each in shown} == {(ENDGAME, 300)}
    seated = pairs(
        [seat["name"] or seat["level"] for seat in each["seats"].values()] for each in shown
    )
    assert seated == pairs([("An", "Chi"), ("Bình", "Dũng"), ("Em", 3)])
    for each in here:
        assert each.heard("class")
        assert each.get("class")["call"]["path"] == f"/g/{each.get('my-games')['own'][0]['id']}"

    assert group.post("pair", game="chess")["error"] == "nobody-to-pair"
    group.pupil(5).arrive()
    assert len(group.post("pair", game="xiangqi")["games"]) == 1
    assert {each["status"] for each in group.post("end-games")["boards"]} == {"over"}
    assert here[0].get("class")["call"] is None

    group.post("pair", game="chess", pupils=group.ids[:4])
    again = [each for each in group.get("lesson")["boards"] if not each["outcome"]]
    assert len(again) == 2
    assert not seated & pairs([seat["name"] for seat in each["seats"].values()] for each in again)


def test_bad_terms_pair_nobody(app, group):
    other = Group(app, teacher="Nam")
    assert group.post("pair", game="chess", pupils=other.ids)["error"] == "pupil-not-found"
    assert "error" in group.post("pair", game="chess", pupils=group.ids, fen="8/8/8 w")
    assert group.get("lesson")["boards"] == []


def test_the_teacher_sees_every_board_and_projects_only_her_own(app, group):
    an, binh, *_ = group.pupils()
    own, foreign = play(an, binh), play(*Group(app, ["A", "B"], teacher="Nam").pupils())
    seen = group.get("lesson")
    assert [(each["id"], each["last_move"]) for each in seen["boards"]] == [(own, "e7e5")]
    assert [each["busy"] for each in seen["pupils"]] == [True, True, False, False, False, False]
    assert group.post("projector", game_id=foreign)["error"] == "game-not-found"
    assert group.post("projector", game_id=own)["projected"] == own


@pytest.mark.parametrize(("size", "system"), [(4, "round-robin"), (12, "swiss")])
def test_one_press_makes_a_tournament_whose_players_have_their_screens(app, size, system):
    group = Group(app, ["Minh"] * (size + 1))
    here = [group.pupil(index).arrive() for index in range(size)]
    made = group.post("tournament", game="xiangqi", clock={"initial": 600})
    assert here[0].get("class")["call"]["path"] == made["path"]
    event = group.teacher.post(f"tournaments/{made['id']}/rounds")
    assert (event["system"], event["player_count"]) == (system, size)
    assert len(group.get("lesson")["boards"]) == size // 2


def test_the_teachers_board_reaches_her_pupils_and_their_answers_reach_her(app, group):
    an, binh, chi, dung = (group.pupil(index).arrive() for index in range(4))
    outsider = Group(app, teacher="Nam").pupil(0).arrive()
    frame = {"game": "chess", "fen": CHESS.start_fen, "shapes": ["e2e4", "d5d5"]}
    group.post("board", **frame)
    (news,) = an.heard("class-board")
    assert (news["board"]["shapes"], news["board"]["legal"]) == (frame["shapes"], [])
    assert outsider.heard("class-board") == []
    assert an.get("class")["call"]["path"] == "/class"

    group.post("board", **frame, asking=True)
    question = an.get("class")["board"]["question"]
    for pupil, move in ((an, "d2d4"), (binh, "g1f3"), (chi, "e2e4"), (an, "g1f3")):
        assert pupil.post("class/answer", question=question, move=move)["answer"] == move
    assert "error" in dung.post("class/answer", question=question, move="e2e5")
    group.post("board", **frame | {"shapes": []}, asking=True)  # the same question still
    group.post("board", **frame)
    assert dung.post("class/answer", question=question, move="e2e4")["error"] == "question-closed"
    seen = group.get("answers")
    answers = [(each["written"]["san"], each["pupils"]) for each in seen["answers"]]
    assert (answers, seen["silent"]) == ([("Nf3", ["An", "Bình"]), ("e4", ["Chi"])], ["Dũng"])

    group.post("board", game="chess", fen=ENDGAME, asking=True)
    assert group.get("answers")["answers"] == []
    assert an.post("class/answer", question=question, move="a1a2")["error"] == "question-closed"
    with app.app_context():
        later = timekeeper.wall_time() + store.LESSON_LASTS
        assert not lesson.for_teacher(membership.find(group.id), later).showing
    group.post("board/stop")
    assert an.heard("class-board")[-1]["board"] is an.get("class")["call"] is None


def test_a_pupil_whose_clock_runs_is_not_taken_from_the_board(group):
    an, binh, chi, *_ = group.pupils()
    play(an, binh, clock={"initial": 300})
    group.post("board", game="chess", fen=ENDGAME)
    assert [each.get("class")["call"]["can_wait"] for each in (an, chi)] == [True, False]


def test_a_timed_game_that_never_began_holds_no_pupil_next_week(group, monkeypatch):
    an, binh, *_ = group.pupils()
    play(an, binh, moves=["e2e4"], clock={"initial": 300})
    next_week = timekeeper.wall_time() + 7 * 86_400_000
    monkeypatch.setattr(timekeeper, "wall_time", lambda: next_week)
    group.post("board", game="chess", fen=ENDGAME)
    next_week += 1000  # the last heartbeat came a little before the move
    assert an.get("class")["call"]["can_wait"] is False


def test_the_teacher_sees_how_long_a_board_has_stood_still(app, group):
    play(*group.pupils()[:2])
    with app.app_context():
        later = timekeeper.wall_time() + 200_000
        assert [each.idle_minutes for each in boards.live(membership.find(group.id), later)] == [3]


@pytest.mark.parametrize(("kind", "routes"), [("tournament", "tournaments"), ("arena", "arenas")])
def test_nobody_is_sent_to_an_event_that_was_deleted(group, kind, routes):
    an, made = group.pupil(0), group.post(kind, game="chess")
    assert an.get("class")["call"]["path"] == group.get("lesson")["event"] == made["path"]
    group.teacher.post(f"{routes}/{made['id']}/delete")
    assert an.get("class")["call"] is group.get("lesson")["event"] is None


def test_a_lesson_in_chess960_has_one_start_and_takes_castling_as_an_answer(group):
    group.post("pair", game="chess960", pupils=group.ids)
    (start,) = {each["start_number"] for each in group.get("lesson")["boards"]}
    assert start in range(960)
    an = group.pupil(0)
    group.post("board", game="chess960", fen="1k6/8/8/8/8/8/8/1K5R w K - 0 1", asking=True)
    an.post("class/answer", question=an.get("class")["board"]["question"], move="b1h1")
    assert group.get("answers")["answers"][0]["written"]["san"] == "O-O"


def test_only_its_taker_learns_of_a_covered_piece_in_a_lesson(group):
    pupils = {each.id: each for each in group.pupils()[:2]}
    (game_id,) = group.post("pair", game="jieqi", pupils=list(pupils))["games"]
    taker = pupils[group.get("lesson")["boards"][0]["seats"]["first"]["user_id"]]
    own = taker.send("act", id=game_id, type="move", step=0, move="b2b9")["state"]
    (move,) = own["moves"]
    assert len(move) == 6

    (board,) = group.post("projector", game_id=game_id)["boards"]
    assert board["last_move"] == move[:5]
    assert "r2a2c2p5n2b2" in board["fen"]
    assert "r2a2c2p5n2b2" not in own["fen"]
    pages = [f"/classes/{group.id}/{each}" for each in ("lesson", "projector")]
    for path in (*pages, f"/g/{game_id}", f"/players/{taker.id}", f"/analysis?id={game_id}"):
        page = group.teacher.client.get(path).text
        assert not [secret for secret in (move, own["fen"]) if secret in page], path
    export = group.teacher.client.get(f"/classes/{group.id}/export.zip").data
    moves = zipfile.ZipFile(io.BytesIO(export)).read("games-jieqi.pgn").decode().split("1. ")[-1]
    assert re.match(r"(b2b9.|C8\+7=.)\s", moves)
