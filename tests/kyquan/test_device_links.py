"""Carrying on on another device."""

import limits
import pytest

from kyquan.accounts import moderation, users
from kyquan.accounts.tables import device_links
from kyquan.db import database
from kyquan.web import rate_limits
from tests.kyquan.people_support import Visitor


def enter(app, code):
    device = Visitor(app)
    device.post("device-link/enter", code=code)
    return device


def who(device):
    return device.get("me").get("name")


def test_a_link_signs_in_only_when_confirmed_and_from_any_address(app):
    made, phone = Visitor(app, "An").post("device-link"), Visitor(app)
    assert made["link"].endswith(f"/carry-on#{made['code']}")
    assert phone.post("device-link/owner", code=made["code"])["name"] == "An"
    assert who(phone) is None
    for typed in (
        f"http://old.test/carry-on#{made['code']}",
        made["code"].upper().replace("-", " "),
    ):
        assert who(enter(app, typed)) == "An"
    assert who(enter(app, made["code"][:-1])) is who(enter(app, "")) is None
    with app.app_context(), database.read() as connection:
        assert made["code"][-9:] not in str(connection.execute(device_links.select()).all())


def test_a_borrowed_phone_does_not_hand_over_its_guests_games(app):
    an, lender = Visitor(app, "An"), Visitor(app, "Bình")
    lender.post("games", game="chess", opponent="self")
    lender.post("device-link/enter", code=an.post("device-link")["code"])
    assert (who(lender), an.get("my-games")["own"]) == ("An", [])


def test_revoking_ends_the_link_and_the_devices_that_used_it(app):
    an = Visitor(app, "An")
    replaced, code = (an.post("device-link")["code"] for _ in range(2))
    assert who(enter(app, replaced)) is None
    phone, thief = enter(app, code), enter(app, code).arrive()
    phone.post("device-link/revoke")
    assert [who(each) for each in (an, phone, thief, enter(app, code))] == ["An", "An", None, None]
    assert not thief.socket.is_connected()
    phone.post("device-link/revoke", everywhere=True)
    assert (who(an), who(phone)) == (None, "An")


@pytest.mark.parametrize(
    "end",
    [
        moderation.delete,
        moderation.sign_out_everywhere,
        lambda user: moderation.set_banned(user, is_banned=True),
    ],
)
def test_a_link_is_no_way_round_the_operator(app, end):
    an = Visitor(app, "An", is_account=True)
    code = an.post("device-link")["code"]
    with app.app_context():
        end(users.find(an.id))
    assert Visitor(app).post("device-link/enter", code=code)["error"] == "unknown-link"


def test_a_guests_link_does_not_open_the_account_that_they_log_in_to(app):
    guest, _ = Visitor(app, "Em"), Visitor(app, "An", is_account=True)
    code = guest.post("device-link")["code"]
    guest.log_in("An")
    assert who(enter(app, code)) is None


def test_an_address_may_try_only_so_many_codes(app, monkeypatch):
    monkeypatch.setitem(rate_limits._RATES, "password-by-address", limits.parse("2 per day"))
    tries = [Visitor(app).post(f"device-link/{how}", code="abcd") for how in ("owner", "enter") * 2]
    assert [each["error"] for each in tries] == ["unknown-link"] * 2 + ["too-often"] * 2
