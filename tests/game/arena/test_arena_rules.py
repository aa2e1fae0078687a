"""Pairing and scoring: examples, and what must hold in seeded arenas of random doings."""

import random
from collections import defaultdict
from contextlib import suppress
from itertools import combinations, count

import msgspec
import pytest
from msgspec.structs import replace

from game.arena import entries, pairing, scoring, timing
from game.arena.arena import Arena, Player
from game.match.clock import TimeControl
from game.match.pair import Pair
from game.rules import Outcome, Reason, Refusal, Side
from tests.support import refused

EMPTY = Arena("Lớp 5A", "chess", TimeControl(Pair(300_000, 300_000)), 1_800_000)
FIRST_WINS, SECOND_WINS = (Outcome(Reason.RESIGNATION, side) for side in Side)
DRAWN, UNANSWERED = Outcome(Reason.TOO_LONG), Outcome(Reason.EXPIRED)


def running(*points, **terms):
    players = (Player(n, n, f"P{n}", scores=(each,)) for n, each in enumerate(points, 1))
    return replace(EMPTY, phase="running", players=tuple(players), **terms)


def ids(pairs):
    return sorted(sorted(each.id for each in pair) for pair in pairs)


def scores_of(results, **terms):
    """What the first of two players scores for a string of wins, draws, losses and misses."""
    arena, time = running(0, 0, **terms), 0
    for result in results:
        time += scoring.REST
        arena = entries.attend(arena, 1, "active", time)
        arena = pairing.begin(arena, [("g", Pair(*arena.players))], time)
        outcome = {"W": FIRST_WINS, "L": SECOND_WINS, "-": UNANSWERED}.get(result, DRAWN)
        arena, _ = scoring.finish(arena, "g", outcome, {"-": 0, "d": 19}.get(result, 20), time)
    return list(arena.player(1).scores[1:])


def test_a_streak_begins_after_two_wins_and_anything_else_ends_it():
    assert scores_of("WWWWDWWLWW-W") == [2, 2, 4, 4, 1, 2, 2, 0, 2, 2, 2]
    assert scores_of("WWW", has_streaks=False) == [2, 2, 2]
    assert scores_of("Dd") == [1, 0]


def test_equal_points_are_parted_by_wins_or_share_a_rank():
    sheets = [(1, 1), (2, 0), (0, 2), (2, 2), (2, 2, 4)]
    players = [Player(n, n, "P", scores=each) for n, each in enumerate(sheets, 1)]
    arena = entries.set_attendance(replace(EMPTY, players=tuple(players)), 5, "removed", 0)
    ranked = [(rank, each.id) for rank, each in scoring.standings(arena)]
    assert ranked == [(1, 4), (2, 2), (2, 3), (4, 1)]


def test_the_one_left_out_has_waited_least():
    arena = running(0, 9, 9)
    arena = arena.having(replace(arena.player(3), ready_at=500))
    assert ids(pairing.pairs(arena, 1000)) == [[1, 2]]


def test_a_wide_gap_waits_a_little_while_other_games_may_end():
    arena = running(0, 0, 5, 0)
    busy = pairing.begin(arena, [("g", Pair(*arena.players[:2]))], 0)
    assert pairing.pairs(busy, 29_999) == []
    assert ids(pairing.pairs(busy, 30_000)) == [[3, 4]]
    assert len(pairing.pairs(arena, 0)) == 2  # nobody else could come
    fresh = busy.having(replace(busy.player(4), ready_at=59_000))
    assert pairing.pairs(fresh, 59_999) == []
    assert ids(pairing.pairs(fresh, 60_000)) == [[3, 4]]


def test_two_meet_again_at_once_only_if_nobody_else_takes_part():
    arena = running(0, 0, 0)
    arena = arena.having(
        replace(arena.player(1), opponents=(2,)), replace(arena.player(3), ready_at=99)
    )
    assert pairing.pairs(arena, 0) == []
    assert ids(pairing.pairs(entries.attend(arena, 3, "paused", 0), 0)) == [[1, 2]]


def test_two_who_are_kept_apart_take_turns_with_the_third():
    arena, time, met = running(0, 0, 0), 0, []
    for _ in range(6):
        [pair] = pairing.pairs(arena, time, {frozenset((1, 2))})
        met += ids([pair])
        arena = pairing.begin(arena, [("g", pair)], time)
        arena, _ = scoring.finish(arena, "g", DRAWN, 20, time)
        time += scoring.REST
    assert sorted(met) == 3 * [[1, 3]] + 3 * [[2, 3]]


def test_a_pair_is_dropped_if_either_has_changed_since_it_was_chosen():
    arena = running(0, 0, 5, 5)
    chosen = list(zip("ab", pairing.pairs(arena, 0), strict=True))
    begun = pairing.begin(entries.attend(arena, 4, "paused", 0), chosen, 0)
    assert [{each.first, each.second} for each in begun.boards] == [{1, 2}]
    assert pairing.begin(begun, chosen, 0) == begun


def test_names_stay_apart_and_the_arena_fills():
    arena = EMPTY
    for user in range(1, entries.MOST_PLAYERS + 1):
        arena = entries.join(arena, user, "Minh", 0)
    assert [each.name for each in arena.players[:3]] == ["Minh", "Minh (2)", "Minh (3)"]
    assert entries.rename(arena, 1, "MINH").player(1).name == "MINH"
    assert entries.rename(arena, 2, "minh").player(2).name == "minh (2)"
    with refused("arena-full"):
        entries.join(arena, 999, "An", 0)


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_pairings([each for each in players[1:] if each is not other]):
            yield [(players[0], other), *rest]


def have_just_met(one, other):
    return other.id in one.opponents[-1:] or one.id in other.opponents[-1:]


def test_no_other_pairing_is_nearer_in_score():
    def gaps(pairs):
        return sum((one.points - other.points) ** 2 for one, other in pairs)

    for seed in range(150):
        chance = random.Random(seed)
        arena = running(*(chance.randrange(20) for _ in range(chance.choice([4, 6, 8]))))
        order = chance.sample(arena.players, len(arena.players))
        for one, other in zip(order[::2], order[1::2], strict=True):
            arena = arena.having(
                replace(one, opponents=(other.id,)), replace(other, opponents=(one.id,))
            )
        allowed = (
            each for each in all_pairings(arena.players) if not any(have_just_met(*p) for p in each)
        )
        found = pairing.pairs(arena, 0)
        assert (2 * len(found), gaps(found)) == (len(order), min(map(gaps, allowed))), seed


def meddle(arena, chance, time):
    user, other = chance.randint(1, 40), chance.randint(1, 40)
    doings = [
        lambda: entries.join(arena, user, "Minh", time),
        lambda: entries.attend(arena, user, "paused", time),
        lambda: entries.set_attendance(arena, user, chance.choice(["removed", "active"]), time),
        lambda: entries.hand_over(arena, user, other) if user != other else arena,
        lambda: entries.forget(arena, user),
    ]
    with suppress(Refusal):
        return chance.choices(doings, [20, 6, 2, 1, 1])[0]()
    return arena


def check_pairs(arena, pairs, time):
    paired = [each for pair in pairs for each in pair]
    seated = [arena.player(n) for each in arena.boards for n in (each.first, each.second)]
    users = [each.user_id for each in paired]
    assert len(set(users)) == len(users)
    assert not {None, *(each.user_id for each in seated)} & set(users)
    assert all(each.attendance == "active" and each.ready_at <= time for each in paired)
    assert all(first.first_moves <= second.first_moves for first, second in pairs)
    if sum(each.attendance == "active" for each in arena.players) > 2:
        assert not any(have_just_met(*pair) for pair in pairs)
    left = [each for each in pairing.waiting(arena, time) if each not in paired]
    for one, other in combinations(left, 2):
        may_wait = arena.boards and time - min(one.ready_at, other.ready_at) < 60_000
        assert have_just_met(one, other) or (may_wait and abs(one.points - other.points) > 2)


def expected_scores(results):
    text = "".join(results)
    return tuple(
        4 if text[: at + 1].endswith("WWW") else {"W": 2, "D": 1, "L": 0}[each]
        for at, each in enumerate(text)
        if each != "-"
    )


@pytest.mark.parametrize("seed", range(25))
def test_what_always_holds(seed):
    chance, arena, numbers = random.Random(seed), EMPTY, count()
    for user in range(1, chance.randint(3, 30)):
        arena = entries.join(arena, user, "Minh", 0)
    arena, results, final = timing.start(arena), defaultdict(list), None
    endings = [FIRST_WINS] * 5 + [SECOND_WINS] * 4 + [DRAWN, UNANSWERED]
    for time in range(0, arena.duration + 300_000, 5000):
        arena = meddle(timing.as_of(arena, time), chance, time)
        is_over = time >= arena.duration
        for board in [each for each in arena.boards if chance.random() < 0.05]:
            outcome = chance.choice(endings)
            plies = chance.randrange(2) if outcome is UNANSWERED else 40
            arena, scored = scoring.finish(arena, board.game_id, outcome, plies, time)
            assert (scored is None) == (is_over or outcome is UNANSWERED)
            assert scoring.finish(arena, board.game_id, outcome, plies, time) == (arena, None)
            marks = {FIRST_WINS: "WL", SECOND_WINS: "LW", DRAWN: "DD"}.get(outcome)
            marks = marks or [("-", ""), ("", "-")][plies]
            for player, mark in zip((board.first, board.second), marks, strict=True):
                results[player].append("" if is_over else mark)
        pairs = pairing.pairs(arena, time)
        check_pairs(arena, pairs, time)
        before, arena = arena, pairing.begin(arena, ((str(next(numbers)), p) for p in pairs), time)
        assert len(arena.boards) == len(before.boards) + len(pairs)
        if is_over:
            table = [(rank, each.id, each.points) for rank, each in scoring.standings(arena)]
            assert (pairs, table) == ([], final := final or table)
    assert next(numbers) > 20
    assert [each.scores for each in arena.players] == [
        expected_scores(results[each.id]) for each in arena.players
    ]
    assert msgspec.json.decode(msgspec.json.encode(arena), type=Arena) == arena
