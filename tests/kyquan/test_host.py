"""The host's page: the way in, people, the site, and how to join."""

import logging
import random
import time
from types import SimpleNamespace

import ifaddr
import pytest
from click.testing import CliRunner

from kyquan import terminal
from kyquan.accounts import hosts
from kyquan.cli.main import main
from kyquan.factory import create_app
from kyquan.host import errors
from kyquan.settings import Settings
from tests.kyquan.host_support import PASSWORD, host_of, new_secret, person


def is_host(client):
    return client.get("/api/host").status_code == 200


def manage(host, someone, what, **body):
    return host.post(f"/api/host/people/{someone.id}/{what}", json=body).json.get("error")


def log_in(app, name, password=PASSWORD):
    return app.test_client().post("/api/login", json={"name": name, "password": password}).json


def test_a_link_works_once_and_neither_it_nor_its_pass_lasts(app, monkeypatch):
    def enter(client, secret):
        return client.post("/api/host/enter", json={"secret": secret}).json.get("error")

    def later(seconds):
        monkeypatch.setattr(hosts, "time", SimpleNamespace(time=lambda: time.time() + seconds))

    first, second = app.test_client(), app.test_client()
    secret, spare = (new_secret(app.extensions["kyquan"].settings) for _ in range(2))
    assert not is_host(first)  # though it comes from localhost
    assert [enter(first, secret), enter(second, secret)] == [None, "host-link-used"]
    with first.session_transaction() as session:
        assert enter(second, session["host"]) == "host-link-used"
    later(hosts.LINK_SECONDS + 1)
    assert enter(second, spare) == "host-link-used"
    assert (is_host(first), is_host(second)) == (True, False)
    later(hosts.PASS_SECONDS + 1)
    assert not is_host(first)


@pytest.mark.parametrize("leave", ["/api/host/lock", "/api/logout"])
def test_a_pass_outlasts_a_login_but_not_a_lock_or_a_logout(app, leave):
    host, copy = host_of(app), app.test_client()
    host.post("/api/register", json={"name": "Cô Lan", "password": PASSWORD})
    copy.set_cookie("kyquan", host.get_cookie("kyquan").value)
    assert is_host(host)
    host.post(leave)
    assert (is_host(host), is_host(copy)) == (False, False)


def test_an_account_is_made_a_host_and_cannot_lock_itself_out(app):
    host, lan, guest = host_of(app), person(app, "Lan"), person(app, "Em", is_guest=True)
    assert 'href="/host"' not in lan.get("/about").text
    assert manage(host, guest, "host", on=True) == "needs-password"
    assert manage(host, lan, "host", on=True) is None
    assert 'href="/host"' in lan.get("/about").text
    for what in ("ban", "delete", "host", "password"):
        assert manage(lan, lan, what, on=what == "ban", password=PASSWORD) == "not-on-yourself"
    assert manage(host, lan, "host", on=False) is None
    assert not is_host(lan)
    manage(host, lan, "host", on=True)
    manage(host, lan, "ban", on=True)
    assert manage(host, lan, "host", on=True) == "host-is-banned"
    assert host.get("/api/host/people?show=hosts").json["people"] == []


@pytest.mark.usefixtures("with_helpers")
def test_people_are_found_renamed_reset_banned_and_deleted(app):
    def found(query):
        return [each["name"] for each in host.get(f"/api/host/people?{query}").json["people"]]

    host, tu, guest = host_of(app), person(app, "Tư Béo"), person(app, "Tú", is_guest=True)
    person(app, "An")
    tu.post("/api/me", json={"hidden": True})
    assert (found("q=TU"), found("q=%25")) == (["Tú", "Tư Béo"], [])
    assert [manage(host, tu, "name", name=name) for name in ("an", "", "Tư", "TƯ")] == [
        "name-taken",
        "name-length",
        None,
        None,
    ]
    assert manage(host, guest, "name", name="An") is None
    assert (found("q=beo"), log_in(app, "tư")["id"]) == ([], tu.id)

    assert manage(host, guest, "password", password="a new one") == "needs-password"
    assert manage(host, tu, "password", password="short") == "password-length"
    assert tu.get("/api/me").status_code == 200
    assert manage(host, tu, "password", password="a new one") is None
    assert tu.get("/api/me").status_code == 401
    manage(host, tu, "ban", on=True)
    assert (found("show=banned"), log_in(app, "Tư", "a new one")["error"]) == (["TƯ"], "banned")
    manage(host, tu, "ban", on=False)
    assert log_in(app, "Tư", "a new one")["id"] == tu.id
    assert [manage(host, tu, "delete") for _ in range(2)] == [None, "person-not-found"]
    assert found("") == ["An", "An"]


def test_a_message_is_removed_from_open_pages_too(app):
    host, an = host_of(app), person(app, "An")
    game_id = an.post("/api/games", json={"game": "chess", "opponent": "friend"}).json["id"]
    for text in ("Hello", "Đồ ngốc, so rude"):
        an.post(f"/api/games/{game_id}/chat", json={"text": text})
    socket = app.extensions["kyquan"].sockets.test_client(app, flask_test_client=an)
    socket.emit("watch", {"id": game_id})
    (rude,) = host.get("/api/host/messages?q=RUDE").json["messages"]
    assert host.get("/api/host/messages?q=đồ ngốc").json["messages"] == [rude]
    host.post(f"/api/host/messages/{rude['id']}/delete")
    left = an.get(f"/api/games/{game_id}/chat").json["messages"]
    assert [each["text"] for each in left] == ["Hello"]
    told = [each["args"] for each in socket.get_received() if each["name"] == "chat-removed"]
    assert told == [[{"id": rude["id"]}]]


def test_the_name_and_registration_are_the_hosts_to_set(app):
    host = host_of(app)
    now = host.post("/api/host/site", json={"name": " <b>Lớp  5A ", "registration": False}).json
    assert (now["site_name"], now["is_registration_open"]) == ("<b>Lớp 5A", False)
    assert "· &lt;b&gt;Lớp 5A</title>" in app.test_client().get("/about").text
    refused = app.test_client().post("/api/register", json={"name": "An", "password": PASSWORD})
    assert refused.json["error"] == "registration-closed"
    assert host.post("/api/host/site", json={"name": "x" * 41}).json["error"] == "site-name-length"
    host.post("/api/host/site", json={"name": ""})
    assert "· Kỳ Quán</title>" in host.get("/about").text


def test_junk_from_a_host_is_refused(app):
    host, an, chance = host_of(app), person(app, "An"), random.Random(1)
    junk = [None, True, 10**30, "", "\ud800", "\0", "%(x)s", "ờ" * 32, [], {}]
    paths = ["site", "wifi", "enter", *(f"people/{an.id}/{each}" for each in ("name", "password"))]
    for path in paths:
        for value in junk:
            body = dict.fromkeys(("name", "password", "secret"), value)
            body["address"] = chance.choice(junk)
            assert host.post(f"/api/host/{path}", json=body).status_code < 500, (path, body)
    for path in ("people?q=%00", "messages?q=%00%25", "people?page=0", "backups/%00", "backups/.."):
        assert host.get(f"/api/host/{path}").status_code < 500, path
    assert host.post(f"/api/host/people/{'9' * 30}/delete").status_code == 404
    assert host.get("/host/backups/..%2Fkyquan.db").status_code == 404


def test_recent_errors_are_counted_and_bounded(app):
    host, log = host_of(app), logging.getLogger("kyquan.test")
    errors.start_keeping()
    with app.app_context():
        for number in [*range(errors.MOST_KEPT + 5), 20]:
            log.warning("Fault %s", number)
        log.error("It failed", exc_info=ValueError("the cause"))
    last, repeated, *rest = host.get("/api/host").json["errors"]
    assert "the cause" in last["details"]
    assert (repeated["text"], repeated["times"], len(rest)) == ("Fault 20", 2, errors.MOST_KEPT - 2)


WIFI = "Intel(R) Wi-Fi 6 AX201"
LAPTOP = {
    "Bluetooth Device (Personal Area Network)": "169.254.3.3",
    "Realtek PCIe GbE Family Controller": "169.254.7.7",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
    "Software Loopback Interface 1": "127.0.0.1",
    WIFI: "10.0.0.5",
    "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1",
}


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    """A host's browser, and the adapters of her computer. Nothing listens on them."""
    now = dict(LAPTOP)
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in now.items()],
    )
    app = create_app(Settings(tmp_path, host="0.0.0.0"))
    app.extensions["kyquan"].host.port = 8000
    return host_of(app), now


def joining(host):
    return host.get("/api/host").json["joining"]


def test_the_hotspot_comes_first_and_a_choice_follows_its_adapter(laptop):
    host, adapters = laptop
    offered = [each["address"] for each in joining(host)["adapters"]]
    assert (offered[:3], len(offered)) == (["192.168.137.1", "10.0.0.5", "169.254.7.7"], 6)
    assert host.post("/api/host/site", json={"address": "10.9.9.9"}).json["error"] == "adapter-gone"
    host.post("/api/host/site", json={"address": "10.0.0.5"})
    assert "http://10.0.0.5:8000" in host.get("/host/poster").text
    adapters[WIFI] = "10.1.1.9"
    assert joining(host)["url"] == "http://10.1.1.9:8000"
    host.post("/api/guest", json={"name": "Lan"})
    assert host.post("/api/device-link").json["link"].startswith("http://10.1.1.9:")
    adapters[WIFI] = "169.254.1.1"
    assert joining(host)["url"] == "http://192.168.137.1:8000"
    adapters.clear()
    assert (joining(host)["url"], host.get("/host/poster").status_code) == (None, 302)


def test_only_other_devices_at_the_address_shown_count_as_through(laptop):
    def come(device, to):
        browser = host.application.test_client()
        browser.get("/about", base_url=f"http://{to}:8000", environ_base={"REMOTE_ADDR": device})

    host, _ = laptop
    come("192.168.137.1", "192.168.137.1")
    come("10.0.0.8", "10.0.0.5")
    assert joining(host)["devices"] == 0
    for device in ("192.168.137.20", "192.168.137.21", "192.168.137.20"):
        come(device, "192.168.137.1")
    assert joining(host)["devices"] == 2


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "vi_VN.UTF-8"}, "vi"),
        ({"LANG": "vi_VN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:vi"}, "vi"),
        ({"LANG": "vi_VN.UTF-8", "KYQUAN_LANGUAGE": "en"}, "en"),
    ],
)
def test_the_terminal_follows_the_system(monkeypatch, variables, code):
    for name in ("KYQUAN_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert terminal.language() == code


def test_commands_make_hosts_and_speak_vietnamese(tmp_path):
    def run(*arguments, **options):
        variables = {"KYQUAN_LANGUAGE": "vi", "KYQUAN_DATA_DIR": str(tmp_path)}
        return CliRunner(env=variables).invoke(main, arguments, **options).output

    assert run("host").startswith("Lỗi: Không có cơ sở dữ liệu")
    app = create_app(Settings(tmp_path))
    lan, browser = person(app, "Lan"), app.test_client()
    browser.post("/api/host/enter", json={"secret": run("host").split()[0].partition("#")[2]})
    assert run("host", "lan") == "Lan là quản trị viên.\n"
    assert (is_host(lan), is_host(browser)) == (True, True)
    assert "Mật khẩu" in run("reset-password", "Lan", "--password=short")
    assert "Khởi động máy chủ" in run("--help")
    assert "Ván 1" in run("convert", "-", input="1. e4 e4 *")
