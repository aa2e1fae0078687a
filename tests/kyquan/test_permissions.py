"""Every route that concerns a game, tried by everyone who might."""

import pytest

PEOPLE = ("player", "opponent", "spectator", "guest", "nobody")
OK, NO, UNKNOWN, TAKEN = 200, 400, 401, 409

# Method, path, and the status for each of PEOPLE.
TABLE = [
    ("GET", "/g/{id}", [OK] * 5),
    ("GET", "/g/{id}/qr.svg", [OK] * 5),
    ("GET", "/g/{id}/pgn", [OK] * 5),
    ("GET", "/g/{id}/sheet", [OK] * 5),
    ("GET", "/api/games/{id}", [OK] * 5),
    ("GET", "/api/games/{id}/chat", [OK] * 5),
    ("POST", "/api/games/{id}/chat", [OK, OK, OK, OK, UNKNOWN]),
    ("POST", "/api/games/{id}/join", [OK, OK, TAKEN, TAKEN, UNKNOWN]),
    ("POST", "/api/games/{id}/hint", [NO, NO, NO, NO, UNKNOWN]),
]


@pytest.fixture
def clients(app):
    found = {name: app.test_client() for name in PEOPLE}
    for name in PEOPLE[:-1]:
        route = "guest" if name == "guest" else "register"
        found[name].post(f"/api/{route}", json={"name": name, "password": "long enough"})
    return found


def test_each_route_answers_each_person_as_it_should(app, clients):
    asked = {"game": "chess", "opponent": "friend", "rated": True}
    game_id = clients["player"].post("/api/games", json=asked).json["id"]
    clients["opponent"].post(f"/api/games/{game_id}/join")
    for method, path, expected in TABLE:
        body = {"text": "hi"} if method == "POST" else None
        replies = [
            clients[name].open(path.format(id=game_id), method=method, json=body) for name in PEOPLE
        ]
        assert [reply.status_code for reply in replies] == expected, path

    routes = {rule.rule.replace("<game_id>", "{id}") for rule in app.url_map.iter_rules()}
    assert {path for path in routes if "{id}" in path} == {path for _, path, _ in TABLE}
