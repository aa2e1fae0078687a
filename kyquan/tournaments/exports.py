"""A tournament as game records."""

from collections.abc import Iterator
from dataclasses import replace

from game.catalog import GAMES
from game.records.record import Record, joined
from game.tournament.event import FORFEITS, Board, Event
from kyquan.archive.played import record_of
from kyquan.play import store as games
from kyquan.tournaments.starts import start_of
from kyquan.tournaments.store import StoredEvent
from kyquan.web.i18n import local_date


def records(stored: StoredEvent, site: str) -> Iterator[Record]:
    """Every game, loaded one at a time. One that left the screen has the moves made there."""
    event, rules = stored.event, GAMES[stored.event.game]
    names = {each.id: each.name for each in event.entrants}
    for section, round_number, number, board in numbered(event):
        if board.second is None:
            continue
        began = local_date(stored.created_at)
        tags = {
            "Event": event.name,
            "EventDate": f"{began:%Y.%m.%d}",
            "Round": f"{round_number}.{number}",
            rules.records.first_player: names[board.first],
            "Black": names[board.second],
        }
        tags |= {"Section": section} if section else {}
        left = (record_of(games.load(each), None, site) for each in board.earlier_games)
        found = [replace(each, result="*") for each in left if each.plies]
        if board.game_id:
            found.append(record_of(games.load(board.game_id), None, site))
        elif found:
            last = found[-1].plies[-1]
            last.comment = joined(last.comment, "The game left the screen here.")
            found[-1].tags.pop("Termination", None)
            found[-1].tags.pop("TerminationDetails", None)
        elif board.result not in FORFEITS:
            link = {"Site": f"{site}/t/{stored.id}"}
            found.append(
                Record(event.game, start_of(stored.id, event.game, round_number), [], tags=link)
            )
        if found and (found[-1].plies or board.result not in FORFEITS):
            found[-1] = _with_ruling(found[-1], board)
            yield from (replace(each, tags=each.tags | tags) for each in found)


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


def numbered(event: Event) -> Iterator[tuple[str, int, int, Board]]:
    """Each board, after its section's name, its round and its number."""
    for group in event.groups():
        section = event.section(group).name if group else ""
        for round_number, boards in enumerate(event.part(group).rounds, 1):
            for number, board in enumerate(boards, 1):
                yield section, round_number, number, board
