import io
import random

import chess.pgn
import pytest

from game.records.reading import read_games
from game.records.record import NULL_MOVE, Ply, Record, position_after
from game.records.writing import as_pgn
from tests.support import CHESS, XIANGQI

STARTS = {
    "chess": [CHESS.start_fen, "r3k2r/1P4P1/2n2n2/p2pP2p/P2Pp2P/2N2N2/1p4p1/R3K2R b KQkq - 3 17"],
    "xiangqi": [
        XIANGQI.start_fen,
        "3k5/4P4/4P4/4P4/4P4/4P4/2p3p2/2p3p2/2p6/5K3 b - - 0 9",  # soldiers crowding their files
        "3k5/9/2P3P2/2P3P2/2P6/p8/p8/p8/p8/5K3 w - - 0 1",
    ],
}
TEXTS = ["", "", "", "Hay!", "1-0 (e4) $3 ; {", '[Event "x"] ' * 9 + "end", "% " * 60 + "好棋，"]


def random_line(chance, position, length, depth):
    line = []
    while len(line) < length and position.legal_moves:
        may_pass = chance.random() < 0.02 and not position.checked_square
        ply = Ply(
            NULL_MOVE if may_pass else chance.choice(position.legal_moves), chance.choice(TEXTS)
        )
        ply.glyphs = chance.choices(range(1, 140), k=chance.choice([0, 0, 0, 2]))
        # Alternatives to a variation's first move belong to the move that it replaces.
        while depth < 3 and (line or not depth) and chance.random() < 0.15:
            variation = random_line(chance, position, chance.randint(1, 5), depth + 1)
            variation[0].comment_before = chance.choice(TEXTS)
            ply.variations.append(variation)
        line.append(ply)
        position = position_after(position, ply.move)
    return line


def random_record(rules, seed):
    chance, fens = random.Random(seed), STARTS[rules.name]
    fen = fens[seed % len(fens)]
    tags = {"Event": 'A "quoted"] \\ name', "Site": "Huế", "Date": "2026.01.02", "Round": "1"}
    tags |= {rules.records.first_player: "An", "Black": "{Bình}; 1. e4"}
    plies = random_line(chance, rules.set_up(fen), 60, 0)
    return Record(
        rules.name, fen, plies, chance.choice(["1-0", "1/2-1/2", "*"]), tags, chance.choice(TEXTS)
    )


def read_back(text):
    readings = list(read_games(io.BytesIO(text.encode())))
    assert [each.problems for each in readings if each.problems] == []
    return [each.record for each in readings]


@pytest.mark.parametrize("seed", range(12))
def test_writing_and_reading_back_is_the_identity(rules, seed):
    record = random_record(rules, seed)
    text = "".join(as_pgn(record, notation) for notation in rules.records.notations)
    assert read_back(text) == [record] * len(rules.records.notations)


def as_plies(node):
    line = []
    while node.variations:
        node, *others = node.variations
        line.append(
            (node.move.uci(), [[(each.move.uci(), []), *as_plies(each)] for each in others])
        )
    return line


def shape(plies):
    return [(ply.move, [shape(each) for each in ply.variations]) for ply in plies]


@pytest.mark.parametrize("seed", range(12))
def test_python_chess_reads_our_pgn(seed):
    record = random_record(CHESS, seed)
    game = chess.pgn.read_game(io.StringIO(as_pgn(record)))
    assert game.errors == []
    assert (game.headers["Result"], game.headers["Site"], game.board().fen()) == (
        record.result,
        "Huế",
        record.start_fen,
    )
    assert as_plies(game) == shape(record.plies)
    for node, ply in zip(game.mainline(), record.plies, strict=True):
        assert (" ".join(node.comments).split(), node.nags) == (
            ply.comment.split(),
            set(ply.glyphs),
        )


def test_text_cannot_break_out_of_a_tag_or_a_comment():
    record = Record(
        "chess", CHESS.start_fen, [Ply("e2e4", "} 1... e5 {")], tags={"White": 'x"]\n[Black "y'}
    )
    (back,) = read_back(as_pgn(record))
    assert [ply.move for ply in back.plies] == ["e2e4"]
    assert (back.tags["White"], back.tags["Black"]) == ('x"] [Black "y', "?")


@pytest.mark.parametrize(
    ("fen", "move", "text"),
    [
        (XIANGQI.start_fen, "h2e2", "炮二平五"),
        (XIANGQI.start_fen.replace(" w ", " b "), "h9g7", "马８进７"),
        ("3k5/9/9/9/4R4/9/4R4/9/9/5K3 w", "e3d3", "后车平六"),
        ("3k5/9/4P4/4P4/4P4/9/9/9/9/5K3 w", "e6d6", "中兵平六"),
        ("3k5/9/2P3P2/2P3P2/9/9/9/9/9/5K3 w", "c7b7", "三兵平八"),
    ],
)
def test_chinese_notation(fen, move, text):
    assert XIANGQI.write_move(XIANGQI.set_up(fen), move, "chinese") == text


@pytest.mark.parametrize("text", ["四兵平八", "后七平八", "Pd.8", "27=8", "Bs7-8"])
def test_rival_conventions_for_two_crowded_files(text):
    (record,) = read_back(f'[FEN "3k5/9/2P3P2/2P3P2/9/9/9/9/9/5K3 w"] 1. {text}')
    assert record.plies == [Ply("c6b6")]
