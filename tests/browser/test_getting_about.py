"""The tabs, the badge, the home screen's icon, and the stars for a win."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_puzzles import on_screen


@pytest.mark.parametrize("phone", [True, False])
def test_every_kind_of_study_is_two_taps_away(server, visit, phone):
    page = visit(server, phone=phone, locale="vi").page
    tabs = page.locator(".site-tabs a")
    expect(tabs).to_have_count(5)
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=1)
    assert (tabs.first.bounding_box()["y"] > 500) == phone
    page.click('.site-tabs [href="/learn"]')
    for path in ("/puzzles", "/rules", "/course", "/analysis", "/editor", "/records", "/classes"):
        expect(page.locator(f'main [href="{path}"]')).to_be_in_viewport(ratio=1)
    page.click('main [href="/editor"]')
    expect(page.locator("#board")).to_be_visible()
    expect(page.locator(".site-tabs")).to_be_visible(visible=not phone)


def test_the_badge_keeps_count_on_any_page_and_home_leads_with_my_turn(server, visit):
    an, binh = server.player("An"), server.player("Bình")
    room = an.post("games", game="chess", opponent="friend")
    state = binh.post(f"games/{room['id']}/join")
    page = visit(server, "/about", binh, phone=True).page
    badge = page.locator(".site-tabs .waiting-count")
    page.wait_for_load_state("networkidle")
    expect(badge).to_be_hidden()
    state = an.move(state, "e2e4")
    expect(badge).to_have_text("Waiting for you: 1")
    expect(page).to_have_title("(1) About · Kỳ Quán")
    page.click('.site-tabs [href="/"]')
    expect(page.locator("#my-turn .game-card")).to_be_in_viewport(ratio=1)
    binh.move(state, "e7e5")
    expect(badge).to_be_hidden()
    expect(page.get_by_role("heading", name="Your turn")).to_be_hidden()


def test_a_phone_finds_a_name_and_icons_for_its_home_screen(server, visit):
    page = visit(server, phone=True).page
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["name"]) == ([], "Kỳ Quán")
    measure = """async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return `${image.width}x${image.height}`;
    }"""
    icons = page.evaluate("async (url) => (await (await fetch(url)).json()).icons", found["url"])
    assert [page.evaluate(measure, each["src"]) for each in icons] == [
        each["sizes"] for each in icons
    ]


@pytest.mark.parametrize(
    ("loser", "motion", "bursts"),
    [("Bình", "no-preference", 1), ("Bình", "reduce", 0), ("An", "no-preference", 0)],
)
def test_only_a_win_gets_stars_and_only_where_motion_is_welcome(table, loser, motion, bursts):
    screen, binh = table("chess", "f2f3 e7e5 g2g4", screen={"reduced_motion": motion})
    screen.page.evaluate("""() => {
        window.added = [];
        const note = (changes) => added.push(...changes.flatMap((each) => [...each.addedNodes]));
        new MutationObserver(note).observe(board, { childList: true });
    }""")
    if loser == "Bình":
        binh.act("resign")
    else:
        binh.move("d8h4")
    expect(screen.status).to_contain_text("You won" if loser == "Bình" else "You lost")
    assert screen.page.evaluate("added.filter((n) => n.className === 'flourish').length") == bursts
    expect(screen.page.locator(".flourish")).to_have_count(0)


def test_each_puzzle_solved_today_adds_one_star(server, visit):
    screen = visit(server, "/puzzles/chess?theme=back-rank-mate", phone=True)
    for stars in ("1", "2"):
        for move in on_screen(screen, "chess").solution[::2]:
            screen.move(move, by="tap")
        expect(screen.page.locator("#stars")).to_have_text(stars)
        screen.press("Next puzzle")
        expect(screen.status).to_contain_text("to play")
    screen.page.reload()
    expect(screen.page.locator("#stars")).to_have_text("2")
