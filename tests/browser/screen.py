"""A page as a player uses it."""

import re
from contextlib import suppress

from playwright.sync_api import Error, expect

HOST = "club.test"


class Screen:
    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")
        self.toast = page.locator("#toast")
        self.moves = page.locator("#moves button")

    def cell(self, square):
        return self.page.locator(f'#board .cell[data-square="{square}"]')

    def centre(self, square):
        box = self.cell(square).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).locator("visible=true").last.click()

    def choose(self, name, value):
        self.page.check(f'[name="{name}"][value="{value}"]')

    def move(self, move, by="click"):
        origin, target = move[:2], move[2:4]
        expect(self.cell(origin)).to_have_class(re.compile("movable"))
        if by in ("click", "tap"):
            for square in (origin, target):
                getattr(self.cell(square), by)()
        elif by == "drag":
            self.drag(origin, target)
        else:
            self._swipe(origin, target)

    def drag(self, origin, target, button="left"):
        mouse = self.page.mouse
        mouse.move(*self.centre(origin))
        mouse.down(button=button)
        mouse.move(*self.centre(target), steps=3)
        mouse.up(button=button)

    def _swipe(self, origin, target):
        (x, y), (to_x, to_y) = self.centre(origin), self.centre(target)
        touch = self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            point = {"x": x + share * (to_x - x), "y": y + share * (to_y - y)}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def type_move(self, text):
        self.page.fill("#typed input", text)
        self.page.keyboard.press("Enter")

    def freeze(self):
        """Stop an installed clock. On a slow machine the chosen moment may pass first."""
        for seconds in (1, 2, 4):
            with suppress(Error):
                return self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + seconds)
        raise TimeoutError("the page's clock could not be stopped")

    def marked(self, mark):
        return self.page.locator(f"#board .cell.{mark}")

    def drawn_pieces(self):
        """The pictures on the board, by the square that each is drawn over."""
        return self.page.evaluate("""async () => {
            await Promise.allSettled(document.getAnimations().map((each) => each.finished));
            const pictures = [...document.querySelectorAll("#board .pieces img")];
            return Object.fromEntries(pictures.map((img) => {
                const { x, y, width, height } = img.getBoundingClientRect();
                const under = document.elementsFromPoint(x + width / 2, y + height / 2);
                const cell = under.find((each) => each.matches(".cell"));
                return [cell.dataset.square, img.src.slice(-6, -4)];
            }));
        }""")


class Wire:
    """Stands in a page's WebSocket, to lose messages and cut the connection."""

    def __init__(self, rewrite=str):
        self.rewrite = rewrite  # applied to what the server sends
        self.cuts_at = None  # "move" or "answer": which message the next cut swallows
        self.is_down = False
        self.holds_states = False

    def attach(self, page):
        page.route_web_socket(re.compile("socket.io"), self._connect)
        page.route(re.compile("transport=polling"), lambda route: route.abort())

    def _connect(self, browser_end):
        if self.is_down:
            browser_end.close()
            return
        server_end = browser_end.connect_to_server()

        def from_browser(message):
            if not (self.cuts_at == "move" and '"move"' in message and cut()):
                server_end.send(message)

        def from_server(message):
            is_state = message.startswith('42["state"')
            if self.is_down or (is_state and self.holds_states):
                return
            if not (self.cuts_at == "answer" and is_state and cut()):
                browser_end.send(self.rewrite(message))

        def cut():
            self.cuts_at, self.is_down = None, True
            browser_end.close()
            return True

        browser_end.on_message(from_browser)
        server_end.on_message(from_server)
