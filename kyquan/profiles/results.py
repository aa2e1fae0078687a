"""A player's results: by side, by opening, and against one opponent."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from game import openings
from game.catalog import GAMES, VARIANTS
from game.rules import Side
from kyquan.db import database
from kyquan.play import store
from kyquan.play.tables import games
from kyquan.profiles.history import RESULTS, finished_as, has_opponent
from kyquan.web.wire import Wire

GAMES_BY_OPENING, _OPENING_PLIES, _MOST_OPENINGS = 200, 16, 8


class Tally(Wire):
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.won + other.won, self.drawn + other.drawn, self.lost + other.lost)


class OpeningTally(Wire):
    name: str
    side: Side
    tally: Tally


class OpeningTallies(Wire):
    openings: dict[str, list[OpeningTally]]  # by game, the most played first


def by_side(user_id: int, *, against: int | None = None) -> dict[str, dict[Side, Tally]]:
    """For each game. The index of each seat holds all that this reads."""
    found = {game: {side: Tally() for side in Side} for game in GAMES}
    with database.read() as connection:
        for side in Side:
            query = _decided_as(side, user_id)
            if against:
                query = query.where(games.c[f"{side.other}_id"] == against)
            grouped = query.add_columns(games.c.game, games.c.result, sa.func.count())
            for game, result, count in connection.execute(grouped.group_by("game", "result")):
                if game in found:  # unless its row is damaged
                    found[game][side] += Tally(**{_word(side, result): count})
    return found


def by_opening(user_id: int, language: str) -> OpeningTallies:
    """Of the last games with each side. It replays their first moves, so it is for the pool."""
    found = {}
    for game in (name for name, variant in VARIANTS.items() if variant.has_book):
        counts: defaultdict[tuple[str, Side], Counter[str]] = defaultdict(Counter)
        for side in Side:
            newest = _decided_as(side, user_id).add_columns(games.c.id).where(games.c.game == game)
            newest = newest.order_by(games.c.created_at.desc()).limit(GAMES_BY_OPENING)
            for played in store.load_all(store.ALL_GAMES.where(games.c.id.in_(newest))):
                line, outcome = played.match.line, played.match.outcome
                _, name = _reached(game, line.start_fen, tuple(line.moves[:_OPENING_PLIES]))
                if name and outcome:
                    family = name[language].partition(":")[0]
                    counts[family, side][_word(side, outcome.result)] += 1
        rows = [OpeningTally(*key, Tally(**results)) for key, results in counts.items()]
        found[game] = sorted(rows, key=lambda row: (-row.tally.games, row.name))[:_MOST_OPENINGS]
    return OpeningTallies(found)


def have_met(user_id: int, other_id: int) -> bool:
    seated = (
        (games.c[f"{side}_id"] == user_id) & (games.c[f"{side.other}_id"] == other_id)
        for side in Side
    )
    with database.read() as connection:
        return bool(connection.scalar(sa.select(sa.exists().where(sa.or_(*seated)))))


@lru_cache(maxsize=4096)
def _reached(game: str, fen: str, moves: tuple[str, ...]) -> tuple[str, openings.Name | None]:
    """The position after some moves, and the last name on the way. Games share their beginnings."""
    if not moves:
        return fen, None
    before, name = _reached(game, fen, moves[:-1])
    after = GAMES[game].parse_fen(before).after(moves[-1]).fen
    return after, openings.name_of(game, after) or name


def _decided_as(side: Side, user_id: int) -> sa.Select[*tuple[Any, ...]]:
    return finished_as(side, user_id).where(has_opponent(), games.c.result != "*")


def _word(side: Side, result: str) -> str:
    return next(word for word, each in RESULTS[side].items() if each == result)
