"""Thirty pupils ask at the same moment: for a hint, for a reply at level 10, and for a review.

python -m tools.benchmarks.thirty
"""

import random
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Barrier
from typing import TypeVar

import click

from game.catalog import GAMES, VARIANTS
from game.line import Line
from tools.benchmarks.analysis import spread
from tools.server import Json, Player, Server

T = TypeVar("T")

_POLL_SECONDS, _REFINING_POLL_SECONDS = 0.6, 1.5  # as the review's page does
_MOST_SECONDS = 1800


def together(asks: Sequence[Callable[[], T]]) -> list[T]:
    start = Barrier(len(asks))

    def run(ask: Callable[[], T]) -> T:
        start.wait()
        return ask()

    with ThreadPoolExecutor(len(asks)) as threads:
        return list(threads.map(run, asks))


def wander(game: str, plies: int, seed: int) -> Line:
    """Random moves that leave the game going, so that no book or memory knows the position."""
    rules, chance = GAMES[game], random.Random(seed)
    line = start = Line.starting_at(rules.parse_fen(rules.start_fen))
    while len(line.moves) < plies:
        line = line.then(rules, chance.choice(rules.parse_fen(line.fen).legal_moves))
        if rules.judge(line.recent):
            line = start
    return line


class Pupil:
    def __init__(self, player: Player, game: str, seed: int) -> None:
        self.player, self.game, self.seed = player, game, seed
        fen = wander(game, 6, seed).fen
        made = player.post("games", game=game, opponent="computer", level=10, fen=fen)
        self.state: Json = player.call("watch", {"id": made["id"]})["state"]
        self.review_path = ""

    def hint(self) -> float | None:
        began = time.monotonic()
        reply = self.player.post(f"games/{self.state['id']}/hint")
        return time.monotonic() - began if "move" in reply else None

    def reply(self) -> float:
        began = time.monotonic()
        self.player.move(self.state, self.state["legal"][0])
        self.player.next_event("state", lambda later: later["plies"] == 2 or later["outcome"])
        return time.monotonic() - began

    def finish_a_game(self, plies: int) -> None:
        state = self.player.post("games", game=self.game, opponent="self")
        for move in wander(self.game, plies, self.seed).moves:
            state = self.player.move(state, move)
        self.player.act(state, "resign")
        self.review_path = f"games/{state['id']}/review"

    def review(self) -> tuple[float, float]:
        """The seconds to its first result, and to its last."""
        began, first = time.monotonic(), 0.0
        news = self.player.post(self.review_path)
        while not news["done"]:
            if news["failed"] or time.monotonic() - began > _MOST_SECONDS:
                raise RuntimeError(f"A review got no further than {news['percent']}%")
            time.sleep(_REFINING_POLL_SECONDS if first else _POLL_SECONDS)
            news = self.player.get(self.review_path + ("" if first else "?draft=1"))
            if news["moves"] and not first:
                first = time.monotonic() - began
        return first, time.monotonic() - began


def measure(server: Server, game: str, count: int, plies: int) -> None:
    server.await_engines(game)
    lone, *pupils = (Pupil(server.player(f"Pupil {n}"), game, n) for n in range(count + 1))
    alone = lone.reply()
    hints = [wait for wait in together([each.hint for each in pupils]) if wait]
    click.echo(f"{game}: {len(hints)} of {count} got a hint, after {spread(hints or [0])}")
    replies = together([each.reply for each in pupils])
    click.echo(
        f"  level 10 replied after {spread(replies)};"
        f" the last took {max(replies) / alone:.1f} times a lone reply's {alone:.2f} s"
    )
    if plies:
        together([partial(each.finish_a_game, plies) for each in (lone, *pupils)])
        first, last = lone.review()
        firsts, lasts = zip(*together([each.review for each in pupils]), strict=True)
        click.echo(
            f"  a lone review of {plies} plies: first result {first:.1f} s, done {last:.1f} s"
        )
        click.echo(f"  {count} reviews: first results after {spread(firsts)}, done {spread(lasts)}")
    server.disconnect_players()


@click.command(help=__doc__)
@click.option(
    "--game",
    "games",
    multiple=True,
    default=["chess", "xiangqi"],
    type=click.Choice(
        [name for name, each in VARIANTS.items() if each.has_engine and not each.as_seen]
    ),
)
@click.option("--pupils", default=30, type=click.IntRange(1, 60))
@click.option(
    "--plies", default=80, type=click.IntRange(0, 200), help="Of a reviewed game; 0 for none."
)
def main(games: Sequence[str], pupils: int, plies: int) -> None:
    unlimited = {"KYQUAN_RATE_LIMITS": "off"}  # the reviewed games are played in a few seconds
    for game in games:
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder), environment=unlimited) as server,
        ):
            measure(server, game, pupils, plies)


if __name__ == "__main__":
    main()
