"""The referee under random commands at random times."""

import random

import msgspec
import pytest

from game.match import referee
from game.match.clock import MAX_LAG_ALLOWANCE, TimeControl
from game.match.commands import Abort, Accept, Claim, Decline, Move, Offer, Resign
from game.match.match import Match, Seat, Terms
from game.match.opening import open_match
from game.match.pair import Pair
from game.rules import Refusal, Side
from tests.support import line_of


def random_match(rules, chance):
    opponent = chance.choice([Seat(1), Seat(2), Seat(2), Seat(level=5), None])
    times = Pair(chance.choice([15_000, 60_000]), 60_000)
    control = TimeControl(times, chance.choice([0, 2000]), chance.choice([None, 5000]))
    terms = Terms(is_strict=bool(rules.foul_codes) and chance.random() < 0.5)
    control = chance.choice([control, control, None])
    return open_match(rules, Pair(Seat(1), opponent), 0, terms=terms, control=control)


def random_command(rules, match, chance):
    if chance.random() < 0.01:
        return chance.choice([Resign(), Abort(), Claim("win"), Claim("draw")])
    if chance.random() < 0.25:
        what = chance.choices(["draw", "takeback", "rematch"], [1, 8, 3])[0]
        return chance.choice([Offer, Accept, Decline])(what)
    legal = rules.parse_fen(match.line.fen).legal_moves or ["a1a1"]
    move = chance.choice(legal)
    move = chance.choice([move, move, move, move[:2] + chance.choice(legal)[2:]])
    return Move(match.step - (chance.random() < 0.1), move, think_ms=chance.choice([None, 0, 900]))


def next_match(rules, match, now, chance):
    if match.status == "open" and chance.random() < 0.3:
        return referee.sit(match, Seat(2), now)
    if chance.random() < 0.1:
        return referee.expire(rules, match, now)
    side = match.turn if chance.random() < 0.7 else match.turn.other
    command = random_command(rules, match, chance)
    return referee.apply(rules, match, side, command, now, opponent_away=chance.randrange(200_000))


@pytest.mark.parametrize("seed", range(40))
def test_invariants(rules, seed):
    chance, now = random.Random(seed), 0
    match = random_match(rules, chance)
    for _ in range(250):
        now += chance.choices([0, 150, 2500, referee.DAY], [30, 60, 10, 0.1])[0]
        before = match
        try:
            match = next_match(rules, match, now, chance)
        except Refusal:
            continue
        assert match.version == before.version + 1
        assert match.step == before.step + (match.line != before.line)
        if before.outcome:
            assert (match.outcome, match.line, match.clock) == (
                before.outcome,
                before.line,
                before.clock,
            )
        assert (referee.deadline(match) is None) == (match.outcome is not None)
        assert msgspec.json.decode(msgspec.json.encode(match), type=Match) == match
        assert match.turn is rules.parse_fen(match.line.fen).turn
        if clock := match.clock:
            assert len(clock.log) == len(match.line.moves)
            assert all(clock.left[side] >= 0 for side in Side)
            assert all(0 <= clock.lag_allowance[side] <= MAX_LAG_ALLOWANCE for side in Side)
    assert match.version > 0
    assert line_of(rules, match.line.start_fen, match.line.moves) == match.line
