"""Guesses what each column of a list holds, from its heading and from its cells."""

import re
from collections.abc import Callable, Sequence

from game.name_lists import words
from game.name_lists.words import Role

_PLACE = re.compile(
    r"(th|thcs|thpt|tieu hoc|clb|cau lac bo|truong (th|thcs|thpt|tieu)|nvh)\b.*|.*\b(school|club)"
)
# Peoples, towns and grades: the other columns of single words.
_NO_GIVEN_NAME = re.compile("kinh|tày|thái|mường|nùng|dao|h?'?mông|khmer|huế|vinh|giỏi|khá|đạt|tốt")


def roles_of(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Role]:
    """`rows` are those that seem to be people."""
    columns = [[row[at] for row in rows if row[at]] for at in range(len(headings))]
    named = [words.role_named(each) if each else None for each in headings]
    roles = [
        role or _role_by_cells(cells, heading)
        for role, cells, heading in zip(named, columns, headings, strict=True)
    ]
    if not {"name", "given"} & set(roles) and columns:
        free = [at for at, role in enumerate(roles) if role == "ignored" and not named[at]]
        roles[max(free or range(len(columns)), key=lambda at: _likeness(columns[at], at))] = "name"
    if "name" not in roles and columns:  # a lone "Tên" is the whole name
        roles[roles.index("given")] = "name"
    _keep_one_name(roles, headings, columns)
    _complete_names(roles, headings, columns, rows)
    return roles


def _most(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(map(bool, map(test, cells))) > len(cells)


def _role_by_cells(cells: Sequence[str], heading: str) -> Role:
    if heading:  # one that is not known: only a school shows by itself
        return (
            "club" if _most(cells, lambda cell: _PLACE.fullmatch(words.plain(cell))) else "ignored"
        )
    tests: dict[Role, Callable[[str], object]] = {
        "birth_date": lambda cell: re.fullmatch(words.DATE, cell),
        "rating": lambda cell: re.fullmatch(r"[12]\d{3}", cell),
        "club": lambda cell: _PLACE.fullmatch(words.plain(cell)),
    }
    if cells and all(words.plain(cell) in words.SEXES for cell in cells):
        return "sex"
    is_ratings = any(re.fullmatch(r"1[0-8]\d\d|2[1-9]\d\d", cell) for cell in cells)
    found = (role for role, test in tests.items() if _most(cells, test))
    return next((role for role in found if role != "birth_date" or not is_ratings), "ignored")


def _likeness(cells: Sequence[str], at: int) -> tuple[bool, bool, bool, int]:
    """Of a column to one of names. The leftmost wins a tie."""
    is_varied = 2 * len(set(cells)) > len(cells)
    is_names = _most(cells, words.could_be_name)
    return is_names, _most(cells, words.has_surname) and len(set(cells)) > 1, is_varied, -at


def _keep_one_name(roles: list[Role], headings: Sequence[str], columns: list[list[str]]) -> None:
    """Beside a column of whole names, another holds a relative, a grade or a nickname."""
    whole = [
        at
        for at, role in enumerate(roles)
        if role == "name" and not words.is_part_of_name(headings[at])
    ]
    best = max(whole, key=lambda at: _likeness(columns[at], at), default=None)
    for at, heading in enumerate(headings):
        is_nickname = (
            words.plain(heading) == "ten goi" and best is not None and not _are_cut(columns[best])
        )
        if at != best and (at in whole or is_nickname):
            roles[at] = "ignored"


def _complete_names(
    roles: list[Role],
    headings: Sequence[str],
    columns: list[list[str]],
    rows: Sequence[Sequence[str]],
) -> None:
    """Take in the rest of a name from the columns beside it, and leave out what only repeats it."""
    if "name" not in roles:
        return
    parts = [at for at, role in enumerate(roles) if role in ("name", "given")]
    longest = max(parts, key=lambda at: sum(map(len, columns[at])))
    for at in parts:
        repeats = [
            f" {words.plain(row[at])} " in f" {words.plain(row[longest])} "
            for row in rows
            if row[at]
        ]
        if at != longest and 5 * sum(repeats) >= 4 * len(repeats):
            roles[at] = "ignored"
            roles[longest] = "name"
    first = roles.index("name")
    # "First name, Last name" is already in its order, unless the names are Vietnamese.
    if "given" in roles[:first] and not _most(columns[first], words.has_surname):
        roles[roles.index("given")] = "name"
    at = parts[-1]
    while "given" not in roles and at + 1 < len(roles) and not headings[at + 1]:
        at += 1
        if roles[at] != "ignored" or not _goes_on(
            columns[at - 1], columns[at], bool(headings[first])
        ):
            break
        has_more = at + 1 < len(roles) and _most(columns[first], lambda cell: " " not in cell)
        roles[at] = (
            "name"
            if has_more
            and roles[at + 1] == "ignored"
            and _goes_on(columns[at], columns[at + 1], True)
            else "given"
        )


def _are_cut(names: list[str]) -> bool:
    """Văn and Thị are middle names, so a name that ends in one goes on elsewhere."""
    return 4 * sum(name.lower().endswith((" văn", " thị")) for name in names) >= len(names)


def _goes_on(names: list[str], cells: list[str], is_under_merged_heading: bool) -> bool:
    """Whether a column with no heading holds the rest of the names, and not clubs or towns."""
    cells = [re.sub(r" ?\(.*\)", "", cell) for cell in cells]
    if not _most(cells, lambda cell: cell.replace(" ", "").isalpha() and cell.count(" ") < 2):
        return False
    is_after_surname = _most(names, lambda cell: " " not in cell and words.has_surname(cell))
    are_given = _most(
        cells, lambda cell: " " not in cell and not _NO_GIVEN_NAME.fullmatch(cell.lower())
    )
    could_go_on = _most(names, lambda cell: cell.count(" ") < 2 or words.has_surname(cell))
    is_varied = 2 * len(set(cells)) > len(cells)
    return (
        is_under_merged_heading
        or is_after_surname
        or (is_varied and (_are_cut(names) or (are_given and (could_go_on or len(cells) > 4))))
    )
