"""Asks FIDE's checker about an event, for tests and benchmarks.

KYQUAN_FIDE_CHECKER names a checkout of OttoMilvang/TieBreakServer, which needs networkx.
"""

import os
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

from game.tournament.event import Event, Tiebreak
from game.tournament.trf import writing

FOLDER = os.environ.get("KYQUAN_FIDE_CHECKER", "")
CODES: dict[Tiebreak, str] = {
    "direct-encounter": "DE",
    "buchholz": "BH",
    "buchholz-cut-1": "BH/C1",
    "sonneborn-berger": "SB",
    "wins": "WIN",
    "games-with-black": "BPG",
    "wins-with-black": "BWG",
    "progressive": "PS",
}


def pairs(event: Event) -> set[tuple[int, int | None]]:
    """The next round. It is empty if there is no legal pairing."""
    ids = [None, *(each.id for each in event.seeded())]
    away = [str(at) for at, each in enumerate(event.seeded(), 1) if not event.plays_next(each)]
    options = ["-p", "-m", "dutch", "-t", "w", "-n", str(len(event.rounds) + 1)]
    options += ["-u", *away] if away else []
    rows = _ask("pairingchecker.py", event, *options)
    return {(ids[int(row[0])] or 0, ids[int(row[1])]) for row in rows if len(row) == 2}


def ranks(event: Event) -> dict[int, int]:
    codes = [CODES[each] for each in event.tiebreaks or ()]
    rows = _ask("tiebreakchecker.py", event, "-s", "-t", "PTS", *codes)
    return {event.seeded()[int(row[0]) - 1].id: int(row[1]) for row in rows if len(row) > 2}


def _ask(script: str, event: Event, *options: str) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "event.trf")
        # The checker would take a bye in the next round for a sign that it has been paired.
        lines = writing.write(event, date(2026, 10, 3)).splitlines()
        file.write_text("".join(f"{line[: 89 + 10 * len(event.rounds)]}\n" for line in lines))
        command = [sys.executable, script, "-i", str(file), "-dT", *options]
        done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True, check=True)
    rows = (line.split() for line in done.stdout.splitlines())
    return [row for row in rows if row and row[0].isdigit()]
