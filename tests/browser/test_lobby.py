"""Finding a game, inviting, chatting and signing in."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_copy_works_on_plain_http(server, visit):
    player = server.player("An")
    screen = visit(
        server, f"/g/{player.post('games', game='chess', opponent='friend')['id']}", player
    )
    link = screen.page.url
    assert screen.page.evaluate("navigator.clipboard") is None
    screen.press("Copy")
    expect(screen.page.locator("#copy")).to_have_text("Copied")
    screen.page.goto("/login")
    screen.page.focus("[name=name]")
    screen.page.keyboard.press("Control+V")
    expect(screen.page.locator("[name=name]")).to_have_value(link)


def test_markup_in_a_name_or_in_chat_stays_text(server, visit):
    visitor, host = visit(server), server.player(MARKUP)
    room = host.post("games", game="xiangqi", opponent="friend", public=True)
    card = visitor.page.locator(f".room:has([href$='{room['id']}'])")
    expect(card.locator(".person-link")).to_have_text(MARKUP)
    card.locator(".card-link").click()
    expect(visitor.page.get_by_role("heading", name=MARKUP)).to_be_visible()
    visitor.page.fill("#sit input", "Bình")
    visitor.press("Sit down")
    expect(visitor.page.locator("#far-player")).to_contain_text(MARKUP)
    visitor.page.fill("#say input", "<b>Chào</b>")
    visitor.press("Send")
    expect(visitor.page.locator("#messages li")).to_have_text(["GuestBình<b>Chào</b>"])
    host.post(f"games/{room['id']}/chat", text=MARKUP)
    expect(visitor.page.locator("#messages li").last).to_have_text("Guest" + MARKUP * 2)
    expect(visitor.page.locator("img[src=x], #messages b")).to_have_count(0)

    visitor.press("Mute the chat")
    expect(visitor.page.locator("#messages li")).to_have_count(0)


def test_whoever_is_too_late_for_the_seat_watches(server, visit):
    host = server.player("An")
    room = host.post("games", game="chess", opponent="friend")
    late = visit(server, f"/g/{room['id']}")
    state = server.player("Bình").post(f"games/{room['id']}/join")
    expect(late.status).to_contain_text("You are watching")
    host.move(state, "e2e4")
    expect(late.moves).to_have_text(["e4"])
    expect(late.marked("movable")).to_have_count(0)


def seek(screen, name, clock):
    screen.press("Quick pairing")
    screen.page.fill("#new-game [name=name]", name)
    screen.choose("clock", clock)
    screen.press("Start")


def test_quick_pairing_seats_two_who_want_the_same(server, visit):
    an, binh = visit(server), visit(server, phone=True)
    seek(an, "An", "5+3")
    expect(an.page.get_by_text("Looking for an opponent")).to_be_visible()
    seek(binh, "Bình", "5+3")
    expect(an.page.locator("#far-player")).to_contain_text("Bình")
    expect(binh.page.locator("#near-player .clock")).to_have_text("5:00")


def test_after_a_quick_game_one_press_finds_a_new_opponent_on_the_same_terms(server, visit):
    terms = {"game": "xiangqi", "clock": {"initial": 180, "increment": 2}}
    server.player("An").post("pairing", **terms)
    binh = server.player("Bình")
    screen = visit(server, f"/g/{binh.post('pairing', **terms)['id']}", binh, phone=True)
    screen.press("Abort")
    server.player("Chi").post("pairing", **terms)
    screen.press("New opponent")
    expect(screen.page.locator("#far-player")).to_contain_text("Chi")


def test_quick_pairing_offers_the_computer_if_nobody_comes(server, visit):
    screen = visit(server, before=lambda page: page.clock.install())
    seek(screen, "An", "15+10")
    expect(screen.page.locator("#preview img")).to_have_count(32)
    screen.page.clock.run_for(15_000)
    screen.press("Play the computer")
    expect(screen.page.locator("#far-player")).to_contain_text("Computer")
    expect(screen.page.locator("#terms")).to_contain_text("15+10")


def test_the_dialog_sets_odds_and_unequal_times(server, visit):
    screen = visit(server, player=server.player("An"), phone=True)
    screen.choose("game", "xiangqi")
    screen.page.get_by_role("button", name="Play on this screen").click()
    screen.choose("clock", "custom")
    screen.page.get_by_text("More options").click()
    for name, value in {
        "minutes": "0.25",
        "increment": "3",
        "otherMinutes": "5",
        "moveCap": "60",
    }.items():
        screen.page.fill(f"[name={name}]", value)
    screen.page.select_option("[name=handicap]", "two-horses")
    screen.choose("giver", "opponent")
    screen.press("Start")
    terms = "0:15+3 / 5+3 · Casual · 60 s a move · Two-horse odds (Black)"
    expect(screen.page.locator("#terms")).to_have_text(terms)
    assert "bn" not in screen.drawn_pieces().values()


def test_a_guest_registers_and_plays_a_rated_game(server, visit):
    screen = visit(server, "/games", server.player("Cô Hoa"))
    screen.page.get_by_role("link", name="Register to keep").click()
    screen.page.fill("[name=password]", "long enough")
    screen.press("Register")
    screen.page.goto("/")
    screen.page.get_by_role("button", name="Play a friend").click()
    screen.page.check("[name=rated]")
    screen.press("Start")
    rival = server.player("Chú Ba", "long enough")
    state = rival.post(f"games/{screen.page.input_value('#link').split('/')[-1]}/join")
    screen.move("e2e4")
    expect(screen.moves).to_have_count(1)
    rival.act(rival.move(state | {"step": 1}, "e7e5"), "resign")
    expect(screen.page.locator("#near-player")).to_contain_text("+162")

    screen.page.click(".menu summary")
    screen.page.get_by_role("link", name="Leaderboard").click()
    screen.page.get_by_role("link", name="Cô Hoa").click()
    expect(screen.page.locator(".rating-graph")).to_be_visible()
    screen.page.select_option("[name=result]", "lost")
    expect(screen.page.get_by_text("No game matches")).to_be_visible()


def test_a_friends_room_is_private_and_a_latecomer_is_told_that_the_seat_is_taken(server, visit):
    an = server.player("An")
    host = visit(server, "/", an)
    host.page.click('[data-mode="friend"]')
    with host.page.expect_navigation():
        host.press("Start")
    path = f"games/{host.page.url.rpartition('/')[2]}"
    assert an.get(path)["public"] is False
    friend = visit(server, path.replace("games", "/g"))
    expect(friend.page.locator("#table[data-live]")).to_be_attached()
    server.player("Stranger").post(f"{path}/join")
    expect(host.toast).to_have_text("Stranger has sat down.")
    expect(friend.toast).to_contain_text("Someone else took the seat")
    friend.page.reload()
    expect(friend.status).to_contain_text("Both seats are taken")

    friend.page.fill("#say [name=text]", "Hello there")
    friend.press("Send")
    friend.page.fill("#say [name=name]", "Chi")
    with friend.page.expect_navigation():
        friend.press("Send")
    expect(friend.page.locator("#messages li")).to_have_text(["GuestChiHello there"])
    friend.page.click(".menu summary")
    friend.page.get_by_role("link", name="Change my name").click()
    friend.page.fill("main [name=name]", "Lê Chi")
    friend.press("Change my name")
    expect(friend.page.locator("#messages li")).to_have_text(["GuestLê ChiHello there"])


def test_choices_stay_with_their_game_and_a_folded_mistake_is_shown(server, visit):
    screen = visit(server, "/", server.player("An"))
    page = screen.page
    page.click('[data-mode="computer"]')
    screen.choose("clock", "3+2")
    page.click("#new-game summary")
    page.fill("[name=fen]", "4k3/8/8/8/8/8/8/R3K3 w")
    page.fill("[name=moveCap]", "1")
    page.click("#new-game summary")
    screen.press("Start")
    expect(page.locator("[name=moveCap]")).to_be_focused()
    page.fill("[name=moveCap]", "30")
    with page.expect_navigation():
        screen.press("Start")
    page.goto("/")
    screen.choose("game", "xiangqi")
    page.click('[data-mode="computer"]')
    expect(page.locator('[name=clock][value="none"]')).to_be_checked()
    page.click("#new-game summary")
    page.select_option("[name=handicap]", "horse")
    screen.press("Close")
    screen.choose("game", "chess")
    page.click('[data-mode="computer"]')
    expect(page.locator("[name=moveCap]")).to_have_value("30")
    expect(page.locator("[name=handicap]")).to_have_value("")


def test_the_home_page_keeps_up_and_leads_to_every_game(own_server, visit):
    an, binh = own_server.player("An"), own_server.player("Bình")
    for _ in range(32):
        room = an.post("games", game="chess", opponent="friend", public=True)
        state = binh.post(f"games/{room['id']}/join")
    page = visit(own_server, "/", binh).page
    expect(page.locator("#own .outcome").first).to_have_text("White to move")
    an.move(state, "e2e4")
    expect(page.locator("#my-turn .outcome")).to_have_text(["Your turn"])
    page.get_by_role("link", name="All games").click()
    page.get_by_role("link", name="Older").click()
    expect(page.locator("#games li")).to_have_count(2)


def test_a_newcomer_is_seated_though_the_reply_is_lost(server, visit):
    def lose_the_reply(route):
        path = urlsplit(route.request.url).path
        route.fetch(
            url=server.url + path, headers=route.request.all_headers() | {"origin": server.url}
        )
        route.abort()

    room = server.player("An").post("games", game="chess", opponent="friend", side="second")
    screen = visit(server, f"/g/{room['id']}")
    screen.page.route("**/join", lose_the_reply)
    screen.page.fill("#sit input", "Bình")
    with screen.page.expect_navigation():
        screen.page.click("#sit button")
    screen.move("e2e4")
    expect(screen.moves).to_have_count(1)


def test_a_game_at_odds_of_moves_can_be_aborted_until_the_giver_has_moved(server, visit):
    an, odds = server.player("An"), {"name": "two-moves", "giver": "opponent"}
    room = an.post("games", game="xiangqi", opponent="friend", handicap=odds)
    assert an.move(server.player("Bình").post(f"games/{room['id']}/join"), "h2e2")["plies"] == 2
    expect(visit(server, f"/g/{room['id']}", an).page.locator("[value=abort]")).to_be_visible()
