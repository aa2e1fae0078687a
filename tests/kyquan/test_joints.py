"""Where features meet. test_secrecy.py has Cờ úp in a class's arena."""

import io
import sqlite3
import zipfile
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from game.match.referee import DAY
from game.records.packing import unpack
from kyquan.accounts import moderation, users
from kyquan.db import backups, database, schema
from kyquan.factory import create_app
from kyquan.library import played_games
from kyquan.play import timekeeper
from kyquan.settings import Settings
from tests.kyquan.class_support import Group, play
from tests.kyquan.host_support import host_of
from tests.kyquan.library_support import Reader, pgn
from tests.kyquan.people_support import Visitor
from tests.support import JIEQI

on_sqlite = pytest.mark.parametrize("app", ["sqlite"], indirect=True)
LADDER = "8/5k2/R7/8/8/8/8/1R2K3 w - - 0 1"


def delete(app, person):
    with app.app_context():
        moderation.delete(users.find(person.id))


def move(person, game_id, step, text):
    return person.send("act", id=game_id, type="move", step=step, move=text)


class Championship:
    """Somebody else's. A pupil has taken her place on its list, and has begun her game."""

    def __init__(self, app):
        self.group = Group(app, ["Quokka An", "Wombat"])
        self.pupil, self.rival = self.group.pupil(0).arrive(), Reader(app, "Rival").arrive()
        self.arbiter = Visitor(app, "Arbiter", is_account=True)
        listed = {"name": "Quokka An", "birth_year": 1987, "sex": "female", "club": "Numbat"}
        terms = {"name": "Cup", "game": "chess", "system": "round-robin", "rated": True}
        self.id = self.arbiter.post("tournaments", **terms, players=[listed, "Rival"])["id"]
        path = f"tournaments/{self.id}"
        assert self.pupil.post(f"{path}/join")["error"] == "pupil-stays-in-class"
        self.group.post("settings", outsiders=True)
        for each in (self.pupil, self.rival):
            each.post(f"{path}/join")
        ((board,),) = self.arbiter.post(f"{path}/rounds")["rounds"]
        self.game_id = board["game_id"]
        movers = (self.pupil, self.rival)[:: 1 if board["first"] == "Quokka An" else -1]
        for step, text in enumerate(("e2e4", "e7e5")):
            assert move(movers[step], self.game_id, step, text)["ok"]

    def sheets(self, reader):
        """The text of each page and file, by the end of its path."""
        files = ("standings.csv", "results.csv", "tournament.xlsx", "tournament.trf", "games.pgn")
        paths = {part: f"/t/{self.id}/{part}" for part in ("print", "projector", *files)}
        found = {}
        for part, path in (paths | {"api": f"/api/tournaments/{self.id}"}).items():
            reply = reader.client.get(path)
            assert reply.status_code == 200, path
            if part.endswith("xlsx"):
                book = zipfile.ZipFile(io.BytesIO(reply.data))
                found[part] = "".join(book.read(name).decode() for name in book.namelist())
            else:
                found[part] = reply.text
        return found


def having(sheets, *words):
    return {part for part, text in sheets.items() if any(word in text for word in words)}


def test_a_championship_shows_a_pupils_name_and_nothing_more_of_her(app):
    cup, stranger = Championship(app), Visitor(app)
    public, own = cup.sheets(stranger), cup.sheets(cup.arbiter)
    assert having(public, "Quokka An") == set(public)
    assert having(public, "Wombat", "Cô Lan", "<v>1987<", " 1987", ":1987") == set()
    assert having(own, "<v>1987<", " 1987") == {"tournament.xlsx", "tournament.trf"}
    assert cup.arbiter.client.get(f"/players/{cup.pupil.id}").status_code == 404
    assert "error" in cup.rival.post(f"games/{cup.game_id}/chat", text="Hi")
    assert stranger.get(f"games/{cup.game_id}")["rated"] is False

    cup.group.post("settings", outsiders=False)
    assert stranger.get(f"games/{cup.game_id}")["error"] == "class-only"
    assert cup.rival.send("act", id=cup.game_id, type="resign")["ok"]
    winner = stranger.get(f"tournaments/{cup.id}")["standings"][0]
    assert (winner["name"], winner["points"]) == ("Quokka An", 1)
    assert stranger.get("records", source="site")["records"] == []


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_pupil_who_is_removed_leaves_a_championship_only_her_result(app, has_ended):
    cup = Championship(app)
    if has_ended:
        cup.pupil.send("act", id=cup.game_id, type="resign")
        assert len(cup.rival.found(player="quokka")) == 1
    cup.group.post(f"pupils/{cup.pupil.id}/remove")

    rows = cup.arbiter.get(f"tournaments/{cup.id}")["standings"]
    assert [(row["name"], row["points"]) for row in rows] == [("Rival", 1), ("Deleted account", 0)]
    assert having(cup.sheets(cup.arbiter), "Quokka", "Numbat", "<v>1987<", " 1987") == set()
    with app.app_context():
        played_games.catch_up(None)
        with database.read() as connection:
            for table in database.metadata.sorted_tables:
                for row in connection.execute(table.select()).mappings():
                    whole = [*row.values(), "packed" in row and unpack(row["packed"])]
                    assert "quokka" not in str(whole).lower(), table.name
    assert len(cup.rival.found()) == 1


@on_sqlite
def test_standings_are_not_remembered_across_a_restore(app):
    cup, host = Championship(app), host_of(app)
    backup = host.post("/api/host/backups").json["name"]
    for loser, winner in ((cup.pupil, "Rival"), (cup.rival, "Quokka An")):
        assert loser.arrive().send("act", id=cup.game_id, type="resign")["ok"]
        assert cup.arbiter.get(f"tournaments/{cup.id}")["standings"][0]["name"] == winner
        assert host.post(f"/api/host/backups/{backup}/restore").status_code == 200


@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_a_classs_events_go_on_under_another_teacher(app, how):
    group, mai = Group(app), Visitor(app, "Mai", is_account=True)
    group.post("teachers", add="Mai")
    own = mai.post("tournaments", name="Club", game="chess", system="round-robin")["id"]
    event, arena = (
        mai.post(f"classes/{group.id}/{kind}", game="chess")["id"]
        for kind in ("tournament", "arena")
    )
    assert group.teacher.get(f"tournaments/{event}")["organiser_id"] == mai.id
    if how == "removed":
        group.post("teachers", remove=mai.id)
        assert mai.get(f"tournaments/{event}")["error"] == "class-only"
        assert mai.get(f"tournaments/{own}")["organiser_id"] == mai.id
    else:
        delete(app, mai)
    assert group.teacher.get(f"tournaments/{event}")["organiser_id"] == group.teacher.id
    assert group.teacher.post(f"tournaments/{event}/rounds")["round"] == 1
    assert group.teacher.post(f"arenas/{arena}/start")["status"] == "running"


def test_a_classs_tournament_has_todays_teachers_as_helpers(app):
    group, mai = Group(app, ["An", "Bình"]), Visitor(app, "Mai", is_account=True)
    event = group.post("tournament", game="chess")["id"]
    group.teacher.post(f"tournaments/{event}/rounds")
    group.post("teachers", add="Mai")
    entered = mai.post(f"tournaments/{event}/results", round=1, board=1, result="1-0")
    assert entered["status"] == "over"
    group.post("teachers", remove=mai.id)
    assert group.teacher.get(f"tournaments/{event}")["helpers"] == []


@pytest.mark.parametrize("clock", [None, {"initial": 600}])
def test_a_tournament_game_that_the_bell_cut_short_leaves_homework_open(app, monkeypatch, clock):
    group = Group(app, ["An", "Bình"])
    pupils = dict(zip(("An", "Bình"), group.pupils(), strict=True))
    event = group.post("tournament", game="chess", clock=clock)["id"]
    ((board,),) = group.teacher.post(f"tournaments/{event}/rounds")["rounds"]
    assert move(pupils[board["first"]], board["game_id"], 0, "e2e4")["ok"]
    if not clock:  # or it would run
        assert move(pupils[board["second"]], board["game_id"], 1, "e7e5")["ok"]
    assert pupils["An"].get("explorer", game="chess")["error"] == "no-help-during-play"
    evening = timekeeper.wall_time() + DAY // 8
    monkeypatch.setattr(timekeeper, "wall_time", lambda: evening)
    assert pupils["An"].get("explorer", game="chess")["moves"] == []


def test_a_rated_game_with_no_clock_withholds_the_engine_however_long_it_lies(app, monkeypatch):
    an, binh = (Visitor(app, name, is_account=True).arrive() for name in ("An", "Bình"))
    play(an, binh, moves=["e2e4", "e7e5"], rated=True)
    evening = timekeeper.wall_time() + DAY // 8
    monkeypatch.setattr(timekeeper, "wall_time", lambda: evening)
    assert an.get("explorer", game="chess")["error"] == "no-help-during-play"


def test_who_has_left_a_class_gets_no_rematch_and_can_be_declined(app):
    group = Group(app, ["An", "Bình"])
    an, binh = group.pupils()
    game_id, challenge = play(an, binh, resigns=True), an.challenge(binh)["id"]
    assert an.send("act", id=game_id, type="offer", what="rematch")["ok"]
    group.post(f"pupils/{an.id}/move", to=Group(app, ["Chi"], group.teacher).id)
    refused = binh.send("act", id=game_id, type="accept", what="rematch")
    assert refused["error"] == "pupil-stays-in-class"
    assert binh.invitations() == [challenge]
    assert (binh.post(f"challenges/{challenge}/close"), binh.invitations()) == ({}, [])


def test_a_question_in_co_up_takes_a_choice_and_not_what_it_turns_over(app):
    group = Group(app)
    an = group.pupil(0)
    group.post("board", game="jieqi", fen=JIEQI.start_fen, asking=True)
    question = an.get("class")["board"]["question"]
    assert an.post("class/answer", question=question, move="b2b9")["answer"] == "b2b9"
    assert "error" in an.post("class/answer", question=question, move="a3a4R")
    assert [(each["move"], each["pupils"]) for each in group.get("answers")["answers"]] == [
        ("b2b9", ["An"])
    ]


def test_homework_and_copies_outlive_a_deleted_teachers_collection(app):
    group, mai, parent = Group(app), Reader(app, "Mai", is_account=True), Reader(app, "Parent")
    an = group.pupil(0)
    group.post("teachers", add="Mai")
    added = mai.upload(pgn("1. Rb7+ Ke8 2. Ra8#", FEN=LADDER, Event="Ladder"), name="Mates")
    collection, record = added["collection"], int(added["path"].removeprefix("/r/"))
    link = mai.post(f"collections/{collection}/share", link=True, classes=[group.id])["link"]
    parent.client.get(urlsplit(link).path)
    home = parent.post("collections", name="Mine")["id"]
    assert parent.post("records/copy", ids=[record], collection=home)["count"] == 1
    wish = {"game": "chess", "kind": "collection", "collection": collection, "count": 1}
    (draft,) = group.teacher.post("homework/drafts", **wish)["drafts"]
    homework = mai.post(f"classes/{group.id}/homework", game="chess", tasks=[draft["task"]])["id"]
    first = an.post(f"homework/{homework}/1", ask="move", move="b1b7", token="")

    delete(app, mai)
    for reader in (an, parent, group.teacher):
        for path in (added["path"], f"/collections/{collection}", urlsplit(link).path):
            assert reader.client.get(path).status_code == 404, path
        assert reader.get("explorer", game="chess", fen=LADDER, source="shared")["moves"] == []
    assert group.teacher.post("homework/drafts", **wish)["error"] == "collection-not-found"
    assert (parent.found(), [*parent.explored(fen=LADDER)]) == (["Ladder"], ["b1b7"])
    an.post(f"homework/{homework}/1", ask="move", move="a6a8", token=first["token"])
    assert group.get("progress")["pupils"][0]["marks"] == ["s"]
    assert group.teacher.client.get(f"/homework/{homework}/worksheet").status_code == 200


def write_as_of(version, site, file):
    """A site's people and games, in the tables of an earlier version."""
    with schema.opened_for_copying(file) as engine, engine.begin() as connection:
        schema.migrate(connection, version)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("ATTACH ? AS site", (str(site),))
        for table in ("secret_key", "heartbeat", "users", "sessions", "games", "game_notes"):
            names = connection.execute("SELECT name FROM pragma_table_info(?, 'main')", (table,))
            columns = ", ".join(f'"{name}"' for (name,) in names)
            connection.execute(f"INSERT INTO main.{table} SELECT {columns} FROM site.{table}")


@on_sqlite
@pytest.mark.parametrize("road", ["upgraded", "restored by command", "moved to PostgreSQL"])
def test_a_slow_game_loses_no_day_to_an_upgrade_or_a_restore(
    app, tmp_path, monkeypatch, road, request
):
    now = timekeeper.wall_time()
    monkeypatch.setattr(timekeeper, "wall_time", lambda: now)
    an, binh = (Reader(app, name, is_account=True).arrive() for name in ("An", "Bình"))
    terms = {"game": "chess", "opponent": "friend", "days": 3, "rated": True}
    game_id, offer = an.post("games", **terms)["id"], an.post("games", **terms, public=True)["id"]
    binh.post(f"games/{game_id}/join")
    move(an, game_id, 0, "e2e4")
    move(binh, game_id, 1, "e7e5")
    an.post(f"games/{game_id}/notes", text="Nf3")

    (folder := tmp_path / "later").mkdir()
    is_moved = "PostgreSQL" in road
    url = request.getfixturevalue("postgres").new_database() if is_moved else None
    settings = Settings(folder, database_url=url)
    file = settings.database_file if road == "upgraded" else tmp_path / "backup.db"
    write_as_of("0012", app.extensions["kyquan"].settings.database_file, file)
    now += 40 * DAY
    if road != "upgraded":
        backups.restore(settings, file)
    later, cookie = create_app(settings), an.client.get_cookie("kyquan").value
    an = Reader(later)
    an.client.set_cookie("kyquan", cookie)

    def check():
        with later.app_context():
            timekeeper.keep_time()
        state = an.get(f"games/{game_id}")
        assert (state["moves"], state["move_by"]) == (["e2e4", "e7e5"], now + 3 * DAY)
        assert an.get(f"games/{game_id}/notes")["text"] == "Nf3"
        assert an.get("my-turn")["ids"] == [game_id]
        assert an.get(f"games/{offer}")["status"] == "open"

    check()
    assert move(an.arrive(), game_id, 2, "g1f3")["ok"]
    assert an.send("act", id=game_id, type="resign")["state"]["seats"]["first"]["rating_change"] < 0
    assert len(an.found()) == 1
    if road == "upgraded":  # and the host goes back to the copy that the upgrade kept
        now += 40 * DAY
        assert host_of(later).post("/api/host/backups/kyquan-version-0012.db/restore").json == {}
        check()
        assert an.found() == []
        assert an.post("games", **terms)["seats"]["first"]["rating"] == 1500
    later.extensions["kyquan"].database.engine.dispose()
