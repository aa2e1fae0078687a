"""Time the review of an 80-ply game on a real server, from the press to the result.

\b
    taskset -c 0 python -m tools.reviews.speed

The games are level 3's, so that they are full of mistakes. The time includes starting the engine.
"""

import tempfile
import time
from itertools import count
from pathlib import Path

from game.catalog import GAMES
from tools.benchmarks.analysis import computer_replies, spread
from tools.engines import Engine
from tools.reviews.samples import PEERS, play_game
from tools.server import Player, Server

_PLIES, _LEVEL = 80, 3


def long_game(game: str) -> tuple[str, ...]:
    with Engine(game, "kyquan") as engine:
        games = (play_game(GAMES[game], engine, _LEVEL, seed)[0] for seed in count(1))
        return next(line.moves[:_PLIES] for line in games if len(line.moves) > _PLIES)


def review_path(player: Player, game: str, moves: tuple[str, ...]) -> str:
    state = player.post("games", game=game, opponent="self")
    for move in moves:
        state = player.move(state, move)
    player.act(state, "resign")
    return f"games/{state['id']}/review"


def measure(player: Player, path: str) -> str:
    began = time.monotonic()
    review = player.post(path)
    while not review["done"]:
        time.sleep(0.2)
        review = player.get(path)
    mistakes = sum(bool(move["label"]) for move in review["moves"])
    return f"{time.monotonic() - began:.1f} s for {_PLIES} plies with {mistakes} mistakes"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.await_engines()
        player = server.player("An")
        for game in PEERS:
            moves = long_game(game)
            print(f"{game}: {measure(player, review_path(player, game, moves))}")
            player.post(second := review_path(player, game, moves))
            print(
                f"  beside a review, the computer moves in {spread(computer_replies(server, game))}"
            )
            measure(player, second)


if __name__ == "__main__":
    main()
