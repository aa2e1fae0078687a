"""Cờ úp at the board, in the editor and on the analysis board."""

import re

from playwright.sync_api import expect

from tests.support import JIEQI


def test_a_capture_is_a_secret_until_the_game_ends(table):
    an, binh = table("jieqi", screen={"phone": True})
    page = an.page
    assert list(an.drawn_pieces().values()).count("wx") == 15
    an.move("b2b9", by="tap")
    expect(an.moves).to_have_text([re.compile(r"C8\+7=[A-Z]x[A-Z]")])
    expect(page.locator("#spoken")).to_contain_text("turns over as")
    assert an.drawn_pieces()["b9"] == "w" + binh.state["moves"][0][4].lower()
    expect(an.toast).not_to_contain_text("did not reach")

    an.move("e3e4", by="tap")  # ahead of time
    binh.move("h7h0")
    expect(an.moves).to_have_count(3)
    lost = page.locator("#far-player .captured img")
    expect(lost).to_have_attribute("alt", "Red covered piece")
    expect(an.moves.nth(1)).not_to_contain_text("x")
    an.press("Take back")
    expect(an.toast).to_contain_text("cannot be taken back")

    binh.act("resign")
    expect(an.moves.nth(1)).to_contain_text("x")
    expect(lost).not_to_have_attribute("alt", "Red covered piece")


def test_the_analysis_board_asks_what_a_piece_was(server, visit):
    screen = visit(server, "/analysis?game=jieqi", phone=True)
    page, moves = screen.page, screen.page.locator("#tree button")
    picker = page.locator(".promotion")

    def answer(question, piece):
        expect(picker).to_have_attribute("aria-label", re.compile(question))
        picker.get_by_role("button", name=piece).click()

    screen.move("b2b9")
    answer("turn out", "Cancel")
    expect(moves).to_have_count(0)
    screen.move("b2b9")
    answer("turn out", "horse")
    answer("took", "chariot")
    expect(moves).to_have_text(["1. C8+7=HxR"])
    expect(page.get_by_role("img", name="Black chariot: 1")).to_be_visible()
    screen.move("h7h0")
    answer("turn out", "soldier")
    answer("took", "Not known")
    expect(moves).to_have_count(2)
    screen.type_move("P5+1=A")
    expect(moves).to_have_text(["1. C8+7=HxR", "C8+7=P", "2. P5+1=A"])


def test_the_editor_counts_the_unseen_pieces(server, visit):
    screen = visit(server, "/editor?game=jieqi")
    page, fen = screen.page, screen.page.locator("#fen")
    expect(fen).to_have_value(JIEQI.start_fen)
    screen.press("Red chariot: 2")
    expect(page.locator("#verdict")).to_contain_text("more covered pieces than unseen")
    screen.press("Remove pieces")
    screen.cell("a0").click()
    expect(fen).to_have_value(re.compile("/1XXXKXXXX w R1A2"))
    expect(page.locator("#analyse")).to_be_enabled()


def test_a_game_against_the_computer_with_a_hint_and_its_review(server, visit):
    an = server.player("An")
    game_id = an.post("games", game="jieqi", opponent="computer", level=5)["id"]
    screen = visit(server, f"/g/{game_id}", an)
    page = screen.page
    screen.press("Hint")
    expect(page.locator("#spoken")).to_contain_text("Hint: Red")
    for plies in (2, 4, 6):
        legal = an.get(f"games/{game_id}")["legal"]
        screen.move("b2b9" if "b2b9" in legal else legal[0])
        expect(screen.moves).to_have_count(plies)
    an.act(an.get(f"games/{game_id}"), "resign")

    screen.press("Review")
    expect(page.get_by_role("rowheader", name="Luck")).to_be_visible(timeout=120_000)
    report = an.get(f"games/{game_id}/review?draft=1")
    assert {"luck", "expected"} <= report["moves"][0].keys()

    page.goto(f"/analysis?id={game_id}&ply=0")
    page.locator("#lines button").first.click()
    expect(page.locator(".promotion")).to_be_visible()
