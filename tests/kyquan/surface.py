"""Every route and command, with the answer that each kind of person should get.

The player and the opponent are in a live rated game. The player also owns a record and organises a
tournament. The spectator has an account, the guest only a name, and nobody is signed out.
"""

import json
import re

from tests.kyquan import class_surface, homework_surface
from tests.support import CHESS

PEOPLE = ("nobody", "guest", "spectator", "opponent", "player")  # each row is tried in this order
LOGIN = {"name": "spare", "password": "long enough"}
PLACE = {"game": "chess", "fen": CHESS.start_fen, "moves": []}
RECORD = {"game": "chess", "start_fen": CHESS.start_fen, "plies": [{"move": "e2e4"}]}
EVENT = {"name": "Cup", "game": "chess", "system": "swiss", "rounds": 2, "players": [*"ABCD"]}
TERMS = {"game": "chess", "opponent": "self", "side": "first", "level": 1, "rated": False}
TERMS |= {"clock": None, "handicap": None, "fen": None}
ARENA = {"name": "Hour", "game": "chess", "minutes": 30, "clock": {"initial": 180}}
BOARD = {"round": 1, "board": 1}

ANYONE = [200] * 5
NAMED = [401, 200, 200, 200, 200]
OWNER = [401, 404, 404, 404, 200]
NO_HELP = [401, 404, 404, 404, 403]
ORGANISER = [401, 403, 403, 403, 200]
HOST = [403] * 5  # none of them is one. test_host.py tries these as a host.
ACCOUNT = [302, 302, 200, 200, 200]

# A path, the status for each of PEOPLE, and for a POST its body. Text is posted as a form.
ROUTES = [
    *((path, ANYONE) for path in ("/", "/healthz", "/about", "/static/logo.svg", "/api/computer")),
    *((path, ANYONE) for path in ("/watch", "/api/my-games", "/api/my-turn")),
    *((path, ANYONE) for path in ("/learn", "/manifest.webmanifest", "/guide", "/guide/host")),
    *((path, ANYONE) for path in ("/login", "/register", "/games", "/players/1", "/leaderboard")),
    *((f"/g/GAME{part}", ANYONE) for part in ("", "/qr.svg", "/pgn", "/sheet")),
    ("/api/games/GAME", ANYONE),
    ("/api/games/GAME/chat", ANYONE),
    ("/api/games/GAME/computer", ANYONE),
    ("/api/computer/level?game=chess", ANYONE),
    ("/api/games/GAME/chat", NAMED, {"text": "Hi"}),
    ("/api/games/GAME/notes", [401, 403, 403, 400, 400]),
    ("/api/games/GAME/notes", [401, 403, 403, 400, 400], {"text": "Plan"}),
    ("/api/games/GAME/join", [401, 409, 409, 200, 200], {}),
    ("/api/games/GAME/hint", [401, 400, 400, 400, 400], {}),
    ("/api/games", NAMED, TERMS),
    ("/api/games", [401, 200, 200, 403, 403], PLACE | {"opponent": "computer"}),
    ("/api/pairing", NAMED, {"game": "xiangqi", "rated": False, "room": None}),
    # People. The player is number 1, and the opponent number 2.
    *((path, ANYONE) for path in ("/people", "/api/people?q=a", "/api/players/1/openings")),
    *((f"/api/people/{part}", ANYONE) for part in ("here", "mine")),
    *((path, NAMED) for path in ("/api/me", "/api/challenges")),
    ("/api/me", NAMED, {"hidden": False}),
    ("/api/people/1", [401, 200, 200, 200, 400], {"relation": "friend"}),
    ("/api/games", [401, 200, 200, 400, 200], TERMS | {"opponent": "friend", "invitee": 2}),
    ("/api/challenges/GAME/accept", [401, 409, 409, 200, 200], {}),
    ("/api/challenges/GAME/close", [401, 409, 409, 409, 409], {}),
    ("/devices", [302, 200, 200, 200, 200]),
    ("/carry-on", ANYONE),
    ("/api/device-link", NAMED, {}),
    ("/api/device-link/revoke", NAMED, {"everywhere": False}),
    *((f"/api/device-link/{part}", [404] * 5, {"code": "abcd"}) for part in ("owner", "enter")),
    # Reviews: none of a live game, and none for someone who is playing one.
    ("/g/GAME/review", [409] * 5),
    ("/g/OVER/review", [200, 200, 200, 403, 403]),
    ("/api/games/OVER/review", [401, 200, 200, 403, 403], {}),
    ("/api/games/OVER/review", [200, 200, 200, 403, 403]),
    ("/api/games/OVER/review/0", [404, 404, 404, 403, 403]),
    ("/api/games/OVER/review/0", [401, 404, 404, 403, 403], {"move": "e2e4"}),
    ("/api/games/OVER/review/save", [401, 409, 409, 403, 403], {}),
    # Records and the analysis board
    *((path, ANYONE) for path in ("/records", "/analysis", "/editor")),
    *((f"/r/RECORD{part}", OWNER) for part in ("", "/pgn", "/sheet")),
    ("/analysis?record=RECORD", OWNER),
    ("/guess?record=RECORD", OWNER),
    ("/guess?collection=1", [404, 404, 404, 404, 200]),
    ("/api/analysis/choice", ANYONE, PLACE | {"move": "e4", "notation": "san"}),
    # Its owner is in a rated game. test_record_reviews.py has the rest.
    ("/r/RECORD/review", NO_HELP),
    *((f"/api/records/RECORD/review{part}", NO_HELP) for part in ("", "/0")),
    *(
        (f"/api/records/RECORD/review{part}", NO_HELP, {"move": "e2e4", "side": "first"})
        for part in ("", "/0", "/save", "/puzzles")
    ),
    ("/games.pgn", [401, 204, 204, 200, 200]),
    # The library. The player's record is in collection 1.
    *((path, ANYONE) for path in ("/records/deleted", "/api/collections", "/api/records/ids")),
    ("/api/records?player=an", ANYONE),
    ("/api/explorer?game=chess", [200, 200, 200, 403, 403]),
    *((f"/collections/1{part}", [404, 404, 404, 404, 200]) for part in ("", "/pgn")),
    ("/collections/link/abc", [404] * 5),
    ("/api/collections/1/share", OWNER, {"link": True, "site": False, "classes": []}),
    ("/collections/1/qr.svg", OWNER),
    ("/api/collections/1", OWNER, {"name": "Lesson"}),
    ("/api/collections", NAMED, {"name": "Spare"}),
    ("/api/records/RECORD", OWNER, {"title": "First", "number": 1}),
    *((f"/api/records/{how}", OWNER, {"ids": [1], "collection": 1}) for how in ("move", "copy")),
    ("/records/pgn", [204, 204, 204, 204, 200], "ids=1"),
    ("/api/records", NAMED, "1. e4 e5"),
    ("/api/imports", NAMED),
    *((path, OWNER) for path in ("/api/imports/4", "/imports/4/problems.txt")),
    ("/api/imports/4/cancel", OWNER, {}),
    ("/api/imports/4/dismiss", NAMED, {}),
    *(
        (f"/api/records/{how}", NAMED, {"ids": [], "deletion": "a"})
        for how in ("delete", "restore")
    ),
    ("/api/records/forget-deleted", NAMED, {}),
    ("/api/analysis/move", ANYONE, PLACE | {"move": "e4", "notation": "san"}),
    ("/api/analysis/position", ANYONE, PLACE),
    ("/api/analysis/tree", ANYONE, RECORD),
    ("/api/analysis/save", NAMED, RECORD | {"tags": {}, "comment": "Mine"}),
    *((f"/analysis/{part}", ANYONE, f"record={json.dumps(RECORD)}") for part in ("pgn", "sheet")),
    ("/analysis/sheet", [302] * 5),
    ("/r/RECORD/delete", [401, 302, 302, 302, 302], ""),
    ("/api/collections/1/delete", OWNER, {}),
    # Lessons and puzzles
    *((path, ANYONE) for path in ("/rules", "/rules/xiangqi", "/puzzles", "/puzzles/chess")),
    ("/puzzles/chess/PUZZLE", ANYONE),
    ("/api/lessons", ANYONE, {"game": "xiangqi", "lesson": "horse", "moves": []}),
    ("/api/puzzles/chess/next", ANYONE, {"theme": "", "harder_by": 0, "seen": []}),
    ("/api/puzzles/PUZZLE/move", [400] * 5, {"moves": ["a1a1"]}),
    *((f"/api/puzzles/PUZZLE/{part}", ANYONE, {"moves": []}) for part in ("hint", "solution")),
    *homework_surface.ROUTES,
    # Tournaments
    *((path, ANYONE) for path in ("/t", "/tournaments")),
    *((f"/t/EVENT{part}", ANYONE) for part in ("", "/print", "/qr.svg", "/results.csv")),
    *((f"/t/EVENT/tournament.{kind}", ANYONE) for kind in ("xlsx", "trf")),
    ("/api/tournaments/EVENT/tiebreaks/1", ANYONE),
    ("/api/tournaments/EVENT/details", ORGANISER),
    ("/api/tournaments/EVENT/preview", ORGANISER, {"section": 0}),
    ("/api/tournaments/EVENT/sections", ORGANISER, {"sections": []}),
    ("/api/tournaments/EVENT/helpers", ORGANISER, {"remove": 2}),
    (
        "/api/tournaments/import",
        [401, 403, 200, 200, 200],
        {"game": "chess", "trf": "001    1      An"},
    ),
    ("/t/EVENT/games.pgn", [204] * 5),
    *((f"/api/tournaments/EVENT{part}", ANYONE) for part in ("", "/live")),
    ("/api/tournaments", [401, 403, 200, 200, 200], EVENT),
    ("/api/name-list", ANYONE, {"text": "An", "sheet": None, "table": None}),
    ("/api/name-list", NAMED, {"file": "QW4="}),
    ("/api/tournaments/EVENT/players", ORGANISER, {"players": ["E", "F"]}),
    ("/api/tournaments/EVENT/player", ORGANISER, {"entrant": 1, "name": "Anh"}),
    ("/api/tournaments/EVENT/settings", ORGANISER, {"name": "Open", "rounds": 3}),
    ("/api/tournaments/EVENT/rounds", ORGANISER, {"round": 1}),
    ("/api/tournaments/EVENT/venue", ORGANISER, BOARD | {"on": "board"}),
    ("/api/tournaments/EVENT/results", ORGANISER, BOARD | {"result": "1-0"}),
    ("/api/tournaments/EVENT/cancel-round", [401, 403, 403, 403, 409], {"round": 1}),
    ("/api/tournaments/EVENT/join", NAMED, {"entrant": 2}),
    ("/api/tournaments/EVENT/claims", ORGANISER, {"user_id": 2, "entrant": 2, "granted": True}),
    ("/api/tournaments/EVENT/delete", ORGANISER, {}),
    # Arenas
    *((path, ANYONE) for path in ("/a", "/arenas", "/api/arenas/ARENA", "/api/arenas/ARENA/live")),
    *((f"/a/ARENA{part}", ANYONE) for part in ("", "/projector", "/qr.svg", "/results.csv")),
    ("/a/ARENA/games.pgn", [204] * 5),
    ("/t/arena-ARENA", [302] * 5),
    ("/api/arenas", [401, 403, 200, 200, 200], ARENA),
    ("/api/arenas/ARENA/join", NAMED, {}),
    ("/api/arenas/ARENA/start", ORGANISER, {}),
    ("/api/arenas/ARENA/pause", NAMED, {}),
    ("/api/arenas/ARENA/settings", ORGANISER, {"name": "Club", "minutes": 40, "open": False}),
    ("/api/arenas/ARENA/player", ORGANISER, {"player": 1, "name": "Anh", "attendance": "removed"}),
    *((f"/api/arenas/ARENA/{part}", ORGANISER, {}) for part in ("end", "delete")),
    # The host's page
    ("/host", ANYONE),
    ("/api/host/enter", HOST, {"secret": "guess"}),
    *((f"/host/{part}", HOST) for part in ("poster", "qr.svg", "backups/a.db")),
    ("/host/backups", HOST, "a file"),
    *((f"/api/host{part}", HOST) for part in ("", "/people", "/messages", "/backups/a.db")),
    *((f"/api/host/{part}", HOST, {}) for part in ("site", "wifi", "lock", "stop", "backups")),
    *((f"/api/host/{part}", HOST, {}) for part in ("messages/1/delete", "backups/a.db/restore")),
    *(
        (f"/api/host/people/1/{part}", HOST, {})
        for part in ("name", "password", "ban", "host", "delete")
    ),
    *class_surface.FOR_THE_WHOLE_SITE,
    # Accounts, last because they change who is calling
    *((path, ACCOUNT) for path in ("/password", "/delete-account")),
    ("/account", [302, 200, 200, 200, 200]),
    ("/account", [302, 302, 200, 200, 200], "name=Em"),
    ("/password", [302, 302, 403, 403, 403], "current=wrong&password=long enough"),
    ("/delete-account", [302, 302, 403, 403, 403], "current=wrong"),
    ("/login", [401] * 5, "name=player&password=wrong"),
    ("/register", [409] * 5, "name=player&password=long enough"),
    ("/api/guest", ANYONE, {"name": "Em", "keep_account": True}),
    ("/api/register", [200, 409, 409, 409, 409], LOGIN),
    ("/api/login", ANYONE, LOGIN),
    ("/api/logout", ANYONE, {}),
    ("/logout", [302] * 5, ""),
    *class_surface.LEAVING,
]

OUTSIDERS = ["not-signed-in", "not-seated", "not-seated"]

# An event, its content, and the refusal for each of PEOPLE. Each row has a new game.
COMMANDS = [
    ("watch", {}, [None] * 5),
    ("lobby", {}, [None] * 5),
    ("act", {"type": "move", "step": 2, "move": "g1f3"}, [*OUTSIDERS, "not-your-turn", None]),
    ("act", {"type": "resign"}, [*OUTSIDERS, None, "game-over"]),
    ("act", {"type": "abort"}, [*OUTSIDERS, *["too-late-to-abort"] * 2]),
    ("act", {"type": "offer", "what": "draw"}, [*OUTSIDERS, None, None]),
    ("act", {"type": "accept", "what": "draw"}, [*OUTSIDERS, "no-offer", "no-offer"]),
    ("act", {"type": "decline", "what": "draw"}, [*OUTSIDERS, "no-offer", "no-offer"]),
    ("act", {"type": "claim", "what": "win"}, [*OUTSIDERS, *["no-claim-without-clock"] * 2]),
    ("analyse", PLACE, [*["position-in-play"] * 3, *["no-help-during-play"] * 2]),
    ("stop-analysing", {}, [None] * 5),
]


class Site:
    def __init__(self, app):
        self.app, self.clients = app, {name: app.test_client() for name in PEOPLE}
        for name in PEOPLE[:0:-1]:
            self.post(name, "guest" if name == "guest" else "register", LOGIN | {"name": name})
        self.sockets = {
            name: app.extensions["kyquan"].sockets.test_client(app, flask_test_client=client)
            for name, client in self.clients.items()
        }
        self.ids = {"OVER": self.begin_game()}
        self.send("player", "act", {"id": self.ids["OVER"], "type": "resign"})
        self.ids |= {
            "GAME": self.begin_game(),
            "RECORD": self.post("player", "analysis/save", RECORD)["id"],
            "EVENT": self.post("player", "tournaments", EVENT)["id"],
            "ARENA": self.post("player", "arenas", ARENA)["id"],
            "PUZZLE": self.post("player", "puzzles/chess/next", {})["puzzle"]["id"],
        }
        self.ids |= class_surface.ids_of(self.post("player", "classes", class_surface.CLASS))
        self.ids |= homework_surface.ids_of(self)
        self.tokens = {
            name: re.search('"csrf_token" value="(.+?)"', client.get("/login").text)[1]
            for name, client in self.clients.items()
        }

    def post(self, name, path, body):
        return self.clients[name].post(f"/api/{path}", json=body).json

    def send(self, name, event, content):
        return self.sockets[name].emit(event, content, callback=True).get("error")

    def begin_game(self):
        game_id = self.post("player", "games", TERMS | {"opponent": "friend", "rated": True})["id"]
        self.post("opponent", f"games/{game_id}/join", {})
        for step, (name, move) in enumerate([("player", "e2e4"), ("opponent", "e7e5")]):
            self.send(name, "act", {"id": game_id, "type": "move", "step": step, "move": move})
        return game_id

    def filled(self, path):
        return re.sub("|".join(self.ids), lambda found: str(self.ids[found[0]]), path)

    def ask(self, name, path, body=None):
        is_form = isinstance(body, str)
        return self.clients[name].open(
            path,
            method="GET" if body is None else "POST",
            data=body if is_form or body is None else json.dumps(body),
            content_type=f"application/{'x-www-form-urlencoded' if is_form else 'json'}",
            headers={"X-CSRFToken": self.tokens[name]},
            buffered=True,
        )
