"""A second tap never does something new, whatever has taken the button's place."""

import pytest
from playwright.sync_api import expect


def tap_twice(screen, control, until):
    """The second tap comes as soon as the first has changed the page."""
    if isinstance(control, str):
        control = screen.page.get_by_role("button", name=control, exact=True).locator(
            "visible=true"
        )
    control.tap(trial=True)
    box = control.bounding_box()
    # Time stands still, so that a slow machine cannot make it a deliberate second tap.
    screen.freeze()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen.page.touchscreen.tap(*spot)
    until()
    screen.page.touchscreen.tap(*spot)
    screen.page.clock.resume()
    screen.page.evaluate("fetch('/healthz')")  # anything that it sent has arrived by now


def with_clock(page):
    page.clock.install()


SCREEN = {"phone": True, "before": with_clock}


@pytest.mark.parametrize(
    ("before", "button", "shown", "expected"),
    [
        (
            ("resign", {}),
            "Rematch",
            "Rematch offered",
            {"offers": [{"what": "rematch", "by": "first"}]},
        ),
        (("offer", {"what": "draw"}), "Decline", "Your turn", {"offers": [], "outcome": None}),
        (("offer", {"what": "takeback"}), "Accept", "opponent's turn", {"offers": [], "plies": 3}),
    ],
)
def test_in_a_game(table, before, button, shown, expected):
    screen, binh = table(moves="e2e4 e7e5 g1f3 b8c6", screen=SCREEN)
    binh.act(before[0], **before[1])
    settled = screen.page.locator("#status strong" if button != "Rematch" else "#status")
    tap_twice(screen, button, lambda: expect(settled).to_contain_text(shown))
    assert {key: binh.state[key] for key in expected} == expected
    expect(screen.page.locator("dialog[open]")).to_have_count(0)


def test_taking_back_and_aborting_on_one_screen(server, visit):
    an = server.player("An")
    state = an.post("games", game="chess", opponent="self")
    an.move(an.move(state, "e2e4"), "e7e5")
    screen = visit(server, f"/g/{state['id']}", an, **SCREEN)
    expect(screen.page.locator("#table[data-live]")).to_be_visible()
    tap_twice(screen, "Take back", lambda: expect(screen.moves).to_have_count(1))
    assert an.get(f"games/{state['id']}")["plies"] == 1
    tap_twice(screen, "Abort", lambda: expect(screen.status).to_contain_text("aborted"))
    assert screen.page.url.endswith(state["id"])
    assert an.get(f"games/{state['id']}")["rematch_id"] is None


def test_a_dialog_is_neither_answered_nor_closed(table):
    screen, binh = table(moves="e2e4 e7e5", screen=SCREEN)
    question = screen.page.locator("#confirm")
    tap_twice(screen, "Resign", lambda: expect(question).to_be_visible())
    expect(question).to_be_visible()
    assert binh.state["outcome"] is None


def test_a_double_click_selects_no_text(server, visit):
    page = visit(server).page
    page.dblclick('.way[data-mode="computer"]')
    expect(page.locator("#new-game")).to_be_visible()
    assert page.evaluate("getSelection().toString()") == ""


def test_a_pawn_is_not_promoted_by_the_tap_that_moved_it(table):
    screen, _ = table(fen="7k/3P4/8/8/8/8/8/K7 w", screen=SCREEN)
    screen.cell("d7").tap()
    picker = screen.page.locator(".promotion")
    tap_twice(screen, screen.cell("d8"), lambda: expect(picker).to_be_visible())
    expect(picker).to_be_visible()


def test_continue_in_a_review_does_not_show_the_answer(server, visit):
    an = server.player("An")
    state = an.post("games", game="chess", opponent="self")
    for move in ["e2e4", "e7e5", "f1a6", "b7a6", "d1g4", "g8f6", "g4g6", "h7g6"]:
        state = an.move(state, move)
    an.act(state, "resign")
    screen = visit(server, f"/g/{state['id']}/review", an, **SCREEN)
    screen.page.locator('[data-practise="first"]').click(timeout=120_000)
    screen.press("Show the answer")
    text = screen.page.locator("#practice-text")
    tap_twice(screen, "Continue", lambda: expect(text).to_contain_text("2 / "))
    expect(text).to_contain_text("Find a better move")

    screen.press("Show the answer")
    screen.page.get_by_role("button", name="Done").focus()
    screen.page.keyboard.press("Shift+Tab")
    screen.freeze()
    screen.page.keyboard.down("Enter")
    expect(text).not_to_contain_text("The best move is")
    shown = text.text_content()
    screen.page.keyboard.down("Enter")
    expect(text).to_have_text(shown)


def test_opening_a_board_records_no_result(server, visit):
    organiser = server.player("Cô Mai", "long enough")
    names = [f"Pupil {number}" for number in range(16)]
    event = organiser.post(
        "tournaments", name="5A", game="chess", system="swiss", rounds=3, players=names
    )
    organiser.post(f"tournaments/{event['id']}/rounds")
    screen = visit(server, f"/t/{event['id']}", organiser, **SCREEN)
    dialog = screen.page.locator("#board-dialog")
    for row in screen.page.locator("#shown button").all():
        tap_twice(screen, row, lambda: expect(dialog).to_be_visible())
        screen.press("Close")
    boards = organiser.get(f"tournaments/{event['id']}")["rounds"][0]
    assert [board["result"] for board in boards] == [None] * 8
