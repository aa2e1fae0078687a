"""From a large file to a study that a pupil reads."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.kyquan.library_support import pgn

LINES = ("C2=5 H8+7 H2+3 R9=8", "C2=5 C8=5 H2+3", "P7+1 C2=3", "E3+5 C8=4")
NAMES = ("Lại Lý Huynh", "Nguyễn Thành Bảo", "Trềnh A Sáng")
FILE = "".join(
    pgn(
        f"{LINES[n % 4]} {{{'x' * 1000}}}",
        ("1-0", "1/2-1/2", "0-1")[n % 3],
        Event=f"Giải A1, vòng {n}",
        Red=NAMES[n % 3],
        Black=NAMES[(n + 1) % 3],
        Date="2019.03.12",
    )
    for n in range(36)
)


def test_a_file_is_imported_searched_explored_and_shared(server, visit):
    screen = visit(server, "/records", server.player("An"))
    page, cards = screen.page, screen.page.locator("#found .record")
    expect(page.locator("#files")).to_be_enabled()
    page.set_input_files(
        "#files", {"name": "A1.pgn", "mimeType": "text/plain", "buffer": FILE.encode()}
    )
    expect(page.locator(".counts")).to_have_text(
        "Imported: 36 · Already here: 0 · Problems: 0", timeout=120_000
    )
    expect(cards).to_have_count(24)
    page.fill("[name=player]", "ly huynh")
    page.keyboard.press("Enter")
    expect(page.locator("#total")).to_have_text("Games: 24")
    expect(page.locator("#tick-page")).to_be_enabled()
    for index in (0, 1):
        cards.nth(index).locator("input").check()
    screen.press("Move to…")
    page.fill("#transfer [name=called]", "Bài 1")
    screen.press("Move them")
    expect(page.locator("#toast")).to_have_text("Moved: 2")

    page.goto("/records")
    page.check("#tick-page")
    screen.press("Select all that were found")
    expect(page.locator("#selected")).to_have_text("Selected: 36")
    page.dblclick("#delete-selected")
    expect(cards).to_have_count(0)
    screen.press("Bring back")
    expect(page.locator("#total")).to_have_text("Games: 36")

    page.click(".collections a:has-text('Bài 1')")
    cards.nth(1).locator("button").click()
    page.fill("#chapter [name=title]", "Thuận pháo")
    page.fill("#chapter [name=number]", "1")
    screen.press("Save")
    expect(cards.first).to_contain_text("1. Thuận pháo")
    screen.press("Share")
    page.check("#share [name=link]")
    expect(page.locator("#address")).to_be_visible()
    link = urlsplit(page.input_value("#address")).path

    page.goto("/analysis?game=xiangqi")
    page.check("[name=explorer]")
    moves = page.locator(".explored-moves button")
    expect(moves.locator(".count")).to_have_text(["18", "9", "9"])
    moves.first.click()
    expect(moves.locator("strong")).to_have_text(["C8=5", "H8+7"])
    page.click("text=All the games")
    expect(page.locator("#total")).to_have_text("Games: 18")

    read_and_copy(visit(server, link, phone=True, locale="vi", color_scheme="dark"))


def read_and_copy(pupil):
    pupil.page.click("#found a.game-card >> nth=0")
    expect(pupil.page.locator("h1")).to_have_text("Thuận pháo")
    expect(pupil.page.locator("#delete")).to_have_count(0)
    pupil.page.click(".chapters a:has-text('Bài 1')")
    pupil.page.click("#copy-all")
    pupil.page.fill("#transfer [name=name]", "Chi")
    pupil.page.click("#transfer .primary")
    expect(pupil.page.locator("#open-share")).to_be_visible()
    expect(pupil.page.locator("#found .record")).to_have_count(2)
