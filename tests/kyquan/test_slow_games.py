"""Games of days a move, with the time passed in."""

import pytest

from game.match.commands import Accept, Claim, Move, Offer, Resign
from game.match.referee import DAY, MINUTE
from kyquan.accounts import moderation, users
from kyquan.accounts.signals import GuestLoggedIn
from kyquan.archive import played
from kyquan.db import database
from kyquan.factory import create_app
from kyquan.feature import publish
from kyquan.lobby import views as listing
from kyquan.play import fair_play, notes, service, slow_study, store, timekeeper, views
from kyquan.play.new_game import ClockRequest, GameRequest, create
from kyquan.play.tables import game_notes, games
from kyquan.ratings import service as ratings
from kyquan.settings import Settings
from tests.kyquan.test_released_data import write_site
from tests.support import CHESS, line_of, refused

START = 4_000_000_000_000  # later than the real time at which the application is made
OUT_OF_BOOK = "a2a4 h7h5 a1a3 h8h6 a3b3 h6g6 c2c3 f7f6 d2d3 e7e6"


@pytest.fixture
def players(in_app):
    return [users.register(name, "long enough", None) for name in ("An", "Bình")]


def begin(players, moves="e2e4 e7e5", days=3, **options):
    game_id = create(players[0], GameRequest("chess", "friend", days=days, **options), START)
    service.join(game_id, players[1], START)
    for step, move in enumerate(moves.split()):
        service.act(game_id, players[step % 2], Move(step, move), START)
    return game_id


def seen(game_id):
    return views.state(store.load(game_id), None, START)


def test_each_move_gets_its_days_and_a_late_one_loses(players):
    an, binh = players
    game_id = begin(players)
    moved_at = START + 3 * DAY - 1
    state = service.act(game_id, an, Move(2, "g1f3"), moved_at)
    assert (state.days, state.move_by, state.clock) == (3, moved_at + 3 * DAY, None)
    service.act(game_id, binh, Offer("draw"), moved_at + DAY)  # which buys no time
    timekeeper.end_due_games(state.move_by - 1)
    with refused("out-of-time"):
        service.act(game_id, binh, Move(3, "b8c6"), state.move_by)
    timekeeper.end_due_games(state.move_by)
    assert (seen(game_id).outcome, seen(game_id).move_by) == (views.Outcome("1-0", "timeout"), None)
    assert played.record_of(store.load(game_id), None, "").tags["TimeControl"] == "1/259200"


def test_a_game_that_was_never_answered_has_no_result(players):
    game_id = begin(players, "e2e4", rated=True)
    timekeeper.end_due_games(START + 3 * DAY - 1)
    assert seen(game_id).status == "playing"
    timekeeper.end_due_games(START + 3 * DAY)
    assert seen(game_id).outcome == views.Outcome("*", "expired")


def test_being_away_costs_nothing_and_a_rematch_waits(players):
    an, binh = players
    game_id = begin(players)
    assert seen(game_id).claim_after_ms is None
    with refused("no-claim-without-clock"):
        service.act(game_id, binh, Claim("win"), START + 2 * DAY)
    service.act(game_id, an, Resign(), START)
    service.act(game_id, an, Offer("rematch"), START)
    rematch = service.act(game_id, binh, Accept("rematch"), START + 5 * DAY).rematch_id
    assert seen(rematch).move_by == START + 8 * DAY


@pytest.mark.parametrize("gap", [10 * MINUTE, 40 * DAY])
def test_the_time_when_the_server_was_off_does_not_count(players, gap):
    ids = [begin(players, ""), begin(players)]
    for moment in (START, START + gap):
        timekeeper.beat(lambda moment=moment: moment)
        timekeeper.end_due_games(moment)
    assert [seen(each).move_by for each in ids] == [START + gap + 3 * DAY] * 2


@pytest.mark.parametrize(
    ("terms", "error"),
    [
        *(({"days": days}, "bad-request") for days in (0, 15, 1.5, "3")),
        ({"clock": {"initial": 60}}, "days-and-clock"),
        *(({"opponent": other}, "slow-needs-opponent") for other in ("self", "computer")),
    ],
)
def test_terms_that_make_no_slow_game_are_refused(app, terms, error):
    client = app.test_client()
    client.post("/api/guest", json={"name": "An"})
    asked = {"game": "chess", "opponent": "friend", "days": 3} | terms
    assert client.post("/api/games", json=asked).json["error"] == error


def test_an_offer_stays_in_the_lobby_without_its_host_who_cannot_fill_it(players):
    offer = GameRequest("xiangqi", "friend", days=1, public=True)
    binhs = create(players[1], offer, START)
    ans = [create(players[0], offer, START + 1 + each) for each in range(5)]
    timekeeper.end_due_games(START + 13 * DAY)
    assert [room.id for room in listing.lists(START + 13 * DAY).rooms] == [*ans[:1:-1], binhs]
    assert service.join(binhs, players[0], START + 13 * DAY).move_by == START + 14 * DAY
    timekeeper.end_due_games(START + 15 * DAY)
    assert listing.lists(START + 15 * DAY).rooms == []


def test_slow_games_are_rated_apart(players):
    an, binh = players
    game_id = begin(players, rated=True)
    for player, command in ((binh, Resign()), (an, Offer("rematch")), (binh, Offer("rematch"))):
        state = service.act(game_id, player, command, START)
    assert ratings.history(an.id, ratings.slow("chess")) == [1500, 1662]
    assert ratings.leaders("chess", START) == []
    assert [seat.rating for seat in seen(state.rematch_id).seats] == [1338, 1662]
    assert [seat.rating for seat in seen(begin(players)).seats] == [1662, 1338]
    assert [seat.rating for seat in seen(begin(players, days=None)).seats] == [1500, 1500]


def test_a_rated_slow_game_keeps_the_engine_from_that_game_alone(players):
    an = players[0]
    game_id = begin(players, OUT_OF_BOOK, rated=True)
    fair_play.refuse_player(an)
    slow_study.refuse_near(an, line_of(CHESS, None, "h2h4 a7a5 h1h3"), "chess")
    with refused("position-in-play"):
        fair_play.refuse_game(game_id)
    fen = seen(game_id).fen
    with refused("position-in-play"):
        fair_play.refuse_position(CHESS, fen)
    pasted_after_a_reply = line_of(CHESS, line_of(CHESS, fen, "b3b7 c8b7").fen, "")
    played_on = line_of(CHESS, fen, "b3b7 c8b7 e2e4 g6g2 f1g2")
    placement = pasted_after_a_reply.fen.split()[0]
    mirrored = line_of(
        CHESS, "/".join(row[::-1] for row in placement.split("/")) + " w - - 0 1", ""
    )
    for line in (pasted_after_a_reply, played_on, mirrored):
        with refused("own-slow-game"):
            slow_study.refuse_near(an, line, "chess")
    with refused("own-slow-game"):
        create(an, GameRequest("chess", "computer", fen=pasted_after_a_reply.fen), START)
    service.act(game_id, an, Resign(), START)
    slow_study.refuse_near(an, played_on, "chess")


def test_notes_are_private_and_follow_their_writer(players):
    an, binh = players
    guest = users.name_guest("Khách", None)
    game_id, against_himself = begin([guest, binh]), begin([guest, an])
    assert notes.write(guest, game_id, notes.Draft("Nf3\0\n\nthen d4 ")) == "Nf3\n\nthen d4"
    for writer in (guest, an):
        notes.write(writer, against_himself, notes.Draft(writer.name))
    assert notes.read(binh, game_id) == ""
    with refused("not-seated"):
        notes.read(an, game_id)
    publish(GuestLoggedIn(guest, an))
    assert [notes.read(an, each) for each in (game_id, against_himself)] == ["Nf3\n\nthen d4", "An"]
    moderation.delete(an)
    with database.read() as connection:
        assert [row.user_id for row in connection.execute(game_notes.select())] == [guest.id]


def test_what_waits_for_me_leads_my_games_however_many_there_are(players):
    an, binh = players
    later, sooner = begin(players, days=7), begin(players, days=2)
    blitz = begin(players, days=None, clock=ClockRequest(180))
    his = begin(players, "e2e4")
    for each in range(listing.MOST_GAMES):
        create(an, GameRequest("chess", "self"), START + 1 + each)
    assert listing.my_turn(an.id).ids == [blitz, sooner, later]
    assert listing.my_turn(binh.id).ids == [his]
    assert [game.id for game in listing.own_games(an.id, START).own[:3]] == [blitz, sooner, later]
    for game_id in (blitz, later):
        service.act(game_id, binh, Resign(), START)
    assert [game.id for game in listing.own_games(an.id, START + DAY).ended] == [later]
    assert listing.own_games(an.id, START + 8 * DAY).ended == []


def test_an_upgrade_notes_whom_each_game_of_the_release_waits_for(tmp_path):
    write_site(tmp_path / "kyquan.db")
    with create_app(Settings(tmp_path)).app_context(), database.read() as connection:
        noted = {row.id: row.awaited_id for row in connection.execute(games.select())}
        assert noted == {each: store.load(each).match.awaited_user for each in noted}
    assert any(noted.values())
