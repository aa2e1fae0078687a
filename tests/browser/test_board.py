"""What happens on and beside the board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE


def test_marks_captures_and_the_check_notice(table):
    screen, binh = table(moves="e2e4 d7d5 e4d5 d8d5")
    screen.cell("b1").click()
    expect(screen.marked("lifted")).to_have_attribute("data-square", "b1")
    expect(screen.marked("target")).to_have_count(2)
    expect(screen.marked("last")).to_have_count(2)
    expect(screen.page.locator("#near-player .captured img")).to_have_attribute("alt", "Black pawn")
    screen.cell("c3").click()
    expect(screen.moves).to_have_count(5)

    screen.page.clock.install()
    screen.freeze()
    binh.move("d5e5")
    notice = screen.page.locator("#notice")
    expect(notice).to_have_text("Check")
    expect(screen.marked("check")).to_have_attribute("data-square", "e1")
    expect(screen.page.locator("#spoken")).to_have_text("Black queen from d5 to e5, Check")
    screen.move("c3e4")  # under the notice
    expect(screen.moves).to_have_count(7)
    screen.page.clock.run_for(1900)
    expect(notice).to_be_visible()
    screen.page.clock.run_for(200)
    expect(notice).to_be_hidden()


@pytest.mark.parametrize(
    ("locale", "reason"), [("en", "The horse's leg is blocked."), ("vi", "Mã bị cản chân.")]
)
def test_a_refused_move_says_why(table, locale, reason):
    screen, _ = table("xiangqi", screen={"locale": locale})
    before = screen.drawn_pieces()
    screen.move("b0d1", "drag")
    expect(screen.toast).to_have_text(reason)
    assert screen.drawn_pieces() == before


@pytest.mark.parametrize("by", ["click", "tap"])
def test_promotion_offers_four_pieces_and_a_way_back(table, by):
    screen, _ = table(fen="7k/P6p/8/8/8/8/8/K7 w", screen={"phone": by == "tap"})
    screen.move("a7a8", by)
    expect(screen.page.locator(".promotion img")).to_have_count(4)
    screen.press("Cancel")
    assert screen.drawn_pieces()["a7"] == "wp"
    screen.move("a7a8", by)
    screen.press("knight")
    expect(screen.moves).to_have_text(["a8=N"])
    assert screen.drawn_pieces()["a8"] == "wn"


def test_the_keyboard_moves_on_the_board_and_by_typing(table):
    screen, binh = table("xiangqi")
    screen.cell("e0").focus()
    for key in ["ArrowUp", "ArrowUp", "ArrowUp", "Enter", "ArrowUp", "Space"]:
        screen.page.keyboard.press(key)
    expect(screen.moves).to_have_text(["P5+1"])
    for count, (reply, typed) in enumerate([("a6a5", "C2=5"), ("i6i5", "m8.7")], start=1):
        binh.move(reply)
        expect(screen.moves).to_have_count(2 * count)
        screen.type_move(typed)
        expect(screen.moves).to_have_count(2 * count + 1)
    assert binh.state["moves"][2::2] == ["h2e2", "b0c2"]


def test_arrows_and_circles(table):
    screen, _ = table()
    shapes = screen.page.locator(".shapes > *")
    screen.drag("e2", "e4", "right")
    screen.drag("d5", "d5", "right")
    expect(shapes).to_have_count(2)
    screen.drag("e2", "e4", "right")
    expect(shapes).to_have_count(1)
    screen.cell("a5").click()
    expect(shapes).to_have_count(0)


def test_a_premove_is_played_if_it_is_legal(table):
    screen, binh = table(moves="e2e4")
    screen.move("e4d5")
    expect(screen.marked("premove")).to_have_count(2)
    binh.move("d7d5")
    expect(screen.moves).to_have_text(["e4", "d5", "exd5"])
    screen.move("d5d6")
    binh.move("d8d5")
    expect(screen.status).to_contain_text("Your turn")
    expect(screen.marked("premove")).to_have_count(0)
    expect(screen.toast).to_be_empty()


def test_a_draw_is_declined_then_agreed_and_a_rematch_swaps_sides(table):
    screen, binh = table(moves="e2e4 e7e5")
    screen.press("Offer a draw")
    expect(screen.status).to_contain_text("Draw offered")
    binh.act("decline", what="draw")
    expect(screen.toast).to_have_text("Your offer was not taken.")
    binh.act("offer", what="draw")
    expect(screen.status).to_contain_text("Bình offers a draw")
    screen.press("Accept")
    expect(screen.status).to_have_text("DrawBy agreement")

    binh.act("offer", what="rematch")
    screen.press("Accept")
    expect(screen.page).not_to_have_url(re.compile(binh.id))
    expect(screen.status).to_contain_text("Your opponent's turn")
    expect(screen.page.locator(".points")).to_have_text(["½", "½"])


def test_a_declined_rematch_is_not_offered_again(table):
    screen, binh = table(moves="f2f3 e7e5 g2g4 d8h4")
    screen.press("Rematch")
    expect(screen.status).to_contain_text("Rematch offered")
    binh.act("decline", what="rematch")
    expect(screen.page.locator("#actions button")).to_have_text(["Review", "New game"])


def test_a_strict_room_counts_fouls(table):
    screen, _ = table("xiangqi", fen="4k4/9/9/9/4N4/9/9/9/9/4K4 w", strict=True)
    for count in (1, 2, 3):
        screen.move("e5c6")
        expect(screen.page.locator("#near-player")).to_contain_text(f"Fouls: {count}/3")
    expect(screen.status).to_have_text("You lostRed made three fouls")


def test_the_repetition_warning_names_the_piece_and_the_rule(table):
    moves, fen = "a4b4 b6a6 b4a4 a6b6 " * 2, "4k4/9/9/1c7/9/R8/9/9/9/3K5 w"
    screen, binh = table("xiangqi", moves, fen=fen, screen={"phone": True})
    expect(screen.status).to_contain_text("Perpetual chase")
    expect(screen.page.locator("#actions")).to_be_in_viewport(ratio=1)
    binh.act("offer", what="draw")
    expect(screen.status).to_contain_text("offers a draw")
    expect(screen.status).to_contain_text("Perpetual chase: Red keeps chasing the cannon")
    expect(screen.marked("warned")).to_have_attribute("data-square", "b6")


def test_sounds_play_until_muted(table):
    count_tones = """
        window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at); };
    """
    screen, binh = table(screen={"before": lambda page: page.add_init_script(count_tones)})
    screen.move("e2e4")
    expect(screen.moves).to_have_count(1)
    binh.move("e7e5")
    expect(screen.moves).to_have_count(2)
    heard = screen.page.evaluate("tones")
    screen.press("Mute")
    screen.move("d2d4")
    expect(screen.moves).to_have_count(3)
    assert screen.page.evaluate("tones") == heard > 0


def test_settings_are_remembered(server, visit):
    player = server.player("An")
    state = player.move(player.post("games", game="xiangqi", opponent="self"), "h2e2")
    screen = visit(server, f"/g/{state['id']}", player)
    expect(screen.moves).to_have_text(["C2=5"])
    assert screen.centre("e0")[1] > screen.centre("e9")[1]
    screen.press("Settings")
    chosen = {
        "theme": "dark",
        "colours": "jade",
        "pieces": "pictures",
        "notation-xiangqi": "vietnamese",
    }
    for name, value in chosen.items():
        screen.choose(name, value)
    screen.page.check("[name=turnBoard]")
    screen.press("Close")
    screen.press("Tiếng Việt")

    expect(screen.status).to_have_text("Đến lượt Đen")
    expect(screen.moves).to_have_text(["P2-5"])
    expect(screen.page.locator("html[data-theme=dark][data-colours=jade]")).to_be_attached()
    expect(screen.page.locator("#board img[src*='/pictures/']")).to_have_count(32)
    assert screen.centre("e0")[1] < screen.centre("e9")[1]


def test_the_board_bars_and_actions_fit_every_screen(table, game):
    screen, _ = table(game, clock={"initial": 300})
    sideways = {"width": 640, "height": 360}
    for size in (LAPTOP["viewport"], PHONE["viewport"], sideways, {"width": 768, "height": 1024}):
        screen.page.set_viewport_size(size)
        for part in ("#board", "#far-player", "#near-player", "#actions"):
            expect(screen.page.locator(part)).to_be_in_viewport(ratio=0.999)
        assert screen.page.evaluate("document.documentElement.scrollWidth") == size["width"]
        assert len(screen.drawn_pieces()) == 32
    screen.page.set_viewport_size(LAPTOP["viewport"])
    assert screen.page.evaluate("document.documentElement.scrollHeight") == 768
    assert screen.page.locator("#board").bounding_box()["height"] > 680


def test_a_tap_on_an_attacked_piece_may_be_a_change_of_mind(table):
    screen, binh = table(moves="e2e4 d7d5 b1c3", screen={"phone": True})
    for square in ("h2", "e4", "e5"):
        screen.cell(square).tap()
    binh.move("a7a6")
    expect(screen.moves).to_have_text(["e4", "d5", "Nc3", "a6", "e5"])


def test_a_recapture_is_premoved_by_tapping_and_any_premove_by_typing(table):
    screen, binh = table(moves="e2e4 d7d5 b1c3", screen={"phone": True})
    screen.move("c3e4", by="tap")
    expect(screen.marked("premove")).to_have_count(2)
    binh.move("d5e4")
    expect(screen.moves).to_have_count(5)
    screen.move("g1d1", by="tap")  # nothing can take the queen, so this only lifts her instead
    expect(screen.cell("d1")).to_contain_class("lifted")
    screen.type_move("Nf3")
    expect(screen.status).to_contain_text("Premove: Nf3")
    binh.move("a7a6")
    expect(screen.moves).to_have_text(["e4", "d5", "Nc3", "dxe4", "Nxe4", "a6", "Nf3"])


@pytest.mark.parametrize(
    ("move", "by", "written"), [("e1h1", "click", "O-O"), ("e1a1", "drag", "O-O-O")]
)
def test_the_king_castles_by_moving_onto_its_rook(table, move, by, written):
    screen, _ = table(fen="4k3/p7/8/8/8/8/8/R3K2R w KQ")
    screen.move(move, by=by)
    expect(screen.moves).to_have_text([written])


def test_a_finger_draws_with_the_pen(table):
    screen, binh = table(screen={"phone": True})
    screen.press("Draw arrows and circles")
    screen.page.locator("#board").scroll_into_view_if_needed()
    screen.move("e2e4", by="swipe")
    screen.cell("d5").tap()
    expect(screen.page.locator(".shapes path")).to_have_count(1)
    expect(screen.page.locator(".shapes circle")).to_have_count(1)
    assert binh.state["moves"] == []
    screen.press("Draw arrows and circles")
    screen.move("e2e4", by="tap")
    expect(screen.moves).to_have_text(["e4"])
