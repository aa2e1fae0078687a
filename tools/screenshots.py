"""Take the pictures of the guides and the README again: python -m tools.screenshots

It needs Chromium. Each language gets a new server, with a sample class and championship.
"""

import base64
import shutil
import tempfile
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, expect, sync_playwright

from game.tactics import shipped
from kyquan.cli.greeting import host_link
from kyquan.guide.texts import FOLDER
from kyquan.settings import Settings
from kyquan.terminal import LANGUAGES, translations
from tools.environment import ROOT
from tools.server import Player, Server

_ADDRESS = "http://192.0.2.10:8000"  # reserved for examples, so a scanned picture leads nowhere
_NAMES = ("An", "Bình", "Cường", "Dũng", "Khoa", "Minh", "Chi", "Hà", "Lan", "Mai", "Thu", "Vân")
_SCHOOLS = ("Hoa Sen", "Sao Mai", "Bình Minh")
_WORDS = {
    "en": {"class": "Class 5A", "event": "School championship"},
    "vi": {"class": "Lớp 5A", "event": "Giải cờ vua học sinh"},
}
_OPENING = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8"


@dataclass
class Studio:
    browser: Browser
    server: Server
    language: str

    def word(self, text: str) -> str:
        return translations(self.language).gettext(text)

    def open(self, path: str, player: Player | None = None, **options: Any) -> Page:
        usual: dict[str, Any] = {
            "viewport": {"width": 1020, "height": 680},
            "reduced_motion": "reduce",
        }
        page = self.browser.new_page(
            base_url=self.server.url, locale=self.language, **usual | options
        )
        if player:
            cookie = player.http.cookies["kyquan"]
            page.context.add_cookies([{"name": "kyquan", "value": cookie, "url": self.server.url}])
        page.goto(path)
        return page

    def take(self, page: Page, name: str) -> None:
        (FOLDER / self.language / f"{name}.webp").write_bytes(_picture(page))


def _picture(page: Page, quality: int = 70) -> bytes:
    page.mouse.move(0, 0)
    page.wait_for_timeout(700)  # for pieces and fonts: a page that polls is never idle
    devtools = page.context.new_cdp_session(page)
    taken = devtools.send("Page.captureScreenshot", {"format": "webp", "quality": quality})
    return base64.b64decode(taken["data"])


def _press(page: Page, selector: str) -> None:
    expect(page.locator("html.shielded")).to_have_count(0)
    page.locator(selector).first.click()


def _host(studio: Studio) -> None:
    page = studio.open(host_link(Settings(studio.server.folder / "data"), ""))
    expect(page.locator("#address")).to_have_text(_ADDRESS)
    studio.take(page, "joining")
    _press(page, '#parts [value="backups"]')
    with page.expect_download():
        _press(page, '#keeping [value="download"]')
    page.locator("#shelf li").first.wait_for()
    studio.take(page, "backups")
    _press(page, '#parts [value="people"]')
    _press(page, "#found button")
    studio.take(page, "people")
    page.goto("/")
    studio.take(page, "home")
    page.close()


def _teacher(studio: Studio, teacher: Player) -> None:
    group = teacher.post("classes", name=_WORDS[studio.language]["class"], pupils=_NAMES[3:11])
    path = f"classes/{group['id']}"
    pupils = [studio.server.player() for _ in range(6)]
    for pupil, card in zip(pupils, group["pupils"], strict=False):
        pupil.post("enter", key=card["key"])
        pupil.call("lobby", {})
    page = studio.open(f"/{path}/cards", teacher)
    studio.take(page, "cards")
    page.goto(f"/{path}/lesson")
    expect(page.locator("#pair")).to_contain_text("6")
    studio.take(page, "lesson")
    page.goto(f"/homework/new?class={group['id']}")
    _press(page, "#add")
    expect(page.locator("#drafts li")).to_have_count(6)
    page.reload()  # to the top, and without the notice
    expect(page.locator("#drafts li")).to_have_count(6)
    page.evaluate("scrollTo(0, 0)")
    studio.take(page, "tasks")
    _do_homework(pupils, teacher.post(f"{path}/homework", game="chess", count=6)["puzzles"])
    page.goto(f"/{path}/homework")
    page.locator(".assignment").wait_for()
    page.locator("#legend").evaluate("legend => legend.scrollIntoView()")
    studio.take(page, "marks")
    page.close()


def _do_homework(pupils: list[Player], keys: list[str]) -> None:
    puzzles = {each.puzzle.key(): each.puzzle for each in shipped.entries("chess")}
    # Solved, solved after a hint, or given up.
    for pupil, marks in zip(pupils, ("ssssss", "sshsg", "sss", "gsgg", "shssss", "s"), strict=True):
        for key, mark in zip(keys, marks, strict=False):
            if mark != "s":
                pupil.post(f"puzzles/{key}/{'hint' if mark == 'h' else 'solution'}", moves=[])
            if mark != "g":
                pupil.post(f"puzzles/{key}/move", moves=puzzles[key].solution[::2])


def _organiser(studio: Studio, organiser: Player) -> None:
    terms = {"game": "chess", "system": "swiss", "rounds": 3}
    event = organiser.post("tournaments", name=_WORDS[studio.language]["event"], **terms)["id"]
    page = studio.open(f"/t/{event}", organiser)
    _press(page, "#add-players")
    page.fill("#name-list textarea", _entry_list(studio))
    expect(page.locator("#add-names")).to_contain_text(str(len(_NAMES)))
    studio.take(page, "list")
    _press(page, "#add-names")
    expect(page.locator(".entrants li")).to_have_count(len(_NAMES))

    def play(number: int, boards: range) -> None:
        organiser.post(f"tournaments/{event}/rounds", round=number)
        for board in boards:
            result = ("0-1", "1-0", "1/2-1/2", "1-0")[board % 4]
            organiser.post(f"tournaments/{event}/results", round=number, board=board, result=result)

    play(1, range(1, 7))
    play(2, range(1, 4))
    page.goto(f"/t/{event}")
    studio.take(page, "desk")
    page.goto(f"/t/{event}/projector")
    studio.take(page, "projector")
    play(2, range(4, 7))
    play(3, range(1, 7))
    page.goto(f"/t/{event}/print")
    page.select_option("#part", "certificates")
    page.locator(".certificate").first.wait_for()
    studio.take(page, "certificate")
    page.close()


def _entry_list(studio: Studio) -> str:
    rows = [[studio.word(each) for each in ("Name", "Year of birth", "Sex", "School or club")]]
    for place, name in enumerate(_NAMES):
        sex = studio.word("Male" if place < len(_NAMES) / 2 else "Female")
        rows.append([name, str(date.today().year - 9), sex, _SCHOOLS[place % len(_SCHOOLS)]])
    return "\n".join(map("\t".join, rows))


def _readme(studio: Studio) -> None:
    """A game on a laptop, beside the first page on a Vietnamese phone."""
    players = [studio.server.player(name) for name in _NAMES[:2]]
    room = players[0].post("games", game="xiangqi", opponent="friend", clock={"initial": 600})
    state = players[1].post(f"games/{room['id']}/join")
    for ply, move in enumerate(_OPENING.split()):
        state = players[ply % 2].move(state, move)
    laptop = studio.open(f"/g/{room['id']}", players[0], viewport={"width": 1280, "height": 720})
    laptop.click('.cell.movable[data-square="b2"]')
    vietnamese = Studio(studio.browser, studio.server, "vi")
    phone = vietnamese.open("/", viewport={"width": 390, "height": 720}, color_scheme="dark")
    phone.check('#game-choice [value="jieqi"]')
    pictures = (base64.b64encode(_picture(each, 100)).decode() for each in (laptop, phone))
    both = studio.browser.new_page(viewport={"width": 1280 + 390, "height": 720})
    images = "".join(f'<img src="data:image/webp;base64,{each}">' for each in pictures)
    both.set_content(f'<body style="margin: 0; display: flex">{images}')
    (ROOT / "docs/screenshot.webp").write_bytes(_picture(both, 85))
    for page in (laptop, phone, both):
        page.close()


def main() -> None:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        flags = ["--no-proxy-server", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        for language in LANGUAGES:
            with (
                tempfile.TemporaryDirectory() as folder,
                Server(Path(folder), environment={"KYQUAN_PUBLIC_URL": _ADDRESS}) as server,
            ):
                studio = Studio(browser, server, language)
                account = server.player("Hoa", "a sample")
                _host(studio)
                _teacher(studio, account)
                _organiser(studio, account)
                if language == "en":
                    _readme(studio)


if __name__ == "__main__":
    main()
