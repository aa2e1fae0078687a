"""Reviews are worked on in short spells, each claimed from its row and saved at its end.

So a restart loses one spell, and between two the engine is free to judge someone's second try.
"""

import time

import gevent

from game.grading.survey import Opinion, Search, Survey
from game.grading.wins import ClearWin, clear_wins
from game.line import Line
from game.rules import Side
from kyquan import database, loops
from kyquan.computer.pool import BORROWERS_LOOK_SECONDS, engine_pool
from kyquan.computer.process import EngineProcess
from kyquan.play import store as games
from kyquan.play import timekeeper
from kyquan.play.store import StoredGame
from kyquan.reviews import store
from kyquan.reviews.signals import MissedWin, win_missed

_SPELL_SECONDS = 1.5
_LONGEST_SEARCH_MS = 2000  # nodes end a search sooner, except on a slow or busy machine


def dispatch() -> None:
    """Give each waiting review to an idle engine."""
    for game_id, game in store.due(timekeeper.now()):
        if engine := engine_pool("review").take(game):
            loops.spawn(_work_with, engine, game, game_id)


def _work_with(engine: EngineProcess, game: str, game_id: str) -> None:
    with engine_pool("review").using(game, engine):
        if review := store.claim(game_id, timekeeper.now()):
            work_on(review, search_with(engine), _SPELL_SECONDS)
    gevent.sleep(2 * BORROWERS_LOOK_SECONDS)
    dispatch()  # waiting for the loop would leave the engine idle for a second of each review


def search_with(engine: EngineProcess, most_ms: int = _LONGEST_SEARCH_MS) -> Search:
    def search(line: Line, nodes: int, width: int) -> list[Opinion]:
        found = engine.analyse(line, most_ms, nodes=nodes, width=width)
        return [Opinion(each.score, each.moves) for each in found]

    return search


def work_on(review: store.Review, search: Search, seconds: float) -> None:
    """One spell, of at least one search."""
    game, deadline = games.load(review.game_id), time.monotonic() + seconds
    survey = review.survey(game)
    survey.advance(search)
    while not (is_done := survey.is_done) and time.monotonic() < deadline:
        survey.advance(search)
    people = {side: player.id for side in Side if (player := game.players[side])}
    wins = list(clear_wins(survey, set(people), search)) if is_done else []
    with database.write() as connection:
        if store.save(connection, review, survey, is_done=is_done):
            for win in wins:
                win_missed.send(_missed(people[win.side], game, survey, win), connection=connection)


def _missed(user_id: int, game: StoredGame, survey: Survey, win: ClearWin) -> MissedWin:
    fen = survey.lines[win.ply].fen
    return MissedWin(user_id, game.id, game.rules.name, win.ply, fen, win.solution, win.also_good)
