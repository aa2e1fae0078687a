"""The operator's commands, run beside a real server."""

import sqlite3

import pytest
from click.testing import CliRunner

from kyquan.cli.main import main

PASSWORD = "long enough"


def run(server, *arguments, **options):
    return CliRunner().invoke(
        main, [*map(str, arguments), f"--data-dir={server.folder / 'data'}"], **options
    )


def log_in(server, name, password):
    return server.player().post("login", name=name, password=password).get("error")


@pytest.mark.parametrize(
    ("command", "refusal", "undo", "password"),
    [
        (["reset-password", "--password=a new one"], "wrong-login", None, "a new one"),
        (["ban"], "banned", ["ban", "--lift"], PASSWORD),
    ],
)
def test_a_reset_or_a_ban_ends_open_sockets(server, command, refusal, undo, password):
    name = f"Tư {command[0]}"
    player = server.player(name, PASSWORD)
    player.call("lobby", {})
    assert run(server, *command, name.upper()).exit_code == 0
    player.next_event("disconnect")
    assert player.post("games", game="chess", opponent="self")["error"] == "not-signed-in"
    assert log_in(server, name, PASSWORD) == refusal
    if undo:
        run(server, *undo, name)
    assert log_in(server, name, password) is None


def test_the_opponent_of_a_deleted_account_keeps_the_game(server):
    leaver, stayer = server.player("Leaver", PASSWORD), server.player("Stayer", PASSWORD)
    room = leaver.post("games", game="chess", opponent="friend", rated=True)
    state = stayer.move(leaver.move(stayer.post(f"games/{room['id']}/join"), "e2e4"), "e7e5")
    leaver.post(f"games/{room['id']}/chat", text="My address is…")
    stayer.act(state, "resign")

    assert run(server, "delete-account", "Leaver", input="n").exit_code == 1
    assert run(server, "delete-account", "Leaver", input="y").exit_code == 0
    kept = stayer.get(f"games/{room['id']}")
    assert (kept["moves"], kept["seats"]["first"]["name"]) == (["e2e4", "e7e5"], "?")
    assert stayer.get(f"games/{room['id']}/chat") == {"messages": [], "closed": False}
    leaders = stayer.http.get(f"{server.url}/leaderboard").text
    assert f'/players/{stayer.id}"' in leaders
    assert f'/players/{leaver.id}"' not in leaders
    assert "No account is called Leaver" in run(server, "ban", "Leaver").output


def test_registration_can_be_closed_to_all_but_guests(server):
    run(server, "registration", "closed")
    refused = server.player().post("register", name="Latecomer", password=PASSWORD)
    guest = server.player("Latecomer")
    run(server, "registration", "open")
    assert refused["error"] == "registration-closed"
    assert guest.post("register", name="Latecomer", password=PASSWORD)["id"] == guest.id


def test_a_backup_of_a_live_server_is_restored(own_server, tmp_path):
    player, file = own_server.player("An"), tmp_path / "backup.db"
    saved = player.move(player.post("games", game="chess", opponent="self"), "e2e4")
    assert run(own_server, "backup", file).exit_code == 0
    assert file.read_bytes()[18] == 1  # not WAL, which cannot be opened in a read-only folder
    assert "already exists" in run(own_server, "backup", file).output
    player.move(saved, "e7e5")
    assert "stop it first" in run(own_server, "restore", file).output

    own_server.kill()
    player.disconnect()
    assert "Nothing was changed" in run(own_server, "restore", own_server.log).output
    assert run(own_server, "restore", file).exit_code == 0
    own_server.start()
    assert player.move(saved, "c7c5")["moves"] == ["e2e4", "c7c5"]
    (replaced,) = (tmp_path / "data").glob("before-restore-*/kyquan.db")
    assert sqlite3.connect(replaced).execute("SELECT plies FROM games").fetchall() == [(2,)]


def test_a_mistyped_data_folder_is_not_taken_for_a_new_site(tmp_path):
    done = CliRunner().invoke(main, ["registration", "closed", f"--data-dir={tmp_path}/typo"])
    assert (done.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "There is no database" in done.output
