"""Nobody can store without end."""

import limits
import pytest

from kyquan.archive import collections
from kyquan.classes import roster
from kyquan.db import database
from kyquan.library import imports, organising
from kyquan.play import events
from kyquan.tournaments import payloads
from kyquan.tournaments import service as tournaments
from kyquan.web import rate_limits
from tests.kyquan import homework_surface, surface
from tests.kyquan.class_support import Group
from tests.kyquan.library_support import Reader, pgn
from tests.kyquan.people_support import Visitor

pytestmark = pytest.mark.parametrize("app", ["sqlite"], indirect=True)

# The routes that add rows without asking a rate or a quota, and what bounds each.
FINITE = {
    "/api/arenas/ARENA/join": "its most players",
    "/api/tournaments/EVENT/join": "its most players",
    "/api/classes/CLASS/door": "one for a class",
    "/api/course/chess/rook-mate/1": "one for each exercise",
    "/api/puzzles/PUZZLE/hint": "one for each puzzle",
}


def rows_in(app, *tables):
    counts = " + ".join(f"(SELECT count(*) FROM {name})" for name in tables)
    with app.app_context(), database.read() as connection:
        return connection.exec_driver_sql(f"SELECT {counts}").scalar()


def test_each_route_that_adds_a_row_asks_a_rate_or_a_quota(app, monkeypatch):
    site, asked, unasked = surface.Site(app), [], set()
    monkeypatch.setattr(rate_limits, "spend", lambda *what, **_cost: asked.append(what))
    monkeypatch.setattr(rate_limits, "is_full", lambda *what: asked.append(what))
    rows = rows_in(app, *database.metadata.tables)
    for path, statuses, body in (each for each in surface.ROUTES if len(each) == 3):
        for name in (n for n, status in zip(surface.PEOPLE, statuses, strict=True) if status < 400):
            asked.clear()
            site.ask(name, site.filled(path), body)
            before, rows = rows, rows_in(app, *database.metadata.tables)
            if rows > before and not asked:
                unasked.add(path)
    assert unasked == set(FINITE)


@pytest.fixture
def allow(monkeypatch):
    def set_rate(action, most):
        monkeypatch.setitem(rate_limits._RATES, action, limits.parse(f"{most} per day"))

    return set_rate


def errors(ask, times):
    return [ask(number).get("error") for number in range(times)]


def test_a_card_opens_only_so_many_sessions_and_a_classmate_cannot_use_them_up(app, allow):
    allow("enter-by-card", 2)
    group = Group(app)
    tries = errors(lambda _: Visitor(app).post("enter", key=group.cards[0]["key"]), 3)
    assert tries == [None, None, "too-often"]
    assert group.pupil(1).id == group.ids[1]


def test_the_games_that_one_person_pairs_count_together(app, allow):
    allow("paired-game", 5)
    group = Group(app, ["An", "Bình"])
    path = f"tournaments/{group.post('tournament', game='chess')['id']}"
    for _ in range(2):
        assert group.teacher.post(f"{path}/rounds")["round"] == 1
        assert group.teacher.post(f"{path}/cancel-round", round=1)["round"] == 0
    assert group.post("pair", game="chess", pupils=group.ids)["games"]
    assert group.post("arena", game="chess")["id"]
    assert group.teacher.post(f"{path}/rounds")["round"] == 1
    board = {"round": 1, "board": 1}
    group.teacher.post(f"{path}/venue", **board, on="board")
    assert group.teacher.post(f"{path}/venue", **board, on="screen")["error"] == "too-often"


def test_a_new_account_brings_its_address_no_more_room(app, allow):
    group = Group(app)
    event = group.teacher.post("tournaments", **surface.EVENT)["id"]
    allow("stored-by-address", 10)
    asked = {
        "tournaments": surface.EVENT,
        "tournaments/import": {"game": "chess", "trf": "001    1      An"},
        f"tournaments/{event}/players": {"players": ["Nguyễn Văn An"]},
        f"classes/{group.id}/homework": homework_surface.HOMEWORK | {"count": 0},
        "analysis/save": surface.RECORD,
    }
    for path, body in asked.items():
        assert group.teacher.post(path, **body)["error"] == "stored-too-much-today", path


def test_a_class_keeps_no_row_for_the_events_that_were_deleted(app):
    group = Group(app)
    kept = [group.post(kind, game="chess")["path"] for kind in ("tournament", "arena")]
    for kind in ("tournament", "arena") * 2:
        group.teacher.post(f"{kind}s/{group.post(kind, game='chess')['id']}/delete")
    assert rows_in(app, "class_events") == 3
    assert [Visitor(app).client.get(path).status_code for path in kept] == [404, 404]


def test_classes_and_their_teachers(app, monkeypatch):
    monkeypatch.setattr(roster, "MOST_CLASSES", 1)
    monkeypatch.setattr(roster, "MOST_TEACHERS", 2)
    group, _other = Group(app), Group(app, teacher="Busy")
    assert group.teacher.post("classes", name="5B")["error"] == "too-many-classes"
    assert group.post("teachers", add="Busy")["error"] == "too-many-classes"
    for name, error in (("Mai", None), ("Nam", "too-many-teachers")):
        Visitor(app, name, is_account=True)
        assert group.post("teachers", add=name).get("error") == error


def test_tournaments_and_their_helpers(app, monkeypatch):
    monkeypatch.setattr(tournaments, "MOST_EVENTS", 1)
    monkeypatch.setattr(payloads, "MOST_HELPERS", 1)
    an, _binh = (Visitor(app, name, is_account=True) for name in ("An", "Bình"))
    path = f"tournaments/{an.post('tournaments', **surface.EVENT)['id']}/helpers"
    assert an.post("tournaments", **surface.EVENT)["error"] == "too-many-events"
    assert errors(lambda n: an.post(path, add=("Bình", "An")[n]), 2) == [None, "too-many-helpers"]


def test_collections_their_order_and_waiting_imports(app, monkeypatch):
    monkeypatch.setattr(collections, "MOST_COLLECTIONS", 1)
    monkeypatch.setattr(organising, "_MOST_ORDERED", 1)
    monkeypatch.setattr(imports, "_MOST_WAITING", 1)
    an = Reader(app, "An")
    record = an.upload(pgn("e4"), pgn("d4"))["path"].removeprefix("/r/")
    assert an.post("collections", name="More")["error"] == "too-many-collections"
    assert an.post(f"records/{record}", number=1)["error"] == "too-many-to-order"
    assert errors(lambda _: an.upload(pgn("c4"), background=True), 2) == [None, "too-many-imports"]


def test_the_games_that_one_socket_watches(app, monkeypatch):
    monkeypatch.setattr(events, "MOST_WATCHED", 1)
    an = Visitor(app, "An").arrive()
    ids = [an.post("games", game="chess", opponent="self")["id"] for _ in range(2)]
    watched = errors(lambda number: an.send("watch", id=ids[number % 2]), 3)
    assert watched == [None, "too-many-watched", None]


def test_a_rematch_counts_as_a_new_game(app, allow):
    allow("new-game", 2)
    an = Visitor(app, "An").arrive()
    game_id, replies = an.post("games", game="chess", opponent="self")["id"], []
    for _ in range(2):
        an.send("act", id=game_id, type="abort")
        replies.append(an.send("act", id=game_id, type="offer", what="rematch"))
        game_id = replies[0]["state"]["rematch_id"]
    assert [each.get("error") for each in replies] == [None, "too-often"]
