"""The course: every position is played through, a peer confirms it, and the judging is fair."""

import pytest

from game.rules import Outcome
from kyquan.computer.process import MATE, Variation
from kyquan.course.exercise import DONE, HOLD_MOVES, OPEN, Exercise, Verdict
from kyquan.course.syllabus import SYLLABUSES
from kyquan.course.words import is_short_mate
from tests.kyquan.people_support import Visitor
from tests.support import assert_no_traceback, refused, required_program
from tools.engines import Engine
from tools.server import Server

PEERS = {"chess": "stockfish", "xiangqi": "fairy-stockfish"}
CHAPTERS = [(game, number) for game in SYLLABUSES for number in range(3)]
ON_SQLITE = pytest.mark.parametrize("app", ["sqlite"], indirect=True)


def exercises_of(game, chapter):
    syllabus = SYLLABUSES[game]
    refs = [ref for step in syllabus.chapters[chapter].steps for ref in syllabus.refs[step.name]]
    return {ref: syllabus.exercises[ref] for ref in refs}


@pytest.mark.parametrize("game", SYLLABUSES)
def test_a_course_has_thirty_steps_each_with_positions_that_can_be_played(game):
    syllabus = SYLLABUSES[game]
    assert len(syllabus.chapters) == 3
    assert len(syllabus.steps) >= 30
    assert list(syllabus.refs) == list(syllabus.steps)
    assert len({each.fen for each in syllabus.exercises.values()}) == len(syllabus.exercises)
    for ref, exercise in syllabus.exercises.items():
        exercise.check()
        end = exercise.line(exercise.solution)
        if exercise.goal == "mate":
            assert exercise.after_move(end) is DONE, ref
        elif exercise.goal != "draw":
            assert exercise.gains_along(end.fen, ())[0] >= exercise.needed_gain, ref


def play(player, path, moves=None):
    """Play some moves, or else follow the hints to the end. Returns the last answer."""
    turn, script = {"token": "", "status": "open"}, list(moves or ())
    while turn["status"] == "open" and (script or moves is None):
        token = turn["token"]
        move = script.pop(0) if script else player.post(path, ask="hint", token=token)["hint"]
        turn = player.post(path, move=move, token=token)
    return turn


@pytest.fixture(scope="module")
def unlimited(tmp_path_factory, compiled_engines):
    """A chapter in seconds is more than the engine answers one person."""
    folder = tmp_path_factory.mktemp("course")
    with Server(folder, environment={"KYQUAN_RATE_LIMITS": "off"}) as running:
        yield running
    assert_no_traceback(running.log.read_text())


@pytest.mark.parametrize(("game", "chapter"), CHAPTERS)
def test_the_hints_reach_every_goal_against_the_engines_defence(unlimited, game, chapter):
    """No move is written down here, so it holds for any network that plays well enough."""
    learner, refs = unlimited.player("An"), exercises_of(game, chapter)
    endings = {ref: play(learner, f"course/{game}/{ref}")["miss"] for ref in refs}
    assert {ref: miss for ref, miss in endings.items() if miss} == {}
    page = learner.http.get(f"{unlimited.url}/course/{game}").text
    assert f">{len(refs)} / {len(SYLLABUSES[game].exercises)}<" in page


def peers_doubt(peer, exercise):
    """Why the peer does not confirm a claim, if it does not. It plays both sides to see."""
    rules, line = exercise.rules, exercise.line()
    peer.new_game()
    while not isinstance(outcome := rules.judge(line.recent), Outcome):
        answer = peer.think(exercise.fen, line.moves, "nodes 60000 depth 30")
        is_own_turn = len(line.moves) % 2 == 0
        if is_short_mate(exercise):  # the learner is told its length
            return None if answer.score >= MATE - exercise.par else f"it scores {answer.score}"
        if is_own_turn and exercise.goal != "draw" and answer.score > MATE - 100:
            return None
        if is_own_turn and exercise.goal in ("gain", "promote"):
            has_gained = exercise.gains_along(line.fen, ())[0] >= exercise.needed_gain
            if has_gained and answer.score > 200:
                return None
        if exercise.goal == "draw" and len(line.moves) == 2 * HOLD_MOVES:
            is_whole = exercise.gains_along(line.fen, ())[0] >= 0
            return None if is_whole and answer.score > -1000 else f"it scores {answer.score}"
        line = line.then(rules, answer.move)
    wanted = 0.5 if exercise.goal == "draw" else 1
    return None if outcome.points(exercise.side) == wanted else outcome.result


@pytest.mark.parametrize(("game", "chapter"), CHAPTERS)
def test_stockfish_or_fairy_stockfish_confirms_each_win_and_draw(game, chapter):
    required_program(PEERS[game])
    with Engine(game, PEERS[game]) as peer:
        doubts = {ref: peers_doubt(peer, each) for ref, each in exercises_of(game, chapter).items()}
    assert {ref: doubt for ref, doubt in doubts.items() if doubt} == {}


def test_stockfish_doubts_a_false_claim():
    required_program("stockfish")
    with Engine("chess", "stockfish") as peer:
        assert peers_doubt(peer, Exercise("chess", "mate", "4k3/8/4P3/4K3/8/8/8/8 w - - 0 1", ()))
        assert peers_doubt(peer, Exercise("chess", "draw", "8/8/8/8/4p3/4k3/8/4K3 w - - 0 1", ()))


def test_a_slower_way_counts_and_a_stalemate_does_not(server):
    learner = server.player()
    assert play(learner, "course/chess/rook-mate/1", ["a1a7"])["status"] == "open"
    turn = play(learner, "course/chess/queen-mate/1", ["a7b8"])
    assert turn["status"] == "done"  # the solution is a7e7
    turn = play(learner, "course/chess/no-stalemate/1", ["g5g6"])
    assert (turn["status"], turn["miss"]) == ("missed", "result")
    turn = play(learner, "course/chess/rook-mate/1", ["a1a7"])
    while turn["status"] == "open":
        hint = learner.post("course/chess/rook-mate/1", ask="hint", token=turn["token"])["hint"]
        turn = learner.post("course/chess/rook-mate/1", move=hint, token=turn["token"])
    assert turn["status"] == "done"


def judged(exercise, moves, foreseen="", score=-300):
    line = exercise.line(tuple(moves.split()))
    return exercise.after_reply(line, Variation(9, score, (line.moves[-1], *foreseen.split())))


def test_a_capture_counts_only_if_it_outlasts_a_check_in_between():
    exercise = Exercise("chess", "gain", "6k1/r7/4p3/3n4/8/7P/5PP1/3R2K1 w - - 0 1", ("d1d5",))
    assert judged(exercise, "d1d5 a7a1", "g1h2 e6d5") is OPEN
    assert judged(exercise, "d1d5 a7a1", "g1h2 a1a2") is DONE
    assert judged(exercise, "d1d5 a7a1", "g1h2 a1a2", score=MATE - 5) is OPEN


def test_a_draw_is_lost_with_a_promotion_and_a_win_with_the_last_attacker():
    defence = Exercise("chess", "draw", "7k/8/8/8/5K2/8/1p6/8 w - - 0 1", ("f4e3",))
    assert judged(defence, "f4e3 b2b1q", score=900) == Verdict("missed", "material")
    attack = Exercise("chess", "mate", "4k3/p7/8/8/8/8/8/3RK3 w - - 0 1", ("d1d7",))
    assert judged(attack, "d1d8 e8d8") == Verdict("missed", "material")


@pytest.mark.parametrize(
    "text", ["", "win;8/8 w;a1a2", "gain x;8/8 w;a1a2", "gain 0;7k/8/8/8/8/8/8/KR6 w - - 0 1;b1b2"]
)
def test_a_malformed_exercise_is_refused(text):
    with refused("bad-exercise"):
        Exercise.from_text("chess", text).check()


def test_the_browser_cannot_choose_the_replies(server):
    learner = server.player()
    token = play(learner, "course/chess/ladder/1", ["b1b7"])["token"]
    url = f"{server.url}/api/course/chess"
    for path, forged in (("ladder/2", token), ("ladder/1", "A" + token)):
        reply = learner.http.post(f"{url}/{path}", json={"move": "a6a8", "token": forged})
        assert reply.json()["error"] == "stale-exercise"


@ON_SQLITE
def test_a_star_follows_a_visitor_who_gives_a_name_and_the_solution_earns_none(app):
    visitor = Visitor(app)
    assert len(visitor.post("course/chess/ladder/1", ask="solution")["steps"]) == 3
    assert visitor.post("course/chess/rook-mate/1", move="a1a8")["status"] == "done"
    visitor.post("guest", name="An")
    assert ">1 / " in visitor.client.get("/course/chess").text
    assert ">0 / " in visitor.client.get("/course/xiangqi").text


@ON_SQLITE
def test_every_star_fits_in_the_cookie_of_a_visitor_with_no_name(app):
    client = app.test_client()
    with client.session_transaction() as session:
        tasks = [
            (f"{game} course", ref) for game in SYLLABUSES for ref in SYLLABUSES[game].exercises
        ]
        session["lessons"] = sorted(tasks)
    assert 500 < len(client.get_cookie("kyquan").value) < 2500  # the rules' ticks need the rest
