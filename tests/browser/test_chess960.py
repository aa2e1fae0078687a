"""Castling onto the rook, numbered starts, and odds of moves."""

import pytest
from playwright.sync_api import expect

OPEN = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1"
CORNERS = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"


def press_keys(screen, move):
    for square in (move[:2], move[2:]):
        screen.cell(square).focus()
        screen.page.keyboard.press("Enter")


@pytest.mark.parametrize(
    ("fen", "move", "by"),
    [
        (OPEN, "b1h1", "click"),
        (OPEN, "b1g1", "click"),
        (CORNERS, "e1h1", "drag"),
        (OPEN, "b1h1", "keys"),
    ],
)
def test_the_king_castles_onto_its_rook(table, fen, move, by):
    screen, _ = table("chess960", fen=fen)
    press_keys(screen, move) if by == "keys" else screen.move(move, by)
    expect(screen.moves).to_have_text(["O-O"])
    drawn = screen.drawn_pieces()
    assert {at: drawn[at] for at in drawn if at[1] == "1"} == {"a1": "wr", "f1": "wr", "g1": "wk"}


def test_castling_as_a_premove(table):
    screen, binh = table("chess960", "e2e4", fen=OPEN)
    screen.move("b1a1")
    expect(screen.marked("premove")).to_have_count(2)
    binh.move("e7e5")
    expect(screen.moves).to_have_text(["e4", "e5", "O-O-O"])


def test_a_newcomer_chooses_a_start_by_its_number(server, visit):
    screen = visit(server, phone=True)
    screen.choose("game", "chess960")
    screen.page.click('[data-mode="self"]')
    screen.page.fill('#new-game [name="name"]', "An")
    screen.page.click("#new-game summary")
    expect(screen.page.locator('[name="handicap"]')).to_be_hidden()
    screen.page.fill('[name="startNumber"]', "0")
    screen.press("Start")
    expect(screen.page.locator("#terms")).to_contain_text("Start 0")
    screen.move("d1c3", "tap")
    expect(screen.moves).to_have_text(["Nc3"])


def test_the_editor_sets_a_start_up_and_hands_it_to_the_analysis_board(server, visit):
    screen = visit(server, "/editor?game=chess960")
    screen.page.fill('#numbered-start [name="start"]', "3")
    screen.press("Show")
    expect(screen.page.locator("#fen")).to_have_value(
        "bqnnrkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w KQkq - 0 1"
    )
    screen.press("Analyse this position")
    screen.page.wait_for_url("**/analysis?*")
    screen.move("f1g1")
    expect(screen.page.get_by_role("button", name="O-O").first).to_be_visible()


def test_free_moves_at_the_board_and_in_analysis(server, visit, table):
    screen, binh = table("xiangqi", handicap={"name": "two-moves", "giver": "opponent"})
    screen.move("h2h9")
    expect(screen.toast).to_contain_text("A free move may not capture")
    screen.move("h2e2")
    expect(screen.moves).to_have_text(["C2=5", "--"])
    screen.move("h0g2")
    expect(screen.moves).to_have_text(["C2=5", "--", "H2+3"])
    fen = binh.state["start_fen"].replace("+", "%2B")
    study = visit(server, f"/analysis?fen={fen}")
    study.move("b2e2")
    study.move("b0c2")
    expect(study.page.get_by_role("button", name="H8+7").first).to_be_visible()
