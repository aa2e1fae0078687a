"""What must hold in every game."""

import itertools
import random
from contextlib import suppress

import pytest

from game.notation import tidy
from game.rules import IllegalMove, InvalidPosition, Reason, Side
from tests.support import MATES, line_of, perft_cases, random_game


def perft(position, depth):
    if depth == 1:
        return len(position.legal_moves)
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves)


def test_perft_from_the_start(rules):
    expected = {"chess": 8902, "xiangqi": 79666}[rules.name]
    assert perft(rules.set_up(rules.start_fen), 3) == expected


def test_public_perft_cases(rules):
    for fen, counts in perft_cases(rules.name):
        # The engine's tests go deeper, and hold its kernels to these rules.
        depth = max(
            (depth for depth, count in counts.items() if count < 20_000), default=min(counts)
        )
        assert perft(rules.set_up(fen), depth) == counts[depth], fen


def test_mate_ends_the_game(rules):
    line = line_of(rules, None, MATES[rules.name])
    outcome = rules.judge(line.recent)
    assert outcome.reason is Reason.CHECKMATE
    assert outcome.winner is rules.parse_fen(line.fen).turn.other


@pytest.mark.parametrize("seed", range(3))
def test_a_move_is_refused_exactly_when_it_is_not_listed(rules, seed):
    squares = [f"{file}{rank}" for file in "abcdefghi" for rank in range(10)]
    for line in itertools.islice(random_game(rules, seed, 150), 0, None, 15):
        position, accepted = rules.parse_fen(line.fen), set()
        pairs = ["".join(pair) for pair in itertools.product(squares, repeat=2)]
        for move in pairs + [move for move in position.legal_moves if len(move) == 5]:
            try:
                rules.check_move(position, move)
                accepted.add(move)
            except IllegalMove:
                pass
        assert accepted == set(position.legal_moves), line.fen


@pytest.mark.parametrize("seed", range(3))
def test_every_written_move_reads_back(rules, seed):
    for line in itertools.islice(random_game(rules, seed, 240), 0, None, 3):
        position = rules.set_up(line.fen)
        assert position.fen == line.fen
        for move, notation in itertools.product(position.legal_moves, rules.notations):
            text = rules.write_move(position, move, notation)
            assert rules.read_move(position, text, notation) == move, (line.fen, text)


def test_a_damaged_fen_is_refused_or_playable(rules):
    chance, playable = random.Random(1), 0
    for line in random_game(rules, 1, 150):
        for _ in range(30):
            letters = list(line.fen)
            letters[chance.randrange(len(letters))] = chance.choice([*"KkPpqRrAb19/ -w٣²", ""])
            try:
                position = rules.set_up("".join(letters))
            except InvalidPosition:
                continue
            playable += 1
            for move in position.legal_moves[:5]:
                rules.set_up(position.after(move).fen)
    assert playable > 100


@pytest.mark.parametrize(
    "paste",
    [
        lambda fen: f"  {fen}\r\n",
        lambda fen: fen.split()[0],
        lambda fen: fen.replace(" ", "\u00a0"),
        lambda fen: fen.replace("-", "\u2013"),
        lambda fen: f"\ufeff{fen}\u200b",
        lambda fen: f'"{fen}"',
        lambda fen: f'[FEN "{fen}"]',
    ],
)
def test_a_pasted_fen_reads_like_a_clean_one(rules, paste):
    assert rules.set_up(paste(rules.start_fen)).board == rules.parse_fen(rules.start_fen).board


def test_any_typed_text_is_read_or_refused(rules):
    chance, read = random.Random(1), 0
    for line in random_game(rules, 1, 60):
        position = rules.parse_fen(line.fen)
        for move, notation in itertools.product(position.legal_moves, rules.notations):
            text = rules.write_move(position, move, notation)
            text = chance.choice([text, text[1:], text[:-1]]) + chance.choice(
                [*"qx=1+/٣", "=Q", ""]
            )
            with suppress(IllegalMove):
                rules.check_move(position, rules.read_move(position, text, notation))
                read += 1
    assert read > 50


def test_play_goes_on_from_the_highest_move_number(rules):
    fen = rules.start_fen.replace(" 0 1", " 0 9999")
    assert len(line_of(rules, fen, MATES[rules.name]).moves) == len(MATES[rules.name])


def test_typed_text_is_tidied():
    assert tidy(" Ｃ２ ＝ ５ ") == "C2=5"
    assert tidy("P2\u20135") == "P2-5"


def test_a_handicap_takes_only_the_givers_pieces(rules):
    start = rules.parse_fen(rules.start_fen).board
    for (name, fens), giver in itertools.product(rules.handicaps.items(), Side):
        board = rules.set_up(fens[giver]).board
        removed = "".join(old for old, new in zip(start, board, strict=True) if old != new)
        kinds = {"pawn": "p", "knight": "n", "bishop": "b", "rook": "r", "queen": "q"}
        kinds |= {"horse": "n", "two-horses": "nn", "cannon": "c", "chariot": "r"}
        kinds |= {"two-moves": "", "three-moves": ""}
        assert removed == (kinds[name].upper() if giver is Side.FIRST else kinds[name])
