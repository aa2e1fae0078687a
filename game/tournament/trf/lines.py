"""Reads one player's line of a TRF file."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from game.rules import Refusal
from game.tournament.event import Details, Sex

MOST_ROUNDS = 130  # a double round robin of 64
WORTH = dict.fromkeys("1+WUF", 1.0) | dict.fromkeys("=DH", 0.5) | dict.fromkeys("0-LZ ", 0.0)

_SEXES: dict[str, Sex] = {"m": "male", "w": "female", "f": "female"}
_CELL = re.compile(r"([ 0-9]{4}) ([WB -]) ([1+WUF=DH0LZ -])  ")


class Cell(NamedTuple):
    opponent: int  # 0 for none
    colour: str
    result: str  # a space while it is not known


@dataclass
class Player:
    line: int
    number: int
    name: str
    details: Details
    points: float | None
    cells: list[Cell]

    def cell(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else Cell(0, " ", " ")


def player_in(text: str, line: int) -> Player:
    text = _realigned(text.rstrip()).ljust(91)

    def column(first: int, last: int, pattern: str = ".*") -> str:
        if not re.fullmatch(pattern, value := text[first - 1 : last].strip(), re.ASCII):
            raise Refusal("trf-columns", line=line, first=first, last=last, text=value)
        return value

    number, name = int(column(4, 9, r"0*[1-9]\d*")), column(15, 47, ".+")
    year, birthday = _birth(column(70, 79))
    details = Details(
        birth_year=year,
        sex=_SEXES.get(column(10, 10).lower()),
        rating=int(column(48, 53, r"\d{0,4}") or 0) or None,
        birthday=birthday,
        title="".join(re.findall("[A-Za-z]", column(11, 13))),
        federation="".join(re.findall("[A-Za-z0-9]", column(54, 56))),
        fide_id="".join(re.findall("[0-9]", column(58, 68))),
    )
    points = column(81, 85, r"(\d+([.,]\d+)?)?").replace(",", ".")
    column(86, 91, r"\d*")
    if len(text) > 91 + 10 * MOST_ROUNDS:
        raise Refusal("trf-too-many-rounds", line=line, most=MOST_ROUNDS)
    cells = [_cell(text[at : at + 10], at, line) for at in range(91, len(text), 10)]
    return Player(line, number, name, details, float(points) if points else None, cells)


def _realigned(text: str) -> str:
    """Some programs pad a name by its bytes, which moves what follows accents to the left."""
    if text.isascii() or re.fullmatch(r"[ \d]\d[.,]\d ", text[80:85].ljust(5)):
        return text
    name = text[14:47].encode(errors="replace")[:33].decode(errors="ignore")
    moved = text[:14] + name.ljust(33) + text[14 + len(name) :]
    return moved if re.fullmatch(r"[ \d]\d[.,]\d", moved[80:84]) else text


def _birth(text: str) -> tuple[int | None, str]:
    year = re.search(r"(?:19|20)[0-9]{2}", text)
    whole = re.fullmatch(r"[0-9]{4}[/.-]([0-9]{2})[/.-]([0-9]{2})", text)
    birthday = f"{whole[1]}/{whole[2]}" if year and whole and whole[1] != "00" else ""
    return int(year[0]) if year else None, birthday


def _cell(text: str, start: int, line: int) -> Cell:
    found = _CELL.fullmatch(text.upper().ljust(10))
    if found and " " not in found[1].strip():
        cell = Cell(int(found[1].strip() or 0), found[2], found[3])
        if not (cell.opponent and cell.result in "UFHZ"):
            return cell
    raise Refusal("trf-columns", line=line, first=start + 1, last=start + 8, text=text.strip())
