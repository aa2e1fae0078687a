"""The analysis board, the editor and the pages of rules."""

import re

from playwright.sync_api import expect

from tests.browser.screen import Screen

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_variation_is_made_annotated_kept_exported_and_saved(server, visit):
    screen = visit(server, "/analysis")
    page, moves = screen.page, screen.page.locator("#tree button")
    for move in ("e2e4", "e7e5", "g1f3"):
        screen.move(move)
    expect(moves).to_have_count(3)
    screen.move("e5e3")
    expect(screen.toast).to_have_text("That piece does not move that way.")
    screen.press("1. e4")
    screen.type_move("c5")
    expect(page.locator("#notes-title")).to_have_text("1… c5")
    page.fill("#comment", "<b>Sharp</b>")
    screen.press("! Good move")
    screen.press("Promote this variation")
    expect(moves).to_have_text(["1. e4", "c5!", "1… e5", "2. Nf3"])

    page.reload()
    expect(page.locator("#tree [aria-current]")).to_have_text("c5!")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    screen.press("Delete from this move on")
    screen.press("Export")
    with page.expect_download() as download:
        screen.press("PGN")
    assert "1. e4 c5 $1 { <b>Sharp</b> } ( 1... e5 ) *" in download.value.path().read_text()
    screen.press("Close")

    screen.press("Save")
    page.fill("#save [name=name]", "An")
    page.get_by_label("Title").fill("Sicilian notes")
    screen.press("Save")
    expect(page.locator("h1")).to_have_text("Sicilian notes")
    expect(page.locator("#tree .comment")).to_have_text("<b>Sharp</b>")
    screen.move("e7e6")
    screen.press("Save")
    with page.expect_navigation():
        screen.press("Save a copy")
    page.goto("/records")
    expect(page.locator("a.game-card")).to_have_count(2)
    page.goto("/analysis")
    expect(page.locator("#open-save")).to_be_enabled()
    expect(moves).to_have_count(0)

    # The next person at this computer does not find what was left unsaved.
    screen.move("d2d4")
    expect(page.locator("#unsaved")).to_be_visible()
    page.click(".menu summary")
    screen.press("I am someone else")
    with page.expect_navigation():
        page.click("#confirm-yes")
    page.goto("/analysis")
    expect(page.locator("#open-save")).to_be_enabled()
    expect(moves).to_have_count(0)


def test_a_copy_of_an_unchanged_record_is_a_record_of_its_own(server, visit):
    screen = visit(server, "/analysis?game=chess", server.player("An"))
    page = screen.page
    screen.move("e2e4")
    expect(page.locator("#notes-title")).to_have_text("1. e4")
    page.fill("#comment", "One line\nand another")
    urls = []
    for button, news in (("Save", "Saved to"), ("Save a copy", "This is the copy")):
        page.click("#open-save")
        with page.expect_navigation():
            screen.press(button)
        expect(screen.toast).to_contain_text(news)
        urls.append(page.url)
    screen.move("e7e5")
    expect(page.locator("#unsaved")).to_be_visible()
    page.click("#open-save")
    with page.expect_navigation():
        screen.press("Save")
    page.goto(urls[0])
    expect(page.locator("#tree button")).to_have_text(["1. e4"])
    assert page.locator("#tree .comment").inner_text() == "One line\nand another"


def test_two_tabs_lose_none_of_each_others_changes(server, visit):
    one = visit(server, "/analysis?game=chess")
    two = Screen(one.page.context.new_page())
    two.page.goto(one.page.url)
    for tab, reply, words in ((one, "e7e5", "Mine"), (two, "c7c5", "Yours")):
        tab.move("e2e4")
        expect(tab.page.locator("#notes-title")).to_have_text("1. e4")
        tab.page.fill("#comment", words)
        tab.move(reply)
        expect(tab.page.locator("#tree button")).to_have_count(2)
    one.page.reload()
    expect(one.page.locator("#tree button")).to_have_text(["1. e4", "1… e5", "1… c5"])
    expect(one.page.locator("#tree .comment")).to_have_text("Mine Yours")
    one.press("Discard the changes")
    one.press("Discard")
    expect(one.page.locator("#tree button")).to_have_count(0)
    two.page.reload()
    expect(two.page.locator("#tree button")).to_have_text(["1. e4", "1… c5"])


def test_the_engine_follows_a_game_while_someone_is_looking(server, visit):
    an, sent = server.player("An"), []
    state = an.post("games", game="xiangqi", opponent="self")
    for move in ("h2e2", "h9g7"):
        state = an.move(state, move)

    def listen(page):
        def note(text):
            sent.append(text)

        page.on("websocket", lambda socket: socket.on("framesent", note))

    def last_request():
        page.evaluate("fetch('/healthz')")  # lets the frames before it be reported
        return re.findall(r'\["([\w-]+)"', "".join(sent))[-1]

    screen = visit(
        server, f"/analysis?id={state['id']}&ply=1", phone=True, before=listen, locale="vi"
    )
    page, lines = screen.page, screen.page.locator("#lines button")
    expect(lines).to_have_text([re.compile(r"^[+−]?\d\.\d 1… [A-Z]g?\w[./-]\d 2\. ")] * 3)
    expect(page.locator(".shapes path")).to_have_count(3)
    expect(page.locator("#gauge")).to_have_attribute("style", re.compile("--share: [3-6]"))
    expect(lines.last).to_be_in_viewport()
    page.evaluate(HIDE, True)
    assert last_request() == "stop-analysing"
    expect(lines).to_have_count(0)
    page.evaluate(HIDE, False)
    lines.first.click()
    expect(page.locator("#tree [aria-current]")).not_to_have_text("1. P2-5")
    page.uncheck("[name=engine]")
    expect(page.locator(".shapes path")).to_have_count(0)

    # The game goes on while there is unsaved work, and both are kept.
    screen.press("1. P2-5")
    screen.move("i9i8", by="tap")
    expect(page.locator("#tree [aria-current]")).to_have_text("1… X9.1")
    an.move(state, "h0g2")
    page.reload()
    expect(page.locator("#tree [aria-current]")).to_have_text("1… X9.1")
    expect(page.locator("#tree > button")).to_have_text(["1. P2-5", "M8.7", "2. M2.3"])
    screen.press("Bỏ các thay đổi")
    screen.press("Bỏ")
    expect(page.locator("#tree button")).to_have_count(3)


def test_a_position_is_set_up_analysed_and_played(server, visit):
    screen = visit(server, "/editor?game=chess", server.player("An"))
    page, verdict = screen.page, screen.page.locator("#verdict")
    screen.press("Clear")
    screen.press("White pawn")
    screen.cell("a8").click()
    expect(verdict).to_have_text("A pawn cannot stand on the first or last rank.")
    expect(page.locator("#analyse")).to_be_disabled()
    screen.press("Move pieces")
    screen.drag("a8", "a6")
    page.get_by_role("button", name="White rook").drag_to(screen.cell("h1"))
    screen.choose("turn", "b")
    expect(page.locator("#fen")).to_have_value("4k3/8/P7/8/8/8/8/4K2R b K - 0 1")
    screen.press("Analyse this position")
    screen.move("e8d7")
    screen.move("e1g1")
    expect(page.locator("#tree button")).to_have_text(["1… Kd7", "2. O-O"])
    page.click("#edit")
    screen.press("Play the computer")
    screen.press("Start")
    expect(screen.status).to_contain_text("Your turn")
    assert screen.drawn_pieces() == {"d7": "bk", "a6": "wp", "f1": "wr", "g1": "wk"}

    page.goto("/editor?game=xiangqi")
    page.fill("#fen", "4k4/9/9/9/9/9/9/9/R8/4K4 w")
    expect(verdict).to_have_text("The generals face each other.")
    screen.drag("e9", "d9")
    screen.press("Play a friend")
    screen.press("Start")
    expect(page.get_by_text("From a position").first).to_be_attached()


class LessonScreen(Screen):
    def __init__(self, page, name):
        super().__init__(page)
        self.section = page.locator(f"#{name}-lesson")
        self.status = self.section.locator(".status")

    def cell(self, square):
        return self.section.locator(f'.cell[data-square="{square}"]')


def test_the_rules_are_learnt_by_trying_them(server, visit):
    page = visit(server, "/rules", phone=True).page
    page.get_by_role("link", name=re.compile("^Xiangqi")).click()
    horse = LessonScreen(page, "horse")
    horse.move("e4f6", by="tap")
    expect(horse.status).to_have_text("The horse's leg is blocked.")
    for move in ("e4g5", "g5h7", "h7f6"):
        horse.move(move, by="tap")
    expect(horse.status).to_have_text("Well done!")

    mate = LessonScreen(page, "stalemate")
    mate.move("a7a6", by="tap")
    expect(mate.status).to_have_text("That is legal, but not the task.")
    mate.section.get_by_role("button", name="Hint").click()
    mate.move("a7a8", by="tap")
    expect(mate.status).to_have_text("No legal move · Red won")
    expect(page.locator("#tally")).to_have_text("2 of 15 done")

    page.get_by_role("link", name="Chess", exact=True).click()
    promotion = LessonScreen(page, "promotion")
    promotion.move("e7e8", by="tap")
    promotion.press("rook")
    expect(promotion.status).to_have_text("Well done!")
    page.evaluate(
        "Promise.all([...document.querySelectorAll('main img')].map((img) => img.decode()))"
    )
