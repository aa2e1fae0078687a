"""Finding a person, challenging them, and moving to another device."""

import re
import secrets

from playwright.sync_api import expect


def named(server, name):
    """The server is shared, so each name has an ending of its own."""
    ending = secrets.token_hex(3)
    return server.player(f"{name} {ending}"), ending


def challenge(sender, invitee):
    return sender.post("games", game="chess", opponent="friend", invitee=invitee)["id"]


def test_a_person_is_found_befriended_and_challenged(server, visit):
    (an, _), (dung, ending) = named(server, "An"), named(server, "Dũng")
    theirs = visit(server, "/about", dung, phone=True)
    ours = visit(server, "/people", an, phone=True)
    expect(ours.page.locator("#here")).to_contain_text(ending)
    ours.page.fill('[name="q"]', f"dung {ending}")
    ours.page.locator("#found").get_by_label("Add to friends").click()
    expect(ours.page.locator("#friends")).to_contain_text(ending)
    for answer in ("Decline", "Accept"):
        ours.page.locator("#friends").get_by_role("button", name="Challenge").click()
        ours.choose("game", "xiangqi")
        ours.choose("clock", "5+3")
        ours.press("Send the challenge")
        expect(theirs.page.locator(".challenge-notice")).to_contain_text("Xiangqi · 5+3")
        theirs.press(answer)
        if answer == "Decline":
            expect(ours.toast).to_contain_text("declined your challenge")
            expect(ours.page.locator("#sent-challenges li")).to_have_count(0)
    for screen in (ours, theirs):
        expect(screen.page.locator("#table[data-live]")).to_be_visible()
    assert ours.page.url == theirs.page.url


def test_a_challenge_waits_and_can_be_withdrawn_or_blocked(server, visit):
    (an, _), (binh, _) = named(server, "An"), named(server, "Bình")
    room = challenge(binh, an.id)
    listen = "addEventListener('invitations', (event) => { window.waiting = event.detail })"
    screen = visit(server, f"/players/{binh.id}", an, before=lambda p: p.add_init_script(listen))
    waiting = screen.page.locator("#invitations li")
    expect(waiting).to_have_count(1)
    assert screen.page.evaluate("window.waiting") == 1
    binh.post(f"challenges/{room}/close")
    expect(waiting).to_have_count(0)
    assert screen.page.evaluate("window.waiting") == 0
    screen.press("Block")
    screen.page.click("#confirm-yes")
    expect(screen.page.get_by_role("button", name="Unblock")).to_be_visible()
    assert binh.post("games", game="chess", opponent="friend", invitee=an.id)["error"]


def test_a_challenge_leaves_a_game_alone(server, table):
    sockets = []
    options = {
        "phone": True,
        "before": lambda page: page.on("websocket", lambda s: sockets.append(s.url)),
    }
    screen, opponent = table(screen=options)
    board, notice = screen.page.locator("#board"), screen.page.locator(".challenge-notice")
    before = board.bounding_box()
    screen.cell("e2").tap()
    challenge(server.player("Chi"), opponent.state["seats"]["first"]["user_id"])
    expect(notice.locator("summary")).to_have_text("Chi challenges you")
    expect(notice).to_have_css("position", "fixed")
    covered, bar = notice.bounding_box(), screen.page.locator("#far-player").bounding_box()
    assert board.bounding_box() == before
    assert covered["y"] + covered["height"] <= bar["y"]
    screen.cell("e4").tap()
    expect(screen.moves).to_have_count(1)
    screen.press("Later")
    expect(notice).to_be_hidden()
    assert len(sockets) == 1


def test_a_guest_moves_to_another_phone_in_mid_game(server, table, visit):
    old, opponent = table(moves="e2e4 e7e5")
    old.page.goto("/devices")
    old.press("Make a link")
    expect(old.page.locator("#qr")).to_be_visible()
    link, code = old.page.input_value("#link"), old.page.inner_text("#code")
    requests = []
    new = visit(
        server,
        link,
        phone=True,
        before=lambda p: p.on("request", lambda r: requests.append(f"{r.url} {r.headers}")),
    )
    expect(new.page.locator("h1#question")).to_have_text("Carry on as An?")
    assert code not in new.page.url
    assert new.page.evaluate("fetch('/api/me').then((reply) => reply.status)") == 401
    new.press("Yes, that is me")
    expect(new.page).to_have_url(re.compile(opponent.id))
    new.move("g1f3", by="tap")
    expect(new.moves).to_have_count(3)
    assert not [each for each in requests if code in each]
    assert code not in server.log.read_text()

    old.press("Revoke the link")
    old.page.click("#confirm-yes")
    new.page.wait_for_event("load")
    assert new.page.evaluate("fetch('/api/me').then((reply) => reply.status)") == 401


def test_a_name_in_the_lobby_leads_to_a_challenge_and_the_rest_of_its_card_to_the_game(
    server, visit
):
    binh, chi = server.player("Bình"), server.player("Chi")
    terms = {"game": "chess", "opponent": "friend", "public": True}
    live = chi.post(f"games/{binh.post('games', **terms)['id']}/join")["id"]
    room = binh.post("games", **terms)["id"]
    page = visit(server, "/about", server.player("An"), phone=True).page
    for path, game_id in (("/", room), ("/", live), ("/watch", live)):
        page.goto(path)
        card = page.locator(f"li:has([href='/g/{game_id}'])")
        card.get_by_role("link", name="Bình", exact=True).tap()
        expect(page).to_have_url(re.compile(f"/players/{binh.id}$"))
        expect(page.get_by_role("button", name="Challenge", exact=True)).to_be_visible()
    page.go_back()
    card.tap(position={"x": 30, "y": 30})
    expect(page).to_have_url(re.compile(f"/g/{live}$"))

    chi.post("me", hidden=True)
    page.get_by_role("link", name="Chi", exact=True).tap()
    expect(page.get_by_role("heading", level=1)).to_contain_text("profile is private")


def test_the_next_guest_at_a_tablet_plays_under_their_own_name(server, visit):
    an, binh = server.player("An"), server.player("Bình")
    room = binh.post("games", game="chess", opponent="friend", side="first")["id"]
    screen = visit(server, "/", an, phone=True)
    page = screen.page
    expect(page.get_by_text("You are An.")).to_be_in_viewport()
    page.goto(f"/g/{room}")
    page.locator("#waiting").get_by_role("button", name="I am someone else").dblclick()
    expect(page.locator("#confirm")).to_contain_text("An will be logged out")
    page.click("#confirm-yes")
    page.fill("#sit input", "Chi")
    screen.press("Sit down")
    expect(page.locator("#near-player")).to_contain_text("Chi")
    assert binh.get(f"games/{room}")["seats"]["second"]["user_id"] != an.id
    page.go_back()
    expect(page.get_by_text("You are Chi.")).to_be_visible()
