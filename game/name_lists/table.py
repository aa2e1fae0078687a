"""A list as it was understood: what each column holds, and which rows are people."""

import re
from itertools import pairwise

from msgspec import Struct

from game.name_lists import words
from game.name_lists.cells import Rows, tidied
from game.name_lists.columns import roles_of
from game.name_lists.words import Role

_ROWS_SEARCHED = 30  # for the heading


class Row(Struct):
    cells: list[str]
    is_on: bool


class Table(Struct):
    columns: list[Role]
    rows: list[Row]


class Person(Struct):
    name: str
    birth_date: str | None  # as it was written, since 01/02 can be read two ways
    sex: str | None  # male or female
    club: str | None
    rating: int | None


def people_in(table: Table) -> list[Person]:
    found = (_person(table.columns, row.cells) for row in table.rows if row.is_on)
    return [person for person in found if person.name]


def _person(columns: list[Role], cells: list[str]) -> Person:
    def text(role: Role) -> str:
        return " ".join(
            cell for each, cell in zip(columns, cells, strict=False) if each == role and cell
        )

    sex, rating = (
        words.plain(text("sex")),
        re.fullmatch(r"(\d)[.,' ]?(\d{3}|\d{2})(?:[.,]0+)?", text("rating")),
    )
    return Person(
        f"{text('name')} {text('given')}".strip(",; "),
        text("birth_date") or None,
        "female" if sex == "x" else words.SEXES.get(sex),  # a column headed Nữ is ticked
        text("club") or None,
        int(rating[1] + rating[2]) if rating else None,
    )


def understood(rows: Rows) -> Table:
    """The best guess. Every row is kept, so that whatever is left out can be seen."""
    if not rows:
        return Table([], [])
    rows = _stacked(rows)
    at = _heading_row(rows)
    headings = [""] * len(rows[0]) if at is None else rows[at]
    start = 0 if at is None else at + 1
    if at is not None and rows[start:] and _is_heading(rows[start]):  # a second row of headings
        pairs = zip(headings, rows[start], strict=True)
        headings = [lower if words.role_named(lower) else upper for upper, lower in pairs]
    switches = [False] * start + _which_are_people(rows[start:], has_heading=at is not None)
    columns = roles_of(headings, [row for row, is_on in zip(rows, switches, strict=True) if is_on])
    return Table(
        columns,
        [
            Row(row, is_on and _has_name(columns, row))
            for row, is_on in zip(rows, switches, strict=True)
        ],
    )


def _has_name(columns: list[Role], cells: list[str]) -> bool:
    name = _person(columns, cells).name
    is_column_numbers = len(cells) > 1 and re.fullmatch(r"[\d\s()]+", name)
    return bool(name) and not is_column_numbers


def _is_heading(row: list[str]) -> bool:
    roles = [words.role_named(cell) for cell in row if cell]
    return (
        len(row) > 1
        and 2 * sum(map(bool, roles)) > len(roles)
        and not any(map(words.is_number, row))
    )


def _heading_row(rows: Rows) -> int | None:
    for at, row in enumerate(rows[:_ROWS_SEARCHED]):
        cells = [cell for cell in row if cell]
        if words.is_number(cells[0]):
            return None
        roles = [words.role_named(cell) for cell in cells]
        is_over_numbers = (
            len(cells) > 1 and rows[at + 1 :] and row[0] and words.is_number(rows[at + 1][0])
        )
        if {"name", "given"} & set(roles) or (len(cells) > 1 and sum(map(bool, roles)) > 1):
            return at
        if is_over_numbers and not any(map(words.is_remark, cells)):
            return at
        if len(row) == 1 and not words.is_remark(cells[0]):
            return None
    return None


def _stacked(rows: Rows) -> Rows:
    """A list that was printed in blocks side by side, as one long one."""
    at, width = _heading_row(rows), len(rows[0])
    if at is None:
        starts = [column for column in range(width - 1) if _counts_people(rows, column)]
    else:
        plain = [words.plain(cell) for cell in rows[at]]
        first = next(filter(None, plain), "")
        starts = [column for column in range(width) if plain[column] == first]
    if len(starts) < 2:
        return rows
    top, body = rows[: (at or 0)], rows[(at or 0) :]
    blocks = list(pairwise([*starts, width]))
    # Titles and signatures run across the blocks, and stay as they are, at the top and the end.
    end = next((n for n, row in enumerate(body) if any(map(words.is_closing, row))), len(body))
    stacked = [row[left:right] for left, right in blocks for row in body[:end]]
    return tidied([*_joined(top), *stacked, *_joined(body[end:])])


def _joined(rows: Rows) -> Rows:
    return [[" ".join(filter(None, row))] for row in rows]


def _counts_people(rows: Rows, column: int) -> bool:
    pairs = [
        (int(re.split(r"\D", row[column])[0]), row[column + 1])
        for row in rows
        if words.is_number(row[column])
    ]
    is_counting = all(one[0] < other[0] <= one[0] + 3 for one, other in pairwise(pairs))
    return (
        len(pairs) > 1
        and is_counting
        and all(" " in name and words.could_be_name(name) for _, name in pairs)
    )


def _which_are_people(rows: Rows, *, has_heading: bool) -> list[bool]:
    numbered = [len(row) > 1 and words.is_number(row[0]) and any(row[1:]) for row in rows]
    is_numbered_list = 3 * sum(numbered) > len(rows)
    filled = sorted(sum(map(bool, row)) for row in rows)
    usual = filled[len(filled) // 2] if rows else 0
    is_closed = is_numbered_list and not has_heading  # until the first number
    switches: list[bool] = []
    for row, has_number in zip(rows, numbered, strict=True):
        cells = [cell for cell in row if cell]
        is_full = len(cells) >= usual > 1
        if has_number or (len(cells) > 1 and "name" in map(words.role_named, cells)):
            is_closed = False
        elif any(switches) and words.is_closing(cells[0]):
            is_closed = True
        is_title = not (has_heading or any(switches)) and len(cells) == 1 and usual > 2
        is_odd = is_numbered_list and not words.is_plain_name(cells[0])
        is_other = _is_heading(row) or words.is_remark(cells[0]) or is_title or is_odd
        is_other &= not (has_heading and is_full and usual > 2 and not _is_heading(row))
        switches.append(
            has_number or not (is_other or (is_closed and (is_numbered_list or not is_full)))
        )
    return switches if has_heading or is_numbered_list else _without_greetings(rows, switches)


def _without_greetings(rows: Rows, switches: list[bool]) -> list[bool]:
    """Around a list of full names, a line that is not written as they are is none."""
    firsts = [next(filter(None, row)) for row in rows]
    names = [
        at
        for at, cell in enumerate(firsts)
        if switches[at] and words.is_plain_name(cell) and words.has_surname(cell)
    ]
    if len(names) < 2 or 2 * len(names) < sum(switches):
        return switches

    def is_talk(cell: str) -> bool:
        is_shouted = cell.isupper() and not firsts[names[0]].isupper() and cell.count(" ") > 1
        is_sentence = cell.rsplit(maxsplit=1)[-1].islower() and cell.count(" ") > int(
            cell.islower()
        )
        return words.is_teacher(cell) or (
            (is_shouted or is_sentence) and not words.has_surname(cell)
        )

    return [
        is_on and (names[0] <= at <= names[-1] or not is_talk(firsts[at]))
        for at, is_on in enumerate(switches)
    ]
