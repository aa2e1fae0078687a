"""Splits a text into tags, comments, sentences, and runs of moves with what stands around each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from game.notation import plain_text
from game.records import cues
from game.records.phrases import is_filler
from game.records.tokens import Token, located, plain_pgn

_ASIDE = re.compile(
    r'\[\s*(?P<name>\w{1,60})\s*["“]'
    r'(?:(?P<value>(?:[^"\\]|\\.){0,500})"|(?P<loose>.{0,500}?)["”])\s*\]'
    r"|\{(?P<comment>[^}]*)(?P<closed>\})?|;(?P<remark>.*)"
)
_FOOTNOTE = re.compile(r"\s*(?:\((?:\d{1,2}|[a-z]|\*+)\)|\[\d{1,2}\])")
_LONGEST_CUE = 300  # characters of a sentence that are searched for an "if"

_CHOICE = re.compile(r"\s*(?:(?:[-–•*+]|[a-eA-E][.)])\s|(\d)[.)](?!\.))")
_REMARK = Token("word", "(remark)")

Located = tuple[int, Token]
# How a run stands in its line: first, first but as a sentence's subject, after a colon, after a
# remark in brackets, or after other words.
Setting = Literal["first", "subject", "labelled", "resumed", "inside"]


@dataclass(slots=True, eq=False)
class Run:
    """Moves that follow each other with no words between them."""

    tokens: list[Token]
    text: str
    setting: Setting = "first"
    cue: cues.Cue = ""
    previous: "Run | None" = None  # on its own line
    precedes_words: bool = False
    is_in_list: bool = False  # its line begins with a move, or with a move's number
    follows_gap: bool = False  # an empty line
    is_played: bool = False

    @property
    def follows_words(self) -> bool:
        return self.setting not in ("first", "subject")

    @property
    def is_supposed(self) -> bool:
        return self.cue == "supposed"


def passages(lines: Iterable[str]) -> Iterator[Token | Run]:
    is_in_comment = has_tags = follows_gap = False
    lead_in, choices = "", 0  # words that speak of the next line, and the choices under them
    for whole_line in lines:
        if is_in_comment and whole_line.startswith('[Event "'):
            is_in_comment = False
            yield Token("unclosed", "")
        if whole_line.startswith("%") and not is_in_comment:
            continue
        line = "{" + whole_line if is_in_comment else whole_line
        is_in_comment = False
        for part in _parts(line, has_tags):
            if isinstance(part, str) and _is_choice(part, lead_in, choices + 1):
                choices += 1
                yield Token("prose", part + "\n")
            elif isinstance(part, str):
                lead_in, choices = "" if choices else lead_in, 0
                yield from _in_text(part, lead_in, has_tags, follows_gap)
                lead_in = _lead_in(part)
            elif part["name"]:
                has_tags, value = True, part["loose"] if part["value"] is None else part["value"]
                yield Token("tag", re.sub(r'\\(["\\])', r"\1", value), part["name"])
            else:
                is_in_comment = part["comment"] is not None and not part["closed"]
                text = part["comment"] or part["remark"] or ""
                yield Token("comment", text + "\n" * is_in_comment)
        follows_gap = not line.strip()
    if is_in_comment:
        yield Token("unclosed", "")


def _lead_in(line: str) -> str:
    if line[-1].isdigit() and line[0].isdigit():  # the quick way, for most lines of PGN
        return ""
    words = plain_text(line[-_LONGEST_CUE:])
    return words if cues.leads_on(words) else ""


def _is_choice(line: str, lead_in: str, number: int) -> bool:
    """Under "Red has two ways:", a line with a bullet, or with its own count and one move."""
    if not (lead_in and cues.offers_choices(lead_in) and (mark := _CHOICE.match(line))):
        return False
    kinds = [token.kind for _, token in located(plain_text(line))]
    return not mark[1] or (int(mark[1]) == number and kinds[1:3] != ["move", "move"])


def _parts(line: str, has_tags: bool) -> Iterator[str | re.Match[str]]:
    """A line's tags and comments, and the text between them."""
    start = 0
    for aside in _ASIDE.finditer(line):
        # Forums part their moves and their sentences with semicolons, where PGN begins a comment.
        if aside["remark"] is not None and not has_tags:
            kinds = {token.kind for _, token in located(plain_text(aside["remark"]))}
            if "move" in kinds and ("word" not in kinds or re.match(r"\s*\d+\.", aside["remark"])):
                break
        if line[start : aside.start()].strip():
            yield line[start : aside.start()]
        yield aside
        start = aside.end()
    if line[start:].strip():
        yield line[start:]


def _in_text(
    original: str, lead_in: str, has_tags: bool, follows_gap: bool
) -> Iterator[Token | Run]:
    if not lead_in and (quick := plain_pgn(original)):
        yield Run(quick, original, is_in_list=True, follows_gap=follows_gap)
        return
    text = original if original.isascii() else plain_text(original)
    found = _with_subjects_apart(_sorted_out(list(located(text)), has_tags), text)
    if (_FOOTNOTE.match(text) and not has_tags) or all(token.kind == "word" for _, token in found):
        yield from [Token("prose", original + "\n")] if found else []
        return
    groups = [list(group) for _, group in groupby(found, lambda each: each[1].kind == "word")]
    opening = next(located(text))[1]
    # As in "3. Red plays R1=2": the number belongs to the line's first move.
    number = [opening] if opening.move_number and groups[0][0][1].kind == "word" else []
    is_in_list = bool(number) or groups[0][0][1].kind != "word"
    starts = [0, *(group[0][0] for group in groups[1:]), len(text)]
    previous: Run | None = None
    cue: cues.Cue = ""
    for index, group in enumerate(groups):
        piece, is_last = text[starts[index] : starts[index + 1]], index + 1 == len(groups)
        if group[0][1].kind == "word":
            yield Token("prose", piece + "\n" * is_last)
            continue
        tokens = [token for _, token in group]
        start, end = starts[index : index + 2]
        before = (
            text[max(start - _LONGEST_CUE, starts[max(index - 2, 0)]) : start] if index else lead_in
        )
        after = text[end : end + _LONGEST_CUE]
        is_lone = [token.kind for token in tokens].count("move") == 1
        # As in "Example 2:", a label may end with a number.
        label = before + tokens[0].text * (tokens[0].kind == "number" and ":" in tokens[0].text)
        setting = _setting(groups[index - 1] if index else [], label, after if is_lone else "")
        if index:
            cue = cues.cue_before(before + piece[:3], cue)
        elif lead_in:
            cue = cues.cue_before(lead_in, is_above=True)
        if is_lone and tokens[0].kind == "number" and cues.begins_with_or(after):
            cue = "supposed"
        is_in_list |= setting == "labelled"
        previous = Run(
            (number if index == 1 and tokens[0].kind != "number" else []) + tokens,
            piece + "\n" * is_last,
            setting,
            cue or ("told" if number and index < 4 else ""),
            previous,
            precedes_words=not is_last,
            is_in_list=is_in_list,
            follows_gap=follows_gap,
        )
        yield previous


def _setting(words: list[Located], before: str, after: str) -> Setting:
    if not words:
        return "subject" if cues.begins_with_verb(after) else "first"
    if all(token == _REMARK for _, token in words) and not cues.begins_with_verb(after):
        return "resumed"
    return "labelled" if words[-1][1].text and before.rstrip().endswith(":") else "inside"


def _with_subjects_apart(found: list[Located], text: str) -> list[Located]:
    """In "3. Bc4: f7 is weak", an empty word parts the move from the sentence after it."""
    parted = found[:1]
    for index, (at, token) in enumerate(found[1:], start=1):
        kinds = [each.kind for _, each in found[index - 1 : index + 2]]
        if kinds == ["move", "move", "word"] and found[index + 1][1] != _REMARK:
            mark, after = text[found[index - 1][0] : at].rstrip()[-1], found[index + 1][1].text
            if mark in ".:" or (mark == "," and cues.begins_with_verb(after)):
                parted.append((at, Token("word", "")))
        parted.append((at, token))
    return parted


def _sorted_out(found: list[Located], has_tags: bool) -> list[Located]:
    """Makes a word of whatever is part of a sentence, and drops the words that say nothing."""
    found = _with_remarks_as_words(found, has_tags)
    kept: list[Located] = []
    fillers = _fillers(found)
    for index, (at, token) in enumerate(found):
        is_in_sentence = bool(kept) and kept[-1][1].kind == "word"
        if token.is_near_miss and not is_in_sentence:
            kept.append((at, Token("move", token.text)))  # so that the reader reports it
        elif is_in_sentence or index not in fillers:
            kept.append((at, Token("word", token.text) if token.kind == "miss" else token))
    return [
        each
        for _, group in groupby(kept, lambda each: each[1].kind == "word")
        for each in _runs_only(list(group), kept)
    ]


def _fillers(found: list[Located]) -> set[int]:
    """Where the words are that say nothing and begin no sentence."""
    places: set[int] = set()
    if any(token.kind != "word" for _, token in found):
        begins_sentence = False
        for index, (_, token) in reversed(list(enumerate(found))):
            begins_sentence = token.kind == "word" and (
                begins_sentence or not is_filler(token.text)
            )
            if token.kind == "word" and not begins_sentence:
                places.add(index)
    return places


def _runs_only(group: list[Located], line: list[Located]) -> list[Located]:
    """Among words, a number, a sign or a result with no move beside it is a word too."""
    kinds = [token.kind for _, token in group]
    is_alone, is_last = len(group) == len(line), group[-1] is line[-1]
    if (
        is_alone
        or "move" in kinds
        or kinds.count("open") != kinds.count("close")
        or (is_last and kinds[-1] == "result")
    ):
        return group
    return [(at, Token("word", token.text)) for at, token in group]


def _with_remarks_as_words(found: list[Located], has_tags: bool) -> list[Located]:
    """A bracket with words in it is a remark, unless it is PGN and has a numbered move."""
    opened: list[int] = []
    remarks: list[tuple[int, int]] = []
    words = numbered = -1  # where the last of each was seen
    for index, (_, token) in enumerate(found):
        if token.kind == "word" and not token.is_near_miss:
            words = index
        elif token.kind == "move" and index and found[index - 1][1].move_number:
            numbered = index
        elif token.kind == "open":
            opened.append(index)
        elif opened and token.text.endswith(")"):
            start = opened.pop()
            is_mark = token.kind == "number" and start == index - 1  # of a footnote
            if is_mark or (words > start and not (has_tags and numbered > start)):
                remarks.append((start, index))
    # The outermost first, so that each token is looked at once.
    end = -1
    for start, last in sorted(remarks):
        for index in range(max(start, end + 1), last + 1):
            found[index] = (found[index][0], _REMARK)
        end = max(end, last)
    return found
