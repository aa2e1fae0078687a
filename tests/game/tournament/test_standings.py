from game.tournament import rounds
from game.tournament.event import Board
from game.tournament.standings import standings
from tools.simulated_events import new_event


def ranked(system, players, *played):
    event = new_event(system, players)
    for boards in played:
        event = rounds.begin(event, tuple(Board(*each) for each in boards))
    return [
        (row.rank, row.entrant.id, row.points, row.buchholz, row.sonneborn_berger, row.direct)
        for row in standings(event)
    ]


def test_a_swiss_counts_an_unplayed_round_as_a_game_against_an_equal():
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


def test_wins_come_last_and_a_forfeit_is_none():
    rows = ranked("round-robin", 4, [(1, 2, "+-"), (3, 4, "1-0")])
    assert [row[:3] for row in rows] == [(1, 3, 1), (2, 1, 1), (3, 2, 0), (3, 4, 0)]
