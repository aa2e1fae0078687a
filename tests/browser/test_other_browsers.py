"""Whole games in Firefox and WebKit, and in a Chromium that lacks what older phones lack."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import webdriver
from tests.support import MATES
from tools.server import wait_until

OLDER = """
    delete Array.prototype.at;
    for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
    delete window.HTMLDialogElement;
    const { supports } = CSS;
    CSS.supports = (...asked) => !/has|cqw|svh/.test(asked) && supports(...asked);
"""
BOARD = """const board = document.getElementById("board");
    return [board.offsetWidth, board.offsetHeight, ...[...board.querySelectorAll(".pieces img")]
        .map((each) => each.complete && each.naturalWidth && each.offsetWidth)]"""


def cell(square, mark=""):
    return f'#board .cell{mark}[data-square="{square}"]'


@pytest.mark.parametrize("launch", [webdriver.firefox, webdriver.webkit])
def test_a_game_of_each_kind_is_played_to_mate(server, launch, tmp_path):
    with launch(tmp_path) as browser:
        for game in ("chess", "xiangqi"):
            play_to_mate(browser, server, game)


def play_to_mate(browser, server, game):
    binh = server.player("Bình")
    room = binh.post("games", game=game, opponent="friend", side="second")
    browser.send("url", url=f"{server.url}/g/{room['id']}")
    browser.evaluate(webdriver.NOTE_ERRORS)
    browser.find("#sit button")
    if browser.evaluate("return document.querySelector('#sit input')?.offsetWidth"):
        browser.type("#sit input", "An")
    browser.click("#sit button")
    for ply, move in enumerate(MATES[game]):
        if ply % 2:
            binh.move(binh.get(f"games/{room['id']}"), move)
        elif ply % 4:
            browser.drag(cell(move[:2], ".movable"), cell(move[2:]))
        else:
            browser.click(cell(move[:2], ".movable"))
            browser.click(cell(move[2:], ".target"))
        wait_until(lambda ply=ply: len(binh.get(f"games/{room['id']}")["moves"]) == ply + 1)
        browser.find(cell(move[2:], ".last"))
    wait_until(lambda: "Checkmate" in browser.text("#status"))
    width, height, *pieces = browser.evaluate(BOARD)
    assert min(width, height) > 250
    assert len(pieces) > 30
    assert min(pieces) > 25
    browser.click("#open-settings")
    browser.click("#settings [data-close]")
    assert browser.evaluate("return document.querySelector('dialog[open]')") is None
    assert browser.evaluate("return document.getElementById('too-old').hidden")
    assert browser.evaluate("return window.errors ?? []") == []


def as_older(page):
    def without_the_new(route):
        reply = route.fetch(url=re.sub("//[^:]+", "//127.0.0.1", route.request.url, count=1))
        route.fulfill(
            response=reply, body=re.sub(r"(:has(?=\()|(?<=1)(svh|cqw))", r"\1x", reply.text())
        )

    page.add_init_script(OLDER)
    page.route(re.compile(r"\.css$"), without_the_new)


def test_the_stand_ins_give_an_older_phone_the_same_game(table):
    def looks(screen):
        return screen.page.evaluate("""() => [
            board.offsetWidth,
            document.querySelector(".site-tabs").offsetHeight,
            Math.round(parseFloat(getComputedStyle(board.querySelector(".pieces img")).padding)),
        ]""")

    newer, _ = table("xiangqi", "b2e2 a6a5", screen={"phone": True})
    older, opponent = table("xiangqi", "b2e2 a6a5", screen={"phone": True, "before": as_older})
    expect(older.page.locator("html.stood-in.has-board")).to_be_attached()
    assert looks(older) == looks(newer)
    older.move("e2e6", "swipe")
    expect(older.moves).to_have_count(3)
    older.press("Resign")
    older.press("Go back")
    assert opponent.state["outcome"] is None
    older.press("Resign")
    older.page.click("#confirm-yes")
    expect(older.status).to_contain_text("resigned")


@pytest.mark.parametrize(("locale", "words"), [("en", "too old"), ("vi", "quá cũ")])
def test_a_browser_that_is_too_old_is_told_so(server, visit, locale, words):
    expect(visit(server, locale=locale).page.locator("#too-old")).to_be_hidden()
    old = visit(
        server,
        locale=locale,
        before=lambda page: page.add_init_script("CSS.supports = () => false"),
    )
    expect(old.page.locator("#too-old")).to_be_visible()
    expect(old.page.locator("#too-old")).to_contain_text(words)
