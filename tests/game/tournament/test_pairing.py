"""Whole events with seeded results, absences, withdrawals and late entries."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from game.rules import Refusal, Side
from game.tournament import by_hand, entries, rounds, schedule
from game.tournament.contenders import can_meet, contenders
from game.tournament.event import FORFEITS, Board, Details
from game.tournament.pairing import next_round
from tests.support import refused
from tools import fide_checker
from tools.simulated_events import new_event, played, with_comings_and_goings, with_requested_byes


def pairs(boards):
    return [(board.first, board.second) for board in boards]


def swiss_rounds(players, seed):
    """The event before each round, with that round, or with None if it could not be paired."""
    chance, event = random.Random(seed), new_event("swiss", players, swiss_rounds=6)
    while not schedule.is_finished(event):
        event = with_requested_byes(with_comings_and_goings(event, chance), chance)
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
            assert seated == [each.id for each in event.entrants if event.plays_next(each)]
            assert all(board.second for board in boards[:-1])
            after = rounds.begin(event, boards)
            met = [each for each in after.boards() if each.result not in FORFEITS]
            assert max(Counter(map(frozenset, pairs(met))).values()) == 1  # byes too
            if len(after.rounds) < event.swiss_rounds:  # the last may favour the leaders' pairing
                assert not list(by_hand.breaches(event, boards))
                for turns in after.turns().values():
                    sides = "".join(turn.side[0] for turn in turns if turn and turn.is_played)
                    assert abs(sides.count("f") - sides.count("s")) <= 2
                    assert "fff" not in sides
                    assert "sss" not in sides
    assert refusals >= 3


@pytest.mark.slow
@pytest.mark.skipif(not fide_checker.FOLDER, reason="KYQUAN_FIDE_CHECKER is not set")
def test_a_swiss_is_paired_as_fides_checker_pairs_it():
    for players in (7, 9, 12, 15, 33):
        for event, boards in swiss_rounds(players, seed=1000 + players):
            assert set(pairs(boards or ())) == fide_checker.pairs(event)


def test_the_bye_goes_to_the_lowest_score_that_lets_the_rest_be_paired():
    for seed in range(60):
        for event, boards in swiss_rounds(5 + seed % 3 * 2, seed):
            if not boards or boards[-1].second:
                continue
            players = contenders(event)
            could = [
                one.score
                for one in players
                if one.may_have_bye and can_be_paired([each for each in players if each is not one])
            ]
            assert next(each.score for each in players if each.id == boards[-1].first) == min(could)


def test_the_bye_passes_over_someone_who_has_missed_more_games():
    event = entries.edit(new_event("swiss", 5, swiss_rounds=3), 5, attendance="absent")
    event = rounds.begin(event, (Board(1, 3, "1-0"), Board(4, 2, "0-1")))
    assert next_round(event)[-1].first != 5


def with_clubs(clubs, **terms):
    people = [(f"P{at}", Details(club=club)) for at, club in enumerate(clubs)]
    return entries.add(new_event("swiss", 0, swiss_rounds=4, **terms), people)


def team_mates(event, boards):
    clubs = {each.id: each.details.team for each in event.entrants}
    return sorted(clubs[one] for one, other in pairs(boards) if clubs[one] == clubs.get(other))


def test_team_mates_are_kept_apart_in_the_first_rounds_as_far_as_they_can_be():
    event = with_clubs("ABCDabcd")
    assert team_mates(event, next_round(event)) == [*"abcd"]
    for seed in range(10):
        event, chance = with_clubs("ABCDabcd" * 2, apart_rounds=2), random.Random(seed)
        for _ in range(2):
            boards = next_round(event)
            assert not team_mates(event, boards)
            event = played(event, boards, chance)
    event = with_clubs("BAAABAAA", apart_rounds=1)
    assert set(team_mates(event, next_round(event))) == {"a"}


def test_a_pairing_by_hand_names_each_rule_that_it_breaks():
    event = with_clubs("AABCD", apart_rounds=3)
    for one, other, bye in ((2, 4, 5), (4, 5, 2)):
        boards = Board(1, one, "1-0"), Board(3, other, "0-1"), Board(bye, None, "1-0")
        event = rounds.begin(event, boards)
    boards = by_hand.round_of(event, [(5, None), (1, 2), (4, 3)])
    assert set(by_hand.breaches(event, boards)) == {
        (1, "met-before", 1),
        (1, "team-mates", 1),
        (1, "colour-run", 1),
        (2, "met-before", 4),
        (3, "second-bye", 5),
    }
    for seats in ([(1, 2), (3, 4)], [(1, 2), (3, 4), (5, 1)], [(1, 2), (3, 4), (5, 5)]):
        with refused("bad-seating"):
            by_hand.round_of(event, seats)
    with refused("too-many-byes"):
        by_hand.round_of(event, [(1, 2), (3, None), (4, None), (5, None)])


def test_the_halves_meet_first_and_then_the_score_groups():
    event = new_event("swiss", 9, swiss_rounds=4)
    event = entries.edit(event, 9, rating=1900)
    boards = next_round(event)
    assert pairs(boards) == [(9, 4), (5, 1), (2, 6), (7, 3), (8, None)]
    event = rounds.begin(event, tuple(replace(board, result="1-0") for board in boards))
    scores = {each.id: each.score for each in contenders(event)}
    gaps = [scores[one] - scores[other] for one, other in pairs(next_round(event)) if other]
    assert sorted(map(abs, gaps)) == [0, 0, 0, 1]


def test_a_forfeited_pair_may_meet_again_and_one_that_played_may_not():
    event = rounds.begin(new_event("swiss", 2, swiss_rounds=2), (Board(1, 2, "+-"),))
    assert pairs(next_round(event)) == [(1, 2)]
    with refused("no-legal-pairing"):
        next_round(rounds.rule(event, 1, 1, "1-0"))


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
