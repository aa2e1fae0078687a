"""What a screen reader is told, and where the focus goes, for someone who has only keys."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.listener import hear, key_in, listen, tab_to
from tests.support import CHESS

BLIND = {"before": listen}


def account(server, name):
    return server.player(f"{name} {secrets.token_hex(2)}", "long enough")


@pytest.mark.parametrize(
    ("game", "move", "reply", "said", "replied"),
    [
        ("chess", "e2e4", "d7d5", "White pawn from e2 to e4", "Black pawn from d7 to d5"),
        ("xiangqi", "b2b9", "a9b9", "to b9, takes Black horse", "to b9, takes Red cannon"),
        ("jieqi", "b2b9", "h7h0", "to b9, turns over as Red", "to h0, turns over as Black"),
    ],
)
def test_a_player_hears_their_seat_and_each_move_and_nothing_twice(
    table, game, move, reply, said, replied
):
    screen, binh = table(game, screen=BLIND)
    page = screen.page
    hear(page, "against Bình. The starting position")
    tab_to(page, "#board")
    page.evaluate("heard.length = 0")
    key_in(page, move)
    expect(screen.moves).to_have_count(1)
    assert "Say hello." not in page.evaluate("heard")
    hear(page, said)
    binh.move(reply)
    hear(page, replied)
    expect(screen.cell(move[2:])).to_be_focused()
    assert screen.cell(reply[2:]).get_attribute("aria-label").endswith("last move")


def test_a_challenge_is_accepted_and_a_slow_move_read_back_before_it_is_sent(server, visit):
    an, binh = server.player("An"), server.player("Bình")
    page = visit(server, "/about", an, **BLIND).page
    binh.post("games", game="chess", opponent="friend", invitee=an.id, days=3, side="second")
    hear(page, "Bình challenges you")
    assert tab_to(page, ".challenge-notice .primary") <= 5
    page.keyboard.press("Enter")
    expect(page.locator("#table[data-live]")).to_be_visible()
    tab_to(page, "#board")
    key_in(page, "e2e4")
    hear(page, "White pawn from e2 to e4")
    tab_to(page, '[value="confirmMove"]')
    page.evaluate("heard.length = 0")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text("Your opponent's turn")
    assert not [each for each in page.evaluate("heard") if each.startswith("Your turn")]


def test_the_focus_passes_from_the_waiting_room_to_the_game(server, visit):
    an = server.player("An")
    room = an.post("games", game="chess", opponent="friend", side="second")["id"]
    page = visit(server, f"/g/{room}", an).page
    tab_to(page, "#copy")
    server.player("Bình").post(f"games/{room}/join")
    expect(page.locator(":focus")).to_have_text("Chess. You play Black against Bình.")


def test_a_pupil_comes_in_does_homework_and_follows_the_teacher(server, visit):
    teacher = account(server, "Cô Lan")
    group = teacher.post("classes", name="5A", pupils=["An"])["id"]
    door = teacher.post(f"classes/{group}/door", open=True)["door"]
    task = {"kind": "step", "ref": "horse-cannon/2"}
    teacher.post(f"classes/{group}/homework", game="xiangqi", tasks=[task])
    server.await_engines("xiangqi")
    page = visit(server, "/enter", **BLIND).page
    tab_to(page, '[name="code"]')
    page.keyboard.type(door["code"] + "\n")
    expect(page.locator(":focus")).to_have_text("Tap your own name")
    tab_to(page, "#names button")
    page.keyboard.press("Enter")
    tab_to(page, "#homework .room")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("cannon")
    tab_to(page, "#board .cells")
    key_in(page, "b6c8")
    hear(page, "Red horse from b6 to c8")
    expect(page.locator("#board .movable").first).to_be_attached()
    tab_to(page, "#undo")
    page.keyboard.press("Enter")
    hear(page, "The starting position")

    def show(fen, **more):
        teacher.post(f"classes/{group}/board", game="chess", fen=fen, **more)

    show(CHESS.start_fen)
    expect(page.locator("#prompt")).to_have_text("Your teacher's board")
    expect(page.locator("#board")).to_contain_text("White pawn a2, b2")
    show("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", last_move="e2e4")
    hear(page, "White pawn from e2 to e4")
    show(CHESS.start_fen)
    hear(page, "Another position")


@pytest.mark.parametrize(
    ("kind", "path", "start", "terms"),
    [
        ("tournaments", "t", "rounds", {"system": "swiss", "rounds": 1}),
        ("arenas", "a", "start", {"minutes": 5, "clock": {"initial": 300}}),
    ],
)
def test_an_entrant_is_told_whom_they_play(server, visit, kind, path, start, terms):
    organiser = account(server, "Lan")
    event = organiser.post(kind, name="Cúp", game="chess", **terms)["id"]
    binh = server.player("Bình")
    binh.post(f"{kind}/{event}/join")
    page = visit(server, f"/{path}/{event}", server.player("An"), **BLIND).page
    expect(page.locator(".site-tabs [aria-current]")).to_have_text("Events")
    expect(page.get_by_role("link", name="Bình")).to_have_attribute("href", f"/players/{binh.id}")
    tab_to(page, "#join button")
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_contain_text("You are in, An")
    organiser.post(f"{kind}/{event}/{start}")
    expect(page.locator("#table[data-live]")).to_be_visible()
    hear(page, "against Bình")


def test_searches_and_the_explorer_say_what_they_found(server, visit):
    an = server.player("An")
    text = '[White "Lê"]\n[Black "Hà"]\n\n1. e4 e5 2. Nf3 1-0'
    record = an.http.post(f"{server.url}/api/records", data=text.encode()).json()["path"]
    page = visit(server, "/records", an, **BLIND).page
    tab_to(page, '[name="player"]')
    page.keyboard.type("le\n")
    expect(page.get_by_role("region", name="Games: 1")).to_be_focused()
    expect(page.get_by_role("link", name="White Lê Black Hà")).to_be_visible()

    page.goto("/analysis?game=chess")
    tab_to(page, '[name="explorer"]')
    page.keyboard.press("Space")
    hear(page, "Most played: e4")
    tab_to(page, ".explored-moves button")
    page.keyboard.press("Enter")
    hear(page, "White pawn from e2 to e4")
    hear(page, "Most played: e5")

    page.goto(f"/guess?record={record.split('/')[-1]}")
    expect(page.get_by_role("link", name="Back")).to_have_attribute("href", record)
    tab_to(page, "#board")
    key_in(page, "e2e4")
    hear(page, "Black pawn from e7 to e5")

    page.goto("/people")
    tab_to(page, '[name="q"]')
    page.keyboard.type("nobody has this name")
    hear(page, "Names found: 0")


def test_a_lesson_on_the_rules_is_spoken(server, visit):
    page = visit(server, "/rules/chess", **BLIND).page
    expect(page.locator(".lesson .status").last).to_have_attribute("role", "status")
    assert page.evaluate("heard") == []
    tab_to(page, ".lesson .board")
    key_in(page, "e2e4")
    hear(page, "White pawn from e2 to e4")
    hear(page, "Well done!")
    tab_to(page, '[name="again"]')
    page.keyboard.press("Enter")
    hear(page, "The starting position")
    expect(page.locator('[name="again"]').first).to_be_focused()
