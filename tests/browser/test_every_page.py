"""What must hold on every page: it can be used without sight, fits a phone, and loads lightly."""

import re
import secrets
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import MATES
from tools.environment import ROOT
from tools.server import wait_until

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PAGES = {
    "account": """
        / /g/{room} /g/{live} /g/{over} /g/{over}/review /g/{over}/sheet /analysis?id={over}
        /editor /editor?game=chess960 /editor?game=jieqi /games /leaderboard /records
        /records/deleted /collections/{collection} /r/{record} /r/{record}/review /r/{record}/sheet
        /guess?collection={collection} /people /players/{player} /devices /carry-on
        /puzzles /puzzles/xiangqi /puzzles/chess/{puzzle} /rules /rules/chess /rules/chess960
        /tournaments /t/{event} /t/{event}/projector /t/{event}/print /login /register /password
        /course/chess /course/xiangqi/heart/1 /homework/new /homework/try?game=chess&kind=game&ref=1
        /arenas /a/{arena} /a/{arena}/projector /delete-account /account /watch /learn /about /host
        /classes /classes/{group} /classes/{group}/settings /classes/{group}/cards /enter
        /classes/{group}/lesson /classes/{group}/projector /classes/{group}/homework
        /homework/{homework}/worksheet /guide /guide/host /guide/teacher /guide/organiser /nowhere
    """,
    "pupil": "/ /class /homework /homework/{game_task}/1",
    "guest": "/ /account /g/{room} /t/{event}",
    "nobody": "/games",
}
HOSTS_PAGES = {"/host/poster"}  # test_host_page.py has a host, and asks `faults_of` there
NOT_PAGES = re.compile(
    # Data and files,
    r"/(api|static)/.*|/healthz|/host/backups/.*|.*/pgn|.*\.[^/]*"
    # addresses that only lead to another,
    r"|/t|/a|/t/arena-.*|/course|/collections/link/.*|/homework/<assignment_id>(/next)?"
    # and second ways to a score sheet and a worksheet, which take what a form posts.
    r"|/analysis/sheet|/worksheet"
)
MOST_BYTES = 300_000
WEIGHT = """() => performance.getEntries()
    .filter(({ name }) => !name.includes("/guide/")) // the guides' pictures come as they are read
    .reduce((total, { encodedBodySize = 0 }) => total + encodedBodySize, 0)"""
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
    """The visitors of PAGES, with something on every page, and what its paths name."""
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
    text = "1. e4 {Best by test} e5 (1... c5) 2. Nf3 *"
    imported = an.http.post(f"{server.url}/api/records", data=text).json()
    names = ["Chi", "Dũng", "Em", "Giang", "Hà"]
    event = an.post(
        "tournaments", name="Cúp", game="chess", system="swiss", rounds=3, players=names
    )
    an.post(f"tournaments/{event['id']}/rounds")
    an.post(f"tournaments/{event['id']}/results", round=1, board=1, result="1-0")
    arena = an.post("arenas", name="Lớp 5A", game="chess", minutes=30, clock={"initial": 300})
    for player in (an, binh):
        player.post(f"arenas/{arena['id']}/join")
    group = an.post("classes", name="Lớp 5A", pupils=names)["id"]
    an.post(f"classes/{group}/door", open=True)
    homework = an.post(f"classes/{group}/homework", game="xiangqi", count=2)["id"]
    wait_until(lambda: an.get(f"games/{over['id']}/review")["done"], seconds=120)
    won = an.post(f"classes/{group}/homework", game="chess", tasks=[{"kind": "game", "ref": "1"}])
    pupil = server.player()
    pupil.post("enter", key=an.get(f"classes/{group}")["pupils"][0]["key"])
    ids = {
        "room": room["id"],
        "live": live["id"],
        "over": over["id"],
        "player": binh.id,
        "collection": imported["collection"],
        "record": imported["path"].split("/")[-1],
        "event": event["id"],
        "arena": arena["id"],
        "group": group,
        "homework": homework,
        "game_task": won["id"],
        "puzzle": an.post("puzzles/chess/next")["puzzle"]["id"],
    }
    return {"account": an, "pupil": pupil, "guest": server.player("Chi"), "nobody": None}, ids


def faults_of(page):
    expect(page.locator("#page")).to_be_enabled()
    page.evaluate(AXE.read_text(encoding="utf-8"))
    # Without motion, or a button could be measured half way from one theme's colour to the other's.
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    faults = page.evaluate(VIOLATIONS, {"resultTypes": ["violations"]})
    page.emulate_media(color_scheme="dark")
    faults += page.evaluate(VIOLATIONS, {"runOnly": ["color-contrast"]})
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("wider than the screen")
    if (weight := page.evaluate(WEIGHT)) > MOST_BYTES:
        faults.append(f"{weight} bytes")
    return faults + page.evaluate(MISSING_ICONS)


def faults_of_dialogs(page, seen):
    faults = {}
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
    return faults


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_no_page_is_left_out(app):
    routes, visited = app.url_map.bind(""), set()
    for address in set(" ".join(PAGES.values()).split()) - {"/nowhere"}:
        path = urlsplit(address.format_map(defaultdict(lambda: 1))).path
        rule, values = routes.match(path, return_rule=True)
        visited |= {rule.rule, (rule.rule, values.get("template"))}
    pages = set()
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and not NOT_PAGES.fullmatch(rule.rule):
            several = re.search(r"<any\((.*)\):template>", rule.rule)
            pages |= (
                {(rule.rule, each) for each in several[1].split(", ")} if several else {rule.rule}
            )
    assert pages - visited == HOSTS_PAGES


def test_no_page_or_dialog_has_a_serious_fault_or_is_heavy(server, visit):
    visitors, ids = furnish(server)
    screen = {"phone": True, "locale": "vi", "reduced_motion": "reduce"}
    faults, seen = {}, set()
    for who, player in visitors.items():
        page = visit(server, "/about", player, **screen).page
        for path in PAGES[who].split():
            assert page.goto(path.format(**ids)).ok or path == "/nowhere", path
            faults[who, path] = faults_of(page)
            faults |= faults_of_dialogs(page, seen)
        page.close()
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
    assert 50_000 < sum(page.evaluate(sizes)) < MOST_BYTES
    assert page.evaluate(SHIFT) < 0.001
    page.goto(page.url + "?again")
    page.wait_for_load_state("networkidle")
    assert sum(page.evaluate(sizes)) < 30_000
