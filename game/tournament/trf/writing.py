"""One group of an event as a TRF file."""

import unicodedata
from dataclasses import replace
from datetime import date

from game.names import STROKES
from game.rules import Side
from game.tournament import schedule
from game.tournament.event import Event, Turn, points_of
from game.tournament.standings import Standing, standings, tiebreaks_of

# The format has no place for these, so they go in comments, which other programs skip.
NOTE = "### kyquan"


def write(event: Event, began: date) -> str:
    numbers = {each.id: number for number, each in enumerate(event.seeded(), 1)}
    # The file knows no sections, so those who play together are ranked together.
    together = tuple(replace(each, section=0) for each in event.entrants)
    rows = standings(replace(event, entrants=together))
    rows.sort(key=lambda row: numbers[row.entrant.id])
    double = "Double " if event.meetings == 2 else ""
    system = "Swiss-System" if event.system == "swiss" else f"{double}Round Robin"
    lines = [f"012 {event.name}", f"042 {began:%Y/%m/%d}", f"062 {len(rows)}"]
    lines += [f"092 Individual: {system}", f"XXR {schedule.planned_rounds(event)}", "XXC white1"]
    lines += [_player(event, row, numbers) for row in rows]
    lines.append(" ".join([NOTE, "tiebreaks", *tiebreaks_of(event)]))
    for number, each in enumerate(event.seeded(), 1):
        notes = {
            "name": each.name if each.name != _name(each.name) else "",
            "club": each.details.club,
            "attendance": each.attendance if each.attendance != "present" else "",
            "byes": " ".join(
                f"{at}:{worth:g}" for at, worth in each.byes if at > len(event.rounds)
            ),
        }
        lines += [f"{NOTE} {kind} {number} {text}" for kind, text in notes.items() if text]
    return "".join(f"{line}\r\n" for line in lines)


def _name(name: str) -> str:
    """Other programs count the columns in bytes, so an accent would shift them."""
    letters = unicodedata.normalize("NFKD", name.translate(STROKES))
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return bare.encode("ascii", "replace").decode()[:33].strip()


def _player(event: Event, row: Standing, numbers: dict[int, int]) -> str:
    entrant, details = row.entrant, row.entrant.details
    sex = {"male": "m", "female": "w", None: " "}[details.sex]
    born = f"{details.birth_year}/{details.birthday or '00/00'}" if details.birth_year else ""
    turns = list(row.turns)
    if (
        event.system == "swiss"
        and len(turns) < event.swiss_rounds
        and not event.plays_next(entrant)
    ):
        # This is how a pairing program is told to leave someone out of the next round.
        turns.append(Turn(None, Side.FIRST, dict(entrant.byes).get(len(turns) + 1, 0), False, True))
    return (
        f"001 {numbers[entrant.id]:4} {sex}{details.title:>3} {_name(entrant.name):33}"
        f" {entrant.strength or '':>4} {details.federation:3} {details.fide_id:>11} {born:10}"
        f" {points_of(row.turns):4.1f} {row.rank:4}"
    ) + "".join(
        # In a round robin, Z is the bye of the table, and a missed round stays blank.
        f"  {_cell(turn, numbers)}" if turn or event.system == "swiss" else " " * 10
        for turn in turns
    )


def _cell(turn: Turn | None, numbers: dict[int, int]) -> str:
    halves = round(2 * (turn.points or 0)) if turn else 0
    if turn is None or turn.opponent is None:
        return f"0000 - {('ZHF' if turn and turn.is_requested else 'ZHU')[halves]}"
    result = " " if turn.points is None else ("0=1" if turn.is_played else "- +")[halves]
    return f"{numbers[turn.opponent]:4} {'w' if turn.side is Side.FIRST else 'b'} {result}"
