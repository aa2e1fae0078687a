"""A slow game at the board."""

import re
import secrets

from playwright.sync_api import expect

from tests.support import MATES


def test_a_move_is_confirmed_before_it_is_sent(table):
    screen, binh = table("chess", "e2e4 e7e5", days=3, screen={"phone": True})
    expect(screen.status).to_contain_text("Move by")
    expect(screen.page.locator("#near-player .clock")).to_have_text("2 days 23 hours")
    screen.move("g1f3", by="tap")
    expect(screen.status).to_contain_text("Send this move?")
    assert screen.drawn_pieces()["f3"] == "wn"
    screen.press("Go back")
    assert screen.drawn_pieces()["g1"] == "wn"
    screen.move("b1c3", by="tap")
    screen.press("Send the move")
    expect(screen.moves).to_have_text(["e4", "e5", "Nc3"])
    expect(screen.marked("movable")).to_have_count(0)  # no premove

    binh.move("b8c6")
    expect(screen.moves).to_have_count(4)
    screen.type_move("Bc4")
    expect(screen.page.locator("#confirm")).to_contain_text("Play Bc4?")
    assert binh.state["plies"] == 4
    screen.press("Send the move")
    expect(screen.moves).to_have_count(5)


def test_moves_are_tried_for_both_sides_and_the_first_can_be_played(table):
    screen, binh = table("xiangqi", "h2e2 h9g7", days=1)
    screen.press("Try moves")
    for move in ("h0g2", "i9h9", "i0h0"):
        screen.move(move)
    expect(screen.status).to_contain_text("H2+3 R9=8 R1=2")
    screen.press("Undo")
    assert screen.drawn_pieces()["i0"] == "wr"
    assert binh.state["plies"] == 2
    screen.press("Play the first")
    screen.press("Send the move")
    expect(screen.moves).to_have_count(3)
    assert binh.state["moves"][-1] == "h0g2"


def test_notes_save_themselves_and_outlive_a_lost_connection(table):
    screen, _ = table(days=3)
    page = screen.page
    page.route(
        "**/notes", lambda route: route.abort() if route.request.post_data else route.fallback()
    )
    page.fill("#notes", "<b>Pháo đầu</b>")
    expect(page.locator("#notes-state")).to_have_text("Not saved yet")
    page.reload()
    page.unroute("**/notes")
    expect(page.locator("#notes-state")).to_have_text("Saved")
    assert "notes" not in page.evaluate("Object.keys(localStorage).join()")
    page.reload()
    expect(page.locator("#notes")).to_have_value("<b>Pháo đầu</b>")


def test_games_offered_in_the_lobby_are_played_one_after_another(server, visit):
    an, binh = server.player("Ông An"), server.player("Bình")
    screen = visit(server, "/", an, phone=True)
    screen.press("Offer a slow game")
    screen.choose("days", "7")
    with screen.page.expect_navigation():
        screen.press("Start")
    later = screen.page.url.rpartition("/")[2]
    screen.page.goto("/")
    expect(screen.page.locator(f"#rooms [href$='{later}']")).to_contain_text("7 days a move")
    sooner = an.post("games", game="xiangqi", opponent="friend", days=1)["id"]
    for game_id in (later, sooner):
        binh.post(f"games/{game_id}/join")
    expect(screen.page).to_have_title("(2) Kỳ Quán")
    screen.page.locator("#my-turn a", has_text="23 hours left").first.click()
    expect(screen.page).to_have_title(re.compile(r"^\(1\) Your turn"))
    screen.move("h2e2", by="tap")
    screen.press("Send the move")
    expect(screen.page.get_by_role("button", name="Next game")).to_be_in_viewport(ratio=1)
    screen.press("Next game")
    expect(screen.page).to_have_url(re.compile(later))


def test_an_unsaved_note_does_not_replace_one_from_another_device(server, visit):
    an = server.player("An")
    game_id = an.post("games", game="chess", opponent="friend", days=3)["id"]
    server.player("Bình").post(f"games/{game_id}/join")
    page = visit(server, f"/g/{game_id}", an).page
    expect(page.locator("#notes")).to_be_enabled()
    page.route("**/notes", lambda route: route.abort())
    page.fill("#notes", "On the phone")
    page.goto("/about")
    page.unroute("**/notes")
    an.post(f"games/{game_id}/notes", text="On the laptop")
    page.goto(f"/g/{game_id}")
    expect(page.locator("#notes-state")).to_have_text("Saved")
    assert an.get(f"games/{game_id}/notes") == {"text": "On the laptop\n\nOn the phone"}


def test_the_analysis_board_serves_a_slow_player_except_near_their_game(server):
    an, binh = (server.player(f"{name} Chậm", "long enough") for name in ("An", "Bình"))
    room = an.post("games", game="chess", opponent="friend", days=3, rated=True)
    state = binh.post(f"games/{room['id']}/join")
    for ply, move in enumerate(["a2a4", "h7h5", "a1a3", "h8h6"]):
        state = (an, binh)[ply % 2].move(state, move)
    near = {"game": "chess", "fen": state["fen"], "moves": ["a3b3"]}
    assert an.call("analyse", near)["error"] == "own-slow-game"
    assert an.call("analyse", {"game": "chess", "fen": "4k3/8/8/8/8/8/8/R3K3 w"})["ok"]
    an.next_event("lines")


def test_a_profile_names_the_rating_in_slow_games(server):
    an, binh = (server.player(f"{name} {secrets.token_hex(2)}", "long enough") for name in "AB")
    room = an.post("games", game="chess", opponent="friend", side="first", days=3, rated=True)
    state = binh.post(f"games/{room['id']}/join")
    for ply, move in enumerate(MATES["chess"]):
        state = (an, binh)[ply % 2].move(state, move)
    profile = binh.http.get(f"{server.url}/players/{an.id}").text
    assert "Rating in slow games: <strong>1338?" in profile
