"""The moves that were played from a position, and how those games ended."""

import heapq
from collections import Counter, defaultdict
from itertools import groupby, islice

from game.rules import Side
from kyquan.accounts.users import User
from kyquan.archive import marks, position_index
from kyquan.db import database
from kyquan.library import listing, sources
from kyquan.library.sources import Asked
from kyquan.library.views import Explored, ExploredMove
from kyquan.play import fair_play

_MOST_GAMES = 8


class Exploring(Asked, kw_only=True):
    mirror: bool = False  # count the mirror image's games too
    unfinished: bool = False  # list the moves that only games with no result have
    id: sources.Text = ""  # of the game that the board was opened from


def explore(user: User | None, asked: Exploring) -> Explored:
    rules, position = asked.rules, sources.position_for(user, asked)
    if asked.id:
        fair_play.refuse_game(asked.id)
    source, keys = (
        sources.source_for(user, asked),
        sources.keys_of(rules, position, with_mirror=asked.mirror),
    )
    wanted, ids, legal = _marks(asked), source.collection_ids, position.legal_moves
    results, total = defaultdict[str, Counter[str]](Counter), 0
    with database.read() as connection:
        for key, turned in zip(keys, (str, rules.mirror or str), strict=False):
            for (move, mark), games in position_index.tally(connection, ids, key).items():
                if mark in wanted:
                    # What follows the squares may be what chance made of the move.
                    choice = turned(move) if turned(move) in legal else turned(move[:4])
                    results[choice][marks.result_of(mark)] += games
                    total += games
        visits = heapq.merge(
            *(position_index.visits(connection, ids, key) for key in keys), reverse=True
        )
        latest = groupby(visit.record_id for visit in visits if visit.mark in wanted)
        shown = [record_id for record_id, _ in islice(latest, min(total, _MOST_GAMES))]
    moves = [
        ExploredMove(
            move,
            {name: rules.write_move(position, move, name) for name in rules.notations},
            *(counts[result] for result in marks.RESULTS),
        )
        for move, counts in sorted(results.items(), key=lambda each: (-each[1].total(), each[0]))
        if move in legal and (asked.unfinished or counts.total() > counts["*"])
    ]
    listed = [each for each, _ in listing.described(user, shown)]
    return Explored(moves, listed, has_mirror=bool(rules.mirror))


def _marks(asked: Exploring) -> set[int]:
    """Those of the games that count."""
    needed = marks.OWN_SIDE[Side(asked.side)] if asked.side else 0
    barred = marks.REPEAT if asked.is_mine else 0
    return {mark for mark in marks.ALL if mark & needed == needed and not mark & barred}
