import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screen import HOST, Screen
from tests.support import required_program

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    # Chromium without its window, and with no GPU to emulate, takes about half the time.
    program = shutil.which("chromium-headless-shell") or required_program("chromium")
    # Under a name, as on a LAN, the browser withholds what it would grant to localhost.
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*flags, "--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens a new browser on a server. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def open_screen(server, path="/", player=None, *, phone=False, before=None, **options):
        site = f"http://{HOST}:{server.port}"
        context = browser.new_context(base_url=site, **(PHONE if phone else LAPTOP) | options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on(
            "console", lambda line: "Security Policy" in line.text and errors.append(line.text)
        )
        context.on("requestfailed", lambda sent: HOST not in sent.url and errors.append(sent.url))
        if player:
            context.add_cookies(
                [{"name": "kyquan", "value": player.http.cookies["kyquan"], "url": site}]
            )
        page = context.new_page()
        if before:
            before(page)
        page.goto(path)
        return Screen(page)

    yield open_screen
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def table(server, visit):
    """Seats An at a browser against Bình, who plays through the API."""

    def sit(game="chess", moves="", *, screen=None, **options):
        an, binh = server.player("An"), server.player("Bình")
        room = an.post("games", game=game, opponent="friend", **options)
        state = binh.post(f"games/{room['id']}/join")
        for move in moves.split():
            state = (an if state["seats"][state["turn"]]["name"] == "An" else binh).move(
                state, move
            )
        an.disconnect()
        binh.call("watch", {"id": state["id"]})
        opened = visit(server, f"/g/{state['id']}", an, **screen or {})
        expect(opened.page.locator("#table[data-live]")).to_be_visible()
        return opened, Opponent(binh, state["id"])

    return sit


class Opponent:
    def __init__(self, player, game_id):
        self.player, self.id = player, game_id

    @property
    def state(self):
        return self.player.get(f"games/{self.id}")

    def move(self, move):
        self.player.move(self.state, move)

    def act(self, kind, **fields):
        assert self.player.act(self.state, kind, **fields)["ok"]
