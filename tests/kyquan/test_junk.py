"""Seeded junk in every route and command gets a refusal, never a failure."""

import random
import re
from urllib.parse import parse_qsl, quote, urlencode

import msgspec
import pytest

from kyquan.library.explorer import Exploring
from kyquan.library.search import Search
from tests.kyquan.surface import COMMANDS, ROUTES, TERMS, Site
from tests.support import CHESS, GAMES

JUNK = [None, True, -1, 2**40, 1e308, 10**30, "", "\ud800", "\0", "%(x)s", "chess", [], {}, 60]


# The player owns everything, but is refused all help unread, being in a rated game.
CALLERS = ("spectator", "player")
KEYS = ("id", "game", "fen", "ply", "record", "page", "code", "notation", "theme", "next")


@pytest.fixture
def site(app, caplog):
    yield Site(app)
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


def with_query(path, query):
    return f"{path}?{urlencode(query, errors='surrogatepass')}"


def spoilt_requests(site, path, body, chance):
    whole = site.filled(path)
    for junk in ("%00", "9" * 30, "%C2%B2") if whole != path else ():
        yield re.sub("[A-Z]{4,}", junk, path), body
    bare, _, query = whole.partition("?")
    given = dict(parse_qsl(query))
    for key in (*chance.sample(KEYS, 3), *given):
        yield with_query(bare, given | {key: chance.choice(JUNK)}), body
    for key in body if isinstance(body, dict) else ():
        for junk in ["\0", *chance.sample(JUNK, 4)]:
            value = chance.choice([junk, junk, [junk], {"initial": junk, "name": junk}])
            yield whole, body | {key: value}


def test_paths_queries_bodies_and_messages(site):
    chance = random.Random(1)
    for event, content, _ in COMMANDS:
        for key in ("id", *content):
            for junk in chance.sample(JUNK, 5):
                message = {"id": site.ids["GAME"], **content, key: junk}
                for name in CALLERS:
                    assert site.send(name, event, message) != "server-error", message
    for path, _, *bodies in ROUTES:
        for request in spoilt_requests(site, path, bodies[0] if bodies else None, chance):
            for name in CALLERS:
                assert site.ask(name, *request).status_code < 500, request


def test_what_only_a_pupil_and_a_reader_of_the_library_reach(site):
    chance, group = random.Random(1), f"classes/{site.ids['FORM']}"
    site.post("player", f"{group}/board", {"game": "chess", "fen": CHESS.start_fen, "asking": True})
    door = site.post("player", f"{group}/door", {"open": True})["door"]
    site.post("guest", "enter/look", {"key": door["key"]})
    site.post("guest", "enter/name", {"pupil": site.ids["CHILD"]})
    question = site.ask("guest", "/api/class").json["board"]["question"]
    for path, body in {
        "/api/class/answer": {"question": question, "move": "e2e4"},
        "/api/homework/TASKS/1": {"ask": "move", "move": "a1a8", "token": ""},
        "/api/enter/name": {"pupil": site.ids["CHILD"]},
    }.items():
        assert site.ask("guest", site.filled(path), body).status_code == 200
        for request in spoilt_requests(site, path, body, chance):
            assert site.ask("guest", *request).status_code < 500, request

    site.ask("guest", "/api/records", "1. e4 e5")
    for path, shape in (("/api/records", Search), ("/api/explorer", Exploring)):
        for field in msgspec.structs.fields(shape):
            for junk in ("\0", 10**30, *chance.sample(JUNK, 2)):
                asked = with_query(path, {"game": "chess", field.encode_name: junk})
                assert site.ask("guest", asked).status_code < 500, asked


def spoilt_fen(chance):
    letters = list(chance.choice(list(GAMES.values())).start_fen)
    for _ in range(chance.randint(1, 3)):
        letters[chance.randrange(len(letters))] = chance.choice([*"kKpPa190/ -w²\0", "", "99"])
    return "".join(letters)


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_fens(site):
    chance = random.Random(1)
    for _ in range(100):
        place = {"game": chance.choice(list(GAMES)), "fen": spoilt_fen(chance), "move": "a1a2"}
        for path in ("/api/games", "/api/analysis/position", "/api/analysis/move"):
            assert site.ask("guest", path, TERMS | place).status_code < 500, place
        assert site.ask("guest", f"/analysis?fen={quote(place['fen'])}").status_code < 500, place
