"""From the home page to the end of a game, in each of the three ways to play."""

import re

import pytest
from playwright.sync_api import expect

from game.grid import EMPTY
from tests.support import MATES, line_of
from tools.server import Server


def start(screen, game, way, name="An"):
    screen.choose("game", game)
    screen.page.get_by_role("button", name=way).click()
    screen.page.fill("#new-game [name=name]", name)


def pictures_for(rules, moves):
    board = rules.parse_fen(line_of(rules, None, moves).fen).board
    files, first_rank = {"chess": (8, 1), "xiangqi": (9, 0)}[rules.name]
    return {
        f"{'abcdefghi'[at % files]}{at // files + first_rank}": "bw"[piece.isupper()]
        + piece.lower()
        for at, piece in enumerate(board)
        if piece != EMPTY
    }


@pytest.mark.parametrize("by", ["click", "drag", "tap", "swipe"])
def test_two_browsers_play_to_mate(server, visit, rules, by):
    game, phone = rules.name, by in ("tap", "swipe")
    host = visit(server, phone=phone)
    start(host, game, "Play a friend")
    host.press("Start")
    guest = visit(server, host.page.input_value("#link"), phone=phone)
    expect(guest.page.get_by_role("heading", name="An invites you to play")).to_be_visible()
    guest.page.fill("#sit input", "Bình")
    guest.press("Sit down")

    for ply, move in enumerate(MATES[game]):
        mover = (host, guest)[ply % 2]
        expect(mover.status).to_contain_text("Your turn")
        expect(mover.page).to_have_title(re.compile("Your turn"))
        mover.move(move, by)
        expect((guest, host)[ply % 2].moves).to_have_count(ply + 1)
    winner, loser = (guest, host) if game == "chess" else (host, guest)
    expect(winner.status).to_have_text("You wonCheckmate")
    expect(loser.status).to_have_text("You lostCheckmate")
    for screen in (host, guest):
        assert screen.drawn_pieces() == pictures_for(rules, MATES[game])
        assert screen.page.evaluate("scrollY") == 0
    expect(host.page.locator("#far-player")).to_contain_text("Bình")


def test_one_screen_then_replay_from_my_games(server, visit, rules):
    screen, moves = visit(server, phone=True), MATES[rules.name]
    start(screen, rules.name, "Play on this screen")
    screen.press("Start")
    for ply, move in enumerate(moves):
        screen.move(move, "tap")
        expect(screen.moves).to_have_count(ply + 1)
    expect(screen.status).to_contain_text("Black won" if rules.name == "chess" else "Red won")

    screen.page.goto("/games")
    screen.page.click("#finished .card-link")
    screen.press("First move")
    screen.press("Next move")
    screen.page.keyboard.press("ArrowRight")
    screen.page.evaluate("scrollTo(0, 0)")
    assert screen.drawn_pieces() == pictures_for(rules, moves[:2])
    screen.press("Flip the board")
    screen.page.evaluate("scrollTo(0, 0)")
    assert screen.drawn_pieces() == pictures_for(rules, moves[:2])
    assert screen.centre("a1")[0] > screen.centre("h1")[0]


def test_against_the_computer(server, visit, game):
    screen = visit(server)
    start(screen, game, "Play the computer")
    screen.choose("level", 1)
    screen.choose("side", "second")
    screen.press("Start")
    expect(screen.page.locator("#far-player")).to_contain_text("Computer, level 1")
    expect(screen.moves).to_have_count(1)
    screen.press("Hint")
    expect(screen.page.locator(".hint-arrow")).to_be_visible()
    screen.move("a7a6" if game == "chess" else "a9a8")
    expect(screen.moves).to_have_count(3)

    screen.press("Resign")
    screen.press("Go back")
    expect(screen.status).to_contain_text("Your turn")
    screen.press("Resign")
    screen.page.click("#confirm-yes")
    expect(screen.status).to_have_text("You lostBlack resigned")
    screen.press("New game")
    screen.page.get_by_role("button", name="Play the computer").click()
    expect(screen.page.locator("#new-game-title")).to_contain_text(game.title())
    expect(screen.page.locator("[name=level][value='1']")).to_be_checked()


@pytest.mark.parametrize(
    ("game", "fen", "move"),
    [
        ("chess", "1r4k1/8/8/8/8/8/r6P/7K w", "h2h3"),
        ("xiangqi", "3k5/1r7/9/9/9/9/P8/9/r8/4K4 w", "a3a4"),
    ],
)
def test_the_computer_mates_from_a_pasted_position(server, visit, game, fen, move):
    screen = visit(server)
    start(screen, game, "Play the computer")
    screen.choose("level", 5)
    screen.page.get_by_text("More options").click()
    screen.page.fill("[name=fen]", fen.replace("K", "1"))
    screen.press("Start")
    expect(screen.page.locator("#new-game .error")).to_contain_text("Each side needs exactly one")
    screen.page.fill("[name=fen]", fen)
    screen.press("Start")
    screen.move(move)
    expect(screen.status).to_contain_text("You lost")


def test_the_page_says_when_the_computer_is_still_compiling(tmp_path, visit):
    with Server(tmp_path, environment={"KYQUAN_CACHE_DIR": str(tmp_path / "cold")}) as cold:
        player = cold.player("An")
        state = player.post("games", game="chess", opponent="computer", side="second")
        expect(visit(cold, f"/g/{state['id']}", player).status).to_contain_text("warming up")
