"""Finds the names in a list that was typed, or copied from a spreadsheet."""

import csv
import io
import re
import unicodedata
from itertools import zip_longest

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
    for index, row in enumerate(rows[:10]):
        if columns := _name_columns(row):
            rows = [each for each in rows[index + 1 :] if each != row]
            break
    else:
        if len(rows) == 1 and all(map(_could_be_name, filter(None, rows[0]))):
            rows = [[cell] for cell in rows[0]]
        columns = _likely_columns(rows)
    names = (" ".join(row[at] for at in columns if at < len(row)).strip() for row in rows)
    return [name for each in names if (name := _BULLET.sub("", each).rstrip(",; "))]


def _rows(text: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.strip()]
    delimiter = next((each for each in "\t;" if each in text), ",")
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
    """None, unless the row is a heading."""
    plain = [_plain(cell) for cell in row]
    columns = [at for at, cell in enumerate(plain) if _NAME_HEADING.fullmatch(cell)]
    if [plain[at] for at in columns] == ["ho"] and not any(map(_OTHER_HEADING.fullmatch, plain)):
        return []  # Hồ is a name
    return columns


def _likely_columns(rows: list[list[str]]) -> list[int]:
    """The first column of words, with the next if that holds given names."""
    columns = [[cell for cell in column if cell] for column in zip_longest(*rows, fillvalue="")]
    are_names = [2 * sum(map(_could_be_name, column)) > len(column) for column in columns]
    first = are_names.index(True) if any(are_names) else 0
    following = columns[first + 1] if first + 1 < len(columns) else []
    are_given_names = all(cell.isalpha() for cell in following) and not (
        {_plain(cell) for cell in following} <= _SEXES or 2 * len(set(following)) <= len(following)
    )
    return [first, first + 1] if are_given_names else [first]


def _could_be_name(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d][^\d@]*(\s\(?\d\w*\)?)?", _BULLET.sub("", cell)))


def _plain(cell: str) -> str:
    letters = unicodedata.normalize("NFD", cell.casefold().replace("đ", "d").replace("_", " "))
    return "".join(each for each in letters if not unicodedata.combining(each)).strip(" .:*")
