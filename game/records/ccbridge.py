"""CCBridge's Xiangqi files: a record (.cbr), a library of them (.cbl), and the XML form (.cbf)."""

import io
import re
import struct
from collections.abc import Iterator
from functools import partial
from typing import IO

from defusedxml import DefusedXmlException, ElementTree

from game.grid import EMPTY
from game.records.binary_trees import MAX_BYTES, Node, read_tree, take
from game.records.coordinates import RAW_TAGS, RESULTS, from_top_left
from game.records.record import Ply, RawGame, joined, paragraphs
from game.rules import Refusal, Side
from game.xiangqi.position import START_FEN, Position

RECORD, LIBRARY, XML = b"CCBridge Record\0", b"CCBridgeLibrary", "<ChineseChessRecord"

# Where each part lies in version 2. Version 1 has its texts, and then the rest, a little earlier.
_TEXTS = {"Title": 180, "Event": 692, "Round": 756, "Date": 884, "Site": 948}
_TEXTS |= {"Red": 1076, "Black": 1300}
_RESULT, _TURN, _BOARD, _TREE = 2076, 2112, 2120, 2214
_EARLIER = {1: (128, 256), 2: (0, 0)}
_PIECES = dict(enumerate("RNBAKCP", 0x11)) | dict(enumerate("rnbakcp", 0x21)) | {0: EMPTY}

_INDEX, _ENTRY, _BLOCK = 66_624, struct.Struct("<4I260x"), 4096
_UNUSED, _DELETED = 0, 5

_XML_TAGS = {"Name": "Title", "Contest": "Event", "Commentator": "Annotator"}
_XML_TAGS |= {name: name for name in ("Round", "Date", "Site", "Red", "Black", "FEN")}
_XML_TAGS |= {name: name for name in ("RedTeam", "BlackTeam")}


def record_in(data: bytes) -> RawGame:
    if len(data) < 20 or not data.startswith(RECORD):
        return RawGame(problems=[Refusal("damaged-file")])
    if (version := data[19]) not in _EARLIER:
        return RawGame(problems=[Refusal("unknown-version", version=version)])
    texts_by, rest_by = _EARLIER[version]
    rest = bytes(rest_by) + data
    points = rest[_BOARD : _BOARD + 90]
    if len(rest) < _TREE or not set(points) <= _PIECES.keys():
        return RawGame(problems=[Refusal("damaged-file")])
    texts = {
        tag: joined(_text(data[at - texts_by :][: 128 if tag == "Title" else 64]))
        for tag, at in _TEXTS.items()
    }
    raw = RawGame({tag: text for tag, text in texts.items() if text} | RAW_TAGS)
    raw.result = RESULTS.get(rest[_RESULT])
    if len(rest) > _TREE:
        read_tree(raw, partial(_read_node, io.BytesIO(rest[_TREE:]), version))
    board = "".join(_PIECES[points[9 * (9 - at // 9) + at % 9]] for at in range(90))
    position = Position(board, Side.SECOND if rest[_TURN] == 2 else Side.FIRST, 0, 1)
    raw.tags["FEN"] = position.fen
    return raw


def _read_node(tree: io.BytesIO, version: int) -> Node:
    flags, _, *ends = take(tree, 4)
    places = (divmod(end, 16) if version == 1 else (end % 9, end // 9) for end in ends)
    ply = Ply("".join(from_top_left(*place) or "??" for place in places))
    if flags & 4:
        ply.comment = paragraphs(_text(take(tree, int.from_bytes(take(tree, 4), "little"))))
    return Node(ply, continues=not flags & 1, has_alternative=bool(flags & 2))


def _text(data: bytes) -> str:
    return data.decode("utf-16-le", "replace").partition("\0")[0]


def library_in(file: IO[bytes]) -> Iterator[RawGame]:
    """Its records in the order stored, without the headings and what has been deleted."""
    file.seek(60)
    count = int.from_bytes(file.read(4), "little")
    file.seek(_INDEX)
    entries = []
    for _ in range(count):
        if len(entry := file.read(_ENTRY.size)) < _ENTRY.size:
            raise Refusal("damaged-file")
        entries.append(_ENTRY.unpack(entry))
    for state, _, blocks, _ in entries:
        if state == _UNUSED:
            continue
        if blocks * _BLOCK > MAX_BYTES or not (data := file.read(blocks * _BLOCK)):
            raise Refusal("damaged-file")
        raw = record_in(data)
        has_board = raw.tags.get("FEN", "").split()[:1] not in (
            [START_FEN.split()[0]],
            ["9/" * 9 + "9"],
        )
        if state != _DELETED and (raw.plies or raw.problems or has_board):
            yield raw


def xml_record_in(text: str) -> RawGame:
    try:
        root = ElementTree.fromstring(text[text.index(XML) :])
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise Refusal("damaged-file") from error
    texts = {tag: joined(root.findtext(f"Head/{name}", "")) for name, tag in _XML_TAGS.items()}
    raw = RawGame({tag: text for tag, text in texts.items() if text} | RAW_TAGS)
    result = root.findtext("Head/RecordResult", "").strip()
    raw.result = {str(code): each for code, each in RESULTS.items()}.get(result)
    for move in root.iterfind("MoveList/Move"):
        value, comment = move.get("value", ""), paragraphs(move.text or "")
        if value == "00-00":
            raw.comment = comment
            continue
        ends = re.findall("([0-9])([0-9])", value) if re.fullmatch("..-..", value) else []
        points = [from_top_left(int(column), int(row)) or "??" for column, row in ends]
        raw.plies.append(Ply("".join(points) or f"<{value}>", comment))
    return raw
