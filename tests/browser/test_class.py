"""A first lesson, from the list of names to the teacher's question."""

import re
import secrets

from playwright.sync_api import expect

from tests.support import CHESS

AT_A_BOARD = re.compile(r"/g/\w+$")
RECONNECT = """async () => {
    const { src } = document.querySelector('script[src$="/js/shell.js"]');
    (await import(src.replace("shell.js", "socket.js"))).connect().disconnect().connect();
}"""


def test_a_first_lesson(server, visit):
    account = server.player(f"Cô Lan {secrets.token_hex(2)}", "long enough")
    teacher = visit(server, "/classes", account)
    teacher.press("New class")
    teacher.page.fill('[name="title"]', "Lớp <5A>")
    teacher.press("Continue")
    teacher.page.fill('[name="text"]', "An\nBình\nChi")
    teacher.press("Add (3)")
    expect(teacher.page.locator("#pupils li")).to_have_count(3)
    path = teacher.page.url.partition("/classes/")[2]
    card = account.get(f"classes/{path}")["pupils"][0]

    an = visit(server, f"/enter#{card['key']}", phone=True)
    an.press("I am An")
    teacher.page.get_by_role("link", name="In class").click()
    teacher.press("Open the door")
    binh = visit(server, "/enter", phone=True)
    binh.page.fill('[name="code"]', teacher.page.locator("#door code").text_content())
    binh.press("Continue")
    binh.press("Chi")
    teacher.page.get_by_text("Who came in by name").click()
    expect(binh.page.locator("#my-turn")).to_be_attached()
    teacher.press("Undo")
    expect(teacher.page.locator("#arrivals")).to_contain_text("Signed out")
    expect(binh.page.locator(".my-name")).to_have_count(0)
    binh.page.get_by_role("link", name="Change pupil", exact=True).click()
    binh.press("Bình")

    teacher.press("Pair those who are free (2)")
    for pupil in (an, binh):
        expect(pupil.page).to_have_url(AT_A_BOARD)
    game = account.get(f"classes/{path}/lesson")["boards"][0]
    (an if game["seats"]["first"]["name"] == "An" else binh).move("e2e4", by="tap")
    wall = visit(server, f"/classes/{path}/projector", account).page
    teacher.press("Put on the projector")
    expect(wall.locator('.cell.last[data-square="e4"]')).to_be_attached()

    teacher.press("Show my board")
    expect(an.page).to_have_url(re.compile("/class$"))
    teacher.move("d2d4")
    expect(an.cell("d4")).to_have_class(re.compile("occupied"))
    teacher.drag("d7", "d5", button="right")
    expect(an.page.locator(".shapes path")).to_have_count(1)
    teacher.press("What would you play?")
    an.move("g8f6", by="tap")
    expect(an.page.locator("#prompt")).to_contain_text("Sent")
    expect(teacher.page.locator("#answers")).to_contain_text("No answer yet: 1")
    teacher.page.locator("#answers").get_by_role("button", name="Nf6").click()
    expect(binh.cell("f6")).to_have_class(re.compile("occupied"))
    teacher.press("Show to the class")
    expect(an.page).to_have_url(AT_A_BOARD)


def test_a_tablet_changes_hands_in_two_taps(server, visit):
    account = server.player(f"Thầy Nam {secrets.token_hex(2)}", "long enough")
    group = account.post("classes", name="3B", pupils=["Minh", "Minh"])
    tablet = visit(server, f"/classes/{group['id']}/settings", account, phone=True)
    tablet.press("Make this device a class tablet")
    tablet.press("Continue")
    tablet.press("Minh")
    expect(tablet.page.locator("#my-turn")).to_be_attached()
    expect(tablet.page.locator(".brand-name")).to_have_text("Minh")
    tablet.page.evaluate("localStorage.drafts = sessionStorage.draft = '{}'")
    tablet.page.get_by_role("link", name="Change pupil", exact=True).click()
    tablet.press("Minh (2)")
    expect(tablet.page.locator("#my-turn")).to_be_attached()
    assert tablet.page.evaluate("[localStorage.drafts, sessionStorage.draft]") == [None, None]
    assert tablet.page.evaluate("document.documentElement.scrollWidth") == 360
    me = tablet.page.evaluate("fetch('/api/me').then((reply) => reply.json())")
    assert me["id"] == group["pupils"][1]["id"]


def test_a_switch_in_the_settings_needs_no_saving(server, visit):
    account = server.player(f"Cô Mai {secrets.token_hex(2)}", "long enough")
    path = f"classes/{account.post('classes', name='4C')['id']}"
    teacher = visit(server, f"/{path}/settings", account)
    teacher.page.get_by_text("Chat within the class").click()
    expect(teacher.toast).to_have_text("Saved.")
    assert (account.get(path)["chat"], account.get(path)["outsiders"]) == (True, False)


def test_a_pupils_screen_takes_an_older_board_after_the_site_has_gone_back(server, visit):
    account, child = server.player(f"Cô Hà {secrets.token_hex(2)}", "long enough"), server.player()
    group = account.post("classes", name="1A", pupils=["An"])
    child.post("enter", key=group["pupils"][0]["key"])
    screen = visit(server, "/class", child, phone=True)
    expect(screen.page.locator("#idle")).to_be_visible()
    # As a phone that slept through a restore: it holds a version that the site no longer has.
    board = {"game": "chess", "fen": CHESS.start_fen, "shapes": [], "legal": []}
    screen.page.evaluate(
        "(detail) => dispatchEvent(new CustomEvent('class-lesson', { detail }))",
        {"version": 99, "board": board, "answer": None},
    )
    expect(screen.page.locator("#idle")).to_be_hidden()
    screen.page.evaluate(RECONNECT)
    expect(screen.page.locator("#idle")).to_be_visible()


def test_a_request_that_hangs_does_not_freeze_the_lesson(server, visit):
    account = server.player(f"Cô Thu {secrets.token_hex(2)}", "long enough")
    path = f"/classes/{account.post('classes', name='2D')['id']}/lesson"
    page, held = visit(server, path, account, before=lambda page: page.clock.install()).page, []
    page.route(f"**/api{path}", lambda route: route.continue_() if held else held.append(route))
    while not held:
        page.clock.run_for(1000)
    with page.expect_response(f"**/api{path}"):
        page.clock.run_for(8000)
