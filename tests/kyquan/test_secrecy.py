"""In Cờ úp nobody learns more than they may, by any road.

A random game is played in two worlds, which differ only in the covered pieces that one side took.
Everybody else must be sent the very same bytes in both, by every route and event.
"""

import io
import random
import re
import zipfile

import gevent
import msgspec
import pytest
import sqlalchemy as sa
from msgspec.structs import replace

from game.match import referee
from game.match.commands import Move
from game.match.match import Match
from game.rules import Side
from kyquan.arenas import running
from kyquan.computer import turns
from kyquan.computer.process import EngineProcess
from kyquan.db import database
from kyquan.play import service, timekeeper
from kyquan.play.recent import RecentGames
from kyquan.play.tables import games
from tests.support import JIEQI, line_of

NOW = 1_800_000_000_000
PEOPLE = (*Side, "organiser", "stranger")  # who is not signed in
CSRF_TOKEN = re.compile(rb"[\w-]{56}\.[\w-]{6}\.[\w-]{27}")  # it holds the time
CHOICES = {"template", "sheet"}  # each is tried with all that its route takes


def two_worlds(seed, taker):
    """One game's moves, twice. `taker` takes up to three covered pieces."""
    chance, worlds = random.Random(seed), ([], [])
    positions = [JIEQI.parse_fen(JIEQI.start_fen)] * 2
    secrets = [list(each if taker is Side.FIRST else each.upper()) for each in ("rrc", "aab")]
    reserved = [*secrets[0], *secrets[1]]

    def is_spare(letter):
        return all(each.unseen.count(letter) > reserved.count(letter) for each in positions)

    def options(choice):
        is_secret = position.turn is taker and position.piece_on(choice[2:]) in "Xx"
        for move in JIEQI.outcomes(position, choice):
            if all(map(is_spare, move[4:])) and position.after(move).legal_moves:
                yield [move[:-1] + each[-1] if is_secret else move for each in secrets]

    while secrets[0] and len(worlds[0]) < 24:
        position = positions[0]
        choices = chance.sample(position.legal_moves, len(position.legal_moves))
        if chance.random() < 0.6:
            choices.sort(key=lambda choice: position.piece_on(choice[2:]) not in "Xx")
        moves = chance.choice(next(filter(None, (list(options(each)) for each in choices))))
        for index, move in enumerate(moves):
            worlds[index].append(move)
            positions[index] = positions[index].after(move)
            if moves[0] != moves[1]:
                secrets[index].pop()
    assert worlds[0] != worlds[1]
    return worlds


def unzipped(reply):
    """Without the times that a zip and its workbooks hold."""
    if reply.mimetype != "application/zip":
        return reply.data
    bundle = zipfile.ZipFile(io.BytesIO(reply.data))
    return b"".join(bundle.read(name) for name in bundle.namelist() if "xlsx" not in name)


class Club:
    def __init__(self, app, monkeypatch):
        self.app, self.monkeypatch, self.places = app, monkeypatch, {}
        monkeypatch.setattr(timekeeper, "wall_time", lambda: NOW)
        self.clients = {name: app.test_client() for name in PEOPLE}
        self.ids = {
            name: self.post(name, "register", name=name, password="long enough")["id"]
            for name in PEOPLE[:-1]
        }

    def post(self, caller, path, **body):
        return self.clients[caller].post(f"/api/{path}", json=body).json

    def seat(self, venue):
        terms = {"game": "jieqi", "name": "Cup", "clock": {"initial": 600}}
        if venue == "tournament":
            event = self.post("organiser", "tournaments", **terms, system="round-robin")
            self.places = {"event_id": event["id"], "entrant": 1}
            for side in Side:
                self.post(side, f"tournaments/{event['id']}/join")
            self.post("organiser", f"tournaments/{event['id']}/rounds", round=1)
        elif venue == "arena":
            self.places = {"arena_id": self.post("organiser", "arenas", **terms, minutes=30)["id"]}
            for caller, path in (*((side, "join") for side in Side), ("organiser", "start")):
                self.post(caller, f"arenas/{self.places['arena_id']}/{path}")
            with self.app.app_context():
                running.advance(NOW)
        elif venue == "class":
            self.seat_in_class(terms)
        else:
            room = self.post(Side.FIRST, "games", **terms, opponent=venue, public=True)
            self.post(Side.SECOND, f"games/{room['id']}/join")
        self.id, seats = self.row["id"], (self.row["first_id"], self.row["second_id"])
        names = {user: name for name, user in self.ids.items()}
        self.players = dict(zip(Side, map(names.get, seats), strict=True))
        connect = self.app.extensions["kyquan"].sockets.test_client
        self.sockets = {n: connect(self.app, flask_test_client=c) for n, c in self.clients.items()}
        self.heard = {name: [] for name in PEOPLE}
        for name in PEOPLE:
            self.emit(name, "watch")

    def seat_in_class(self, terms):
        """The organiser teaches, and projects the game. The stranger is a classmate."""
        pupils = (*Side, "stranger")
        group = self.post("organiser", "classes", name="5A", pupils=list(pupils))
        for name, card in zip(pupils, group["pupils"], strict=True):
            self.ids[name] = self.post(name, "enter", key=card["key"])["id"]
        path, chosen = f"classes/{group['id']}", [self.ids[side] for side in Side]
        arena_id = self.post("organiser", f"{path}/arena", **terms, pupils=chosen)["id"]
        self.post("organiser", f"arenas/{arena_id}/start")
        with self.app.app_context():
            running.advance(NOW)
        assert self.post("organiser", f"{path}/projector", game_id=self.row["id"])["projected"]
        self.places = {"class_id": group["id"], "arena_id": arena_id, "user_id": chosen[0]}

    @property
    def row(self):
        with self.app.app_context(), database.read() as connection:
            return dict(connection.execute(sa.select(games)).one()._mapping)

    def enter_world(self, row, moves):
        match = msgspec.json.decode(row["match"], type=Match)
        text = msgspec.json.encode(replace(match, line=line_of(JIEQI, None, moves))).decode()
        with self.app.app_context(), database.write() as connection:
            connection.execute(games.update(), row | {"match": text})
        self.app.extensions["kyquan"].recent_games = RecentGames()
        self.heard = {name: [] for name in PEOPLE}

    def emit(self, name, event, **fields):
        reply = self.sockets[name].emit(event, {"id": self.id, **fields}, callback=True)
        self.heard[name].append((event, reply))
        for each, socket in self.sockets.items():
            self.heard[each] += [(news["name"], news["args"]) for news in socket.get_received()]
        return reply

    def play(self, moves):
        """The last of these moves, with a draw that gives it."""
        position, move = JIEQI.parse_fen(line_of(JIEQI, None, moves[:-1]).fen), moves[-1]
        draw = next(each for each in range(225) if JIEQI.drawn(position, move[:4], each) == move)
        self.monkeypatch.setattr(service, "draw", lambda: draw)
        player, step = self.players[position.turn], len(moves) - 1
        for letter in "RAra":  # is a piece refused only if it is gone?
            assert not self.emit(player, "act", type="move", step=step, move=move[:4] + letter)[
                "ok"
            ]
        assert self.emit(player, "act", type="move", step=step, move=move[:4])["ok"]

    def pry(self):
        for name, client in self.clients.items():
            for event in ("lobby", "watch"):
                self.emit(name, event)
            for path in self.paths():
                reply = client.get(path, buffered=True)
                assert reply.status_code < 500, path
                body = CSRF_TOKEN.sub(b"", unzipped(reply))
                self.heard[name].append((path, reply.status_code, body))
            for part in ("hint", "review", "review/0", "join"):
                self.heard[name].append((part, self.post(name, f"games/{self.id}/{part}")))
        for what in ("draw", "takeback"):
            self.emit(self.players[Side.FIRST], "act", type="decline", what=what)
        self.emit(self.players[Side.FIRST], "act", type="offer", what="takeback")

    def paths(self):
        """Every route that can be read, as the application lists them."""
        values = {"game_id": self.id, "user_id": 1, "ply": 0, **self.places}
        for rule in self.app.url_map.iter_rules():
            is_readable = "GET" in rule.methods and not rule.rule.startswith("/api/computer")
            if is_readable and rule.arguments <= {*values, *CHOICES} and "xlsx" not in rule.rule:
                listed = re.search(r"any\((.*?)\)", rule.rule)
                for choice in listed[1].split(", ") if listed else [""]:
                    known = values | dict.fromkeys(CHOICES, choice)
                    yield re.sub(r"<(?:[^>]*:)?(\w+)>", lambda at: str(known[at[1]]), rule.rule)  # noqa: B023
        yield f"/analysis?id={self.id}"
        yield from (f"/g/{self.id}/pgn?notation={name}" for name in JIEQI.records.notations)


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("venue", "taker"),
    [
        ("friend", Side.FIRST),
        ("self", Side.SECOND),
        ("tournament", Side.SECOND),
        ("arena", Side.FIRST),
        ("class", Side.SECOND),
    ],
)
def test_no_road_lets_any_but_the_taker_tell_two_worlds_apart(app, monkeypatch, venue, taker):
    club, worlds = Club(app, monkeypatch), two_worlds(f"{venue} {taker}", taker)
    club.seat(venue)
    knower = None if venue == "self" else club.players[taker]
    for plies in range(1, len(worlds[0]) + 1):
        row, heard = club.row, []
        for moves in worlds:
            club.enter_world(row, moves[: plies - 1])
            club.play(moves[:plies])
            if plies == len(moves):
                last = club.row
                club.pry()
            heard.append(club.heard)
        for name in PEOPLE:
            if name != knower:
                for one, other in zip(heard[0][name], heard[1][name], strict=True):
                    assert one == other, name
            elif worlds[0][:plies] != worlds[1][:plies]:
                assert heard[0][name] != heard[1][name]

    club.enter_world(last, worlds[1])
    club.emit(club.players[taker], "act", type="resign")
    for client in club.clients.values():
        assert client.get(f"/api/games/{club.id}").json["moves"] == worlds[1]


def test_each_is_told_of_a_capture_in_the_public_form(app, monkeypatch):
    club = Club(app, monkeypatch)
    club.seat("friend")
    club.play(["b2b9Pn"])
    states = [club.clients[name].get(f"/api/games/{club.id}").json for name in PEOPLE]
    told = [
        (each["moves"], each["position"]["captured"], each["fen"].split()[2]) for each in states
    ]
    assert told[0] == (["b2b9Pn"], "n", "R2A2C2P4N2B2r2a2c2p5n1b2")
    assert told[1:] == [(["b2b9P"], "x", "R2A2C2P4N2B2r2a2c2p5n2b2")] * 3
    assert {len(move) for move in states[1]["legal"]} == {4}


def test_the_engine_is_told_only_what_its_side_has_seen(app, monkeypatch, compiled_engines):
    client, told, think = app.test_client(), [], EngineProcess.think

    def overheard(engine, line, *limits, **options):
        told.append((line.moves[:2], line.fen.split()[2]))
        return think(engine, line, *limits, **options)

    def play(choice):
        def apply(game):
            command = Move(game.match.step, choice)
            return referee.apply(JIEQI, game.match, game.match.turn, command, now, draw=0)

        now = timekeeper.now()
        service.change(game_id, apply, now)

    monkeypatch.setattr(EngineProcess, "think", overheard)
    client.post("/api/guest", json={"name": "An"})
    game_id = client.post("/api/games", json={"game": "jieqi", "opponent": "computer"}).json["id"]
    path = f"/api/games/{game_id}"
    with app.app_context():
        play("b2b9")
        play("h7h0")
    with gevent.Timeout(200):
        while "move" not in (hint := client.post(f"{path}/hint", json={}).json):
            gevent.sleep(0.2)
        assert told == [(("b2b9Aa", "h7h0a"), "R2A1C2P5N2B2r2c2p5n2b2")]
        assert hint["move"] in client.get(path).json["legal"]
        with app.app_context():
            play("e0e1")
        while client.get(path).json["plies"] < 4:
            with app.app_context():
                turns.dispatch()
            gevent.sleep(0.2)
    assert told[1:] == [(("b2b9A", "h7h0aA"), "R2C2P5N2B2r2a1c2p5n2b2")]
