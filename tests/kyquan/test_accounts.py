import re
import time
import unicodedata
from functools import partial

import pytest

from game.match.commands import Move
from kyquan.accounts import moderation, sessions, users
from kyquan.play import service, timekeeper
from tests.kyquan.people_support import Visitor

PASSWORD = "mật khẩu dài"


def post(client, path, **body):
    return client.post(f"/api/{path}", json=body)


def submit(client, path, **fields):
    page = client.get("/login").text
    token = re.search(r'name="csrf_token" value="(.+?)"', page).group(1)
    return client.post(path, data={"csrf_token": token, **fields})


def is_signed_in(client):
    return post(client, "games", game="chess", opponent="self").status_code == 200


def test_register_log_out_and_log_in_by_form(app):
    client = app.test_client()
    assert submit(client, "/register", name="Lê Văn", password=PASSWORD).status_code == 302
    assert is_signed_in(client)
    submit(client, "/logout")
    assert not is_signed_in(client)

    wrong = submit(client, "/login", name="Lê Văn", password="not this one")
    assert wrong.status_code == 401
    assert "The name or the password is wrong." in wrong.text
    name, password = (unicodedata.normalize("NFD", text) for text in (" lê  văn ", PASSWORD))
    submit(client, "/login", name=name, password=password)
    assert is_signed_in(client)
    with app.extensions["kyquan"].database.engine.connect() as connection:
        stored = connection.exec_driver_sql("SELECT password_hash FROM users").scalar()
    assert stored.startswith("$argon2id$")


def test_a_copy_of_the_cookie_dies_with_the_logout(app):
    client, thief = app.test_client(), app.test_client()
    post(client, "register", name="An", password=PASSWORD)
    thief.set_cookie("kyquan", client.get_cookie("kyquan").value)
    assert is_signed_in(thief)
    post(client, "logout")
    assert not is_signed_in(thief)


def test_changing_the_password_signs_other_browsers_out(app):
    laptop, phone = app.test_client(), app.test_client()
    post(laptop, "register", name="An", password=PASSWORD)
    post(phone, "login", name="An", password=PASSWORD)
    assert submit(laptop, "/password", current="a guess!", password="a new one").status_code == 403
    assert is_signed_in(phone)
    submit(laptop, "/password", current=PASSWORD, password="a new one")
    assert is_signed_in(laptop)
    assert not is_signed_in(phone)
    assert post(phone, "login", name="An", password=PASSWORD).status_code == 401
    assert post(phone, "login", name="An", password="a new one").status_code == 200


@pytest.mark.parametrize("route", ["register", "login"])
def test_a_guest_keeps_their_games(app, route):
    if route == "login":
        post(app.test_client(), "register", name="Minh Anh", password=PASSWORD)
    client = app.test_client()
    post(client, "guest", name="Minh")
    game_id = post(client, "games", game="xiangqi", opponent="computer").json["id"]
    account = post(client, route, name="Minh Anh", password=PASSWORD).json
    seat = client.get(f"/api/games/{game_id}").json["seats"]["first"]
    assert (seat["user_id"], seat["name"], seat["guest"]) == (account["id"], "Minh Anh", False)
    assert game_id in client.get("/games").text


def test_people_can_delete_their_own_account(app):
    client = app.test_client()
    post(client, "register", name="An", password=PASSWORD)
    assert submit(client, "/delete-account", current="a guess!").status_code == 403
    assert is_signed_in(client)
    submit(client, "/delete-account", current=PASSWORD)
    assert not is_signed_in(client)
    assert post(client, "login", name="An", password=PASSWORD).status_code == 401
    assert post(client, "register", name="An", password=PASSWORD).status_code == 200


def test_a_stale_name_form_does_not_sign_an_account_out(app):
    client = app.test_client()
    account = post(client, "register", name="An", password=PASSWORD).json
    assert post(client, "guest", name="Someone", keep_account=True).json == account
    assert post(client, "guest", name="Someone").json["guest"]


def test_guests_may_share_a_name_and_accounts_may_not(app):
    ids = {post(app.test_client(), "guest", name="Minh").json["id"] for _ in range(2)}
    assert len(ids) == 2
    assert post(app.test_client(), "register", name="Minh", password=PASSWORD).status_code == 200
    taken = post(app.test_client(), "register", name="MINH\u200b", password=PASSWORD)
    assert (taken.status_code, taken.json["error"]) == (409, "name-taken")


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        (" \u200b\n", PASSWORD, "name-length"),
        ("x" * 41, PASSWORD, "name-length"),
        ("An", "short", "password-length"),
        (7, PASSWORD, "bad-request"),
    ],
)
def test_registrations_that_are_refused(app, name, password, code):
    assert post(app.test_client(), "register", name=name, password=password).json["error"] == code


def test_guessing_a_password_does_not_lock_out_a_classmate(app):
    client = app.test_client()
    post(app.test_client(), "register", name="Bình", password=PASSWORD)
    statuses = [
        post(client, "login", name="An", password="a guess!").status_code for _ in range(11)
    ]
    assert statuses == [401] * 10 + [429]
    assert post(client, "login", name="Bình", password=PASSWORD).status_code == 200


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/games", "/games"),
        ("//example.org", "/"),
        ("/\\example.org", "/"),
        ("/%09/x.org", "/"),
        ("https://example.org", "/"),
    ],
)
def test_redirects_stay_on_the_site(app, asked, given):
    reply = submit(app.test_client(), f"/register?next={asked}", name="An", password=PASSWORD)
    assert reply.location == given


@pytest.mark.parametrize("path", ["/login", "/register", "/password", "/logout", "/delete-account"])
def test_a_form_needs_its_token(app, path):
    reply = app.test_client().post(path, data={"name": "An", "password": PASSWORD})
    assert reply.status_code == 400
    assert "The form has expired" in reply.text


@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_one_address_cannot_try_names_without_end(app):
    def try_name(name, address):
        caller = {"REMOTE_ADDR": address}
        body = {"name": name, "password": PASSWORD}
        return app.test_client().post("/api/login", json=body, environ_base=caller).status_code

    assert [try_name(f"n{number}", "10.0.0.1") for number in range(601)] == [401] * 600 + [429]
    assert try_name("An", "10.0.0.2") == 401


@pytest.mark.parametrize("days", [-3650, -1, 3650])
@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_a_wrong_clock_signs_nobody_out_and_locks_nobody_out(app, monkeypatch, days):
    guest = app.test_client()
    guest.post("/api/guest", json={"name": "An"})
    game_id = guest.post("/api/games", json={"game": "chess", "opponent": "self"}).json["id"]
    chat = partial(guest.post, f"/api/games/{game_id}/chat", json={"text": "Hi"})
    assert [chat().status_code for _ in range(7)][-2:] == [200, 429]
    then = time.time() + days * 86_400
    monkeypatch.setattr(time, "time", lambda: then)
    monkeypatch.setattr(timekeeper, "wall_time", lambda: int(1000 * then))
    assert game_id in guest.get("/games").text + guest.get("/").text
    assert chat().status_code == 200


def test_a_deleted_account_leaves_no_room_open_and_nobody_waiting(app):
    an, binh = app.test_client(), app.test_client()
    for client, name in ((an, "An"), (binh, "Bình")):
        client.post("/api/register", json={"name": name, "password": "long enough"})
    terms = {"game": "chess", "opponent": "friend", "rated": True, "public": True}
    room, begun = (an.post("/api/games", json=terms).json["id"] for _ in range(2))
    binh.post(f"/api/games/{begun}/join")
    with app.app_context():
        for step, move in enumerate(["e2e4", "e7e5"]):
            service.act(begun, users.find(step + 1), Move(step, move), timekeeper.now())
        moderation.delete(users.find(1))
    assert binh.post(f"/api/games/{room}/join").json["error"] == "game-over"
    assert room not in binh.get("/").text
    state = binh.get(f"/api/games/{begun}").json
    assert (state["outcome"]["result"], state["seats"]["first"]["deleted"]) == ("0-1", True)
    assert state["seats"]["second"]["rating_change"] > 0
    assert "This account has been deleted" in binh.get("/players/1").text


def test_the_cookie_is_sent_again_once_a_month(app, monkeypatch):
    client = Visitor(app, "An").client
    assert "kyquan=" not in client.get("/").headers.get("Set-Cookie", "")
    monkeypatch.setattr(sessions, "_month", lambda: "2999-01")
    sent = ["kyquan=" in client.get("/").headers.get("Set-Cookie", "") for _ in range(2)]
    assert sent == [True, False]


def test_a_guests_chat_passes_to_the_account(app):
    account, guest = Visitor(app, "An", is_account=True), Visitor(app, "Khách")
    chat = f"games/{guest.post('games', game='chess', opponent='self')['id']}/chat"
    against = account.post("games", game="chess", opponent="friend")["id"]
    guest.post(f"games/{against}/join")
    for path in (chat, f"games/{against}/chat"):
        guest.post(path, text="Chào")
    guest.log_in("An")
    assert [each["name"] for each in account.get(path)["messages"]] == ["Khách"]
    assert [each["user_id"] for each in account.get(chat)["messages"]] == [account.id]
