import random
from dataclasses import replace
from typing import get_args

import pytest

from game.tournament import entries, rounds
from game.tournament.event import Board, Details, Tiebreak
from game.tournament.pairing import next_round
from game.tournament.standings import standings
from game.tournament.teams import team_results
from game.tournament.trf import reading
from tests.support import public_cases
from tools.simulated_events import new_event, played, with_comings_and_goings


def after(event, *played):
    for boards in played:
        event = rounds.begin(event, tuple(Board(*each) for each in boards))
    return event


def ranked(system, players, *played):
    """As an event is ranked that began before tie-breaks could be chosen."""
    return [
        (
            *(row.rank, row.entrant.id, row.points),
            row.value("buchholz") if system == "swiss" else None,
            *map(row.value, ("sonneborn-berger", "direct-encounter")),
        )
        for row in standings(after(new_event(system, players, tiebreaks=None), *played))
    ]


def values(event, code):
    return [row.value(code) for row in sorted(standings(event), key=lambda row: row.entrant.id)]


def test_every_value_of_fides_checker_is_matched():
    for case in public_cases("tiebreaks.jsonl"):
        for row in standings(reading.read(case["trf"], "chess")):
            expected = case["expect"][row.entrant.name]
            found = {code: row.points if code == "points" else row.value(code) for code in expected}
            assert found == expected, (case["id"], row.entrant.name)


def test_each_tie_break_with_a_bye_a_forfeit_and_a_withdrawal():
    event = after(
        new_event("swiss", 5, swiss_rounds=3),
        [(1, 3, "1-0"), (4, 2, "0-1"), (5, None, "1-0")],
        [(5, 1, "0-1"), (2, 4, "+-")],
        [(1, 2, "1/2-1/2"), (4, 5, "1-0")],
    )
    # Player 3 has no points, but counts as 1 for the two rounds after leaving.
    assert values(event, "buchholz") == [4.5, 4.5, 2.5, 4.5, 4.5]
    assert values(event, "buchholz-cut-1") == [3.5, 3.5, 2.5, 3.5, 3.5]
    assert values(event, "sonneborn-berger") == [3.25, 3.25, 0, 1, 1]
    assert values(event, "wins") == [2, 2, 0, 1, 1]
    assert values(event, "games-with-black") == [1, 2, 1, 0, 1]
    assert values(event, "wins-with-black") == [1, 1, 0, 0, 0]
    assert values(event, "progressive") == [5.5, 5.5, 0, 1, 3]
    for codes, order in [(("progressive",), [5, 4]), (("direct-encounter", "progressive"), [4, 5])]:
        assert [row.entrant.id for row in standings(replace(event, tiebreaks=codes))][2:4] == order


@pytest.mark.parametrize(("games", "points"), [(1, [0, 0, 0, 0]), (2, [0, 1, 1, 1])])
def test_a_leaver_of_a_round_robin_counts_only_after_half_their_games(games, points):
    boards = [[(1, other, "0-1" if other - 1 <= games else "-+")] for other in (2, 3, 4)]
    event = entries.edit(after(new_event("round-robin", 4), *boards), 1, attendance="withdrawn")
    rows = sorted(standings(event), key=lambda row: row.entrant.id)
    assert [row.points for row in rows] == points
    assert (rows[0].rank, rows[0].is_annulled) == (4, games == 1)


@pytest.mark.parametrize("seed", range(20))
def test_ranks_follow_the_chosen_order_whatever_the_order_of_entry(seed):
    chance = random.Random(seed)
    codes = tuple(chance.sample(get_args(Tiebreak), 3))
    event = new_event("swiss", 14 + seed, swiss_rounds=4, tiebreaks=codes)
    for _ in range(4):
        event = with_comings_and_goings(event, chance)
        event = played(event, next_round(event), chance)
    rows = standings(event)
    summed = codes[: (*codes, "direct-encounter").index("direct-encounter")]
    merits = [(row.points, *map(row.value, summed)) for row in rows]
    assert merits == sorted(merits, reverse=True)
    assert all(row.rank == 1 + sum(each.rank < row.rank for each in rows) for row in rows)
    reverse = standings(replace(event, entrants=event.entrants[::-1]))
    assert {r.entrant.id: r.rank for r in reverse} == {r.entrant.id: r.rank for r in rows}


def test_teams_count_their_best_by_points_or_by_places():
    people = [
        (f"P{at}", Details(club=club)) for at, club in enumerate(["A", "B", "b", "A", "C", "B"])
    ]
    event = after(
        entries.add(new_event("swiss", 0, team_size=2, tiebreaks=()), people),
        [(1, 4, "1-0"), (2, 6, "1/2-1/2"), (5, 3, "1-0")],
        [(1, 6, "1-0"), (3, 2, "1/2-1/2"), (5, 4, "1-0")],
    )

    def teams(by):
        found = team_results(replace(event, teams_by=by), standings(event))[0]
        return [(team.name, team.points, team.places) for team in found]

    assert teams("points") == [("A", 2, 7), ("C", 2, 1), ("B", 1.5, 7)]
    assert teams("places") == [("A", 2, 7), ("B", 1.5, 7), ("C", 2, 1)]


def test_an_earlier_swiss_counts_an_unplayed_round_as_a_game_against_an_equal():
    assert ranked(
        "swiss",
        5,
        [(1, 3, "1-0"), (4, 2, "1/2-1/2"), (5, None, "1-0")],
        [(5, 1, "0-1"), (2, 3, "+-"), (4, None, "1-0")],
    ) == [
        (1, 1, 2, 1, 1, None),
        (2, 2, 1.5, 3, 2.25, 0.5),
        (2, 4, 1.5, 3, 2.25, 0.5),
        (4, 5, 1, 3, 1, None),
        (5, 3, 0, 2, 0, None),
    ]


def test_sonneborn_berger_orders_a_round_robin():
    assert ranked(
        "round-robin",
        4,
        [(1, 4, "1-0"), (2, 3, "0-1")],
        [(4, 3, "1-0"), (1, 2, "0-1")],
        [(2, 4, "1-0"), (3, 1, "0-1")],
    ) == [
        (1, 2, 2, None, 3, None),
        (2, 1, 2, None, 2, None),
        (3, 3, 1, None, 2, None),
        (4, 4, 1, None, 1, None),
    ]


def test_the_direct_encounter_separates_two_who_are_still_level():
    rows = ranked("round-robin", 4, [(1, 2, "0-1"), (3, 4, "1-0")], [(1, 3, "1-0"), (2, 4, None)])
    assert rows[:3] == [(1, 2, 1, None, 1, 1), (2, 1, 1, None, 1, 0), (3, 3, 1, None, 0, None)]


def test_in_an_earlier_event_wins_come_last_and_a_forfeit_is_none():
    rows = ranked("round-robin", 4, [(1, 2, "+-"), (3, 4, "1-0")])
    assert [row[:3] for row in rows] == [(1, 3, 1), (2, 1, 1), (3, 2, 0), (3, 4, 0)]
