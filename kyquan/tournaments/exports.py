"""A tournament as spreadsheets, and as game records."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime

from flask_babel import gettext as _

from game.catalog import GAMES
from game.records.record import Record
from game.tournament.event import FORFEITS, POINTS, Board, Event, Turn
from game.tournament.standings import standings
from kyquan.archive.played import record_of
from kyquan.play import store as games
from kyquan.tournaments.store import StoredEvent
from kyquan.vocabulary import vocabulary

# Also after a semicolon, where an Excel with other regional settings would begin a cell.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""")


def standings_csv(event: Event) -> bytes:
    rows = standings(event)
    lines = {row.entrant.id: line for line, row in enumerate(rows, 1)}
    heading = [_("No."), _("Rank"), _("Name"), _("Points"), _("Buchholz"), _("Sonneborn-Berger")]
    heading += [_("Direct encounter"), _("Wins")]
    heading += [_("Round %(number)s", number=each + 1) for each in range(len(event.rounds))]
    body = (
        [
            *(lines[row.entrant.id], row.rank, row.entrant.name, row.points),
            *(row.buchholz, row.sonneborn_berger, row.direct, row.wins),
            *(_turn_text(turn, lines, event) for turn in row.turns),
        ]
        for row in rows
    )
    return _as_csv([heading, *body])


def results_csv(event: Event) -> bytes:
    """Each side's points have a column, since Excel would read 1-0 as a date."""
    names = {each.id: each.name for each in event.entrants}
    first, second = vocabulary()[event.game]["sides"].values()
    heading = [_("Round"), _("Board no."), first, _("Points"), second, _("Points"), _("Note")]
    body = []
    for round_number, number, board in _numbered(event):
        own, theirs = POINTS[board.result] if board.result else (None, None)
        opponent = (names[board.second], theirs) if board.second else (None, None)
        body.append([round_number, number, names[board.first], own, *opponent, _note(board)])
    return _as_csv([heading, *body])


def records(stored: StoredEvent, site: str) -> Iterator[Record]:
    """Every game, loaded one at a time. One that was played on wood has a result and no moves."""
    event, rules = stored.event, GAMES[stored.event.game]
    names = {each.id: each.name for each in event.entrants}
    for round_number, number, board in _numbered(event):
        if board.second is None:
            continue
        record = Record(event.game, rules.start_fen, [], tags={"Site": f"{site}/t/{stored.id}"})
        if board.game_id:
            record = record_of(games.load(board.game_id), site)
        if board.result in FORFEITS and not record.plies:
            continue
        began = datetime.fromtimestamp(stored.created_at / 1000, UTC)
        record.tags |= {
            "Event": event.name,
            "EventDate": f"{began:%Y.%m.%d}",
            "Round": f"{round_number}.{number}",
            rules.records.first_player: names[board.first],
            "Black": names[board.second],
        }
        yield _with_ruling(record, board)


def _with_ruling(record: Record, board: Board) -> Record:
    """A game that reached its own end keeps that result, whatever the standings count."""
    if not board.is_typed or board.result is None:
        return record
    result = {"+-": "1-0", "-+": "0-1", "--": "*"}.get(board.result, board.result)
    if record.result != "*":
        counted = f"The organiser counted this game as {board.result}."
        return record if result == record.result else replace(record, comment=counted)
    if board.game_id:
        record.tags["Termination"] = "adjudication"
    return replace(record, result=result)


def _numbered(event: Event) -> Iterator[tuple[int, int, Board]]:
    for round_number, boards in enumerate(event.rounds, 1):
        for number, board in enumerate(boards, 1):
            yield round_number, number, board


def _note(board: Board) -> str:
    notes = (
        board.second is None and _("Bye"),
        board.result in FORFEITS and _("Forfeit"),
        board.corrected_from and _("Corrected from %(result)s", result=board.corrected_from),
    )
    return ", ".join(note for note in notes if note)


def _turn_text(turn: Turn | None, lines: dict[int, int], event: Event) -> str:
    """The opponent's line, the colour and the points, such as "7 White 1"."""
    if turn is None:
        return ""
    points = "" if turn.points is None else "½" if turn.points == 0.5 else f"{turn.points:g}"
    if turn.opponent is None:
        return f"{_('Bye')} {points}"
    how = vocabulary()[event.game]["sides"][turn.side] if turn.is_played else _("Forfeit")
    return f"{lines[turn.opponent]} {how} {points}".strip()


def _as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads the accents


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA_START.sub(r"\1'", value)
    return f"{value:g}" if isinstance(value, float) else value
