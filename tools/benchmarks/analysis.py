"""A class of thirty at the analysis board: python -m tools.benchmarks.analysis"""

import statistics
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game import openings
from game.catalog import GAMES
from tools.server import Player, Server

_PUPILS, _COMPUTER_GAMES = 30, 10


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        server.await_engines()
        pupils = [server.player(f"Pupil {number}") for number in range(_PUPILS)]
        for game in (name for name in GAMES if GAMES[name].handicaps):
            fens = list(openings.book(game).names)[:_PUPILS]
            alone = computer_replies(server, game)
            _all_ask(pupils, game, [GAMES[game].start_fen] * _PUPILS)  # starts the engines
            waits = _all_ask(pupils, game, fens)
            beside = computer_replies(server, game)
            for pupil in pupils:
                pupil.call("stop-analysing", {})
            print(f"{game}: first lines after {spread(waits)}")
            print(f"  the computer moves in {spread(alone)} alone, {spread(beside)} beside them")


def _all_ask(pupils: Sequence[Player], game: str, fens: Sequence[str]) -> list[float]:
    ticket = time.monotonic_ns() % 2**31

    def wait(pupil: Player, fen: str) -> float:
        began = time.monotonic()
        pupil.call("analyse", {"game": game, "fen": fen, "ticket": ticket})
        pupil.next_event("lines", lambda news: news["ticket"] == ticket and news["lines"])
        return time.monotonic() - began

    with ThreadPoolExecutor(len(pupils)) as threads:
        return list(threads.map(wait, pupils, fens))


def computer_replies(server: Server, game: str) -> list[float]:
    """At level 5, and with a handicap so that it is out of its book."""
    player, times = server.player("Player"), []
    odds = {"name": next(iter(GAMES[game].handicaps))}
    for _ in range(_COMPUTER_GAMES):
        state = player.post("games", game=game, opponent="computer", level=5, handicap=odds)
        player.call("watch", {"id": state["id"]})
        began = time.monotonic()
        player.move(state, state["legal"][0])
        player.next_event("state", lambda later: later["plies"] == 2)
        times.append(time.monotonic() - began)
    return times


def spread(seconds: Sequence[float]) -> str:
    return f"{statistics.median(seconds):.2f} s (at most {max(seconds):.2f})"


if __name__ == "__main__":
    main()
