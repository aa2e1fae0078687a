"""Sharing, ordering, moving and deleting."""

import re
from urllib.parse import urlsplit

import pytest
import sqlalchemy as sa

from kyquan.accounts import moderation, users
from kyquan.archive import quota, tables, trash
from kyquan.db import database
from kyquan.library import organising
from kyquan.play import timekeeper
from tests.kyquan.library_support import Reader, pgn

GAMES = (pgn("e4 e5", Event="A"), pgn("d4 d5", Event="B"), pgn("c4", Event="C"))


@pytest.fixture
def owner(app):
    an = Reader(app, "An", is_account=True)
    assert an.upload(*GAMES, name="C:\\Cờ\\Lesson 1.pgn")["collection"] == 1
    return an


def exported(reader, ids):
    token = re.search('"csrf_token" value="(.+?)"', reader.client.get("/records").text)[1]
    text = reader.client.post("/records/pgn", data={"csrf_token": token, "ids": ids}).text
    return re.findall(r'\[Event "(.)"', text)


def can_read(reader):
    """Every way of reading the collection must agree."""
    paths = ("/collections/1", "/collections/1/pgn", "/r/1", "/r/1/pgn", "/r/1/sheet")
    answers = {
        *(reader.status(path) == 200 for path in paths),
        *(
            "error" not in reader.get(path, collection=1, game="chess")
            for path in ("records", "explorer")
        ),
        bool(reader.explored(source="shared")),
        bool(reader.found(source="shared")),
        bool(exported(reader, "1 2 3")),
        "Lesson 1" in reader.client.get("/records").text,
    }
    assert len(answers) == 1
    return answers.pop()


def follow(reader, owner):
    link = urlsplit(owner.post("collections/1/share", link=True)["link"]).path
    assert reader.client.get(link).location == "/collections/1"
    return link


def test_a_link_lets_anyone_read_until_it_is_revoked(app, owner):
    binh, nobody = Reader(app, "Bình"), Reader(app)
    assert not can_read(binh)
    link = follow(nobody, owner)
    assert (can_read(nobody), can_read(binh)) == (True, False)
    owner.post("collections/1/share", link=False)
    assert owner.post("collections/1/share", link=True)["link"] != link
    assert (can_read(nobody), nobody.status(link)) == (False, 404)


def test_a_reader_copies_and_changes_nothing(app, owner):
    follow(binh := Reader(app, "Bình"), owner)
    owner.post("records/2", title="Queen's pawn")
    own = binh.post("collections", name="Mine")["id"]
    for path, body in [("", {"name": "x"}), ("/share", {"link": False}), ("/delete", {})]:
        assert binh.post(f"collections/1{path}", **body)["error"] == "not-your-collection"
    assert binh.post("records/1", title="x")["error"] == "game-not-found"
    for how in ("move", "delete"):
        assert binh.post(f"records/{how}", ids=[1, 2, 3], collection=own)["count"] == 0
    assert [binh.post("records/copy", ids=[2, 1], collection=own)["count"] for _ in "12"] == [2, 0]
    owner.post("collections/1/share", link=False)
    assert binh.post("records/copy", ids=[3], collection=own)["count"] == 0
    assert binh.found("title", collection=own) == ["Queen's pawn", ""]
    assert owner.found(collection=1) == [*"ABC"]


def test_nothing_lands_in_a_shared_collection_by_its_name_alone(owner):
    assert owner.upload(pgn("f4"), name="Lesson 1.txt")["collection"] == 1
    owner.post("collections/1/share", link=True)
    assert owner.upload(pgn("g4"), name="Lesson 1.pgn")["collection"] == 2


def pupils_of(teacher, *names):
    made = teacher.post("classes", name="5A", pupils=names)
    pupils = [Reader(teacher.app) for _ in names]
    for pupil, each in zip(pupils, made["pupils"], strict=True):
        pupil.id = pupil.post("enter", key=each["key"])["id"]
    return made["id"], pupils


def test_a_teacher_shares_with_their_own_class(app, owner):
    ours, [pupil] = pupils_of(owner, "Chi")
    theirs, [outsider] = pupils_of(Reader(app, "Bình", is_account=True), "Dũng")
    assert owner.post("collections/1/share", classes=[theirs])["error"] == "class-not-found"
    assert not can_read(pupil)
    owner.post("collections/1/share", classes=[ours])
    assert (can_read(pupil), can_read(outsider)) == (True, False)
    own = pupil.upload(pgn("e4"))["collection"]
    assert pupil.post(f"collections/{own}/share", link=True)["error"] == "pupil-cannot-share"
    owner.post("collections/1/share", classes=[])
    assert not can_read(pupil)


def test_a_pupils_games_are_not_among_the_sites(app, owner):
    made = owner.post("classes", name="5A", pupils=["Chi"])
    guest = Reader(app, "Em")
    guest.play(owner, "e2e4 e7e5", public=True)
    assert Reader(app).explored(source="site")
    guest.post("enter", key=made["pupils"][0]["key"])
    is_now_the_pupils = bool(guest.explored())
    assert bool(Reader(app).explored(source="site")) != is_now_the_pupils
    _, (chi, dung) = pupils_of(owner, "Chi", "Dũng")
    chi.play(dung, "d2d4 d7d5", public=True)
    assert (list(dung.explored()), "d2d4" in owner.explored(source="site")) == (["d2d4"], False)


def test_only_a_host_shares_with_the_site(app, owner):
    assert owner.post("collections/1/share", site=True)["error"] == "host-shares-with-site"
    with app.app_context():
        moderation.set_host(users.find(owner.id), is_host=True)
    owner.post("collections/1/share", site=True)
    assert can_read(Reader(app))


def test_a_study_has_titles_and_an_order(owner):
    owner.post("records/3", title="<i>English</i>", number=1)
    owner.post("records/1", number=9)
    assert owner.found(collection=1) == [*"CBA"]
    assert re.findall(r'\[Event "(.)"', owner.client.get("/collections/1/pgn").text) == [*"CBA"]
    assert re.findall(r'icon-button" href="/r/(\d)', owner.client.get("/r/2").text) == ["3", "1"]
    for path in ("/r/3", "/collections/1"):
        assert "&lt;i&gt;English" in owner.client.get(path).text
    other = owner.post("collections", name="Other")["id"]
    assert owner.post("records/move", ids=[1, 3], collection=other)["count"] == 2
    assert (owner.found(collection=other), exported(owner, "2,1")) == ([*"AC"], [*"BA"])
    assert [each["size"] for each in owner.get("collections")["collections"]] == [2, 1]


def test_deleting_is_undone_even_with_its_collection(owner, monkeypatch):
    monkeypatch.setattr(organising, "AT_A_TIME", 2)
    owner.post("records/2", title="Middle")
    deletion = owner.post("records/delete", ids=[2])["deletion"]
    assert (owner.found(collection=1), owner.status("/r/2")) == ([*"AC"], 404)
    assert Reader(owner.app, "Bình").post("records/restore", deletion=deletion)["count"] == 0
    assert [owner.post("records/restore", deletion=deletion)["count"] for _ in "12"] == [1, 0]
    assert owner.found("title", collection=1) == ["", "Middle", ""]
    assert [owner.post("collections/1/delete", deletion="x")["left"] for _ in "12"] == [1, 0]
    assert (owner.get("collections"), owner.explored()) == ({"collections": []}, {})
    assert "Lesson 1" in owner.client.get("/records/deleted").text
    owner.post("records/restore", deletion="x")
    [back] = owner.get("collections")["collections"]
    assert (back["name"], owner.found("id", collection=back["id"])) == ("Lesson 1", [1, 2, 3])


def test_what_is_deleted_is_kept_for_a_time_and_within_a_size(app, monkeypatch):
    monkeypatch.setattr(quota, "GUEST_MB", 1)
    an = Reader(app, "An")
    for deletion in "ab":
        an.upload(*(pgn(f"e4 {{{'x' * 90_000}}}", Event=f"{deletion}{n}") for n in range(8)))
        an.post("records/delete", ids=an.found("id"), deletion=deletion)
    assert an.post("records/restore", deletion="a")["count"] == 3
    with app.app_context():
        trash.forget_old(timekeeper.wall_time() + 29 * 86_400_000)
        assert trash.has_any(users.find(an.id))
        trash.forget_old(timekeeper.wall_time() + 31 * 86_400_000)
    assert an.post("records/restore", deletion="b")["count"] == 0


def test_a_deleted_account_leaves_nothing(app, owner):
    owner.post("records/delete", ids=[1])
    owner.play(owner, "e2e4 e7e5", opponent="self", public=False)
    assert owner.get("records")["total"] == 3
    with app.app_context():
        moderation.delete(users.find(owner.id))
        with database.read() as connection:
            for table in filter(lambda each: isinstance(each, sa.Table), vars(tables).values()):
                assert connection.execute(table.select()).all() == [], table


def test_logging_in_drops_doubles_but_keeps_a_guests_study_whole(app, owner):
    guest = Reader(app, "Bình")
    titled = guest.upload(*GAMES[:2], name="Titled")["collection"]
    guest.post(f"records/{guest.found('id', collection=titled)[0]}", title="First lesson")
    shared = guest.upload(GAMES[2], name="Shared")["collection"]
    guest.post(f"collections/{shared}/share", link=True)
    guest.log_in("An")
    assert owner.found("title", collection=titled) == ["First lesson"]
    assert owner.found(collection=shared) == ["C"]
