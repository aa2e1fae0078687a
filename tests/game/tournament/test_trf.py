"""An event goes out as TRF and comes back, at any round."""

import random
from datetime import date

import pytest

from game.rules import Refusal
from game.tournament import entries, rounds, schedule
from game.tournament.event import Board, Details
from game.tournament.pairing import next_round
from game.tournament.standings import standings
from game.tournament.trf import reading, writing
from tools.simulated_events import new_event, played, with_comings_and_goings, with_requested_byes


def written(event):
    return writing.write(event, date(2026, 10, 3))


def sample():
    """As another program would write it: with none of our comments."""
    people = [("An", Details(2016, "female", rating=1500)), "Binh", "Chi"]
    event = entries.add(new_event("swiss", 0, swiss_rounds=3), people)
    event = rounds.begin(event, (Board(1, 2, "1-0"), Board(3, None, "1-0")))
    event = rounds.begin(event, (Board(3, 1, "1/2-1/2"), Board(2, None, "1-0")))
    return written(event).partition("###")[0]


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize("seed", range(8))
def test_an_event_that_comes_back_is_ranked_and_paired_as_before(system, seed):
    chance = random.Random(seed)
    people = [("Đặng Thị Ánh", Details(2015, "female", "Lê Lợi", 1400)), "王" * 40]
    event = new_event(system, 10 + seed, swiss_rounds=5 if system == "swiss" else 0)
    event = entries.add(event, people)

    def told(event):
        names = {each.id: each.name for each in event.entrants}
        table = {r.entrant.name: (r.rank, r.points, r.entrant.details) for r in standings(event)}
        return table, {(names[each.first], names.get(each.second)) for each in next_round(event)}

    while len(event.rounds) < 5:
        event = with_comings_and_goings(event, chance)
        event = with_requested_byes(event, chance) if system == "swiss" else event
        back = reading.read(written(event), "chess")
        assert told(back) == told(event)
        assert written(back) == written(event)
        assert schedule.planned_rounds(back) == schedule.planned_rounds(event)
        event = played(event, next_round(event), chance)


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_a_round_that_is_under_way_stays_open(system):
    event = new_event(system, 4, swiss_rounds=3)
    event = rounds.rule(rounds.begin(event, next_round(event)), 1, 1, "0-1")
    assert [each.result for each in reading.read(written(event), "chess").boards()] == ["0-1", None]


def test_the_rounds_dates_say_how_many_there_are():
    text = sample().replace("XXR 3", "132" + "  26/10/03" * 4)
    assert reading.read(text, "chess").swiss_rounds == 4


def test_another_program_reads_our_file(tmp_path):
    parser = pytest.importorskip("py4swiss.trf").TrfParser
    event = entries.add(new_event("swiss", 4, swiss_rounds=3), [("Ánh", Details(2015, "female"))])
    (file := tmp_path / "event.trf").write_text(
        written(played(event, next_round(event), random.Random(1))), "utf-8", newline=""
    )
    players = parser.parse(file).player_sections
    assert (players[-1].name, players[-1].points_times_ten) == ("Anh", 10)


@pytest.mark.parametrize("padded", ["Nguyễn Ân", "Nguyễn Ân"[:9] + "\0" * 3])
def test_a_name_may_be_padded_by_letters_or_by_bytes(padded):
    text = sample().replace("An".ljust(len(padded)), padded.replace("\0", ""))
    entrant = reading.read("\ufeff" + text, "chess").entrants[0]
    assert (entrant.name, entrant.details) == ("Nguyễn Ân", Details(2016, "female", rating=1500))


@pytest.mark.parametrize(
    ("good", "bad", "code", "line"),
    [
        ("1500", "15o0", "trf-columns", 7),
        ("2 w 1", "2 w x", "trf-columns", 7),
        ("2 w 1", "9 w 1", "trf-no-opponent", 7),
        ("1 b 0", "1 w 0", "trf-disagreement", 7),
        (" 1.0 ", " 3.0 ", "trf-points", 8),
        ("001    3", "001    2", "trf-number-twice", 9),
        ("XXR 3", "XXR 1", "trf-rounds", 5),
        ("062 3", "062 4", "trf-players-missing", 3),
        ("XXC white1", "XXA    1  1.0", "trf-unsupported", 6),
    ],
)
def test_a_bad_file_names_its_line(good, bad, code, line):
    with pytest.raises(Refusal) as caught:
        reading.read(sample().replace(good, bad), "chess")
    assert (caught.value.code, caught.value.details["line"]) == (code, line)


def test_a_damaged_file_is_refused_or_can_be_ranked():
    chance, outcomes = random.Random(0), set()
    for _ in range(1500):
        letters = list(sample())
        for _ in range(chance.randint(1, 3)):
            letters[chance.randrange(len(letters))] = chance.choice(["", *"0123 wb-+=UHZ\n²ễ"])
        try:
            event = reading.read("".join(letters), "chess")
        except Refusal:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert len(standings(reading.read(written(event), "chess"))) == len(event.entrants)
    assert outcomes == {"read", "refused"}


def test_letters_with_a_stroke_lose_only_the_stroke():
    assert writing._name("Đặng Ðức Łukasz Søren") == "Dang Duc Lukasz Soren"
