"""Finds the names in a list that was typed, or copied from a spreadsheet."""

import csv
import io
import re
import unicodedata
from itertools import zip_longest

from game.rules import Refusal

MOST_LINES = 1000
_COLUMNS_SEARCHED = 20

_NAME_HEADING = re.compile(
    r"((full|first|last|given|family|player|student)('?s)? ?)?names?|surname|players?|students?"
    r"|(ho (va |& )?ten|ten)( (hoc sinh|hs|ky thu|vdv))?|ho( (va )?(ten |chu )?(dem|lot))?"
    r"|hoc sinh|ky thu|vdv|van dong vien|nguoi choi"
)
_OTHER_HEADING = re.compile(r"s?tt|no|#|id|lop|class|elo|rating|club|clb|ngay sinh|gioi tinh")
_SEXES = {"nam", "nu", "m", "f", "male", "female"}
_BULLET = re.compile(r"^(\d{1,3}\s*[.):/-]\s*|\d{1,3}\s+|[-–•*+]\s+)(?=[^\W\d])")


def names_in(text: str) -> list[str]:
    rows = _rows(unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\0", "")))
    is_table = any(len(row) > 1 for row in rows)
    for index, row in enumerate(rows[: 10 if is_table else 2]):  # a title may come first
        if columns := _name_columns(row):
            rows = [each for each in rows[index + 1 :] if each != row]
            # "Họ và tên" is often one merged heading over two columns.
            if columns[-1] + 1 == len(row) or not row[columns[-1] + 1]:
                columns += _given_names_after(columns[-1], rows)
            break
    else:
        if len(rows) == 1 and all(map(_could_be_name, filter(None, rows[0]))):
            rows = [[cell] for cell in rows[0]]
        columns = _likely_columns(rows)
    names = (" ".join(row[at] for at in columns[:4] if at < len(row)).strip() for row in rows)
    return [name for each in names if (name := _BULLET.sub("", each).rstrip(",; "))]


def _rows(text: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_LINES:
        raise Refusal("list-too-long", most=MOST_LINES)
    usual = (each for each in "\t;," if 2 * sum(each in line for line in lines) > len(lines))
    delimiter = next(usual, None) or next((each for each in "\t;" if each in text), ",")
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    has_open_quote = text.count('"') % 2
    cells = (line.split(delimiter) for line in lines) if has_open_quote else reader
    rows = [[" ".join(cell.split()) for cell in row] for row in cells]
    rows = [row for row in rows if any(row)]
    if delimiter != "," or len(rows) < 2 or any(map(_name_columns, rows[:10])):
        return rows
    # With no heading and no column of numbers, commas part people, or "Carlsen, Magnus".
    if not all(_could_be_name(cell) for row in rows for cell in row if cell):
        return rows
    if max(len([*filter(None, row)]) for row in rows) > 2:
        return [[cell] for row in rows for cell in row]
    return [[", ".join(filter(None, row))] for row in rows]


def _name_columns(row: list[str]) -> list[int]:
    """Empty, unless the row is a heading."""
    plain = [_plain(cell) for cell in row]
    columns = [at for at, cell in enumerate(plain) if _NAME_HEADING.fullmatch(cell)]
    if [plain[at] for at in columns] == ["ho"] and not any(map(_OTHER_HEADING.fullmatch, plain)):
        return []  # Hồ is a name
    return columns


def _likely_columns(rows: list[list[str]]) -> list[int]:
    """The first column of words, with the next if that holds given names."""
    searched = zip_longest(*(row[:_COLUMNS_SEARCHED] for row in rows), fillvalue="")
    columns = [[cell for cell in column if cell] for column in searched]
    are_names = [2 * sum(map(_could_be_name, column)) > len(column) for column in columns]
    first = are_names.index(True) if any(are_names) else 0
    return [first, *_given_names_after(first, rows)]


def _given_names_after(column: int, rows: list[list[str]]) -> list[int]:
    """The next column, if it holds single words that are not sexes or the names of a few clubs."""
    cells = [cell for row in rows for cell in row[column + 1 : column + 2] if cell]
    is_category = {_plain(cell) for cell in cells} <= _SEXES or 2 * len(set(cells)) <= len(cells)
    return [column + 1] if all(map(str.isalpha, cells)) and not is_category else []


def _could_be_name(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d][^\d@]*(\s\(?\d\w*\)?)?", _BULLET.sub("", cell)))


def _plain(cell: str) -> str:
    letters = unicodedata.normalize("NFD", cell.casefold().replace("đ", "d").replace("_", " "))
    return "".join(each for each in letters if not unicodedata.combining(each)).strip(" .:*")
