"""Team results, from each school's or club's best players."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from game.tournament.event import Event
from game.tournament.standings import Standing


class Team(NamedTuple):
    rank: int
    name: str
    members: list[Standing]  # those who count
    points: float
    places: int


def team_results(event: Event, rows: list[Standing]) -> dict[int, list[Team]]:
    """By section, and under 0 for the whole event. Only someone who has been paired counts."""
    if not event.team_size:
        return {}
    paired = event.paired_ids()
    rows = [row for row in rows if row.entrant.id in paired and not row.is_annulled]
    return {0: _ranked(event, rows)} | {
        each.id: _ranked(event, [row for row in rows if row.entrant.section == each.id])
        for each in event.sections
    }


def _ranked(event: Event, rows: list[Standing]) -> list[Team]:
    by_places = event.teams_by == "places"
    clubs: defaultdict[str, list[Standing]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: (by_places and row.rank, -row.points, row.rank)):
        if row.entrant.details.team:
            clubs[row.entrant.details.team].append(row)

    def merit(team: Team) -> tuple[float, ...]:
        """A short team's places add up to less, so it must not win by them."""
        places = -len(team.members), team.places
        best = min(row.rank for row in team.members)
        return (*places, -team.points, best) if by_places else (-team.points, *places, best)

    teams = []
    for club in clubs.values():
        best = club[: event.team_size]
        sums = sum(row.points for row in best), sum(row.rank for row in best)
        teams.append(Team(0, best[0].entrant.details.club, best, *sums))
    ranked: list[Team] = []
    for _, level in groupby(sorted(teams, key=merit), merit):
        ranked += [team._replace(rank=len(ranked) + 1) for team in level]
    return ranked
