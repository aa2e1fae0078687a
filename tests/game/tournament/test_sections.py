"""Sections share an event, and nothing else."""

import random
from dataclasses import replace

import pytest

from game.tournament import entries, rounds, schedule, sections
from game.tournament.event import Details, Section
from game.tournament.pairing import next_round
from game.tournament.standings import standings
from tests.support import refused
from tools.simulated_events import new_event, played

BOYS, GIRLS = Section(1, "Boys U8", "male", 2018), Section(2, "Girls U8", "female", 2018)
OLDER = Section(3, "U12", born_from=2014)


def championship(wanted, details):
    event = sections.arrange(new_event("swiss", 0, swiss_rounds=3), wanted)
    return entries.add(event, [("An", each) for each in details])


def places(event):
    return [each.section for each in event.entrants]


def test_each_falls_into_the_youngest_section_that_fits_until_they_are_moved():
    details = [(2018, "male"), (2020, "female"), (2017, "male"), (2019, None), (2013, "male"), ()]
    event = championship([OLDER, BOYS, GIRLS], [Details(*each) for each in details])
    assert places(event) == [1, 2, 3, 3, 0, 0]
    event = entries.describe(entries.move(event, 1, 3), 6, Details(2018, "female"))
    assert places(sections.arrange(event, [BOYS, GIRLS, OLDER])) == [3, 2, 3, 3, 0, 2]
    assert places(sections.arrange(event, [BOYS])) == [1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("seed", range(12))
def test_in_whatever_order_they_start_each_section_goes_as_it_would_alone(seed):
    chance = random.Random(seed)
    details = [Details(2018, "male"), Details(2018, "female"), Details(2015)] * 8
    chance.shuffle(details)
    event = championship([BOYS, GIRLS, replace(OLDER, system="round-robin")], details)
    alone = {group: event.part(group) for group in event.groups()}
    while not schedule.is_finished(event):
        group = chance.choice([key for key, own in alone.items() if not schedule.is_finished(own)])
        part = event.part(group)
        event = event.with_part(rounds.begin(part, next_round(part)))
        event = event.with_part(rounds.cancel(event.part(group), len(part.rounds) + 1))
        assert event.part(group) == alone[group]
        alone[group] = played(part, next_round(part), chance)
        event = event.with_part(alone[group])
    assert [len(event.part(group).rounds) for group in alone] == [3, 3, 7]
    apart = [row for own in alone.values() for row in standings(own)]
    assert len(apart) == 24
    assert [(r.entrant, r.rank) for r in standings(event)] == [(r.entrant, r.rank) for r in apart]


def test_small_groups_play_together_and_are_ranked_apart():
    details = [Details(2018, "male")] * 3 + [Details(2018, "female")] * 3
    event = championship([BOYS, replace(GIRLS, plays_with=1)], details)
    part = event.part(2)
    event = event.with_part(played(part, next_round(part), random.Random(0)))
    assert all((each.first > 3) != (each.second > 3) for each in event.boards())
    rows = standings(event)
    assert [row.entrant.section for row in rows] == [1, 1, 1, 2, 2, 2]
    assert rows[0].rank == rows[3].rank == 1
    assert places(entries.move(event, 1, 2))[0] == 2

    for wanted in ([BOYS, GIRLS], [BOYS], []):
        with refused("section-has-begun"):
            sections.arrange(event, wanted)
    with refused("entrant-cannot-move"):
        entries.move(sections.arrange(event, [*event.sections, OLDER]), 1, 3)
    with refused("section-chain"):
        sections.arrange(event, [*event.sections, replace(OLDER, plays_with=2)])
