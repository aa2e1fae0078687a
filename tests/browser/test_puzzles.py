import re

from playwright.sync_api import expect

from game.tactics import shipped
from tests.browser.listener import hear, listen


def on_screen(screen, game):
    """The puzzle in the page's address, once the opponent's move has been played."""
    expect(screen.marked("movable").first).to_be_visible()
    key = re.search(r"/(\w{12})(\?|$)", screen.page.url)[1]
    return next(each.puzzle for each in shipped.entries(game) if each.puzzle.key() == key)


def test_a_visitor_picks_a_theme_slips_takes_a_hint_and_solves(server, visit):
    screen = visit(server, "/puzzles", phone=True, before=listen)
    card = screen.page.locator('.practice[data-family="xiangqi"]')
    card.locator("summary").tap()
    card.get_by_role("link", name="Mate in 2").tap()
    puzzle = on_screen(screen, "xiangqi")
    expect(screen.status).to_contain_text("Checkmate in 2")
    expect(screen.page.locator("#hint")).to_be_in_viewport(ratio=1)

    key, _reply, mate = puzzle.solution
    slip = next(move for move in puzzle.positions[0].legal_moves if move != key)
    for _ in range(2):
        screen.move(slip, by="tap")
        hear(screen.page, "That is not the move.")
    expect(screen.cell(key[:2])).to_have_class(re.compile("movable"))
    screen.press("Hint")
    expect(screen.page.locator(".hint-arrow circle")).to_be_visible()
    screen.move(key, by="tap")
    expect(screen.status).to_contain_text("Right!")
    expect(screen.moves).to_have_count(3)
    screen.move(mate, by="tap")
    expect(screen.status).to_contain_text("Solved!")
    expect(screen.page.locator("#about")).to_contain_text("Mate in 2")
    screen.press("First move")
    hear(screen.page, "The starting position")

    screen.press("Next puzzle")
    expect(screen.status).to_contain_text("to play")
    following = on_screen(screen, "xiangqi")
    assert (following.mate_in, following == puzzle) == (2, False)


def test_a_named_player_is_rated_once_for_each_puzzle(server, visit):
    screen = visit(server, "/puzzles/chess?theme=back-rank-mate")
    page, rating = screen.page, screen.page.locator("#own-rating")
    expect(rating).to_have_text("Not rated")
    page.fill("#join input", "An")
    screen.press("Get a rating")
    expect(rating).to_have_text("Your rating1100?")
    for move in on_screen(screen, "chess").solution[::2]:
        screen.move(move, by="drag")
    expect(rating).to_have_text(re.compile(r"1\d{3}\?\+\d+"))
    page.reload()
    expect(rating).to_contain_text("Not rated")

    page.get_by_role("link", name="All puzzles").click()
    page.get_by_role("link", name="Puzzle of the day").first.click()
    expect(page.locator("h1")).to_have_text("Puzzle of the day")
    daily = on_screen(screen, "chess")
    screen.press("Solution")
    expect(screen.status).to_contain_text("This is the solution.")
    expect(page.locator("#recent a")).to_have_class(["solved", "failed"])
    page.keyboard.press("End")
    expect(screen.moves).to_have_count(1 + len(daily.solution))
    expect(page.locator("#analyse")).to_have_attribute("href", re.compile(r"game=chess&fen=\w"))

    page.select_option('[name="theme"]', "missed")
    expect(screen.status).to_contain_text("None of these is waiting.")
