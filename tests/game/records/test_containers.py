"""CCBridge's files and zips."""

import io
import random
import struct
import zipfile

import pytest

from game.records import zips
from game.records.record import Ply
from tests.reading_support import read
from tests.support import cases_folder, public_cases

TREE = [Ply("a0a1", "好\nHay", variations=[[Ply("a0a2")]]), Ply("d9d8")]
XML = """<?xml version="1.0" encoding="UTF-8"?><ChineseChessRecord Version="1.0">
<Head><Red>许银川</Red><Black /><RecordResult>2</RecordResult></Head><MoveList>
<Move value="00-00">Start</Move><Move value="77-47"><![CDATA[中炮]]></Move><Move value="70-62" />
</MoveList></ChineseChessRecord>"""


def codes(data):
    return [problem.refusal.code for each in read(data) for problem in each.problems]


def cbr(version=2, has_moves=True):
    texts, rest = (0, 0) if version == 2 else (128, 256)
    data = bytearray(b"CCBridge Record".ljust(2214 - rest, b"\0"))
    data[19], data[2076 - rest] = version, 1
    data[1076 - texts : 1076 - texts + 6] = "许银川".encode("utf-16-le")
    for point, piece in ((3, 0x25), (81, 0x11), (85, 0x15)) if has_moves else ():
        data[2120 - rest + point] = piece

    def node(flags, *ends, comment=""):
        text = comment.encode("utf-16-le")
        places = [end if version == 2 else 16 * (end % 9) + end // 9 for end in ends]
        return bytes([flags, 0, *places]) + (struct.pack("<I", len(text)) + text if text else b"")

    tree = node(0, 0, 0) + node(6, 81, 72, comment="好\r\nHay") + node(1, 3, 12) + node(1, 81, 63)
    return bytes(data) + (tree + b"left over" if has_moves else node(1, 0, 0))


def cbl(*entries):
    head = bytearray(b"CCBridgeLibrary".ljust(66_624, b"\0"))
    head[60] = len(entries) + 1
    index = b"".join(
        struct.pack("<4I260x", state, place, blocks, len(data))
        for place, (state, blocks, data) in enumerate(entries)
    )
    body = b"".join(data.ljust(4096 * blocks, b"\0") for _, blocks, data in entries)
    return bytes(head) + index + bytes(276) + body


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("folder", ["ccbridge", "misread"])
def test_public_files(folder):
    for case in public_cases(f"{folder}/expected.jsonl"):
        data = (cases_folder() / folder / case["file"]).read_bytes()
        assert codes(data) == [], case["file"]
        # The library's last record has been deleted.
        expected = case["expect"][: -1 if case["file"].endswith(".cbl") else None]
        for game, (_, record, _) in zip(expected, read(data), strict=True):
            assert [ply.move for ply in record.plies] == game["moves"], case["file"]
            assert record.start_fen.startswith(game.get("start_fen", ""))
            assert record.result == game.get("result", record.result)
            assert record.tags == game.get("tags", record.tags)


@pytest.mark.parametrize("version", [1, 2])
def test_a_record_with_its_position_comments_and_variations(version):
    ((_, record, problems),) = read(cbr(version))
    assert (record.start_fen, problems) == ("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1", [])
    assert (record.plies, record.tags, record.result) == (TREE, {"Red": "许银川"}, "1-0")


def test_a_library_without_its_headings_and_what_was_deleted():
    library = cbl((7, 1, cbr(has_moves=False)), (7, 2, cbr()), (5, 1, cbr()), (7, 1, cbr(1)))
    assert [(each.record.plies, each.problems) for each in read(library)] == [(TREE, [])] * 2
    assert codes(library[:-4000]) == ["damaged-file"]


def test_the_xml_form():
    ((_, record, _),) = read(XML.encode("utf-8-sig"))
    assert record.plies == [Ply("h2e2", "中炮"), Ply("h9g7")]
    assert (record.tags, record.comment, record.result) == ({"Red": "许银川"}, "Start", "0-1")


def test_a_zip_of_any_supported_files_names_the_one_at_problem():
    files = {"a/one.pgn": "1. e4 *", "two.cbr": cbr(), "__MACOSX/._one.pgn": "1. d4", "a/": ""}
    files |= {"bad.pgn": "1. Ke5", "inner.zip": zipped({"x": "1. c4"}), "Thumbs.db": "1. b3"}
    readings = read(zipped(files))
    assert [len(each.record.plies) for each in readings if not each.problems] == [1, 2]
    problems = [
        (problem.file, problem.refusal.code) for each in readings for problem in each.problems
    ]
    assert problems == [("bad.pgn", "no-such-move"), ("inner.zip", "compressed-file")]


def test_what_a_zip_may_not_be(monkeypatch):
    monkeypatch.setattr(zips, "MOST_FILES", 3)
    monkeypatch.setattr(zips, "MOST_MB", 1)
    assert codes(zipped({"a.pgn": bytes(1_000_001)})) == ["zip-too-large"]
    assert codes(zipped(dict.fromkeys("abcd", "1. e4"))) == ["zip-too-large"]
    assert codes(zipped({"a.pgn": "1. e4"}, zipfile.ZIP_BZIP2)) == ["zip-locked"]
    assert codes(zipped({"[Content_Types].xml": "", "word/document.xml": ""})) == [
        "office-document"
    ]
    assert codes(zipped({"a.pgn": "1. e4"})[:-10]) == ["damaged-file"]
    assert codes(zipped({})) == ["no-game-found"]


@pytest.mark.parametrize(
    "sound",
    [
        cbr(),
        cbr(1),
        cbl((7, 1, cbr())),
        XML.encode(),
        zipped({"a.pgn": "1. e4 e5", "b.cbr": cbr()}),
    ],
    ids=["cbr", "first cbr", "cbl", "cbf", "zip"],
)
def test_damage_never_raises(sound):
    chance = random.Random(1)
    places = [at for at, byte in enumerate(sound) if byte or sound[at - 1]]
    for _ in range(150):
        data = bytearray(sound)
        for at in chance.sample(places, chance.randint(1, 3)):
            data[at] = chance.randrange(256)
        readings = read(bytes(data[: chance.choice([None, None, chance.choice(places)])]))
        assert readings
        assert all(each.record or each.problems for each in readings)
