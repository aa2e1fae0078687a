"""Finding people, who is here, friends, blocks and profiles."""

import pytest

from kyquan.accounts import moderation, users
from kyquan.lobby import pairing
from kyquan.people import directory, relations
from kyquan.people.attendance import GRACE_SECONDS, Attendance
from tests.kyquan.people_support import Visitor
from tests.support import MATES


def found(seeker, text):
    return [each["name"] for each in seeker.get("people", q=text)["people"]]


def here(viewer):
    return {each["name"]: each["status"] for each in viewer.get("people/here")["people"]}


def begin(host, other, **terms):
    room = host.post("games", **{"game": "chess", "opponent": "friend"} | terms)
    return other.post(f"games/{room['id']}/join")["id"]


@pytest.mark.usefixtures("with_helpers")
def test_a_name_is_found_with_or_without_accents_and_in_any_order(app):
    an = Visitor(app, "An")
    dung = Visitor(app, "Đặng Thị Dũng")
    for name in ("Lan", "Văn An", "100%"):
        Visitor(app, name, is_account=True)
    for text in ("dang thi", "ĐẶNG", "dung  dang", "Du\u0303ng"):
        assert found(an, text) == ["Đặng Thị Dũng"]
    assert found(an, "an") == ["An", "Văn An", "Lan", "Đặng Thị Dũng"]
    assert found(an, "%") == ["100%"]
    assert found(an, "_") == found(an, " ") == found(an, "\0") == []
    dung.post("guest", name="Hòa")
    assert (found(an, "dung"), found(an, "hoà")) == ([], ["Hòa"])


def test_those_who_hide_or_cannot_come_back_are_not_found(app):
    seeker, hider, leaver = (Visitor(app, name) for name in ("Seeker", "Em 1", "Em 2"))
    banned, deleted = (Visitor(app, name, is_account=True) for name in ("Em 3", "Em 4"))
    assert len(found(seeker, "em")) == 4
    hider.post("me", hidden=True)
    leaver.post("logout")
    with app.app_context():
        moderation.set_banned(users.find(banned.id), is_banned=True)
        moderation.delete(users.find(deleted.id))
    assert found(seeker, "em") == found(seeker, "?") == []
    assert seeker.client.get(f"/players/{hider.id}").status_code == 404
    begin(seeker, hider)
    assert seeker.client.get(f"/players/{hider.id}").status_code == 200


def test_who_is_here_and_who_is_playing(app):
    an, binh, chi = (Visitor(app, name).arrive() for name in ("An", "Bình", "Chi"))
    Visitor(app, "Away")
    private, public = begin(binh, chi), begin(binh, chi, public=True)
    assert here(an) == {"Chi": "here", "Bình": "here"}
    binh.send("watch", id=private)
    chi.send("watch", id=public)
    listed = [(each["status"], each["watch"]) for each in an.get("people/here")["people"]]
    assert listed == [("playing", public), ("playing", None)]

    an.relate(chi, "friend")
    chi.post("me", hidden=True)
    assert list(here(an)) == ["Bình"]
    (friend,) = an.get("people/mine")["friends"]
    assert (friend["name"], friend["status"], friend["watch"]) == ("Chi", "away", None)


def test_an_arrival_sends_nothing_and_the_list_is_bounded(app, monkeypatch):
    monkeypatch.setattr(directory, "MOST_LISTED", 3)
    first, *_ = (Visitor(app, f"Em {number}").arrive() for number in range(6))
    assert first.socket.get_received() == []
    assert list(here(first)) == ["Em 5", "Em 4", "Em 3"]
    assert first.get("people/here")["more"]


def test_a_person_stays_between_two_pages_and_then_goes():
    attendance = Attendance()
    attendance.note([1, 2], 0)
    attendance.note([1], GRACE_SECONDS - 1)
    attendance.forget_absent(GRACE_SECONDS - 1)
    assert attendance.newest(5) == [2, 1]
    attendance.forget_absent(GRACE_SECONDS)
    assert attendance.newest(5) == [1]


def test_a_list_of_friends_has_a_limit(app, monkeypatch):
    monkeypatch.setattr(relations, "MOST_IN_A_LIST", 1)
    an, binh, chi = (Visitor(app, name) for name in ("An", "Bình", "Chi"))
    assert an.relate(binh, "friend") == an.relate(binh, "friend")
    assert an.relate(chi, "friend")["error"] == "list-full"
    an.relate(binh, "none")
    assert an.relate(chi, "friend")["relation"] == "friend"
    assert chi.get("people/mine")["friends"] == []


def test_a_block_stops_challenges_pairing_and_rooms_both_ways(app):
    an, pest, chi = (Visitor(app, name).arrive() for name in ("An", "Pest", "Chi"))
    pest.challenge(an)
    an.relate(pest, "blocked")
    assert an.invitations() == []
    for one, other in ((an, pest), (pest, an)):
        assert one.challenge(other)["error"] == "kept-apart"
        room = one.post("games", game="chess", opponent="friend", public=True)
        assert other.post(f"games/{room['id']}/join")["error"] == "kept-apart"
        assert list(here(one)) == ["Chi"]
    assert found(pest, "an") == []
    seeks = [each.post("pairing", game="chess") for each in (an, pest, pest, chi)]
    assert [each["status"] for each in seeks] == ["open", "open", "open", "playing"]
    assert seeks[1]["id"] == seeks[2]["id"]
    an.relate(pest, "none")
    assert pest.challenge(an)["status"] == "open"


def test_a_block_stops_a_rematch_even_if_it_is_on_offer(app):
    an, pest = (Visitor(app, name).arrive() for name in ("An", "Pest"))
    game_id = begin(an, pest)
    an.send("act", id=game_id, type="abort")
    assert pest.send("act", id=game_id, type="offer", what="rematch")["ok"]
    an.relate(pest, "blocked")
    for each, kind in ((an, "accept"), (an, "offer"), (pest, "offer")):
        assert each.send("act", id=game_id, type=kind, what="rematch")["error"] == "kept-apart"


def test_quick_pairing_keeps_slow_games_apart_and_their_hosts_need_not_wait(app, monkeypatch):
    monkeypatch.setattr(pairing, "_HOST_GONE_AFTER_MS", 0)
    an, binh, chi, em = (Visitor(app, name) for name in ("An", "Bình", "Chi", "Em"))
    wishes = ((an, 3), (binh, None), (chi, 7), (em, 3))
    seeks = [each.post("pairing", game="chess", days=days) for each, days in wishes]
    assert [each["status"] for each in seeks] == ["open", "open", "open", "playing"]
    assert (seeks[3]["id"], seeks[3]["days"]) == (seeks[0]["id"], 3)


def test_a_block_stops_chat(app):
    an, pest, chi, em = (Visitor(app, name).arrive() for name in ("An", "Pest", "Chi", "Em"))
    played, watched = begin(an, pest), begin(chi, Visitor(app, "Hà"))
    an.relate(pest, "blocked")
    assert pest.post(f"games/{played}/chat", text="Boo")["error"] == "kept-apart"
    for each in (an, em):
        each.send("watch", id=watched)
    pest.post(f"games/{watched}/chat", text="Boo")
    assert (len(an.heard("chat")), len(em.heard("chat"))) == (0, 1)
    assert [len(each.get(f"games/{watched}/chat")["messages"]) for each in (an, em)] == [0, 1]


def test_relations_follow_a_login_and_end_with_an_account(app):
    an, chi, guest = (Visitor(app, name) for name in ("An", "Chi", "Guest"))
    account = Visitor(app, "Pest", is_account=True)
    an.relate(account, "friend")
    an.relate(guest, "blocked")
    guest.relate(chi, "friend")
    guest.relate(account, "friend")
    guest.post("me", hidden=True)
    guest.log_in("Pest")
    assert account.challenge(an)["error"] == "kept-apart"
    mine = account.get("people/mine")
    assert ([each["name"] for each in mine["friends"]], mine["hidden"]) == (["Chi"], True)
    with app.app_context():
        moderation.delete(users.find(account.id))
        assert relations.made_by(an.id) == relations.made_by(account.id) == {}


@pytest.mark.usefixtures("with_helpers")
def test_a_profile_shows_my_score_and_results_by_side_and_opening(app):
    an, binh, chi = (Visitor(app, name).arrive() for name in ("An", "Bình", "Chi"))

    def play(white, black, moves, *endings):
        game_id = begin(white, black)
        for step, move in enumerate(moves):
            (white, black)[step % 2].send("act", id=game_id, type="move", step=step, move=move)
        for player, kind in endings:
            assert player.send("act", id=game_id, type=kind, what="draw")["ok"]

    play(binh, an, MATES["chess"])
    play(an, binh, ["e2e4", "c7c5"], (binh, "resign"))
    play(an, binh, ["e2e4", "c7c5", "g1f3", "d7d6"], (an, "offer"), (binh, "accept"))
    play(chi, binh, ["e2e4", "e7e6"], (chi, "resign"))
    page = an.client.get(f"/players/{binh.id}").text
    assert "Your score against Bình: <strong>2½ – ½</strong>" in page
    assert "White</th><td>0</td><td>0</td><td>1</td>" in page
    assert "Black</th><td>1</td><td>1</td><td>1</td>" in page
    assert "Your score" not in binh.client.get(f"/players/{binh.id}").text
    sicilian, *others = an.get(f"players/{binh.id}/openings")["openings"]["chess"]
    assert "Sicilian" in sicilian["name"]
    assert (sicilian["side"], sicilian["tally"]) == ("second", {"won": 0, "drawn": 1, "lost": 1})
    assert [each["tally"]["won"] for each in others if "French" in each["name"]] == [1]
