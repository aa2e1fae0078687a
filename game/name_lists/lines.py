"""Brings a pasted list to one line for each person, whatever it was copied from."""

import re
from itertools import pairwise, takewhile

from game.name_lists import words

_RULE = re.compile(r"[\s|:+-]*")  # under the heading of a Markdown table
_SENDER = re.compile(r"^\[[\d/:., APMapm-]{5,25}\][^:\t]{0,40}:\s*(?=\S)")
_NUMBER = re.compile(r"(?<![^\s,;:])(\d{1,3})[.)/]\s*(?=[^\W\d])")
_AND = re.compile(r"\s(?:và|and|&)\s")
_GROUP = re.compile(r"nam|nu|boys|girls|(to|nhom|doi|lop|bang|group|team) \w+")


def one_for_each(lines: list[str]) -> list[str]:
    if 2 * sum(line.lstrip().startswith("|") for line in lines) > len(lines):
        rows = (line.strip().removeprefix("|") for line in lines if not _RULE.fullmatch(line))
        return [row.replace("|", "\t").replace("**", "") for row in rows]
    if any("\t" in line for line in lines):
        return lines
    lines = [_SENDER.sub("", line).strip() for line in lines]
    if table := _from_cells(lines):
        return table
    return _names_apart([each for line in lines for each in _numbered_apart(line)])


def _from_cells(lines: list[str]) -> list[str]:
    """Word pastes a table one cell to a line, and leaves out the empty ones."""
    starts: list[int] = []
    for at, line in enumerate(lines):
        is_apart = not starts or at > starts[-1] + 1
        if is_apart and line.strip(".").lstrip("0") == str(len(starts) + 1):
            starts.append(at)
    if len(starts) > 1:
        width = max(other - one for one, other in pairwise(starts))
        above = takewhile(lambda line: not words.is_remark(line), reversed(lines[: starts[0]]))
        top = starts[0] - min(len(list(above)), width)
        cuts = [*range(top + 1), *starts, *range(starts[-1] + width, len(lines)), len(lines)]
    else:
        top = len(list(takewhile(words.is_remark, lines)))
        roles = list(takewhile(bool, map(words.role_named, lines[top:])))
        if "name" not in roles or not 1 < len(roles) <= (len(lines) - top) // 2:
            return []
        cuts = [*range(top), *range(top, len(lines), len(roles)), len(lines)]
    return ["\t".join(lines[one:other]) for one, other in pairwise(cuts) if other > one]


def _numbered_apart(line: str) -> list[str]:
    """As in "1. An 2. Bình 3. Chi"."""
    numbers = list(_NUMBER.finditer(line))
    if len(numbers) < 2 or any(int(one[1]) >= int(other[1]) for one, other in pairwise(numbers)):
        return [line]
    cuts = [0, *(found.start() for found in numbers), len(line)]
    return [part for one, other in pairwise(cuts) if (part := line[one:other].strip(" ,;"))]


def _names_apart(lines: list[str]) -> list[str]:
    """As in "Tổ 1: An, Bình và Chi". The label keeps a line, so that it is seen to be left out."""
    parted = [_names_on(line) for line in lines]
    with_commas = [names for line, names in zip(lines, parted, strict=True) if "," in line]
    is_table = 2 * with_commas.count([]) > len(lines) or any(
        words.role_named(cell) == "name"
        for line in lines[:10]
        if re.search("[,;]", line)
        for cell in re.split("[,;]", line)
    )
    if is_table:
        return lines
    return [each for line, names in zip(lines, parted, strict=True) for each in names or [line]]


def _names_on(line: str) -> list[str]:
    label, colon, rest = line.rpartition(":")
    names = [name.strip() for name in re.split("[,;]", _AND.sub(",", rest).rstrip(".,; "))]
    if words.is_closing(label) or not all(map(words.is_plain_name, names)):
        return []
    are_several = len(names) > 1 and (
        (colon and not (words.is_plain_name(label) or label[0:1].isdigit()))
        or _AND.search(rest)
        or ("," in rest and all(" " in name and words.has_surname(name) for name in names))
    )
    is_group = _GROUP.fullmatch(words.plain(label))
    return [label + colon] * len(colon) + names if are_several or is_group else []
