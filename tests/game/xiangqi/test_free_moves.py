"""Odds of two and three moves."""

import io

import pytest

from game.match.commands import Abort, Offer
from game.match.match import Handicap, Seat, Terms
from game.match.opening import rematch
from game.match.pair import Pair
from game.records.reading import read_games
from game.records.record import Ply, Record
from game.records.writing import as_pgn
from game.rules import PASS, Reason, Side
from tests.game.match.test_referee import MINUTE_PLUS_TWO, Table
from tests.support import XIANGQI, refused

RED, BLACK = Side.FIRST, Side.SECOND


def odds(moves="", name="three-moves", giver=BLACK, **options):
    return Table(moves, rules=XIANGQI, terms=Terms(handicap=Handicap(name, giver)), **options)


@pytest.mark.parametrize(
    ("name", "giver", "moves"),
    [("two-moves", BLACK, "h2e2 h0g2"), ("three-moves", RED, "h7e7 h9g7 i9h9")],
)
def test_the_receiver_begins_with_moves_in_a_row(name, giver, moves):
    table = odds(name=name, giver=giver)
    for move in moves.split():
        assert table.match.turn is giver.other
        table.play(move)
    assert table.match.turn is giver
    assert table.match.line.moves == tuple(moves.replace(" ", f" {PASS} ").split())
    assert table.match.line.fen.split()[2] == "-"
    assert rematch(XIANGQI, table.match, 0).turn is giver


@pytest.mark.parametrize(
    ("moves", "move", "code"),
    [
        ("", "h2h9", "free-move-across-river"),
        ("h2e2 h0g2", "b2b5", "free-move-across-river"),
        ("b2b4", "b4e4", "free-move-checks"),
        ("", PASS, "malformed-move"),
    ],
)
def test_what_a_free_move_may_not_do(moves, move, code):
    table = odds(moves)
    assert move not in XIANGQI.parse_fen(table.match.line.fen).legal_moves
    with refused(code):
        table.play(move)


def test_the_last_free_move_may_check_and_then_the_game_is_as_usual():
    table = odds("b2b4 b4e4", "two-moves")
    assert table.match.line.recent[-1].is_check
    assert table.play("f9e8 h2h9").line.moves[-1] == "h2h9"


def test_nothing_runs_until_the_giver_has_moved():
    table = odds(control=MINUTE_PLUS_TWO)
    clock = table.play("h2e2 h0g2 i0h0 h9g7", after=100_000).clock
    assert (clock.left, clock.turn_began) == (Pair(60_000, 60_000), table.now)
    assert len(clock.log) == len(table.match.line.moves)
    assert odds("h2e2 h0g2").do(BLACK, Abort()).outcome.reason is Reason.ABORTED


def test_a_takeback_goes_past_the_passes():
    alone = odds("h2e2 h0g2", seats=Pair(Seat(1), Seat(1)))
    assert alone.do(RED, Offer("takeback")).line.moves == ("h2e2", PASS)
    computer = odds("h2e2", seats=Pair(Seat(1), Seat(level=1)))
    assert computer.do(RED, Offer("takeback")).line.moves == ()
    for moves in ("h2e2", "h2e2 h0g2 i0h0"):
        with refused("nothing-to-take-back"):
            odds(moves).do(BLACK, Offer("takeback"))


def test_a_record_keeps_the_odds():
    line = odds("h2e2 h0g2 i0h0 h9g7").match.line
    written = as_pgn(Record("xiangqi", line.start_fen, [*map(Ply, line.moves)]))
    assert "1. C2=5 -- 2. H2+3 -- 3. R1=2 H8+7" in written
    ((_, record, problems),) = read_games(io.BytesIO(written.encode()))
    assert (record.start_fen, problems) == (line.start_fen, [])
    assert tuple(ply.move for ply in record.plies) == line.moves


def test_free_moves_belong_to_the_opening():
    with refused("impossible-free-moves"):
        XIANGQI.set_up("3k5/9/9/9/9/9/9/9/9/R3K4 w +2 - 0 1")
    waiting = XIANGQI.start_fen.replace("w -", "b -1")
    assert Table(rules=XIANGQI, fen=waiting).match.turn is RED
