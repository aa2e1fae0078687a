"""What the Dutch system needs to know of each player. The rules are FIDE's, from C.04.3."""

from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate

from game.rules import Side
from game.tournament.event import Event, Turn


class Need(IntEnum):
    """How much a player needs their colour."""

    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


@dataclass(frozen=True, slots=True)
class Contender:
    id: int
    seed: int  # from 0, among those who play this round or have been paired before
    score: float
    met: frozenset[int | None]  # at the board: a forfeited pair may meet again
    team: str  # empty unless team-mates are kept apart
    may_have_bye: bool
    unplayed: int  # rounds with no game
    is_top_scorer: bool  # has over half the points before the last round
    floats: tuple[int, ...]  # in the last round and the one before: 1 is down, -1 is up
    sides: tuple[Side, ...]
    imbalance: int  # how many more games with one colour than with the other
    is_on_a_run: bool  # had the same colour in the last two games
    wants: Side | None
    need: Need


def contenders(event: Event, teams_apart: Container[str] = ()) -> list[Contender]:
    """Those who play the next round, by score and then by seed."""
    turns = event.turns()
    scores = {
        entrant: list(accumulate(((turn and turn.points) or 0 for turn in own), initial=0))
        for entrant, own in turns.items()
    }
    paired = event.paired_ids()
    numbered = [each for each in event.seeded() if event.plays_next(each) or each.id in paired]
    is_last_round = len(event.rounds) + 1 == event.swiss_rounds
    found = (
        _contender(
            each.id,
            seed,
            each.details.team if each.details.team in teams_apart else "",
            turns[each.id],
            scores,
            is_last_round,
        )
        for seed, each in enumerate(numbered)
        if event.plays_next(each)
    )
    return sorted(found, key=lambda each: -each.score)


def can_meet(one: Contender, other: Contender) -> bool:
    """C1 and C3."""
    if other.id in one.met or (one.team and one.team == other.team):
        return False
    clash = one.need == other.need == Need.ABSOLUTE and one.wants is other.wants
    return not clash or one.is_top_scorer or other.is_top_scorer


def side_of_higher(higher: Contender, lower: Contender) -> Side:
    """The colour of the higher-ranked player of a pair."""
    if higher.wants is not lower.wants or _urgency(higher) != _urgency(lower):
        if lower.wants and _urgency(lower) > _urgency(higher):
            return lower.wants.other
    else:
        for own, theirs in zip(reversed(higher.sides), reversed(lower.sides), strict=False):
            if own is not theirs:
                return theirs
    return higher.wants or (Side.SECOND if higher.seed % 2 else Side.FIRST)


def _urgency(player: Contender) -> tuple[Need, int]:
    return player.need, player.imbalance


def _contender(
    entrant: int,
    seed: int,
    team: str,
    turns: list[Turn | None],
    scores: dict[int, list[float]],
    is_last_round: bool,
) -> Contender:
    own, floats = scores[entrant], [0, 0]
    for index, turn in enumerate(turns):
        opponent = turn.opponent if turn and turn.is_played else None
        # Points with no game are a float down.
        lead = own[index] - scores[opponent][index] if opponent else own[index + 1] - own[index]
        floats.append((lead > 0) - (lead < 0))
    sides = tuple(turn.side for turn in turns if turn and turn.is_played)
    surplus = sides.count(Side.FIRST) - sides.count(Side.SECOND)
    is_on_a_run = len(sides) > 1 and sides[-1] is sides[-2]
    wants, need = None, Need.NONE
    if sides:
        # A run comes first: a third game with one colour is worse than a surplus of one.
        is_by_surplus = abs(surplus) > is_on_a_run
        wants = (Side.SECOND if surplus > 0 else Side.FIRST) if is_by_surplus else sides[-1].other
        need = Need.ABSOLUTE if is_on_a_run else Need(min(abs(surplus) + 1, Need.ABSOLUTE))
    return Contender(
        id=entrant,
        seed=seed,
        score=own[-1],
        met=frozenset(turn.opponent for turn in turns if turn and turn.is_played),
        team=team,
        may_have_bye=not any(turn and turn.points == 1 and not turn.is_played for turn in turns),
        unplayed=len(turns) - len(sides),
        is_top_scorer=is_last_round and own[-1] > len(turns) / 2,
        floats=(floats[-1], floats[-2]),
        sides=sides,
        imbalance=abs(surplus),
        is_on_a_run=is_on_a_run,
        wants=wants,
        need=need,
    )
