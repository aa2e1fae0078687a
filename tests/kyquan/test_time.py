"""Flags, downtime, absence and the lobby, with the time passed in."""

from unittest.mock import Mock

import msgspec
import pytest
import sqlalchemy as sa

from game.match.commands import Claim, Move
from game.match.referee import DAY, MINUTE, SITTING
from kyquan.accounts import moderation, users
from kyquan.db import database
from kyquan.lobby import pairing
from kyquan.lobby import views as listing
from kyquan.play import service, store, timekeeper, views
from kyquan.play.new_game import ClockRequest, EqualClockRequest, GameRequest, create
from kyquan.play.tables import heartbeat
from kyquan.services import services
from tests.support import refused

pytestmark = pytest.mark.usefixtures("in_app")
START = 4_000_000_000_000  # later than the real time at which the application is made


@pytest.fixture
def an(in_app):
    return users.name_guest("An", None)


@pytest.fixture
def binh(in_app):
    return users.name_guest("Bình", None)


@pytest.fixture
def running(an, binh):
    """A five-minute game whose clock started at START."""
    game_id = create(an, GameRequest("chess", "friend", clock=ClockRequest(300)), START)
    service.join(game_id, binh, START)
    service.act(game_id, an, Move(0, "e2e4"), START)
    service.act(game_id, binh, Move(1, "e7e5"), START)
    return game_id


def seen(game_id, now):
    return msgspec.to_builtins(views.state(store.load(game_id), None, now))


def test_the_flag_falls_with_nobody_there(running):
    timekeeper.end_due_games(START + 299_000)
    assert seen(running, START)["outcome"] is None
    timekeeper.end_due_games(START + 302_000)
    assert seen(running, START)["outcome"] == {"result": "0-1", "reason": "timeout"}


@pytest.mark.parametrize("gap", [10 * MINUTE, 40 * DAY, -60 * MINUTE])
def test_downtime_or_a_changed_clock_costs_nothing(running, an, gap):
    room = create(an, GameRequest("chess", "friend"), START)
    for moment in (START, START + 1000, START + 1000 + gap, START + 2000 + gap):
        timekeeper.beat(lambda moment=moment: moment)
        timekeeper.end_due_games(moment)
    assert seen(running, START + 2000 + gap)["times"]["elapsed_ms"] == 2000
    assert seen(room, START)["status"] == "open"


def test_what_was_left_last_week_is_kept_but_not_going_on(an, binh):
    room = pairing.pair(an, pairing.PairingRequest("chess"), START).id
    game_id = create(an, GameRequest("chess", "friend"), START)
    service.join(game_id, binh, START)
    for moment in (START, START + 7 * DAY):
        timekeeper.beat(lambda moment=moment: moment)
    timekeeper.end_due_games(now := moment + 1000)
    assert (seen(room, now)["status"], seen(game_id, now)["status"]) == ("open", "playing")
    assert now - store.load(game_id).match.active_at > SITTING
    assert listing.lists(now).rooms == []
    assert pairing.pair(binh, pairing.PairingRequest("chess"), now).id != room


def test_a_ban_closes_rooms_and_leaves_games(running, an):
    room = create(an, GameRequest("chess", "friend", days=3, public=True), START)
    moderation.set_banned(an, is_banned=True)
    assert (seen(room, START)["status"], seen(running, START)["status"]) == ("over", "playing")


def test_an_absence_costs_nothing_until_it_is_claimed(running, an, binh):
    services().presence.enter("phone", running, an.id)
    services().presence.enter("laptop", running, an.id)
    services().presence.leave("phone", START)
    with refused("too-early-to-claim"):
        service.act(running, binh, Claim("win"), START + 100_000)
    services().presence.leave("laptop", START + 100_000)
    with refused("too-early-to-claim"):
        service.act(running, binh, Claim("win"), START + 159_000)
    timekeeper.end_due_games(START + 200_000)
    claimed = service.act(running, binh, Claim("win"), START + 200_000)
    assert claimed.outcome == views.Outcome("0-1", "absence")


def test_a_room_outlasts_its_hosts_absence_and_expires_in_the_end(an):
    room = create(an, GameRequest("xiangqi", "friend", public=True), START)
    create(an, GameRequest("xiangqi", "friend"), START)
    assert [each.id for each in listing.lists(START + 5 * MINUTE).rooms] == [room]
    assert listing.lists(START + 11 * MINUTE).rooms == []
    timekeeper.end_due_games(START + DAY - 1)
    assert seen(room, START)["status"] == "open"
    timekeeper.end_due_games(START + DAY)
    assert seen(room, START)["outcome"] == {"result": "*", "reason": "expired"}


def test_quick_pairing_needs_the_same_terms_and_a_host_who_is_there(an, binh):
    blitz = pairing.PairingRequest("chess", EqualClockRequest(180, 2))
    room = pairing.pair(an, blitz, START).id
    assert pairing.pair(an, blitz, START).id == room
    for other in (pairing.PairingRequest("xiangqi", blitz.clock), pairing.PairingRequest("chess")):
        assert pairing.pair(binh, other, START).status == "open"
    assert pairing.pair(users.name_guest("Chi", None), blitz, START + MINUTE).status == "open"
    services().presence.enter("socket", room, an.id)
    paired = pairing.pair(binh, blitz, START + MINUTE)
    assert (paired.id, paired.status) == (room, "playing")


def test_two_who_missed_each_other_are_paired_when_one_asks_again(an, binh):
    first = pairing.pair(an, pairing.PairingRequest("chess"), START).id
    second = pairing.pair(binh, pairing.PairingRequest("chess"), START + MINUTE).id
    assert first != second
    for user, room in ((an, first), (binh, second)):
        paired = pairing.pair(user, pairing.PairingRequest("chess", room=room), START + MINUTE)
        assert (paired.id, paired.status) == (second, "playing")
    assert listing.lists(START + MINUTE).rooms == []


def test_a_worker_waits_out_downtime_and_leaves_it_to_be_given_back(app, monkeypatch):
    def come_back(_seconds):
        assert beats() == [START]
        timekeeper.beat(timekeeper.wall_time)

    def beats():
        with database.read() as connection:
            return list(connection.scalars(sa.select(heartbeat.c.at)))

    timekeeper.beat(lambda: START)
    app.extensions["kyquan"].role = "worker"
    monkeypatch.setattr(timekeeper, "wall_time", lambda: START + MINUTE)
    monkeypatch.setattr(timekeeper.loops, "pause", pause := Mock(side_effect=come_back))
    assert timekeeper.now() == START + MINUTE
    assert pause.call_count == 1


def test_a_player_on_another_server_is_present_until_that_server_drops_them(running, an):
    assert services().presence.mirror({"far": (an.id, {running})}, START) == {running}
    assert services().presence.own_sockets() == {}
    assert services().presence.away_for(running, an.id, START, START + MINUTE) == 0
    assert services().presence.mirror({}, START + MINUTE) == {running}
    assert services().presence.away_for(running, an.id, START, START + 3 * MINUTE) == 2 * MINUTE
