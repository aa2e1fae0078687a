"""What judging one move costs, early and late in a game, beside python-chess.

python -m tools.benchmarks.referee
"""

import random
import time
from statistics import median
from typing import Any

import chess
import click

from game.catalog import GAMES
from game.match import referee
from game.match.clock import TimeControl
from game.match.commands import Move
from game.match.match import Seat
from game.match.opening import open_match
from game.match.pair import Pair
from game.rules import Rules

_GAMES, _PLIES = 20, 310


def timed_game(rules: Rules[Any], chance: random.Random) -> list[tuple[str, float]]:
    """Random moves, with the seconds that the referee took over each."""
    control = TimeControl(Pair(60_000, 60_000), 1000)
    match = open_match(rules, Pair(Seat(1), Seat(2)), 0, control=control)
    timings: list[tuple[str, float]] = []
    while not match.outcome and len(timings) < _PLIES:
        position = rules.parse_fen(match.line.fen)
        # Captures are made rare, or the late plies would be cheap for lack of pieces.
        weights = [0.05 if position.captured_by(move) else 1 for move in position.legal_moves]
        move = chance.choices(position.legal_moves, weights)[0]
        draw, began = chance.getrandbits(32), time.perf_counter()
        match = referee.apply(rules, match, match.turn, Move(match.step, move), 0, draw=draw)
        timings.append((move, time.perf_counter() - began))
    return timings


def python_chess_seconds(moves: list[str]) -> float:
    """The same work a move: check it, make it, look for an ending, and list the replies."""
    board, began = chess.Board(), time.perf_counter()
    for move in moves:
        board.push_uci(move)
        _ = (
            board.outcome(),
            board.is_repetition(3),
            board.fen(),
            [m.uci() for m in board.legal_moves],
        )
    return (time.perf_counter() - began) / len(moves)


def main() -> None:
    chance, peer = random.Random(1), 0.0
    for name, rules in GAMES.items():
        games: list[list[tuple[str, float]]] = []
        while len(games) < _GAMES:
            if len(timings := timed_game(rules, chance)) == _PLIES:
                games.append(timings)
        peer = peer or median(python_chess_seconds([move for move, _ in game]) for game in games)
        early, late = (
            median(s for game in games for _, s in game[at - 10 : at + 10]) for at in (20, 300)
        )
        mean = sum(seconds for game in games for _, seconds in game) / (_GAMES * _PLIES)
        click.echo(
            f"{name}: {1000 * mean:.2f} ms a move, {mean / peer:.1f} times python-chess's"
            f" {1000 * peer:.2f} ms; ply 300 costs {late / early:.2f} times ply 20"
        )


if __name__ == "__main__":
    main()
