"""A whole evening: five players, real boards, a restart and a change of phones.

An plays on a phone, Bình, Chi and Dũng through the API, and Em, who has no phone, over the board.
"""

import re

from playwright.sync_api import expect

from tools.server import wait_until


class Evening:
    def __init__(self, server, visit):
        self.server, self.visit = server, visit
        self.organiser = server.player("Cô Lan", "long enough")
        self.laptop = visit(server, "/tournaments", self.organiser)
        self.desk = self.laptop.page
        self.laptop.press("New tournament")
        self.desk.get_by_label("Tournament name").fill("Tối thứ Sáu")
        self.laptop.choose("system", "round-robin")
        self.laptop.press("Create")
        self.desk.wait_for_url("**/t/*")
        self.code = self.desk.url.rpartition("/")[2]
        self.others = {name: server.player(name) for name in ("Bình", "Chi", "Dũng")}

    def scan(self, name, guest=None):
        self.phone = self.visit(
            self.server,
            f"/t/{self.code.upper()}",
            guest,
            phone=True,
            before=lambda page: page.clock.install(),
        )
        self.phone.page.get_by_label("Your name", exact=True).fill(name)
        self.phone.press("Join the tournament")

    def on_phone(self, selector):
        return expect(self.phone.page.locator(selector))

    def start(self, number):
        """Returns each board's game."""
        self.round = number
        self.laptop.press(f"Start round {number}")
        expect(self.desk.locator("#event-progress")).to_have_text(f"Round {number} of 5")
        boards = self.organiser.get(f"tournaments/{self.code}")["rounds"][-1]
        return [{"id": board["game_id"]} for board in boards]

    def rule(self, board, *labels):
        self.desk.click(f'[value="board {self.round} {board}"]')
        for label in labels:
            self.desk.locator("#board-dialog").get_by_text(label).click()
        expect(self.desk.locator("#board-dialog")).to_be_hidden()

    def downloads(self):
        self.laptop.press("Print or export")
        links = self.desk.locator("#downloads [download]:visible").all()
        files = [link.get_attribute("href").rpartition("/")[2] for link in links]
        self.desk.keyboard.press("Escape")
        return files

    def resign(self, name, game):
        assert self.others[name].act(game, "resign")["ok"]


def arrive(club):
    club.scan("An")
    club.on_phone("#own").to_contain_text("You are in, An")
    for player in club.others.values():
        player.post(f"tournaments/{club.code}/join")
    club.laptop.press("Add players")
    listed = "STT,Họ và tên,Biệt danh\n1,Lê Văn Em,Em <b>\n2,Đã chuyển trường,Gone"
    file = {"name": "5A.csv", "mimeType": "text/csv", "buffer": listed.encode("utf-8-sig")}
    club.desk.set_input_files("#name-list [type=file]", file)
    expect(club.desk.locator("#add-names")).to_have_text("Add (2)")
    club.desk.get_by_label("Column 2").select_option("ignored")
    expect(club.desk.locator("#add-names")).to_have_text("Add")
    club.desk.get_by_label("Column 3").select_option("name")
    expect(club.desk.locator("#add-names")).to_have_text("Add (2)")
    club.desk.get_by_label("Gone").uncheck()
    club.laptop.press("Add (1)")
    expect(club.desk.locator(".entrants")).to_contain_text("Em <b>")
    expect(club.desk.locator(".entrants li")).to_have_count(5)


def sit_out_the_first_round(club):
    assert club.downloads() == ["tournament.xlsx", "standings.csv", "tournament.trf"]
    games = club.start(1)
    assert club.downloads() == [
        "tournament.xlsx",
        "standings.csv",
        "results.csv",
        "games.pgn",
        "tournament.trf",
    ]
    club.on_phone("#own").to_contain_text("You have a bye")
    club.rule(1, "Bình won")
    club.resign("Dũng", games[1])


def play_through_a_restart(club):
    game = club.start(2)[1]
    club.on_phone("#table[data-live]").to_be_visible()
    club.on_phone("#actions button").to_have_text(["Offer a draw", "Resign"])
    club.on_phone("#tournament").to_have_text(re.compile("Tối thứ Sáu.*Round 2, board 2"))
    club.phone.move("e2e4", by="tap")
    club.rule(1, "Draw")
    wait_until(lambda: club.organiser.get(f"games/{game['id']}")["moves"])
    club.others["Dũng"].disconnect()
    club.server.kill()
    expect(club.desk.locator("#offline")).to_be_visible()
    club.server.start()

    club.others["Bình"].move(game | {"step": 1}, "e7e5")
    club.on_phone("#moves button").to_have_count(2)
    wall = club.visit(club.server, f"/t/{club.code}/projector").page
    expect(wall.locator("#live figcaption").first).to_have_text("2AnBình")
    expect(wall.locator("#standings tbody tr")).to_have_count(5)
    wall.close()
    club.resign("Bình", game)
    expect(club.phone.status).to_contain_text("You won")
    club.phone.page.clock.fast_forward(7000)
    club.on_phone(".standings [aria-current]").to_contain_text("An")
    return game


def borrow_a_phone(club, last_game):
    club.phone.page.goto(f"/g/{last_game['id']}/review")
    games = club.start(3)
    club.phone.page.wait_for_url(f"**/g/{games[0]['id']}")
    club.phone.page.close()
    club.scan("an", club.server.player("Giang"))
    club.phone.press("That is me")
    expect(club.desk.locator("#claims")).to_contain_text("Giang asks for the place of An.")
    club.laptop.press("Let in")
    club.on_phone("#table[data-live] #near-player .name a").to_have_text("An")
    club.resign("Chi", games[0])
    club.phone.press("Stay here")
    club.rule(2, "Forfeit", "Dũng did not come")


def move_off_screen_and_mistype(club):
    games = club.start(4)
    club.phone.page.wait_for_url(f"**/g/{games[0]['id']}")
    club.rule(1, "Play over the board instead")
    expect(club.phone.status).to_contain_text("The organiser stopped this game")
    club.phone.press("Standings")
    club.on_phone("#own").to_contain_text("Play over the board")
    club.rule(1, "Dũng won")
    club.rule(1, "An won")
    club.on_phone(".pairings").to_contain_text("Corrected from 0 : 1")
    club.resign("Chi", games[1])


def test_a_five_player_round_robin(own_server, visit):
    club = Evening(own_server, visit)
    arrive(club)
    sit_out_the_first_round(club)
    last_game = play_through_a_restart(club)
    borrow_a_phone(club, last_game)
    move_off_screen_and_mistype(club)
    club.resign("Dũng", club.start(5)[0])
    club.rule(2, "Draw")

    club.on_phone("#own").to_contain_text("Points: 3½ · Rank: 1 of 5")
    rows = [re.compile(f"^{row}") for row in ("1An3½", "2Bình3", "3Em <b>2", "4Chi1½", "5Dũng0")]
    expect(club.desk.locator(".standings tbody tr")).to_have_text(rows)
    club.laptop.choose("tab", "cross")
    expect(club.desk.locator(".cross tbody tr").first).to_have_text("1An1½11*3½")
    club.desk.goto(f"/t/{club.code}/print")
    expect(club.desk.locator("#parts h2")).to_have_count(7)


def test_a_lost_reply_and_a_shared_tablet_leave_each_pupil_on_the_list_once(server, visit):
    teacher = server.player("Cô Mai Anh", "long enough")
    event = teacher.post("tournaments", name="5A", game="chess", system="round-robin")
    path = f"tournaments/{event['id']}"
    desk = visit(server, path.replace("tournaments", "/t"), teacher)

    def lose_the_reply(route):
        teacher.post(f"{path}/players", **route.request.post_data_json)
        route.abort()

    desk.page.route("**/players", lose_the_reply, times=1)
    desk.press("Add players")
    desk.page.fill("#name-list textarea", "Bình\nChi")
    desk.page.click("#add-names")
    expect(desk.page.locator("#name-list .error")).to_contain_text("cannot be reached")
    assert teacher.get(path)["player_count"] == 2
    desk.page.click("#add-names")
    expect(desk.page.locator("#name-list")).to_be_hidden()

    tablet = visit(server, path.replace("tournaments", "/t"), phone=True)
    tablet.page.fill("#join [name=name]", "An")
    with tablet.page.expect_navigation():
        tablet.press("Join the tournament")
    tablet.press("Already on the list? Find your name")
    tablet.page.select_option("[name=entrant]", label="Bình")
    tablet.press("That is me")
    expect(tablet.page.locator("#own")).to_contain_text("You are in, Bình")
    assert sorted(row["name"] for row in teacher.get(path)["standings"]) == ["An", "Bình", "Chi"]
