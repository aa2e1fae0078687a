"""The course and homework, as a teacher at a laptop and a pupil on a phone meet them."""

import re
import secrets

from playwright.sync_api import expect

from tests.browser.test_every_page import faults_of
from tests.browser.test_puzzles import on_screen
from tests.kyquan.library_support import pgn


def test_a_learner_slips_undoes_takes_a_hint_and_earns_a_star(server, visit):
    server.await_engines("xiangqi")
    screen = visit(server, "/course/xiangqi", phone=True)
    page = screen.page
    page.goto("/course/xiangqi/horse-cannon/2")
    expect(page.locator("#hint")).to_be_in_viewport(ratio=1)
    screen.move("a4a5", by="tap")
    expect(screen.moves).to_have_count(2)
    screen.press("Undo")
    expect(screen.moves).to_have_count(0)
    screen.press("Hint")
    expect(page.locator("#spoken")).to_have_text("From b6 to c8.")
    for move in ("b6c8", "a4a8"):
        screen.move(move, by="tap")
    expect(screen.status).to_contain_text("Well done!")
    page.get_by_role("link", name="Back to the list").tap()
    expect(page.locator("#horse-cannon .stars:not(.unearned)")).to_have_count(1)


def test_a_teacher_sets_homework_and_watches_a_pupil_do_it(server, visit):
    teacher, child = server.player(f"Cô Lan {secrets.token_hex(2)}", "long enough"), server.player()
    group = teacher.post("classes", name="Lớp 5A", pupils=["Nguyễn Văn An", "Bình", "Chi"])
    child.post("enter", key=group["pupils"][0]["key"])
    phone = visit(server, "/", child, phone=True)

    desk = visit(server, "/analysis?game=chess&fen=4k3/8/4K3/8/8/8/8/R7 w - - 0 1", teacher)
    page, drafts = desk.page, desk.page.locator("#drafts li")
    desk.move("a1a8")
    expect(page.locator("#back")).to_have_attribute("aria-disabled", "false")
    page.click("#back")
    page.get_by_role("link", name="Use as an exercise").click()
    desk.press("Add")
    expect(drafts).to_contain_text(["Find the best move."])
    drafts.get_by_role("link", name="Try it").click()
    desk.move("a1a8")
    page.get_by_role("link", name="Continue").click()
    page.locator('#wish [name="theme"]:enabled').select_option("mate-in-1")
    page.fill('[name="count"]', "6")
    desk.press("Add")
    expect(drafts).to_have_count(7)
    page.fill('[name="title"]', "Tuần 1")
    desk.press("Set the homework")
    cells = page.locator(".assignment tbody tr").first.locator(".mark")
    expect(cells).to_have_count(7)

    waiting = phone.page.locator("#homework .room")
    expect(waiting).to_be_in_viewport(ratio=1)
    waiting.tap()
    phone.move("a1a7", by="tap")
    expect(phone.status).to_contain_text("That is not the move.")
    phone.page.get_by_role("link", name="Continue").tap()
    expect(phone.page).to_have_url(re.compile("/puzzles/"))
    phone.type_move(on_screen(phone, "chess").solution[0])
    expect(phone.toast).to_contain_text("Your stars: 3")
    phone.press("Next puzzle")
    expect(phone.page).to_have_url(re.compile("-3$"))
    phone.page.get_by_role("link", name="All puzzles").tap()
    expect(phone.page.locator(".all-stars")).to_have_text("Stars: 3")
    assert faults_of(phone.page) == []

    expect(cells.nth(1)).to_have_attribute("data-mark", "s")
    expect(page.locator(".beside")).to_contain_text("Not started (2) Bình, Chi")
    assert faults_of(page) == []
    cells.first.click()
    expect(page.locator('#played [aria-pressed="true"]')).to_have_text("Ra7")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Worksheet").click()
    expect(page.locator("#answers li").first).to_contain_text("Ra8#")
    expect(page.locator(".diagrams .pieces")).to_have_count(7)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 3


def test_a_collection_prints_with_file_numbers_and_sides_that_differ_without_colour(server, visit):
    owner = server.player("Nam")
    record = pgn("1. a5d5", FEN="3k5/9/9/9/R8/9/9/9/9/4K4 w - - 0 1", Variant="Xiangqi")
    collection = owner.http.post(f"{server.url}/api/records", data=record).json()["collection"]
    desk = visit(server, f"/collections/{collection}", owner)
    page = desk.page
    expect(page.locator(".record .who")).to_have_text(["Red", "Black"])
    page.get_by_role("link", name="Use as exercises").click()
    desk.press("Add")
    expect(page.locator("#drafts li")).to_have_count(1)
    desk.press("Print a worksheet")
    expect(page.locator("#answers li")).to_contain_text("R9=6")
    page.emulate_media(media="print")
    expect(page.locator(".lines text").last).to_be_visible()
    expect(page.locator('[data-point="d9"]')).to_have_css("filter", re.compile("invert"))
    expect(page.locator('[data-point="e0"]')).to_have_css("filter", "none")
