"""From the home page to mate and a rematch, with no pointer."""

from playwright.sync_api import expect

from tests.browser.listener import key_in, tab_to
from tests.support import MATES


def test_a_whole_game(server, visit, game):
    screen = visit(server)
    page = screen.page
    tab_to(page, "#game-choice")
    if game == "xiangqi":
        page.keyboard.press("ArrowRight")
    tab_to(page, '[data-mode="self"]')
    page.keyboard.press("Enter")
    tab_to(page, '#new-game [name="name"]')
    page.keyboard.type("An\n")
    expect(page.locator("#table[data-live]")).to_be_visible()
    tab_to(page, "#board")
    for ply, move in enumerate(MATES[game], 1):
        key_in(page, move)
        expect(screen.moves).to_have_count(ply)
        expect(page.locator("#spoken")).to_contain_text(f"from {move[:2]} to {move[2:]}")
    expect(page.locator("#spoken")).to_contain_text("Checkmate")
    expect(screen.status).to_contain_text("Checkmate")
    tab_to(page, '#actions [value="rematch"]')
    page.keyboard.press("Enter")
    expect(screen.moves).to_have_count(0)


def test_the_focus_is_kept_and_hints_and_steps_are_spoken(server, visit):
    player = server.player("An")
    state = player.post("games", game="chess", opponent="computer", level=1, side="first")
    screen = visit(server, f"/g/{state['id']}", player)
    page, spoken = screen.page, screen.page.locator("#spoken")
    expect(page.locator("#table[data-live]")).to_be_visible()
    expect(page.locator("#board")).to_contain_text("White king e1")
    screen.type_move("e4")
    expect(screen.moves).to_have_count(2)
    page.locator('#actions [value="hint"]').press("Enter")
    expect(spoken).to_contain_text("Hint: White")
    page.locator("#back").press("Enter")
    expect(spoken).to_have_text("White pawn from e2 to e4")
    page.keyboard.press("Enter")
    expect(spoken).to_have_text("The starting position")
    expect(page.locator("#back")).to_be_disabled()
    expect(page.locator("#back")).to_be_focused()
    page.locator('#actions [value="resign"]').press("Enter")
    page.locator("#confirm-yes").press("Enter")
    expect(screen.status).to_contain_text("You lost")
    page.keyboard.press("Tab")
    expect(page.locator('#actions [value="rematch"]')).to_be_focused()
