"""Every road by which a stranger might come upon a pupil."""

import json
import re

import pytest

from game.arena.scoring import REST
from kyquan.arenas import running
from kyquan.play import timekeeper
from tests.kyquan import class_surface, homework_surface, surface
from tests.kyquan.class_support import Group, play
from tests.kyquan.host_support import host_of
from tests.kyquan.people_support import Visitor

NAMES = ["Quokka An", "Quokka Binh", "Quokka Chi"]
ARENA = {"name": "Hour", "game": "chess", "minutes": 30, "clock": {"initial": 180}}


@pytest.fixture
def group(app):
    return Group(app, NAMES)


@pytest.fixture
def stranger(app, group):
    return Visitor(app, "Stranger", is_account=True).arrive()


def ask(visitor, path, body=None):
    token = re.search('"csrf_token" value="(.+?)"', visitor.client.get("/login").text)[1]
    is_form = isinstance(body, str)
    return visitor.client.open(
        path,
        method="GET" if body is None else "POST",
        data=body if is_form or body is None else json.dumps(body),
        content_type=f"application/{'x-www-form-urlencoded' if is_form else 'json'}",
        headers={"X-CSRFToken": token},
        buffered=True,
    )


def filled(path, ids):
    return re.sub("|".join(ids), lambda found: str(ids[found[0]]), path)


def homework_of(group):
    homework = group.post("homework", **homework_surface.HOMEWORK)
    return {"FORM": group.id, "TASKS": homework["id"], "CHILD": group.ids[0]}


def test_who_may_call_what_in_a_class(app, group, stranger):
    other = Group(app, teacher="Thầy Nam")
    second = Visitor(app, "Cô Mai", is_account=True)
    group.post("teachers", add="co mai")
    people = [Visitor(app), stranger, other.teacher, other.pupil(0), group.pupil(0), second]
    ids, wrong = {"CLASS": group.id, "PUPIL": group.ids[-1]} | homework_of(group), {}
    rows = [*homework_surface.OF_THE_CLASS, *class_surface.ROUTES]
    rows.append(("/api/classes/CLASS/tablet", class_surface.TEACHER, {}))
    for path, (nobody, outsider, pupil, teacher), *body in rows:
        elsewhere = outsider if path != filled(path, ids) else pupil  # a pupil of the other class
        statuses = [ask(each, filled(path, ids), *body).status_code for each in people]
        if statuses != [nobody, outsider, outsider, elsewhere, pupil, teacher]:
            wrong[path] = statuses
    assert wrong == {}


def test_no_route_tells_an_outsider_of_a_pupil(app, group, stranger):
    an, binh, chi = group.pupils()
    group.post("settings", chat=True)
    over = play(an, binh, resigns=True, public=True)
    live = play(an, binh, public=True)
    an.send("watch", id=live)
    an.post(f"games/{over}/chat", text="Quokka says hello")
    rooms = [
        chi.post("pairing", game="xiangqi")["id"],
        chi.post("games", game="chess", opponent="friend", public=True, days=3)["id"],
        chi.post("games", game="chess", opponent="computer", public=True)["id"],
    ]
    event = group.post("tournament", game="chess")["id"]
    group.teacher.post(f"tournaments/{event}/rounds")
    arena = group.post("arena", game="chess")["id"]
    ids = {"GAME": live, "OVER": over, "EVENT": event, "ARENA": arena}
    ids |= {"CLASS": group.id, "PUPIL": an.id} | homework_of(group)
    named = [
        *(f"/players/{an.id}", f"/api/players/{an.id}/openings", f"/analysis?id={over}"),
        *(f"/t/{event.upper()}", f"/t/{event[:3]}-{event[3:]}/print", f"/a/{arena.upper()}"),
        *(f"/g/{room}" for room in rooms),
    ]
    challenge = {"game": "chess", "opponent": "friend", "invitee": an.id}
    must_be_refused = [
        *((path,) for path in named),
        (f"/api/people/{an.id}", {"relation": "friend"}),
        ("/api/games", challenge),
        ("/api/pairing", {"game": "chess", "room": live}),
    ]
    walk = [("/api/people?q=quokka",), (f"/t?code={event}",), (f"/players/{group.teacher.id}",)]
    for path, _, *body in surface.ROUTES:
        if path != filled(path, ids):
            must_be_refused.append((filled(path, ids), *body))
        elif not re.search("log|register|guest|leave", path) or not body:  # they stay who they are
            walk.append((path, *body))

    reads = [each for each in (*must_be_refused, *walk) if len(each) == 1]
    assert sum(b"Quokka" in ask(group.teacher, *each).data for each in reads) > 20

    other = Group(app, teacher="Thầy Nam")
    outsiders = [Visitor(app), Visitor(app, "Guest"), stranger, other.teacher, other.pupil(0)]
    for outsider in outsiders:
        outsider.arrive()
        for request in must_be_refused:
            reply = ask(outsider, *request)
            is_sent_to_log_in = reply.status_code == 302 and reply.location.startswith("/login")
            assert reply.status_code in (401, 404) or is_sent_to_log_in, request
            assert b"Quokka" not in reply.data, request
        for request in walk:
            data = ask(outsider, *request).data
            assert not [each for each in ("Quokka", live, over, *rooms) if each.encode() in data]
        assert outsider.send("watch", id=live)["error"] == "class-only"
        assert "Quokka" not in str(outsider.send("lobby"))
    an.send("act", id=live, type="move", step=2, move="g1f3")
    assert "Quokka" not in str([each.socket.get_received() for each in outsiders])


def test_a_class_sees_itself_and_a_pupil_nobody_else(group, stranger):
    an, binh, chi = group.pupils()
    group.teacher.arrive()
    game_id = play(an, binh)

    def found(visitor, text):
        return {each["name"] for each in visitor.get("people", q=text)["people"]}

    assert found(chi, "quokka") == found(group.teacher, "QUOKKA") == set(NAMES)
    assert found(chi, "stranger") == set()
    assert {each["name"] for each in chi.get("people/here")["people"]} == {"Cô Lan", *NAMES[:2]}
    assert [each["name"] for each in stranger.get("people/here")["people"]] == ["Cô Lan"]
    assert an.challenge(stranger)["error"] == "person-not-found"
    assert chi.challenge(group.teacher)["status"] == an.challenge(chi)["status"] == "open"
    assert chi.send("watch", id=game_id)["ok"]
    assert [each["id"] for each in chi.send("lobby")["games"]] == [game_id]
    assert game_id in group.teacher.client.get(f"/players/{an.id}").text


def test_quick_pairing_stays_in_the_class(app, group, stranger):
    an, binh, _ = group.pupils()
    waiting = [
        each.post("pairing", game="chess")
        for each in (stranger, an, Group(app, teacher="Nam").pupil(0))
    ]
    assert [each["status"] for each in waiting] == ["open"] * 3
    assert binh.post("pairing", game="chess")["id"] == waiting[1]["id"]
    assert Visitor(app, "Guest").post("pairing", game="chess")["id"] == waiting[0]["id"]


def test_a_pupil_goes_outside_only_when_the_teacher_allows_it(app, group, stranger):
    an = group.pupil(0).arrive()
    terms = {"game": "chess", "opponent": "friend"}
    room, public = (stranger.post("games", **terms, public=each)["id"] for each in (False, True))
    event = stranger.post("tournaments", **surface.EVENT)["id"]
    arena = stranger.post("arenas", **ARENA)["id"]
    doors = [f"games/{room}/join", f"tournaments/{event}/join", f"arenas/{arena}/join"]
    assert {an.post(each).get("error") for each in doors} == {"pupil-stays-in-class"}

    group.post("settings", outsiders=True, chat=True)
    assert {an.post(each).get("error") for each in doors} == {None}
    assert Visitor(app).get(f"games/{room}")["seats"]["second"]["name"] == NAMES[0]
    assert an.post(f"games/{public}/join")["error"] == "pupil-in-public"
    assert stranger.get("people", q="quokka")["people"] == []
    assert stranger.client.get(f"/players/{an.id}").status_code == 404
    assert stranger.challenge(an)["error"] == "person-not-found"
    for each in (an, stranger):
        assert each.post(f"games/{room}/chat", text="Hi")["error"] == "kept-apart"


def test_a_teachers_room_does_not_give_a_pupil_away(group, stranger):
    an = group.pupil(0)
    room = group.teacher.challenge(an)["id"]
    assert "Quokka" in group.teacher.client.get(f"/g/{room}").text
    assert "Quokka" not in stranger.client.get(f"/g/{room}").text
    assert stranger.send("watch", id=room)["ok"]
    assert an.post(f"challenges/{room}/accept")["status"] == "playing"
    assert not stranger.socket.is_connected()
    assert "Quokka" not in str(stranger.socket.queue)


def test_chat_is_the_teachers_choice_and_never_crosses_the_line(app, group, stranger):
    an, binh, _ = group.pupils()
    own = play(an, binh)
    assert an.post(f"games/{own}/chat", text="Hi")["error"] == "class-chat-off"
    assert an.get(f"games/{own}/chat")["closed"]
    group.post("settings", chat=True)
    an.post(f"games/{own}/chat", text="Hi")
    assert [each["text"] for each in binh.get(f"games/{own}/chat")["messages"]] == ["Hi"]

    public = play(Visitor(app, "One").arrive(), Visitor(app, "Two").arrive(), public=True)
    watchers = {"an": an, "binh": binh, "stranger": stranger, "nobody": Visitor(app).arrive()}
    for each in watchers.values():
        each.send("watch", id=public)
        each.heard("chat")
    an.post(f"games/{public}/chat", text="pupil")
    stranger.post(f"games/{public}/chat", text="stranger")
    expected = {
        "an": ["pupil"],
        "binh": ["pupil"],
        "stranger": ["stranger"],
        "nobody": ["stranger"],
    }
    for name, each in watchers.items():
        assert [message["text"] for message in each.heard("chat")] == expected[name]
        read = each.get(f"games/{public}/chat")["messages"]
        assert [message["text"] for message in read] == expected[name]


def test_a_move_changes_who_sees_a_pupil(app, group):
    an, binh, chi = group.pupils()
    other = Group(app, ["Dũng"], teacher=group.teacher)
    game_id, event = play(an, binh), group.post("tournament", game="chess")["id"]
    chi.relate(an, "friend")
    group.post(f"pupils/{an.id}/move", to=other.id)
    dung = other.pupil(0)
    assert chi.get("people/mine")["friends"] == []
    assert [each["id"] for each in dung.get("people", q="quokka")["people"]] == [an.id]
    seen = ["id" in each.get(f"games/{game_id}") for each in (an, binh, group.teacher, chi, dung)]
    assert seen == [True, True, True, False, False]
    assert ["id" in each.get(f"tournaments/{event}") for each in (an, dung)] == [True, False]


@pytest.mark.parametrize("meets_outsiders", [False, True])
def test_no_game_of_a_pupil_reaches_a_public_list(app, group, stranger, meets_outsiders):
    """Not by the library, the explorer, the lobby, a running arena or their teacher's profile."""
    group.post("settings", outsiders=meets_outsiders)
    an, binh, chi = group.pupils()
    hidden = [play(an, binh, ("a2a3", "a7a6"), resigns=True, public=True)]
    hidden.append(play(chi, group.teacher.arrive(), ("a2a3", "a7a6"), resigns=True, public=True))
    shown = play(stranger, group.teacher, resigns=True, public=True)
    group.teacher.post(f"arenas/{group.post('arena', game='chess')['id']}/start")
    with app.app_context():
        running.advance(timekeeper.now() + REST)
    hidden += [each["id"] for each in group.get("lesson")["boards"]]
    assert len(hidden) == 3
    own = [an.get("records")["records"], group.teacher.get("records", player="quokka")["records"]]
    assert [[each["game_id"] for each in found] for found in own] == [hidden[:1], hidden[1:2]]

    paths = ["/", "/leaderboard", "/people", "/api/people/here", f"/players/{group.teacher.id}"]
    for source in ("mine", "shared", "site"):
        paths += [f"/{each}?game=chess&source={source}" for each in ("records", "api/records")]
        paths.append(f"/api/explorer?game=chess&source={source}&unfinished=true")
    every_record = "ids=" + "+".join(map(str, range(1, 20)))
    for outsider in (Visitor(app).arrive(), stranger, Group(app, teacher="Nam").pupil(0).arrive()):
        seen = [ask(outsider, path).text for path in paths] + [str(outsider.send("lobby"))]
        seen.append(ask(outsider, "/records/pgn", every_record).text)
        assert shown in seen[-1]
        assert [each for each in ("Quokka", "a2a3", *hidden) if each in str(seen)] == []
        assert outsider.get("records", source="site", player="quokka")["total"] == 0
    assert host_of(app).get(f"/players/{an.id}").status_code == 404
