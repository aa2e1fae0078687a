"""DhtmlXQ: the tags in which forum pages embed a Xiangqi game."""

import html
import re
from collections.abc import Iterator

from game.records.coordinates import RAW_TAGS, describe_start, from_top_left
from game.records.phrases import result_in
from game.records.record import Ply, RawGame, joined, paragraphs
from game.rules import Refusal

MARK = "[DhtmlXQ_"
_START = "0919293949596979891777062646668600102030405060708012720323436383"
_FIELD = re.compile(r"\[DhtmlXQ_(\w{1,40})\]((?:(?!\[/?DhtmlXQ).)*)", re.DOTALL)
_TAGS = {"title": "Title", "event": "Event", "place": "Site", "date": "Date", "round": "Round"} | {
    "red": "Red",
    "redteam": "RedTeam",
    "black": "Black",
    "blackteam": "BlackTeam",
    "open": "Opening",
}
_SCRIPT_LINE = re.compile(r"\[([0-9]{1,5}_[0-9]{1,5}_[0-9]{1,5})\]([0-9]*)")


def raw_games_in(text: str) -> Iterator[RawGame]:
    for block in re.split(r"\[/?DhtmlXQ\]", text):
        fields: dict[str, str] = {}
        for found in _FIELD.finditer(block):
            name = found[1].lower()
            if fields.get(name):  # a second game, with nothing to mark its start
                yield from _draft(fields)
                fields = {}
            fields[name] = html.unescape(re.sub("<[^<>]{0,200}>", " ", found[2])).strip()
        if fields.get("movelist") == "" and text.count("[DhtmlXQ]") == 1:
            # Some pages keep the moves in a script beside the tags.
            fields |= {f"move_{name}": digits for name, digits in _SCRIPT_LINE.findall(text)}
        yield from _draft(fields)


def _draft(fields: dict[str, str]) -> Iterator[RawGame]:
    if not fields.keys() & {"movelist", "binit", "move_0_1_0"}:
        return
    tags = {tag: joined(fields[name]) for name, tag in _TAGS.items() if fields.get(name)}
    raw = RawGame(tags | RAW_TAGS, comment=_comment(fields, "comment0"))
    raw.result = result_in(fields.get("result", ""))
    try:
        raw.plies = _tree(fields, raw.problems)
        start = re.sub(r"\s", "", fields.get("binit", "")) or _START
        if not re.fullmatch("[0-9]{64}", start):
            raise Refusal("damaged-file")
        describe_start(raw, [_point(start[at : at + 2]) for at in range(0, 64, 2)])
        if fields.get("fen") and not fields.get("binit"):
            raw.tags["FEN"] = fields["fen"]
    except Refusal as refusal:
        raw.plies, raw.problems = [], [refusal]
    yield raw


def _tree(fields: dict[str, str], problems: list[Refusal]) -> list[Ply]:
    """In `move_a_b_c`, branch c leaves branch a at ply b, counted from the start of the game."""
    branches = {
        int(found[3]): (int(found[1]), int(found[2]), digits)
        for name, digits in fields.items()
        if (found := re.fullmatch("move_([0-9]{1,5})_([0-9]{1,5})_([0-9]{1,5})", name))
    }
    main = fields.get("movelist") or branches.get(0, (0, 1, ""))[2]
    # For each branch, by ply number, the move to which an alternative is attached.
    line = _line(fields, main, 1, "comment")
    known = {0: dict(enumerate(line, 1))}
    for branch, (parent, first, digits) in sorted(branches.items()):
        if branch == 0:
            continue
        anchors = known.get(parent, {})
        if first not in anchors:
            problems.append(Refusal("damaged-file"))
            continue
        variation = _line(fields, digits, first, f"comment{branch}_")
        anchors[first].variations.append(variation)
        known[branch] = dict(enumerate(variation, first)) | {first: anchors[first]}
    return line


def _line(fields: dict[str, str], digits: str, first: int, comment_prefix: str) -> list[Ply]:
    line = []
    for number, code in enumerate(re.findall(".{1,4}", re.sub(r"\s", "", digits)), first):
        origin, target = _point(code[:2]), _point(code[2:])
        move = origin + target if origin and target else f"<{code}>"
        line.append(Ply(move, _comment(fields, f"{comment_prefix}{number}")))
    return line


def _point(code: str) -> str | None:
    return from_top_left(int(code[0]), int(code[1])) if re.fullmatch("[0-9]{2}", code) else None


def _comment(fields: dict[str, str], name: str) -> str:
    return paragraphs(fields.get(name, "").replace("||", "\n"))
