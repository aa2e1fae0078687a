"""What other features ask of the engines. All three functions work in a helper process too."""

from flask import Flask

from game.catalog import GAMES
from game.line import Line
from game.rules import IllegalMove
from kyquan.computer import machine
from kyquan.computer.engines import EnginePool
from kyquan.computer.process import EngineFailure, SearchResult, Variation
from kyquan.computer.scheduler import Scheduler, Urgency
from kyquan.computer.views import EngineState
from kyquan.play import fair_play
from kyquan.services import services
from kyquan.settings import Settings
from kyquan.work.pool import in_server

STRONGEST = 10


@in_server
def best_move(
    game: str,
    line: Line,
    urgency: Urgency = Urgency.NOW,
    *,
    milliseconds: int = 200,
    level: int = STRONGEST,
    is_play: bool = False,
) -> SearchResult:
    """A legal move and its score, in a game that is not over. A queue shortens the search.

    The position is put to fair play here, but the person is the caller's to check. `is_play` says
    that a game against the computer has reached it.
    """
    scheduler = services().scheduler
    with scheduler.lease(game, urgency, milliseconds=milliseconds, is_play=is_play) as lease:
        result = lease.engine.think(line, level, lease.shortened(milliseconds), is_varied=False)
        check_legal(game, line, result.move)
        return result


@in_server
def best_lines(
    game: str,
    line: Line,
    urgency: Urgency = Urgency.NOW,
    *,
    milliseconds: int = 200,
    nodes: int | None = None,
    width: int = 1,
) -> list[Variation]:
    """As `best_move`, but the `width` best variations. Only their first moves are checked."""
    with services().scheduler.lease(game, urgency, milliseconds=milliseconds) as lease:
        found = lease.engine.analyse(line, lease.shortened(milliseconds), nodes=nodes, width=width)
        for variation in found:
            check_legal(game, line, variation.moves[0])
        return found


@in_server
def engine_states() -> list[EngineState]:
    """Ours for each game, and then any that the operator has named for analysis."""
    return [program.state for program in services().scheduler.pool.programs]


def check_legal(game: str, line: Line, move: str) -> None:
    try:
        GAMES[game].check_choice(GAMES[game].parse_fen(line.fen), move)
    except IllegalMove as refusal:
        raise EngineFailure(f"it played {move!r}: {refusal.code}") from refusal


def new_scheduler(app: Flask, settings: Settings) -> Scheduler:
    def permit(game: str, line: Line, *, is_play: bool) -> None:
        was_played_to = is_play and GAMES[game].is_usual_start(line.start_fen)
        with app.app_context():
            fair_play.refuse_position(GAMES[game], line.fen, was_played_to=was_played_to)

    capacity = machine.capacity(machine.cores(), machine.memory(), settings.most_searches)
    return Scheduler(EnginePool(capacity, settings.analysis_engines), permit)


def maintain() -> None:
    settings = services().settings
    services().scheduler.maintain(prepares=settings.prepares_engines and settings.runs_engine_work)
