"""Seeded junk in every route and command gets a refusal, never a failure."""

import random
import re
from urllib.parse import quote

import pytest

from tests.kyquan.surface import COMMANDS, ROUTES, TERMS, Site
from tests.support import GAMES

JUNK = [None, True, -1, 2**40, 1e308, 10**30, "", "\ud800", "\0", "%(x)s", "chess", [], {}, 60]


KEYS = ("id", "game", "fen", "ply", "record", "page", "code", "notation", "theme", "next")


@pytest.fixture
def site(app, caplog):
    yield Site(app)
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


def spoilt_requests(site, path, body, chance):
    whole = site.filled(path)
    for junk in ("%00", "9" * 30, "%C2%B2") if whole != path else ():
        yield re.sub("[A-Z]{4,}", junk, path), body
    for key in chance.sample(KEYS, 3):
        junk = str(chance.choice(JUNK)).encode(errors="surrogatepass")
        yield f"{whole}?{key}={quote(junk)}", body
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
                assert site.send("player", event, message) != "server-error", message
    for path, _, *bodies in ROUTES:
        for request in spoilt_requests(site, path, bodies[0] if bodies else None, chance):
            assert site.ask("player", *request).status_code < 500, request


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
