"""XQF: a binary Xiangqi format. A header of 1,024 bytes, then the move tree, depth first."""

import io
from functools import partial
from typing import NamedTuple

from game.records.binary_trees import MAX_BYTES, Node, read_tree, take
from game.records.coordinates import RAW_TAGS, RESULTS, describe_start, point
from game.records.record import Ply, RawGame, joined, paragraphs
from game.rules import Refusal

_HEADER = 1024
_TEXTS = {"Title": 80, "Event": 208, "Date": 272, "Site": 288, "Red": 304, "Black": 320}
_MASK = b"[(C) Copyright Mr. Dong Shiwei.]"  # the format scrambles with this constant


class _Keys(NamedTuple):
    """What to subtract from the values in a file. Up to version 10, nothing."""

    piece: int = 0
    origin: int = 0
    target: int = 0
    comment: int = 0
    stream: bytes = bytes(32)


def is_xqf(head: bytes) -> bool:
    return head[:2] == b"XQ" and len(head) > 3 and head[2] < 32 and b"\0" in head


def draft_of(data: bytes) -> RawGame:
    if len(data) > MAX_BYTES:
        raise Refusal("file-too-large", most=MAX_BYTES // 1_000_000)
    if len(data) < _HEADER:
        raise Refusal("damaged-file")
    header, version = data[:_HEADER], data[2]
    keys = _keys(header) if version > 10 else _Keys()
    texts = {tag: joined(_text(header[at + 1 : at + 1 + header[at]])) for tag, at in _TEXTS.items()}
    tags = {tag: text for tag, text in texts.items() if text} | RAW_TAGS
    raw = RawGame(tags, result=RESULTS.get(header[51]))
    tree = bytes((byte - keys.stream[at % 32]) % 256 for at, byte in enumerate(data[_HEADER:]))
    if tree:
        read_tree(raw, partial(_read_node, io.BytesIO(tree), keys, version))

    stored = [_point(square - keys.piece) for square in header[16:48]]
    shift = keys.piece + 1 if version >= 12 else 0
    describe_start(raw, [stored[(place - shift) % 32] for place in range(32)])
    return raw


def _keys(header: bytes) -> _Keys:
    piece = (54 * header[13] ** 2 + 221) * header[13] % 256
    origin = (54 * header[14] ** 2 + 221) * piece % 256
    target = (54 * header[15] ** 2 + 221) * origin % 256
    comment = (256 * header[12] + header[13]) % 32000 + 767
    stream = (
        _MASK[at] & (header[12 + at % 4] & header[3] | header[8 + at % 4]) for at in range(32)
    )
    return _Keys(piece, origin, target, comment, bytes(stream))


def _read_node(tree: io.BytesIO, keys: _Keys, version: int) -> Node:
    origin, target, flags, _ = take(tree, 4)
    ends = _point(origin - 24 - keys.origin), _point(target - 32 - keys.target)
    ply = Ply("".join(end or "??" for end in ends))
    if version <= 10 or flags & 0x20:
        ply.comment = _text(take(tree, int.from_bytes(take(tree, 4), "little") - keys.comment))
    continuation, alternative = (0xF0, 0x0F) if version <= 10 else (0x80, 0x40)
    return Node(ply, bool(flags & continuation), bool(flags & alternative))


def _point(square: int) -> str | None:
    return point(*divmod(square % 256, 10))


def _text(data: bytes) -> str:
    return paragraphs(data.partition(b"\0")[0].decode("gb18030", "replace"))
