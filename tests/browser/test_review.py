"""A game is reviewed, and its mistakes are tried again."""

from playwright.sync_api import expect

from tests.support import MATES


def finished(server, game, moves):
    """An has the first side, and resigns unless the moves end the game."""
    an, binh = server.player("An"), server.player("Bình")
    room = an.post("games", game=game, opponent="friend", side="first")
    state = binh.post(f"games/{room['id']}/join")
    for ply, move in enumerate(moves):
        state = (binh if ply % 2 else an).move(state, move)
    an.act(state, "resign")
    return an, f"/g/{state['id']}/review"


def test_a_player_reads_the_review_on_a_phone_and_tries_again(server, visit):
    an, path = finished(server, "chess", ["e2e4", "e7e5", "f1a6", "b7a6"])
    screen = visit(server, path, an, phone=True)
    page, verdict = screen.page, screen.page.locator("#verdict")
    practice = page.locator("#practice")
    expect(page.locator("#accuracies .accuracy")).to_have_count(2)

    width = page.locator("#graph").bounding_box()["width"]
    page.locator("#graph").tap(position={"x": 0.75 * width, "y": 20})
    expect(verdict).to_contain_text("Blunder. It loses the bishop.")
    assert screen.drawn_pieces()["a6"] == "wb"
    verdict.locator(".line", has_text="Reply").get_by_role("button").first.tap()
    assert screen.drawn_pieces()["a6"] in ("bp", "bn")

    screen.press("Try my mistakes again")
    expect(practice).to_contain_text("In the game: 2. Ba6")
    expect(page.locator("#mistakes")).to_be_hidden()
    screen.move("a1a3", by="tap")
    expect(screen.toast).to_have_text("Another piece is in the way.")
    screen.move("d1g4", by="tap")
    expect(practice).to_contain_text("There is a better move than Qg4")
    practice.get_by_role("button", name="Try again").tap()
    best = an.get(f"games{path[2:]}")["moves"][2]["best"]
    screen.move("b1c3" if best == "g1f3" else "g1f3", by="tap")
    expect(practice).to_contain_text("is a good move")
    screen.press("Continue")
    expect(practice).to_contain_text("Found at the first try: 0 of 1")
    screen.press("Done")
    expect(verdict).to_contain_text("2. Ba6")


def test_a_stranger_gives_a_name_and_reads_the_review_by_keyboard(server, visit):
    screen = visit(server, finished(server, "xiangqi", MATES["xiangqi"])[1], locale="vi")
    page, verdict = screen.page, screen.page.locator("#verdict")
    page.fill("#start [name=name]", "Chi")
    screen.press("Nhận xét ván đấu")
    page.locator("#mistake-list button").last.click()
    expect(verdict).to_contain_text("Sai lầm nghiêm trọng. Bị chiếu hết sau 1 nước.")
    page.locator("#graph").press("ArrowRight")
    expect(page.locator("#graph")).to_have_attribute("aria-valuetext", "4. P2-5, Đỏ 100%")

    screen.press("Thử lại các nước sai của Đen")
    screen.press("Xem đáp án")
    expect(page.locator("#practice")).to_contain_text("Nước hay nhất là")
    expect(page.locator("#board .hint-arrow")).to_be_visible()


def test_a_missed_win_leads_back_to_its_move_in_the_review(server, visit):
    an, path = finished(server, "chess", ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "a2a3"])
    screen = visit(server, path, an)
    page = screen.page
    expect(page.locator("#progress")).to_be_hidden()
    page.goto("/puzzles")
    page.get_by_role("link", name="Chess, move 4").click()
    screen.move("h5f7")
    page.get_by_role("link", name="See the review of this game").click()
    expect(page.locator("#verdict")).to_contain_text("4. a3")
    expect(page.locator("#verdict .line button").first).to_have_text("4. Qxf7#")
