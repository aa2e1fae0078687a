import pytest
from msgspec.structs import replace

from game.match import referee
from game.match.clock import TimeControl
from game.match.commands import Abort, Accept, Claim, Decline, Move, Offer, Resign
from game.match.match import Handicap, Seat, Terms
from game.match.opening import open_match, rematch
from game.match.pair import Pair
from game.rules import Outcome, Reason, Side
from tests.support import CHESS, XIANGQI, refused

FIRST, SECOND = Side.FIRST, Side.SECOND
FRIENDS = Pair(Seat(1), Seat(2))
MINUTE_PLUS_TWO = TimeControl(Pair(60_000, 60_000), increment=2000)


class Table:
    """A match and the time, which a test moves on by hand."""

    def __init__(self, moves="", *, rules=CHESS, seats=FRIENDS, **options):
        self.rules, self.now = rules, 0
        self.match = open_match(rules, seats, self.now, **options)
        self.play(moves)

    def do(self, side, command, **options):
        self.match = referee.apply(self.rules, self.match, side, command, self.now, **options)
        return self.match

    def play(self, moves, after=0, **fields):
        for move in moves.split():
            self.now += after
            self.do(self.match.turn, Move(self.match.step, move, **fields))
        return self.match


def test_a_move_needs_the_turn_and_the_step():
    table = Table("e2e4")
    with refused("not-your-turn"):
        table.do(FIRST, Move(1, "d2d4"))
    with refused("stale-move"):
        table.do(SECOND, Move(0, "e7e5"))


def test_an_offer_does_not_make_the_opponents_move_stale():
    table = Table("e2e4")
    table.do(FIRST, Offer("draw"))
    assert table.do(SECOND, Move(1, "e7e5")).line.moves == ("e2e4", "e7e5")


def test_a_move_from_before_a_takeback_is_stale_though_the_ply_fits():
    table = Table("e2e4", seats=Pair(Seat(1), Seat(1)))
    table.do(SECOND, Offer("takeback"))
    with refused("stale-move"):
        table.do(FIRST, Move(0, "d2d4"))


def test_a_room_has_one_seat_to_take_and_no_moves():
    table = Table(seats=Pair(Seat(1), None))
    with refused("waiting-for-opponent"):
        table.play("e2e4")
    seated = referee.sit(table.match, Seat(2), 0)
    assert seated.status == "playing"
    with refused("seat-taken"):
        referee.sit(seated, Seat(3), 0)


def test_aborting_is_possible_until_both_have_moved():
    assert Table("e2e4").do(FIRST, Abort()).outcome.result == "*"
    with refused("too-late-to-abort"):
        Table("e2e4 e7e5").do(FIRST, Abort())


def test_resigning_out_of_turn():
    assert Table("e2e4").do(FIRST, Resign()).outcome == Outcome(Reason.RESIGNATION, SECOND)


@pytest.mark.parametrize(("moves", "days"), [("", 1), ("e2e4 e7e5", 30)])
def test_an_abandoned_game_expires_without_a_result(moves, days):
    match = Table(moves).match
    with refused("not-due"):
        referee.expire(CHESS, match, days * referee.DAY - 1)
    assert referee.expire(CHESS, match, days * referee.DAY).outcome == Outcome(Reason.EXPIRED)


class TestClock:
    def test_starts_once_each_side_has_moved(self):
        table = Table(control=MINUTE_PLUS_TWO)
        assert table.play("e2e4 e7e5", after=100_000).clock.left == Pair(60_000, 60_000)
        assert table.play("g1f3", after=5000).clock.left == Pair(57_000, 60_000)

    def test_flag_falls_within_two_seconds_of_zero(self):
        match = Table("e2e4 e7e5", control=MINUTE_PLUS_TWO).match
        assert 60_000 < referee.deadline(match) <= 62_000
        ended = referee.expire(CHESS, match, referee.deadline(match))
        assert ended.outcome == Outcome(Reason.TIMEOUT, SECOND)
        assert ended.clock.left == Pair(0, 60_000)

    @pytest.mark.parametrize(
        ("rules", "fen", "moves"),
        [
            (CHESS, "k7/8/8/8/8/8/8/K5R1 w", "g1g2 a8b8"),
            (XIANGQI, "3k5/4a4/9/9/9/9/9/9/R8/4K4 w", "a1a2 d9d8"),
        ],
    )
    def test_running_out_against_a_side_that_cannot_win_is_a_draw(self, rules, fen, moves):
        match = Table(moves, rules=rules, fen=fen, control=MINUTE_PLUS_TWO).match
        assert referee.expire(rules, match, 70_000).outcome == Outcome(Reason.TIMEOUT)

    def test_lag_is_refunded(self):
        table = Table("e2e4 e7e5", control=MINUTE_PLUS_TWO)
        assert table.play("g1f3", after=5300, think_ms=5000).clock.left.first == 57_000

    def test_a_false_claim_of_lag_earns_at_most_a_second_a_move(self):
        table = Table("e2e4 e7e5", control=TimeControl(Pair(3_600_000, 3_600_000)))
        match = table.play("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3", after=10_000, think_ms=0)
        assert match.clock.left.first == 3_600_000 - 4 * 10_000 + 2000 + 3 * 1000

    def test_after_zero_only_a_delayed_move_counts(self):
        table = Table("e2e4 e7e5", control=MINUTE_PLUS_TWO)
        table.do(SECOND, Offer("draw"))
        table.now = 60_200
        for command in (Move(2, "g1f3"), Move(2, "g1f3", think_ms=60_100), Accept("draw")):
            with refused("out-of-time"):
                table.do(FIRST, command)
        assert table.play("g1f3", think_ms=59_900).clock.left.first == 2100

    def test_a_cap_on_each_move(self):
        table = Table("e2e4 e7e5", control=replace(MINUTE_PLUS_TWO, move_cap=10_000))
        assert referee.deadline(table.match) <= 12_000
        with refused("out-of-time"):
            table.play("g1f3", after=10_000)

    def test_postponing_costs_nobody_time(self):
        table = Table("e2e4 e7e5", control=MINUTE_PLUS_TWO)
        table.match = referee.postpone(table.match, 600_000)
        assert table.play("g1f3", after=601_000).clock.left.first == 61_000


class TestOffers:
    def test_a_draw_needs_the_other_sides_consent(self):
        table = Table("e2e4")
        table.do(FIRST, Offer("draw"))
        with refused("no-offer"):
            table.do(FIRST, Accept("draw"))
        assert table.do(SECOND, Accept("draw")).outcome == Outcome(Reason.AGREEMENT)

    def test_two_offers_make_a_draw(self):
        table = Table()
        table.do(FIRST, Offer("draw"))
        assert table.do(SECOND, Offer("draw")).outcome == Outcome(Reason.AGREEMENT)

    def test_a_draw_offer_outlives_its_makers_move_but_not_the_reply(self):
        table = Table()
        table.do(FIRST, Offer("draw"))
        assert table.play("e2e4").open_offer("draw", FIRST)
        assert not table.play("e7e5").open_offer("draw", FIRST)

    @pytest.mark.parametrize("what", ["draw", "takeback"])
    def test_a_declined_offer_cannot_be_repeated_at_once(self, what):
        table = Table("e2e4")
        table.do(FIRST, Offer(what))
        table.do(SECOND, Decline(what))
        for move in ["a7a6", "a2a3", "b7b6", "b2b3", "c7c6", "c2c3"]:
            with refused("offered-too-soon"):
                table.do(FIRST, Offer(what))
            table.play(move)
        assert table.do(FIRST, Offer(what)).open_offer(what, FIRST)

    @pytest.mark.parametrize("reply", ["", "g8f6"])
    def test_a_takeback_restores_the_position_and_both_clocks(self, reply):
        table = Table("e2e4 e7e5", control=MINUTE_PLUS_TWO)
        before = table.play("g1f3 b8c6", after=3000)
        table.play(f"f1c4 {reply}", after=7000)
        table.do(FIRST, Offer("takeback"))
        after = table.do(SECOND, Accept("takeback"))
        assert (after.line, after.turn, after.clock.left) == (before.line, FIRST, before.clock.left)
        assert after.clock.turn_began == table.now

    def test_a_takeback_request_lapses_with_the_next_move(self):
        table = Table("e2e4")
        table.do(FIRST, Offer("takeback"))
        table.play("e7e5")
        with refused("no-offer"):
            table.do(SECOND, Accept("takeback"))

    def test_a_takeback_is_at_once_against_the_computer_and_never_when_rated(self):
        against_computer = Table("e2e4 e7e5", seats=Pair(Seat(1), Seat(level=3)))
        assert against_computer.do(FIRST, Offer("takeback")).line.moves == ()
        with refused("nothing-to-take-back"):
            against_computer.do(FIRST, Offer("takeback"))
        with refused("no-takeback-when-rated"):
            Table("e2e4", terms=Terms(is_rated=True)).do(FIRST, Offer("takeback"))

    def test_a_rematch_is_asked_for_once_and_only_after_the_end(self):
        table = Table()
        with refused("no-rematch"):
            table.do(FIRST, Offer("rematch"))
        table.do(FIRST, Resign())
        table.do(FIRST, Offer("rematch"))
        table.do(SECOND, Decline("rematch"))
        with refused("rematch-asked-once"):
            table.do(FIRST, Offer("rematch"))
        table.do(SECOND, Offer("rematch"))
        assert table.do(FIRST, Accept("rematch")).is_rematch_agreed


def test_in_a_rematch_each_player_keeps_their_time_odds_and_points():
    terms = Terms(handicap=Handicap("queen", FIRST), earlier_points=Pair(1.5, 0.5))
    table = Table(terms=terms, control=TimeControl(Pair(60_000, 300_000)))
    following = rematch(CHESS, table.do(SECOND, Resign()), 0)
    assert following.seats == Pair(Seat(2), Seat(1))
    assert following.clock.left == Pair(300_000, 60_000)
    assert following.points == Pair(0.5, 2.5)
    assert following.line.fen.startswith("rnb1kbnr/")


def test_a_rematch_offer_lapses_when_its_maker_has_left():
    table = Table()
    table.do(FIRST, Resign())
    table.do(FIRST, Offer("rematch"))
    with refused("no-offer"):
        table.do(SECOND, Accept("rematch"), opponent_away=referee.DAY)
    assert not table.do(SECOND, Offer("rematch"), opponent_away=referee.DAY).is_rematch_agreed


def test_a_claim_waits_for_the_countdown():
    table = Table("e2e4 e7e5", control=MINUTE_PLUS_TWO)
    with refused("too-early-to-claim"):
        table.do(SECOND, Claim("win"), opponent_away=59_999)
    for what, winner in (("win", SECOND), ("draw", None)):
        claimed = referee.apply(CHESS, table.match, SECOND, Claim(what), 0, opponent_away=60_000)
        assert claimed.outcome == Outcome(Reason.ABSENCE, winner)


class TestStrictRoom:
    FEN = "4k4/9/9/9/4N4/9/9/9/9/4K4 w"

    def test_the_third_foul_loses(self):
        table = Table(rules=XIANGQI, fen=self.FEN, terms=Terms(is_strict=True))
        table.play("e5c6")
        match = table.play("H5+7", notation="wxf")
        assert (match.version, match.step, match.outcome) == (2, 0, None)
        assert table.play("e5g6").outcome == Outcome(Reason.FOULS, SECOND)

    def test_premoves_and_other_illegal_moves_are_no_fouls(self):
        table = Table(rules=XIANGQI, fen=self.FEN, terms=Terms(is_strict=True))
        with refused("generals-facing"):
            table.play("e5c6", premove=True)
        with refused("wrong-pattern"):
            table.play("e5e6")

    def test_is_off_by_default(self):
        with refused("generals-facing"):
            Table("e5c6", rules=XIANGQI, fen=self.FEN)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"fen": "k7/8/8/8/8/8/8/K7 w"}, "position-already-over"),
        ({"terms": Terms(handicap=Handicap("horse", FIRST))}, "unknown-handicap"),
        ({"terms": Terms(handicap=Handicap("pawn", FIRST)), "fen": ""}, "handicap-and-fen"),
        ({"terms": Terms(is_strict=True)}, "no-strict-room"),
        ({"terms": Terms(True, handicap=Handicap("pawn", FIRST))}, "rated-needs-even-terms"),
        ({"terms": Terms(True), "fen": "k7/8/8/8/8/8/8/K5R1 w"}, "rated-needs-even-terms"),
        ({"terms": Terms(True), "control": TimeControl(Pair(1, 2))}, "rated-needs-even-terms"),
    ],
)
def test_terms_that_are_refused(options, code):
    with refused(code):
        Table(**options)


def test_a_computer_that_is_held_up_never_loses_on_time():
    table = Table("e2e4 e7e5 g1f3", seats=Pair(Seat(1), Seat(level=3)), control=MINUTE_PLUS_TWO)
    with refused("not-due"):
        referee.expire(CHESS, table.match, 10 * referee.MINUTE)
    assert referee.expire(CHESS, table.match, 31 * referee.DAY).outcome.result == "*"
    assert table.play("b8c6", after=10 * referee.MINUTE).clock.left.second == 2000


def test_a_game_with_no_clock_has_no_claim():
    table = Table("e2e4 e7e5")
    assert referee.claim_delay(table.match) is None
    for what in ("win", "draw"):
        with refused("no-claim-without-clock"):
            table.do(SECOND, Claim(what), opponent_away=10 * referee.DAY)


@pytest.mark.parametrize(
    ("rules", "fen"),
    [(CHESS, "4k3/8/8/8/8/8/8/3QK3 w"), (XIANGQI, "3k5/4a4/9/9/9/9/9/9/9/R3K4 w")],
)
def test_resigning_against_someone_who_cannot_mate_is_a_draw(rules, fen):
    results = [Table(rules=rules, fen=fen).do(side, Resign()).outcome for side in Side]
    assert results == [Outcome(Reason.RESIGNATION), Outcome(Reason.RESIGNATION, FIRST)]
