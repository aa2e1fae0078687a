"""Choosing a level, playing on from a position, and an engine that cannot start."""

import os
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.support import MATES
from tools.server import Server


def test_losses_suggest_an_easier_level(server, visit):
    an = server.player("An")
    for _ in range(3):
        state = an.post("games", game="chess", opponent="computer", level=5, clock={"initial": 300})
        an.act(state, "resign")
    screen = visit(server, "/", an, phone=True)
    page = screen.page
    page.locator("[data-mode=computer]").tap()
    expect(page.locator("#level-words")).to_contain_text("Rabbit")
    screen.press("Try level 4")
    expect(page.locator("#level-words")).to_contain_text("Cat")

    page.goto(f"/g/{state['id']}")
    expect(screen.status).to_contain_text("Level 5 is hard for now.")
    screen.press("Try level 4")
    expect(screen.status).to_contain_text("Your turn")
    expect(page.locator("#terms")).to_contain_text("Cat · 5+0")


@pytest.mark.parametrize("path", ["/g/{}", "/g/{}/review?ply=3", "/analysis?id={}&ply=3"])
def test_play_goes_on_from_a_position(server, visit, path):
    an = server.player("An")
    state = an.post("games", game="chess", opponent="self")
    for move in MATES["chess"]:
        before, state = state, an.move(state, move)
    screen = visit(server, path.format(state["id"]), an)
    if path == "/g/{}":
        expect(screen.page.locator("#from-here")).to_have_attribute("aria-disabled", "true")
        screen.page.click("#back")
    screen.page.get_by_role("link", name="Play from here").click()
    screen.press("Start")
    expect(screen.page).to_have_url(re.compile(r"/g/\w+$"))
    made = an.get(f"games/{screen.page.url.rpartition('/')[2]}")
    assert (made["fen"], made["seats"]["second"]["name"]) == (before["fen"], "An")


def test_an_engine_that_cannot_start_says_why(tmp_path, visit):
    (tmp_path / "numba.py").write_text("raise ImportError('numba is damaged')")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    with Server(tmp_path, environment={"PYTHONPATH": path}) as broken:
        an = broken.player("An")
        state = an.post("games", game="chess", opponent="computer", side="second")
        screen = visit(broken, f"/g/{state['id']}", an)
        expect(screen.status).to_contain_text("ImportError: numba is damaged")
        screen.page.goto("/analysis?game=chess")
        expect(screen.page.get_by_text("numba is damaged")).to_be_visible()
        over = an.move(an.post("games", game="chess", opponent="self"), "e2e4")
        an.act(over, "resign")
        screen.page.goto(f"/g/{over['id']}/review")
        expect(screen.page.locator("#start")).to_contain_text("numba is damaged")
    assert broken.log.read_text().count("A chess engine did not start") == 1
    assert "ImportError: numba is damaged" in broken.log.read_text()
