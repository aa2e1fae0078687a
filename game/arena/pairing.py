"""Pairs those who are waiting: as many as it can, near in score, and never twice running."""

from collections.abc import Callable, Collection, Iterable, Iterator

from msgspec.structs import replace

from game.arena.arena import Arena, Board, Player
from game.match.pair import Pair

NEAR = 2  # points. A pair that is further apart first waits a little for nearer opponents:
PATIENCE_A_POINT, MOST_PATIENCE = 10_000, 60_000
_REACH = 5  # places down the waiting list, which is sorted by points
_MET_BEFORE, _SAME_SIDE_DUE = 4, 1  # what each costs, beside the square of the gap in points

# Players left out, how long they have waited, and the misfit of the pairs. Less is better.
_Cost = tuple[int, int, int]
_Plan = tuple[_Cost, tuple[tuple[int, int], ...]]
_Fit = Callable[[Player, Player], bool]
Apart = Collection[frozenset[int | None]]  # pairs of users who must not meet


def waiting(arena: Arena, time: int) -> list[Player]:
    if arena.phase != "running":
        return []
    # By user, since a guest who logs in may bring a game from another entry.
    busy = {arena.player(n).user_id for each in arena.boards for n in (each.first, each.second)}
    return [
        each
        for each in arena.players
        if each.attendance == "active" and each.ready_at <= time and each.user_id not in busy
    ]


def pairs(arena: Arena, time: int, apart: Apart = ()) -> list[Pair[Player]]:
    """The games to begin now. Two play each other again only if nobody could play otherwise."""
    queue = sorted(waiting(arena, time), key=lambda each: -each.points)
    others_will_come = len(queue) < sum(each.attendance == "active" for each in arena.players)

    def may_meet(one: Player, other: Player) -> bool:
        return frozenset((one.user_id, other.user_id)) not in apart

    def should_meet(one: Player, other: Player) -> bool:
        is_too_soon = others_will_come and bool(arena.boards) and _can_wait(one, other, time)
        return may_meet(one, other) and not _have_just_met(one, other) and not is_too_soon

    found = _pairs_among(queue, time, should_meet)
    return found if found or others_will_come else _pairs_among(queue, time, may_meet)


def begin(arena: Arena, games: Iterable[tuple[str, Pair[Player]]], time: int) -> Arena:
    """Open a board for each pair, unless either player has changed since it was chosen."""
    free, boards, seated = set(waiting(arena, time)), list(arena.boards), []
    for game_id, (first, second) in games:
        if {first, second} <= free:
            free -= {first, second}
            boards.append(Board(game_id, first.id, second.id))
            seated += [_facing(first, second, 1), _facing(second, first, -1)]
    return replace(arena.having(*seated), boards=tuple(boards))


def _pairs_among(queue: list[Player], time: int, fit: _Fit) -> list[Pair[Player]]:
    found: list[Pair[Player]] = []
    # Those left over may have been out of each other's reach.
    while chosen := _best_plan(queue, time, fit):
        found += [_seated(queue[one], queue[other]) for one, other in chosen]
        taken = {place for pair in chosen for place in pair}
        queue = [each for place, each in enumerate(queue) if place not in taken]
    return found


def _best_plan(queue: list[Player], time: int, fit: _Fit) -> tuple[tuple[int, int], ...]:
    """Goes down the list, keeping the best plan for each set of the next places already taken."""
    plans: dict[int, _Plan] = {0: ((0, 0, 0), ())}
    for place, player in enumerate(queue):
        nearby = enumerate(queue[place + 1 : place + 1 + _REACH], 1)
        misfits = {step: _misfit(player, each) for step, each in nearby if fit(player, each)}
        following: dict[int, _Plan] = {}
        for taken, plan in plans.items():
            for after, longer in _choices(taken, plan, place, time - player.ready_at, misfits):
                if after not in following or longer[0] < following[after][0]:
                    following[after] = longer
        plans = following
    return plans[0][1]


def _choices(
    taken: int, plan: _Plan, place: int, waited: int, misfits: dict[int, int]
) -> Iterator[tuple[int, _Plan]]:
    """Bit n of `taken` stands for the place n below this one."""
    (left_out, delay, misfit), chosen = plan
    if taken & 1:
        yield taken >> 1, plan
        return
    for step, added in misfits.items():
        if not taken & 1 << step:
            cost = (left_out, delay, misfit + added)
            yield (taken | 1 << step) >> 1, (cost, (*chosen, (place, place + step)))
    yield taken >> 1, ((left_out + 1, delay + waited, misfit), chosen)


def _have_just_met(one: Player, other: Player) -> bool:
    return one.opponents[-1:] == (other.id,) or other.opponents[-1:] == (one.id,)


def _can_wait(one: Player, other: Player, time: int) -> bool:
    """Without this, few would be free at any moment, and points would hardly matter."""
    shorter, longer = sorted(time - each.ready_at for each in (one, other))
    patience = (abs(one.points - other.points) - NEAR) * PATIENCE_A_POINT
    return shorter < patience and longer < MOST_PATIENCE


def _misfit(one: Player, other: Player) -> int:
    return (
        (one.points - other.points) ** 2
        + _MET_BEFORE * one.opponents.count(other.id)
        + _SAME_SIDE_DUE * (one.first_moves * other.first_moves > 0)
    )


def _seated(higher: Player, lower: Player) -> Pair[Player]:
    """Whoever has moved first less often does so now, and otherwise the one with fewer points."""
    return Pair(higher, lower) if higher.first_moves < lower.first_moves else Pair(lower, higher)


def _facing(player: Player, opponent: Player, first_moves: int) -> Player:
    opponents = (*player.opponents, opponent.id)
    return replace(player, opponents=opponents, first_moves=player.first_moves + first_moves)
