"""Lost connections, reloads, second tabs and races."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, Wire


@pytest.mark.parametrize("lost", ["move", "answer"])
def test_a_move_cut_off_on_its_way_is_made_exactly_once(table, lost):
    wire = Wire()
    screen, binh = table(screen={"before": wire.attach})
    wire.cuts_at = lost
    screen.move("e2e4")
    expect(screen.page.locator("#offline")).to_be_visible()
    assert screen.drawn_pieces()["e4"] == "wp"
    assert binh.state["moves"] == ([] if lost == "move" else ["e2e4"])
    wire.is_down = False
    expect(screen.page.locator("#offline")).to_be_hidden()
    expect(screen.moves).to_have_text(["e4"])
    assert (binh.state["moves"], binh.state["step"]) == (["e2e4"], 1)
    expect(screen.toast).to_be_empty()


def test_the_clock_stands_while_the_server_is_silent_and_runs_while_the_phone_is_offline(table):
    wire = Wire()

    def prepare(page):
        page.clock.install()
        wire.attach(page)

    screen, _ = table(moves="e2e4 e7e5", clock={"initial": 3600}, screen={"before": prepare})
    wire.cuts_at = "move"
    screen.move("g1f3")
    expect(screen.page.locator("#offline")).to_be_visible()
    screen.page.clock.fast_forward("10:00")
    expect(screen.status).to_contain_text("The server is silent")
    expect(screen.page.locator("#near-player .clock")).to_have_text(re.compile("^59:"))
    screen.page.context.set_offline(True)
    expect(screen.page.locator("#near-player .clock")).to_have_text(re.compile("^49:"))


def test_no_flag_seems_to_fall_while_the_server_sleeps(own_server, visit):
    player = own_server.player("An")
    state = player.post("games", game="chess", opponent="self", clock={"initial": 600})
    player.move(player.move(state, "e2e4"), "e7e5")
    screen = visit(
        own_server, f"/g/{state['id']}", player, before=lambda page: page.clock.install()
    )
    expect(screen.page.locator("#table[data-live]")).to_be_visible()
    own_server.process.send_signal(signal.SIGSTOP)
    try:
        screen.page.clock.fast_forward("20:00")
        expect(screen.status).to_contain_text("The server is silent")
        expect(screen.page.locator("#near-player .clock")).to_have_text(re.compile("^9:"))
    finally:
        own_server.process.send_signal(signal.SIGCONT)
    expect(screen.page.locator("#near-player .clock.running")).to_have_text(re.compile("^9:"))


def test_a_lost_state_is_fetched_after_the_next_pulse(table):
    wire = Wire()
    screen, binh = table(moves="e2e4", screen={"before": wire.attach})
    wire.holds_states = True
    binh.move("e7e5")
    expect(screen.moves).to_have_text(["e4", "e5"])


def test_a_game_resumes_after_a_server_restart(own_server, visit):
    player = own_server.player("An")
    state = player.post("games", game="chess", opponent="self", clock={"initial": 600})
    screen = visit(own_server, f"/g/{state['id']}", player)
    screen.move("e2e4")
    expect(screen.moves).to_have_count(1)
    own_server.kill()
    expect(screen.page.locator("#offline")).to_be_visible()
    screen.move("e7e5")
    own_server.start()
    expect(screen.moves).to_have_text(["e4", "e5"])
    expect(screen.page.locator("#offline")).to_be_hidden()


def test_a_reload_on_ones_own_turn_gains_no_time(table):
    screen, binh = table(moves="e2e4 e7e5", clock={"initial": 3600})
    expect(screen.page.locator("#near-player .clock")).to_have_text(re.compile(r"59:(?!5[89])\d\d"))
    spent = binh.state["times"]["elapsed_ms"]
    screen.page.reload()
    screen.move("g1f3")
    expect(screen.moves).to_have_count(3)
    assert binh.state["times"]["left_ms"]["first"] <= 3_600_000 - spent


def test_the_clock_shows_tenths_and_the_flag_falls(table):
    screen, binh = table(moves="e2e4", clock={"initial": 15})
    binh.move("e7e5")  # which starts the clock, now that the page is open
    expect(screen.page.locator("#near-player .clock.low")).to_have_text(re.compile(r"^0:0\d\.\d$"))
    expect(screen.status).to_have_text("You lostWhite ran out of time")
    expect(screen.page.locator("#near-player .clock")).to_have_text("0:00.0")


def test_two_tabs_stay_in_step(table):
    screen, binh = table()
    tab = Screen(screen.page.context.new_page())
    tab.page.goto(screen.page.url)
    tab.move("e2e4")
    expect(screen.moves).to_have_text(["e4"])
    tab.page.close()
    binh.move("e7e5")
    screen.move("d2d4")
    expect(screen.moves).to_have_text(["e4", "e5", "d4"])
    assert binh.player.call("watch", {"id": binh.id})["ok"]
    pulse = binh.player.next_event("pulse", lambda pulse: pulse["version"] == 4)
    assert pulse["away_ms"]["first"] is None


def test_a_guest_who_logs_in_from_another_tab_plays_on(server, table):
    screen, _ = table()
    server.player("Bác Sáu", "long enough")
    tab = Screen(screen.page.context.new_page())
    tab.page.goto("/login")
    tab.page.fill("[name=name]", "Bác Sáu")
    tab.page.fill("[name=password]", "long enough")
    tab.press("Log in")
    expect(screen.page.locator(".my-name")).to_have_text("Bác Sáu")
    screen.move("e2e4")
    expect(screen.moves).to_have_text(["e4"])


def test_a_takeback_racing_the_computers_reply(server, visit):
    player = server.player("An")
    # With odds the game is out of the book, so the computer has to search.
    state = player.post(
        "games", game="chess", opponent="computer", level=10, handicap={"name": "rook"}
    )
    screen = visit(server, f"/g/{state['id']}", player)
    screen.move("e2e4")
    screen.press("Take back")
    expect(screen.toast).to_have_text("The move was taken back.")
    # The search for 1. e4 is still running, and its answer fits the ply that this move reaches.
    screen.move("d2d4")
    expect(screen.moves).to_have_count(2)
    expect(screen.status).to_contain_text("Your turn")
    assert player.get(f"games/{state['id']}")["moves"][0] == "d2d4"
    screen.press("Take back")
    expect(screen.moves).to_have_count(0)


def test_a_premove_overtaken_by_a_takeback_is_dropped(table):
    screen, binh = table(moves="e2e4")
    screen.press("Take back")
    expect(screen.status).to_contain_text("Takeback requested")
    screen.move("g1f3")
    expect(screen.marked("premove")).to_have_count(2)
    binh.act("accept", what="takeback")
    expect(screen.status).to_contain_text("Your turn")
    expect(screen.marked("premove")).to_have_count(0)
    screen.move("d2d4")
    expect(screen.moves).to_have_text(["d4"])


def test_an_absent_opponent_is_shown_and_can_be_waited_for(table):
    screen, binh = table(moves="e2e4 e7e5", clock={"initial": 300})
    binh.player.disconnect()
    expect(screen.status).to_contain_text("Bình is away. You can end the game in")
    expect(screen.status.locator("[aria-hidden]")).to_contain_text("You can end the game in")

    # The server's countdown is tested with its own time; here its pulses report a long absence.
    wire = Wire(rewrite=lambda text: re.sub(r'"second":\d+(?=\},"spec)', '"second":61000', text))
    wire.attach(screen.page)
    screen.page.reload()
    screen.press("Claim the win")
    expect(screen.toast).to_have_text("Your opponent still has time to come back.")
    screen.press("Wait")
    expect(screen.page.get_by_role("button", name="Resign")).to_be_visible()
    binh.player.call("watch", {"id": binh.id})
    expect(screen.status).to_have_text("Your turn")


def test_an_offer_cannot_be_accepted_by_a_tap_meant_for_another_button(table):
    screen, binh = table("chess", "e2e4 e7e5", screen={"reduced_motion": "reduce"})
    screen.page.evaluate("""() => new MutationObserver(() => {
        const button = document.querySelector('[value="acceptDraw"]');
        if (button) window.atFirst ??= getComputedStyle(button).pointerEvents;
    }).observe(document.body, { childList: true, subtree: true })""")
    binh.act("offer", what="draw")
    screen.press("Accept")
    expect(screen.status).to_contain_text("Draw")
    assert screen.page.evaluate("atFirst") == "none"


def test_a_phone_marks_an_unread_message_and_leads_to_it(table):
    screen, binh = table("xiangqi", screen={"phone": True})
    shortcut = screen.page.get_by_role("button", name="Go to the chat")
    binh.player.post(f"games/{binh.id}/chat", text="Chào")
    expect(shortcut).to_contain_class("unread")
    shortcut.tap()
    expect(screen.page.locator("#messages li")).to_be_in_viewport()
    expect(shortcut).not_to_contain_class("unread")


@pytest.mark.parametrize("is_too_late", [False, True])
def test_a_move_made_offline_outlives_a_reload_or_is_reported(table, is_too_late):
    wire = Wire()
    screen, binh = table(moves="e2e4 e7e5", screen={"before": wire.attach})
    wire.cuts_at = "move"
    screen.move("g1f3")
    expect(screen.page.locator("#offline")).to_be_visible()
    if is_too_late:
        binh.act("resign")
    screen.page.reload()
    wire.is_down = False
    if is_too_late:
        expect(screen.toast).to_contain_text("it was not played")
    else:
        expect(screen.moves).to_have_text(["e4", "e5", "Nf3"])


@pytest.mark.parametrize(
    ("terms", "buttons"),
    [
        ({}, ["Take back", "Offer a draw", "Resign"]),
        ({"clock": {"initial": 300}, "fen": "4k3/p7/8/8/8/8/8/4K3 w"}, ["Call a draw", "Wait"]),
    ],
)
def test_no_win_is_offered_that_cannot_be_claimed(table, terms, buttons):
    wire = Wire(rewrite=lambda text: re.sub(r'"second":\d+(?=\},"spec)', '"second":900000', text))
    screen, binh = table(
        moves="e1e2 e8e7" if terms else "e2e4 e7e5", screen={"before": wire.attach}, **terms
    )
    binh.player.disconnect()
    expect(screen.status).to_contain_text("Bình is away")
    expect(screen.page.locator("#actions button")).to_have_text(buttons)
