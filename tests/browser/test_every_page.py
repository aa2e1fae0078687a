"""What must hold on every page: it can be used without sight, fits a phone, and loads lightly."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.support import MATES
from tools.environment import ROOT
from tools.server import wait_until

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# The dialogs that a script must fill in first.
OPENERS = {"new-game": '.way[data-mode="friend"]', "confirm": '#actions [value="resign"]'}
VIOLATIONS = """async (options) => (await axe.run(options)).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`)"""
MISSING_ICONS = """async () => {
    const used = [...document.querySelectorAll(".icon use")].map((use) => use.href.baseVal);
    const sprite = await (await fetch(used[0])).text();
    return used.filter((url) => !sprite.includes(`id="${url.split("#")[1]}"`));
}"""
SHIFT = """() => new Promise((resolve) => {
    const sum = (list) => list.getEntries().reduce((total, entry) => total + entry.value, 0);
    const observer = new PerformanceObserver((list) => resolve(sum(list)));
    observer.observe({ type: "layout-shift", buffered: true });
    requestAnimationFrame(() => requestAnimationFrame(() => resolve(0)));
})"""


def furnish(server):
    """An account with something on every page, and the paths of those pages."""
    an = server.player(f"Nguyễn Văn An {secrets.token_hex(2)}", "long enough")
    binh = server.player(f"Bình {secrets.token_hex(2)}", "long enough")
    terms = {"opponent": "friend", "public": True, "clock": {"initial": 3600}}
    over = an.post("games", game="xiangqi", rated=True, **terms)
    over = binh.post(f"games/{over['id']}/join")
    for ply, move in enumerate(MATES["xiangqi"]):
        over = (an, binh)[ply % 2].move(over, move)
    an.post(f"games/{over['id']}/review")
    live = binh.post(f"games/{an.post('games', game='chess', **terms)['id']}/join")
    binh.move(an.move(live, "e2e4"), "e7e5")
    binh.post(f"games/{live['id']}/chat", text="Chúc may mắn!")
    room = an.post("games", game="xiangqi", **terms)
    an.http.post(
        f"{server.url}/records",
        data="1. e4 {Best by test} e5 (1... c5) 2. Nf3 *",
        headers=token(an),
    )
    names = ["Chi", "Dũng", "Em", "Giang", "Hà"]
    event = an.post(
        "tournaments", name="Cúp", game="chess", system="swiss", rounds=3, players=names
    )
    an.post(f"tournaments/{event['id']}/rounds")
    an.post(f"tournaments/{event['id']}/results", round=1, board=1, result="1-0")
    wait_until(lambda: an.get(f"games/{over['id']}/review")["done"], seconds=120)
    paths = f"""
        / /g/{room["id"]} /g/{live["id"]} /g/{over["id"]} /g/{over["id"]}/review
        /g/{over["id"]}/sheet /analysis?id={over["id"]} /editor /games /leaderboard /records
        /puzzles /puzzles/xiangqi /rules /rules/chess /tournaments /t/{event["id"]}
        /t/{event["id"]}/projector /t/{event["id"]}/print /login /register /password
        /delete-account /about /nowhere
    """
    return an, paths.split()


def token(player):
    page = player.http.get(f"{player.url}/login").text
    return {"X-CSRFToken": page.partition('"csrf_token" value="')[2].partition('"')[0]}


def faults_of(page):
    expect(page.locator("#page")).to_be_enabled()
    page.evaluate(AXE.read_text(encoding="utf-8"))
    page.emulate_media(color_scheme="light")
    faults = page.evaluate(VIOLATIONS, {"resultTypes": ["violations"]})
    page.emulate_media(color_scheme="dark")
    faults += page.evaluate(VIOLATIONS, {"runOnly": ["color-contrast"]})
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("wider than the screen")
    return faults + page.evaluate(MISSING_ICONS)


def test_no_page_or_dialog_has_a_serious_fault(server, visit):
    player, paths = furnish(server)
    page = visit(server, "/about", player, phone=True, locale="vi", reduced_motion="reduce").page
    faults, seen = {}, set()
    for path in paths:
        page.goto(path)
        faults[path] = faults_of(page)
        for name in set(page.eval_on_selector_all("dialog", "all => all.map(d => d.id)")) - seen:
            if name not in OPENERS:
                page.locator(f"#{name}").evaluate("dialog => dialog.showModal()")
            elif page.locator(OPENERS[name]).count():
                page.click(OPENERS[name])
            else:
                continue
            seen.add(name)
            faults[name] = page.evaluate(VIOLATIONS, {"resultTypes": ["violations"]})
            page.keyboard.press("Escape")
    assert seen > OPENERS.keys()
    assert {place: found for place, found in faults.items() if found} == {}


@pytest.mark.parametrize("phone", [True, False])
def test_the_game_page_is_light_cached_and_still(table, game, phone):
    screen, _ = table(
        game,
        " ".join(MATES[game][:3]),
        clock={"initial": 600},
        screen={"phone": phone, "locale": "vi"},
    )
    page = screen.page
    sizes = "performance.getEntries().filter((e) => 'transferSize' in e).map((e) => e.transferSize)"
    page.wait_for_load_state("networkidle")
    assert 50_000 < sum(page.evaluate(sizes)) < 300_000
    assert page.evaluate(SHIFT) < 0.001
    page.goto(page.url + "?again")
    page.wait_for_load_state("networkidle")
    assert sum(page.evaluate(sizes)) < 30_000
