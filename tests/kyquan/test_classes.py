"""A class from its list of names to the year's end."""

import io
import re
import zipfile
from urllib.parse import urlsplit

import pytest
from openpyxl import load_workbook

from kyquan.accounts import moderation, users
from kyquan.classes import door, entering, membership
from kyquan.classes.signals import ClassDeleted, ClassExporting, PupilMoved
from kyquan.db import database
from kyquan.db.database import metadata
from kyquan.feature import on
from kyquan.play import timekeeper
from tests.kyquan.class_support import Group, play
from tests.kyquan.host_support import host_of
from tests.kyquan.library_support import Reader, pgn
from tests.kyquan.people_support import PASSWORD, Visitor
from tests.support import CHESS, refused


@pytest.fixture
def group(app):
    return Group(app, ["An", "Bình", "An"])


def who(visitor):
    return visitor.get("me").get("id")


def at_the_door(app, group):
    visitor = Visitor(app)
    doorway = visitor.post("enter/look", key=group.post("door", open=True)["door"]["code"])
    return visitor, doorway


def heard(app, kind):
    signals = []
    app.extensions["kyquan"].subscriptions.append(on(kind, signals.append))
    return signals


def test_two_pupils_may_share_a_name_and_each_has_a_card(app, group):
    assert [each["name"] for each in group.cards] == ["An", "Bình", "An"]
    assert [each["label"] for each in group.cards] == ["An", "Bình", "An (2)"]
    card = group.cards[2]
    for typed in (card["key"], f" {card['code'].upper()} ", f"http://club/enter#{card['key']}"):
        assert Visitor(app).post("enter", key=typed) == {"id": card["id"], "name": "An"}
    printed = group.teacher.client.get(f"/classes/{group.id}/cards").text
    assert all(each["code"].upper() in printed for each in group.cards)


def test_a_bad_list_is_refused_whole_and_a_repeated_one_adds_nobody(app, group):
    assert Visitor(app, "Guest").post("classes", name="5B")["error"] == "teacher-needs-account"
    assert "Computer" in group.post("pupils", pupils=["Dũng", "Computer"])["message"]
    assert group.post("pupils", pupils=["Em"] * 198)["error"] == "too-many-pupils"
    for _ in range(2):
        listed = group.post("pupils", pupils=["Em", "Em"], key="once")["pupils"]
        assert [each["name"] for each in listed] == ["An", "Bình", "An", "Em", "Em"]


def test_a_new_card_shuts_out_the_old_one(app, group):
    an, old = group.pupil(0).arrive(), group.cards[0]
    new = group.post(f"pupils/{an.id}/card")["pupils"][0]
    assert who(an) is None
    assert not an.socket.is_connected()
    assert {an.post("enter", key=old[each])["error"] for each in ("key", "code")} == {
        "unknown-code"
    }
    assert an.post("enter", key=new["key"])["id"] == old["id"]


def test_guessing_is_limited_without_locking_out_the_class(app, group):
    guesser, card = Visitor(app), group.cards[0]
    errors = [guesser.post("enter", key=f"aaa-aaa-{n:03}")["error"] for n in range(150)]
    assert errors == ["unknown-code"] * 10 + ["too-often"] * 140
    assert guesser.post("enter", key=card["code"])["error"] == "too-often"
    for _ in range(110):  # right codes are not counted, and nor were the refused tries
        assert "id" in Visitor(app).post("enter", key=card["code"])

    errors = [Visitor(app).post("enter/look", key="aaa-aaa-aaa")["error"] for _ in range(100)]
    assert errors.count("too-often") == 10  # with a new cookie for each
    assert Visitor(app).post("enter", key=card["code"])["error"] == "too-often"
    assert "id" in Visitor(app).post("enter", key=card["key"])
    assert "names" in Visitor(app).post(
        "enter/look", key=group.post("door", open=True)["door"]["key"]
    )


def test_the_door_lets_each_name_in_once_and_the_teacher_can_undo_it(app, group):
    (first, doorway), (second, _) = at_the_door(app, group), at_the_door(app, group)
    assert [each["name"] for each in doorway["names"]] == ["An", "Bình", "An (2)"]
    assert group.cards[0]["key"] not in str(doorway)
    assert first.post("enter/name", pupil=group.ids[1])["name"] == "Bình"
    assert second.post("enter/name", pupil=group.ids[1])["error"] == "name-is-in"
    assert [each["taken"] for each in second.get("enter/names")["names"]] == [False, True, False]
    assert second.post("enter/name", pupil=group.teacher.id)["error"] == "pupil-not-found"

    by_card, (arrival,) = group.pupil(1), group.get("lesson")["arrivals"]
    Group(app, teacher="Nam").post("door", undo=arrival["id"])
    assert (arrival["name"], who(first)) == ("Bình", group.ids[1])
    assert not group.post("door", undo=arrival["id"])["arrivals"][0]["still_in"]
    assert (who(first), who(by_card)) == (None, group.ids[1])
    assert second.post("enter/name", pupil=group.ids[1])["name"] == "Bình"

    group.post("door", open=False)
    assert first.post("enter/name", pupil=group.ids[0])["error"] == "door-closed"
    assert who(second) == group.ids[1]


def test_the_door_closes_by_itself(app, group):
    code = group.post("door", open=True)["door"]["code"]
    with app.test_request_context():
        now = timekeeper.wall_time()
        assert entering.look(code, now + door.OPEN_FOR - 60_000).names
        with refused("unknown-code"):
            entering.look(code, now + door.OPEN_FOR + 1000)


def test_a_tablet_changes_hands_with_nothing_left_over(app, group):
    tablet = Visitor(app)
    tablet.log_in("Cô Lan")
    tablet.post(f"classes/{group.id}/tablet")
    assert who(tablet) is None
    tablet.post("enter/name", pupil=group.ids[0])
    game_id = tablet.post("games", game="chess", opponent="self")["id"]
    socket = tablet.arrive().socket
    assert tablet.post("enter/name", pupil=group.ids[1])["name"] == "Bình"
    assert tablet.get("my-games")["own"] == []
    assert not socket.is_connected()
    assert [each["id"] for each in group.pupil(0).get("my-games")["own"]] == [game_id]

    group.post("forget-tablets")
    assert who(tablet) is None
    assert tablet.post("enter/name", pupil=group.ids[0])["error"] == "door-closed"


@pytest.mark.parametrize("route", ["login", "guest"])
def test_whoever_comes_next_takes_nothing_of_a_pupil(group, route):
    device = group.pupil(0)
    game_id = device.post("games", game="chess", opponent="self")["id"]
    assert device.post("guest", name="Boss", keep_account=True)["name"] == "An"
    assert device.post("device-link")["error"] == "not-for-pupils"
    assert device.post(route, name="Cô Lan", password=PASSWORD)["id"] != group.ids[0]
    assert device.get("my-games")["own"] == []
    assert group.get()["pupils"][0]["name"] == "An"
    assert [each["id"] for each in group.pupil(0).get("my-games")["own"]] == [game_id]


def test_pupils_are_renamed_moved_and_removed(app, group):
    moves, (an, binh, _) = heard(app, PupilMoved), group.pupils()
    foreign, own = Group(app, teacher="Nam"), Group(app, [], teacher=group.teacher)
    group.post(f"pupils/{an.id}", name="An Nhiên", level=3)
    assert binh.get("people", q="nhien")["people"][0]["id"] == an.id
    assert group.post(f"pupils/{an.id}/move", to=foreign.id)["error"] == "class-not-found"
    assert foreign.post(f"pupils/{an.id}/card")["error"] == "pupil-not-found"
    group.post(f"pupils/{an.id}/move", to=own.id)
    assert [(each["key"], each["level"]) for each in own.get()["pupils"]] == [
        (group.cards[0]["key"], 3)
    ]
    assert [each.user_id for each in moves] == [an.id]

    assert len(group.post(f"pupils/{binh.id}/remove")["pupils"]) == 1
    assert who(binh) is None
    assert binh.post("enter", key=group.cards[1]["key"])["error"] == "unknown-code"


def test_a_class_always_has_a_teacher(app, group):
    mai, an = Visitor(app, "Cô Mai", is_account=True), group.pupil(0)
    assert group.post("teachers", remove=group.teacher.id)["error"] == "last-teacher"
    assert group.post("teachers", add="An")["error"] == "teacher-not-found"
    group.post("teachers", add="Cô Mai")
    with app.app_context():
        moderation.delete(users.find(group.teacher.id))
        assert [each["id"] for each in mai.get(f"classes/{group.id}")["teachers"]] == [mai.id]
        moderation.delete(users.find(mai.id))
        assert membership.find(group.id) is None
    assert who(an) is None


@pytest.mark.parametrize("allowed_by", ["archiving", "the teacher's word"])
def test_a_pupil_keeps_their_history_as_an_account(app, group, allowed_by):
    (an, binh, _), (classmate, _) = group.pupils(), at_the_door(app, group)
    game_id, account = play(an, binh, resigns=True), {"name": "Tốt Nhỏ", "password": PASSWORD}
    classmate.post("enter/name", pupil=an.id)
    assert an.post("register", **account)["error"] == "pupil-may-not-keep"
    if allowed_by == "archiving":
        group.post("settings", archived=True)
        assert group.post("pupils", pupils=["Em"])["error"] == "class-archived"
    else:
        group.post(f"pupils/{an.id}", may_keep=True)
    assert classmate.post("register", **account)["error"] == "keeping-needs-card"
    assert an.post("register", name="Cô Lan", password=PASSWORD)["error"] == "name-taken"
    assert an.post("register", **account) == {"id": an.id, "name": "Tốt Nhỏ", "guest": False}
    assert (who(an), who(classmate)) == (an.id, None)
    assert Visitor(app).post("enter", key=group.cards[0]["key"])["error"] == "unknown-code"
    assert Visitor(app).get("people", q="tot")["people"] == []
    assert Visitor(app).get(f"games/{game_id}")["error"] == "class-only"  # Bình is in it

    group.post("delete", name="5a")
    later = Visitor(app)
    later.log_in("Tốt Nhỏ")
    assert game_id in later.client.get("/games").text


@pytest.mark.usefixtures("with_helpers")
def test_a_deleted_class_leaves_no_name_behind(app, group):
    an, binh, _ = group.pupils()
    game_id, event = play(an, binh), group.post("tournament", game="chess")["id"]
    group.teacher.post(f"tournaments/{event}/rounds")
    group.post("arena", game="chess")
    group.post("pair", game="chess")
    at_the_door(app, group)[0].post("enter/name", pupil=binh.id)
    group.post("board", game="chess", fen=an.get(f"games/{game_id}")["fen"])
    assert group.post("delete", name="5B")["error"] == "wrong-class-name"
    assert group.post("delete", name="5A") == {}
    assert group.get()["error"] == "class-not-found"
    assert who(binh) is None
    with app.extensions["kyquan"].database.engine.connect() as connection:
        left = [connection.execute(each.select()).all() for each in metadata.sorted_tables]
    assert "Bình" not in str(left)
    assert group.id not in str(left)


def test_the_export_has_the_results_and_games_and_what_others_add(app, group):
    def add(exporting):
        exporting.sheets.append(("Extra", [["Stars"], [3]]))

    app.extensions["kyquan"].subscriptions.append(on(ClassExporting, add))
    deleted, (an, binh, _) = heard(app, ClassDeleted), group.pupils()
    group.post(f"pupils/{binh.id}", name="=1+1")
    play(an, binh, resigns=True)
    group.post("homework", game="chess", tasks=[{"kind": "lesson", "ref": "rook"}])
    an.post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"])
    event, arena = (group.post(each, game="chess")["id"] for each in ("tournament", "arena"))
    bundle = zipfile.ZipFile(
        io.BytesIO(group.teacher.client.get(f"/classes/{group.id}/export.zip").data)
    )
    files = {"class.xlsx", "games-chess.pgn", f"tournament-{event}.xlsx", f"arena-{arena}.csv"}
    assert set(bundle.namelist()) == files
    assert "1. e4 e5 1-0" in bundle.read("games-chess.pgn").decode()
    book = load_workbook(io.BytesIO(bundle.read("class.xlsx")))
    assert book.sheetnames == ["Pupils", "Games", "Homework", "Topics", "Extra"]
    assert [row[:2] for row in book["Homework"].values][1:3] == [("An", 3), ("=1+1", 0)]
    assert list(book["Pupils"].values)[1:3] == [(1, "An", 1, 1, 0, 0), (2, "=1+1", 1, 0, 0, 1)]
    assert book["Pupils"]["B3"].data_type == "s"
    group.post("delete", name="5A")
    assert [each.class_id for each in deleted] == [group.id]


def shared_by(teacher, group, name):
    collection = teacher.upload(pgn("e4", Event=name), name=f"{name}.pgn")["collection"]
    teacher.post(f"collections/{collection}/share", classes=[group.id])


def test_a_teacher_who_leaves_takes_her_collections_and_leaves_the_homework(app, group):
    an, others = group.pupil(0), [Reader(app, name, is_account=True) for name in ("Mai", "Nam")]
    for name, teacher in zip(("Mai", "Nam"), others, strict=True):
        group.post("teachers", add=name)
        shared_by(teacher, group, name)
        teacher.post(f"classes/{group.id}/homework", game="chess", count=1, title=name)

    def shared():
        return [each["event"] for each in an.get("records", source="shared")["records"]]

    assert sorted(shared()) == ["Mai", "Nam"]
    group.post("teachers", remove=others[0].id)
    assert (shared(), others[0].found()) == (["Nam"], ["Mai"])
    with app.app_context():
        moderation.delete(users.find(others[1].id))
    assert shared() == []
    assert sorted(each["title"] for each in an.get("homework")["waiting"]) == ["Mai", "Nam"]

    with app.app_context():
        moderation.delete(users.find(group.teacher.id))
        with database.read() as connection:
            tables = metadata.tables.items()
            ours = [each for name, each in tables if re.search("class|pupil|assignment", name)]
            assert len(ours) > 10
            assert [each.name for each in ours if connection.execute(each.select()).first()] == []


def test_a_link_that_one_pupil_followed_is_not_left_for_the_next(app, group):
    owner = Reader(app, "Mai", is_account=True)
    link = owner.post(f"collections/{owner.upload(pgn('e4'))['collection']}/share", link=True)
    tablet = group.pupil(0)
    tablet.client.get(urlsplit(link["link"]).path)
    assert len(tablet.get("collections")["collections"]) == 1
    tablet.post("enter", key=group.cards[1]["key"])
    assert tablet.get("collections")["collections"] == []


def test_a_host_sees_who_is_a_pupil(app, group):
    Visitor(app, "Guest")
    listed = host_of(app).get("/api/host/people").json["people"]
    assert {each["id"] for each in listed if each["pupil"]} == set(group.ids)


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_a_restore_brings_back_a_class_as_it_was(app, group):
    host, an = host_of(app), group.pupil(0)
    group.post("homework", game="chess", tasks=[{"kind": "lesson", "ref": "rook"}])
    before = group.get(), group.get("progress"), group.get("lesson")
    backup = host.post("/api/host/backups").json["name"]

    an.post("lessons", game="chess", lesson="rook", moves=["c1c6", "c6g6"])
    card = group.post("pupils", pupils=["Late"])["pupils"][-1]
    late = Visitor(app)
    late.post("enter", key=card["key"])
    door = group.post("door", open=True)["door"]["key"]
    group.post("pair", game="chess", pupils=[an.id, card["id"]])
    group.post("board", game="chess", fen=CHESS.start_fen)
    group.post("settings", outsiders=True)

    assert "error" not in host.post(f"/api/host/backups/{backup}/restore").json
    assert (group.get(), group.get("progress"), group.get("lesson")) == before
    assert (an.get("class")["call"], an.get("homework")["stars"]) == (None, 0)
    assert Visitor(app, "Newcomer").id > card["id"]  # no number is used again
    assert who(late) is None
    for key in (card["key"], door):
        assert late.post("enter/look", key=key)["error"] == "unknown-code"


def test_no_two_pupils_have_one_label(app):
    labels = [each["label"] for each in Group(app, ["Minh", "Minh", "Minh (2)"]).cards]
    assert labels == ["Minh", "Minh (2)", "Minh (2) (2)"]


def test_a_challenged_pupil_is_not_called_a_guest(app):
    an, binh, _chi = Group(app).pupils()
    an.challenge(binh)
    told, listed = binh.heard("challenge"), an.get("me")["sent"]
    assert [each["invitee"]["guest"] for each in told + listed] == [False, False]
