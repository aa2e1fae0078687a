"""A challenge, from being sent to each of its endings."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from kyquan.accounts import moderation, users
from kyquan.challenges import answers
from kyquan.play import new_game, timekeeper
from tests.kyquan.people_support import Visitor


@pytest.fixture
def people(app):
    return [Visitor(app, name).arrive() for name in ("An", "Bình", "Chi")]


def news(person):
    return [each["what"] for each in person.heard("challenge")]


def settle(app):
    with app.app_context():
        answers.settle_ended()


@pytest.mark.parametrize("path", ["challenges/{}/accept", "games/{}/join"])
def test_only_the_invitee_hears_of_it_and_takes_the_seat(app, people, path):
    an, binh, chi = people
    room = an.challenge(binh, public=True)["id"]
    assert [each.invitations() for each in people] == [[], [room], []]
    assert [each["id"] for each in an.get("me")["sent"]] == [room]
    assert chi.send("lobby")["rooms"] == []
    for tried in (path, "challenges/{}/close"):
        assert chi.post(tried.format(room))["error"] == "not-invited"
    assert binh.post(path.format(room))["status"] == "playing"
    settle(app)
    assert [news(each) for each in people] == [["sent", "accepted"], ["sent", "accepted"], []]
    assert binh.invitations() == []
    assert [[game["id"] for game in each.get("me")["my_turn"]] for each in people] == [
        [room],
        [],
        [],
    ]
    assert an.post(f"challenges/{room}/close")["error"] == "challenge-gone"
    assert an.get(f"games/{room}")["status"] == "playing"


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "lapsed"])
def test_it_ends_without_a_game(app, people, ending):
    an, binh, _ = people
    room = an.challenge(binh)["id"]
    if ending == "lapsed":
        (invitation,) = binh.get("me")["invitations"]
        with app.app_context():
            timekeeper.end_due_games(invitation["lapses_at"])
    else:
        (binh if ending == "declined" else an).post(f"challenges/{room}/close")
    settle(app)
    assert news(an) == news(binh) == ["sent", ending]
    assert binh.invitations() == an.get("my-games")["own"] == []
    assert binh.post(f"challenges/{room}/accept")["error"] == "challenge-gone"


def test_asking_twice_makes_one_challenge_and_other_terms_a_counter_offer(people):
    an, binh, _ = people
    assert an.challenge(binh)["id"] == an.challenge(binh)["id"]
    assert len(an.get("my-games")["own"]) == 1
    counter = binh.challenge(an, clock={"initial": 60})
    assert (an.invitations(), binh.invitations()) == ([counter["id"]], [])


def test_odds_are_never_accepted_by_asking_for_them(people):
    an, binh, _ = people
    odds = {"initial": 600, "opponent_initial": 60}
    an.challenge(binh, clock=odds)
    assert binh.challenge(an, clock=odds)["status"] == "open"


def test_two_who_challenge_each_other_at_once_get_one_game(people, monkeypatch):
    an, binh, _ = people
    create, both_have_rooms = new_game.create, Barrier(2)
    monkeypatch.setattr(
        new_game, "create", lambda *given: (create(*given), both_have_rooms.wait(10))[0]
    )
    with ThreadPoolExecutor(2) as threads:
        one, other = threads.map(Visitor.challenge, (an, binh), (binh, an))
    assert one["id"] == other["id"]
    for each in (an, binh):
        assert [game["status"] for game in each.get("my-games")["own"]] == ["playing"]
        assert each.invitations() == []


def test_a_challenge_that_could_not_be_played_is_refused(app, people):
    an, binh, _ = people
    assert an.challenge(an)["error"] == "not-yourself"
    assert an.challenge(binh, opponent="computer")["error"] == "bad-request"
    account = Visitor(app, "Hà", is_account=True)
    assert account.challenge(binh, rated=True)["error"] == "rated-needs-accounts"
    binh.id = 999
    assert an.challenge(binh)["error"] == "person-not-found"
    assert an.get("my-games")["own"] == []


def test_one_person_cannot_be_pestered(people):
    an, binh, chi = people
    replies = [an.challenge(binh, clock={"initial": 60 + more}) for more in range(11)]
    assert [each.get("error") for each in replies] == [*[None] * 10, "too-often"]
    assert an.challenge(chi)["status"] == "open"


def test_it_follows_a_login_and_ends_with_an_account(app, people):
    an, binh, _ = people
    account = Visitor(app, "Hà", is_account=True)
    room = an.challenge(binh)["id"]
    account.challenge(binh)
    binh.log_in("Hà")
    assert account.invitations() == [room]
    with app.app_context():
        moderation.delete(users.find(account.id))
    assert news(an) == ["sent", "declined"]
