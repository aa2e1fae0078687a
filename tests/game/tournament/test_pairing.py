"""Whole events with seeded results, absences, withdrawals and late entries."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from game.rules import Refusal, Side
from game.tournament import entries, rounds, schedule
from game.tournament.contenders import can_meet, contenders
from game.tournament.event import Board
from game.tournament.pairing import next_round
from tests.support import refused
from tools.simulated_events import new_event, paired_by_py4swiss, played, with_comings_and_goings


def pairs(boards):
    return [(board.first, board.second) for board in boards]


def swiss_rounds(players, seed):
    """The event before each round, with that round, or with None if it could not be paired."""
    chance, event = random.Random(seed), new_event("swiss", players, swiss_rounds=6)
    while not schedule.is_finished(event):
        event = with_comings_and_goings(event, chance)
        try:
            rounds.check_ready(event)
            boards = next_round(event)
        except Refusal as refusal:
            if refusal.code == "no-legal-pairing":
                yield event, None
            return
        yield event, boards
        event = played(event, boards, chance)


def can_be_paired(players):
    """By trying every way."""
    if len(players) < 2:
        return all(each.may_have_bye for each in players)
    one, *rest = players
    if len(players) % 2 and one.may_have_bye and can_be_paired(rest):
        return True
    others = (other for other in rest if can_meet(one, other))
    return any(can_be_paired([each for each in rest if each is not other]) for other in others)


def test_a_swiss_of_2_to_64_keeps_its_promises():
    refusals = 0
    for players in range(2, 65):
        for event, boards in swiss_rounds(players, seed=players):
            if boards is None:
                assert not can_be_paired(contenders(event))
                refusals += 1
                continue
            seated = sorted(each for pair in pairs(boards) for each in pair if each)
            assert seated == [each.id for each in event.entrants if each.attendance == "present"]
            assert all(board.second for board in boards[:-1])
            after = rounds.begin(event, boards)
            assert max(Counter(map(frozenset, pairs(after.boards()))).values()) == 1  # byes too
            if len(after.rounds) < event.swiss_rounds:  # the last may favour the leaders' pairing
                for turns in after.turns().values():
                    sides = "".join(turn.side[0] for turn in turns if turn and turn.is_played)
                    assert abs(sides.count("f") - sides.count("s")) <= 2
                    assert "fff" not in sides
                    assert "sss" not in sides
    assert refusals >= 3


def test_a_swiss_is_paired_as_py4swiss_pairs_it():
    pytest.importorskip("py4swiss")
    for players in (*range(3, 20), 33):
        for event, boards in swiss_rounds(players, seed=1000 + players):
            assert (boards and pairs(boards)) == paired_by_py4swiss(event)


def test_the_halves_meet_first_and_then_the_score_groups():
    event = new_event("swiss", 9, swiss_rounds=4)
    event = entries.edit(event, 9, rating=1900)
    boards = next_round(event)
    assert pairs(boards) == [(9, 4), (5, 1), (2, 6), (7, 3), (8, None)]
    event = rounds.begin(event, tuple(replace(board, result="1-0") for board in boards))
    scores = {each.id: each.score for each in contenders(event)}
    gaps = [scores[one] - scores[other] for one, other in pairs(next_round(event)) if other]
    assert sorted(map(abs, gaps)) == [0, 0, 0, 1]


def test_a_forfeited_pairing_is_not_repeated():
    event = rounds.begin(new_event("swiss", 2, swiss_rounds=2), (Board(1, 2, "+-"),))
    with refused("no-legal-pairing"):
        next_round(event)


def round_robin(event, between=lambda event: event):
    chance = random.Random(0)
    while not schedule.is_finished(event):
        event = between(event)
        event = played(event, next_round(event), chance)
    return event


def test_six_players_follow_the_published_berger_table():
    event = round_robin(new_event("round-robin", 6))
    assert [" ".join(f"{a}-{b}" for a, b in pairs(boards)) for boards in event.rounds] == [
        "1-6 2-5 3-4",
        "6-4 5-3 1-2",
        "2-6 3-1 4-5",
        "6-5 1-4 2-3",
        "3-6 4-2 5-1",
    ]


def test_the_berger_tables_of_2_to_64_are_complete_and_balanced():
    for players in range(2, 65, 2):
        table = schedule.berger_table(players)
        assert all(sorted(sum(boards, ())) == list(range(players)) for boards in table)
        games = [board for boards in table for board in boards]
        assert sorted(map(sorted, games)) == [[*each] for each in combinations(range(players), 2)]
        assert set(Counter(first for first, _ in games).values()) <= {
            players // 2,
            players // 2 - 1,
        }


@pytest.mark.parametrize("players", [2, 3, 5, 8, 11])
def test_a_double_round_robin_is_the_table_and_then_its_mirror(players):
    event = new_event("round-robin", players, meetings=2)
    table = [
        [(one + 1, other + 1) for one, other in boards if players not in (one, other)]
        for boards in schedule.berger_table(players)
    ]
    mirror = [[board[::-1] for board in boards] for boards in table]
    assert schedule.planned_rounds(event) == 2 * len(table)
    found = [[each for each in pairs(boards) if each[1]] for boards in round_robin(event).rounds]
    assert found == table + mirror


@pytest.mark.parametrize("players", [*range(4, 17), 31, 64])
def test_in_a_disturbed_round_robin_all_who_stay_meet_once(players):
    chance = random.Random(players)

    def disturb(event):
        return with_comings_and_goings(event, chance) if len(event.rounds) < 4 else event

    event = round_robin(new_event("round-robin", players), disturb)
    met = Counter(frozenset(pair) for pair in pairs(event.boards()) if pair[1])
    stayed = [each.id for each in event.entrants if each.attendance != "withdrawn"]
    assert set(met.values()) == {1}
    assert met.keys() >= set(map(frozenset, combinations(stayed, 2)))
    for boards in event.rounds:
        assert max(Counter(each for pair in pairs(boards) for each in pair if each).values()) == 1
    assert len(event.rounds) <= len(event.entrants) + 4


def test_a_latecomer_plays_at_once_and_a_leaver_forfeits():
    event = new_event("round-robin", 4)
    event = played(event, next_round(event), random.Random(0))
    event = entries.edit(entries.add(event, ["Late"]), 1, attendance="withdrawn")
    turns = round_robin(event).turns()
    assert turns[5][1].opponent
    later = [turn for turn in turns[1][1:] if turn]
    assert {(turn.points, turn.is_played) for turn in later} == {(0, False)}
    assert sorted(turn.opponent for turn in later) == [2, 3, 5]
    assert {turn.side for turn in turns[5] if turn} == set(Side)


def test_a_round_robin_waits_for_the_absent():
    event = new_event("round-robin", 3)
    event = rounds.begin(event, (Board(2, 3, "1-0"), Board(1, None, "0-1")))
    with refused("only-absent-left"):
        next_round(entries.edit(event, 1, attendance="absent"))
