"""Names that pass for others, and names typed without their accents."""

import pytest

from game.names import could_mean

PASSWORD = "long enough"


def ask(app, route, name):
    reply = app.test_client().post(f"/api/{route}", json={"name": name, "password": PASSWORD}).json
    return reply.get("error") or reply["name"]


def test_an_account_cannot_look_like_another(app):
    for name in ("Thầy Minh", "Đào Lan", "Coco"):
        ask(app, "register", name)
    twins = ["Thầy Mi\u200dnh", "Thầy \u041cinh", "Thầy\u3164 Minh", "Thầy Minh\ufe0f", "Ðào Lan"]
    twins += [
        "Thầy Mi\u0307nh",
        "Thầy Minh\U0001d159",
        "Đào Ian",
        "C0co",
        "\u0421\u043e\u0441\u043e",
    ]
    assert [ask(app, "register", name) for name in twins] == ["name-too-similar"] * len(twins)
    assert ask(app, "register", "thầy \u043cinh") == "name-mixes-alphabets"
    for name in (
        "Thầy Mính",
        "Иван Petrov",
        "许银川",
        "Minh 🐴",
        "🐴",
        "Computer Club",
        "An 1",
        "An 2",
    ):
        assert ask(app, "register", name) == name


@pytest.mark.parametrize("route", ["guest", "register"])
@pytest.mark.parametrize("app", ["sqlite"], indirect=True)
def test_nobody_is_called_nothing_or_what_the_site_calls_a_seat(app, route):
    names = ["Computer level 10", "computer, level 3", "\u0421omputer level 1", "Máy, cấp 10"]
    names += [
        "Computer lv 10",
        "\U0001d159",
        "\ufffc",
        "?",
        "...",
        "\u3164",
        "\u2800",
        "\u0301",
        "Deleted account",
    ]
    assert {ask(app, route, name) for name in names} == {"name-not-allowed"}


def test_logging_in_without_accents_works_where_one_name_fits_and_asks_where_several_do(app):
    for name in ("Nguyễn Văn An", "Hùng", "Hưng", "Hòa", "Dung", "Dũng"):
        ask(app, "register", name)
    typed = ["Nguyễn Van An", "nguyen van an", "hung", "Hưng", "Hoà", "dung", "Hứng"]
    found = ["Nguyễn Văn An", "Nguyễn Văn An", "which-name", "Hưng", "Hòa", "Dung", "wrong-login"]
    assert [ask(app, "login", name) for name in typed] == found


def test_a_newcomer_with_the_plain_spelling_does_not_lock_out_the_first(app):
    ask(app, "register", "Lê An")
    app.test_client().post("/api/register", json={"name": "Le An", "password": "another one"})
    assert [ask(app, "login", name) for name in ("le an", "Lê An")] == ["which-name", "Lê An"]


def test_what_a_typed_name_could_mean():
    assert could_mean("duc", "Đức")
    assert could_mean("Đức", "Duc")
    assert not could_mean("Dục", "Đức")


def test_a_guest_is_marked_in_the_chat(app):
    guest = app.test_client()
    ask(app, "register", "Thầy Minh")
    guest.post("/api/guest", json={"name": "Thầy Minh"})
    game_id = guest.post("/api/games", json={"game": "chess", "opponent": "friend"}).json["id"]
    said = guest.post(f"/api/games/{game_id}/chat", json={"text": "No homework"}).json
    assert said["guest"] is True
    assert guest.get(f"/api/games/{game_id}/chat").json == {"messages": [said], "closed": False}
