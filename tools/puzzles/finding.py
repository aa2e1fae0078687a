"""Plays games and looks for blunders that have one refutation.

It drives the search directly: UCI would cost more than these small searches do.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from game.engine import walks
from game.engine.kernel import kernel
from game.engine.levels import LEVELS
from game.engine.limits import Limits
from game.engine.searcher import RULES, Searcher, Variation
from game.engine.state import MATE
from game.line import Line
from game.rules import Position
from game.tactics.themes import MOTIFS_OF
from tools.match import random_opening
from tools.puzzles.standards import WON, Find, is_only_win, mate_in
from tools.training.self_play import think

_GLANCE = 600  # nodes
_LEVELS = (1, 1, 2)
_TRIES = 6  # blunders in one position
_OPENING_MOVES, _LONGEST_GAME = 15, 160
_LONGEST_SOLUTION = 6  # of the solver's moves
_LEVEL, _BEHIND, _DECIDED = -60, -230, 1200  # scores
_LORE = MOTIFS_OF[RULES.name]
# Two thirds of a knight or a horse: the exchange, or a piece for a pawn.
_WORTH_WINNING = 2 / 3 * _LORE.values["n"]


class Blunder(NamedTuple):
    before: Position
    move: str
    mate: int  # that it seems to allow, or 0


class Finder:
    def __init__(self) -> None:
        self.searcher = Searcher()

    def blunders(self, seed: int, *, mates_only: bool) -> Iterator[Blunder]:
        """Those of one game between low levels. Each is taken back, so that the game goes on."""
        chance = random.Random(seed)
        level = LEVELS[chance.choice(_LEVELS)].spread(kernel.LEVEL_SPREAD)
        self.searcher.forget()
        position = RULES.parse_fen(random_opening(RULES, chance).fen)
        best, score = self._glance(position)
        for _ in range(_LONGEST_GAME):
            if not best or abs(score) > _DECIDED or position.quiet_plies > 30:
                return
            # The side that is behind does its best: its blunders would leave many ways to win.
            if score > _BEHIND:
                choices = self._search(position, level.restrict(Limits()), level.candidates)
                yield from self._stumbles(position, chance)
                move = level.choose(choices, chance).moves[0]
                reply, refutation = self._glance(position.after(move))
                if refutation < WON:
                    position, best, score = position.after(move), reply, refutation
                    continue
                if mate_in(refutation) or (score > _LEVEL and not mates_only):
                    yield from self._deepest_blunders(position, choices)
            position = position.after(best)
            best, score = self._glance(position)

    def _stumbles(self, position: Position, chance: random.Random) -> Iterator[Blunder]:
        """Long mates are rare, so a few more moves are tried for them, from the middlegame on."""
        if position.move_number > _OPENING_MOVES:
            for move in chance.sample(position.legal_moves, min(_TRIES, len(position.legal_moves))):
                if (mate := mate_in(self._glance(position.after(move))[1])) > 1:
                    yield Blunder(position, move, mate)

    def _deepest_blunders(self, position: Position, choices: list[Variation]) -> list[Blunder]:
        """Where one likely move loses, others often do. Long mates come first, plain gifts last."""
        found = {}
        for _depth, first_impression, (move, *_) in choices:
            score = self._glance(position.after(move), 2 * _GLANCE)[1]
            if score >= WON:
                found[Blunder(position, move, mate_in(score))] = first_impression
        return sorted(found, key=lambda each: (-each.mate, -found[each]))[:_TRIES]

    def refute(self, before: Position, blunder: str, nodes: int) -> Find | None:
        """The puzzle, if searches of this size find each of the solver's moves the only one."""
        position = start = before.after(blunder)
        favourites: list[str] = []
        line: list[str] = []
        mate = depth = 0
        for step in range(_LONGEST_SOLUTION):
            found = self._search(position, Limits(nodes=nodes), 2, favourites)
            best = found[0]
            if not step:
                mate = mate_in(best.score)
                depth = 1 + sum(move != best.moves[0] for move in favourites)
            is_on_course = mate_in(best.score) == (mate and mate - step)
            if not (is_on_course and is_only_win([each.score for each in found], not step)):
                return None
            gaining = () if mate else _up_to_gain(start, [*line, *best.moves])
            line.append(best.moves[0])
            if step + 1 == mate or len(gaining) == len(line):
                return Find(before.fen, blunder, line, mate, depth)
            position = position.after(line[-1])
            if not (mate or len(gaining) > len(line)):
                return None
            if not (reply := self._best(position, nodes // 4)):
                return None
            line.append(reply.moves[0])
            position = position.after(line[-1])
        return None

    def _glance(self, position: Position, nodes: int = _GLANCE) -> tuple[str | None, int]:
        b, s = self.searcher.board, self.searcher.state
        kernel.load(b, position)
        s.root_count, s.is_stopped = walks.list_moves(b), 0
        if not s.root_count:
            return None, -MATE if position.checked_square or kernel.STALEMATE_LOSES else 0
        score = think(b, s, nodes)
        return kernel.move_name(s.lines[0, 0]), score

    def _best(self, position: Position, nodes: int) -> Variation | None:
        return next(iter(self._search(position, Limits(nodes=nodes), 1)), None)

    def _search(
        self, position: Position, limits: Limits, width: int, favourites: list[str] | None = None
    ) -> list[Variation]:
        """`favourites` is given the best move of each depth."""
        noted = [] if favourites is None else favourites
        self.searcher.set_line(Line.starting_at(position))
        if not (moves := list(self.searcher.legal_moves())):
            return []
        return self.searcher.search(
            moves, limits, width, lambda best: noted.append(best[0].moves[0])
        )


def _up_to_gain(start: Position, line: Sequence[str]) -> tuple[str, ...]:
    """A line as far as the solver's move that wins material for good, if it has one."""
    positions = accumulate(line, lambda position, move: position.after(move), initial=start)
    first, *later = (_LORE.lead(position.board, start.turn) for position in positions)
    for ply in range(0, len(later) - 1, 2):
        if min(later[ply : ply + 4]) - first >= _WORTH_WINNING:
            return tuple(line[: ply + 1])
    return ()
