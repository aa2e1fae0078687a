"""Splits a list that was typed or pasted into rows of cells."""

import csv
import re
import unicodedata

from game.name_lists import words
from game.name_lists.lines import one_for_each
from game.rules import Refusal

MOST_LINES, MOST_COLUMNS = 1000, 100
_MOST_LETTERS = 200  # of a cell

Rows = list[list[str]]

_NUMBERED = re.compile(r"(\d{1,3})(?:\s*[.):/\ufe0f\u20e3–-]+\s*|\s+)(?=[^\W\d])")
_BULLET = re.compile(r"^(?:[-–—•*+·▪●✅👉➤>]\ufe0f?\s*)+(?=[^\W\d])")
_PHONE_OR_MAIL = r"0\d[\d. ]{7,}|\S+@\S+"
_SEPARATOR = re.compile(
    rf"\s[-–—|]\s?|[-–—|]\s|[(:)](?!\d\))(?<!\(\d\))|\s{{3,}}|\s(?=(?:{words.DATE}|{_PHONE_OR_MAIL})(?:\s|$)"
    r"|(?:[Ll]ớp|sn|SN|sinh năm) \d"
    r"|(?:đã|chưa|đóng tiền|nghỉ|vắng|xin|đăng k[ýí]|tham gia|học lớp|không|paid)\b)"
)
_CLASS = re.compile(r"(.*\S)[\s-](\d{1,2}[A-Za-z/]\d{0,2})")
_SEX = re.compile(r"(.*\S) (Nam|Nữ|NAM|NỮ)")
_CODE = re.compile(r"^(\d{1,3}[.)]?\s+|)([A-Z]{1,5}[-_]?\d{2,}\w*|\d{5,})\s+([^\W\d].*)")
_CHILD = re.compile(r"([\d\W]*)(?:Bé|Em|Cháu) ((\w+) \w.*)")


def rows_in(text: str) -> Rows:
    text = unicodedata.normalize("NFC", re.sub("[\ufeff\0\u200b]", "", text))
    lines = [line for line in text.replace("\xa0", " ").splitlines() if line.strip()]
    if len(lines) > MOST_LINES * MOST_COLUMNS:  # too many even as one cell to a line
        raise Refusal("list-too-long", most=MOST_LINES)
    lines = lines[1:] if lines and re.fullmatch("sep=.", lines[0]) else lines  # Excel's own hint
    rows = tidied(_split(one_for_each(lines)))
    if len(rows) == 1 and all(
        words.could_be_name(cell) and words.role_named(cell) != "name" for cell in rows[0]
    ):
        return tidied([[cell] for cell in rows[0]])
    return rows


def tidied(rows: Rows) -> Rows:
    """Rows of one length, with no row or column that is empty."""
    rows = [[" ".join(cell.split())[:_MOST_LETTERS] for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    if len(rows) > MOST_LINES:
        raise Refusal("list-too-long", most=MOST_LINES)
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    if len(used) > MOST_COLUMNS and len(rows) > 1:
        raise Refusal("list-too-wide", most=MOST_COLUMNS)
    return [[row[at] if at < len(row) else "" for at in used] for row in rows]


def _split(lines: list[str]) -> Rows:
    counts = {each: sum(each in line for line in lines) for each in "\t;,"}
    usual = (each for each, count in counts.items() if 2 * count > len(lines))
    delimiter = next(usual, None) or next((each for each in "\t;" if counts[each]), None)
    if delimiter is None:
        return _split_message(lines)
    try:
        rows = list(
            csv.reader(
                (f"{each}\n" for each in lines),
                delimiter=delimiter,
                skipinitialspace=True,
                strict=True,
            )
        )
    except csv.Error:  # a quote that is never closed is only a quote
        rows = [line.split(delimiter) for line in lines]
    cells = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    has_heading = any(words.role_named(cell) for row in cells[:10] for cell in row)
    is_all_names = all(
        words.could_be_name(cell) and words.plain(cell) not in words.SEXES
        for row in cells
        for cell in row
    )
    if delimiter == "," and len(rows) > 1 and is_all_names and not has_heading:
        # Then commas part people, or are part of "Carlsen, Magnus".
        is_many = max(map(len, cells)) > 2 or all(
            " " in cell and words.has_surname(cell) for row in cells for cell in row
        )
        return (
            [[cell] for row in cells for cell in row]
            if is_many
            else [[", ".join(row)] for row in cells]
        )
    return _with_numbers_apart(rows)


def _split_message(lines: list[str]) -> Rows:
    """Lines such as "1. Nguyễn Văn An - 5A - 2015"."""
    # A pupil's code goes last, so that the names begin every row.
    lines = [_CODE.sub(r"\1\3 - \2", line.strip().rstrip(",;.")) for line in lines]
    rows = _with_numbers_apart([[line] for line in lines])
    for row in rows:
        row[-1:] = _details_apart(row[-1], is_numbered=any(row[:-1]))
    at = int(any(words.is_number(row[0]) and len(row) > 1 for row in rows))
    people = [row for row in rows if row[at:] and row[0] and not words.is_remark(row[at])]
    for ending in (_CLASS, _SEX, _CLASS):
        _part_ending(people, at, ending)
    return rows


def _details_apart(line: str, *, is_numbered: bool) -> list[str]:
    parts = _SEPARATOR.split(re.sub(r",(?= (?:\w+ )?\d)", " - ", line))
    cells = [cell.strip() for cell in parts if cell.strip()] or [line]
    is_name = words.is_plain_name(cells[0]) and not words.is_remark(cells[0])
    is_person = is_numbered or (is_name and words.has_surname(cells[0]) and line[-1] != ":")
    return cells if is_person or not words.is_remark(line) else [line]


def _part_ending(rows: Rows, at: int, ending: re.Pattern[str]) -> None:
    """A class or a sex after each name is no part of it, unless it tells namesakes apart."""
    ended = [(row, found) for row in rows if (found := ending.fullmatch(row[at]))]
    if ending is _SEX:  # Nam is a name too
        is_sure = len(ended) > 2 or any(found[2].lower() == "nữ" for _, found in ended)
        is_detail = is_sure and 5 * len(ended) >= 4 * len(rows)
    else:
        are_distinct = len({found[1] for _, found in ended}) == len(ended)
        is_detail = 2 * len(ended) > len(rows) and are_distinct
    for row, found in ended if is_detail else []:
        row[at : at + 1] = found.groups()


def _bare(cell: str) -> str:
    """Without its bullet, or the "Bé" before a child's full name."""
    child = _CHILD.fullmatch(cell)
    return _BULLET.sub("", child[1] + child[2] if child and words.has_surname(child[3]) else cell)


def _with_numbers_apart(rows: Rows) -> Rows:
    """A number that begins a row gets a cell of its own."""
    rows = [[_bare(row[0].strip()), *row[1:]] for row in rows if row]
    numbers = [_NUMBERED.match(row[0]) for row in rows]
    if not any(numbers):
        return rows
    return [
        [found[1], row[0][found.end() :], *row[1:]] if found else ["", *row]
        for row, found in zip(rows, numbers, strict=True)
    ]
