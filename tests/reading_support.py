"""Sample games, and short ways to read them."""

import io

from game.records.reading import read_games

ITALIAN = ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5", "e1g1"]
SCREEN_HORSES = ["h2e2", "h9g7", "h0g2", "i9h9", "e0e1", "c9e7", "e1e0"]
IN_WORDS = (
    "1. Pháo 2 bình 5, Mã 8 tấn 7\n2. Mã 2 tiến 3, Xe 9 bình 8\n"
    "3. Tướng 5 tấn 1 Tượng 3 tấn 5\n4. Tướng 5 thoái 1"
)
SIMPLIFIED = "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. 帅五进一 象３进５ 4. 帅五退一"
TRADITIONAL = SIMPLIFIED.translate(str.maketrans("炮马车进帅", "砲馬車進帥"))


def read(data):
    return list(read_games(io.BytesIO(data if isinstance(data, bytes) else data.encode())))


def only(data):
    (reading,) = read(data)
    assert reading.problems == []
    return reading.record


def moves_of(record):
    return [ply.move for ply in record.plies]


def problems_of(data):
    return [
        (each.number, problem.move, problem.refusal.code)
        for each in read(data)
        for problem in each.problems
    ]
