"""How long each page takes with 10,000 stored games, and with 100,000.

python -m tools.benchmarks.pages
"""

import random
import tempfile
import time
from pathlib import Path
from statistics import median

import click
import requests
from msgspec.structs import replace
from tqdm import trange

from game.catalog import GAMES, VARIANTS
from game.match import referee
from game.match.commands import Move, Resign
from game.match.match import Match, Seat, Terms
from game.match.opening import open_match
from game.match.pair import Pair
from kyquan.accounts import users
from kyquan.accounts.tables import users as user_table
from kyquan.db import database
from kyquan.factory import create_app
from kyquan.play import store, timekeeper
from kyquan.play.signals import GameFinished
from kyquan.ratings import service as ratings
from kyquan.settings import Settings
from tools.server import Server

_SIZES = (10_000, 100_000)
_PLAYERS = 1000  # the first is a regular, who plays one game in fifty
_PASSWORD = "long enough"  # noqa: S105 (of a scratch database)
_PAGES = """
    / /games /games?page=5 /games?game=xiangqi&result=lost&kind=rated /games?kind=computer
    /players/1 /players/2 /leaderboard /g/ID /g/ID/sheet /g/ID/review /analysis?id=ID /records
    /puzzles /tournaments /rules/xiangqi
"""


def sample(game: str, chance: random.Random) -> Match:
    """A rated game of some 70 random plies, that someone has resigned."""
    rules = GAMES[game]
    match = open_match(rules, Pair(Seat(1), Seat(2)), 0, terms=Terms(is_rated=True))
    for _ in range(chance.randint(50, 90)):
        move = chance.choice(rules.parse_fen(match.line.fen).legal_moves)
        draw = chance.getrandbits(32)
        match = referee.apply(rules, match, match.turn, Move(match.step, move), 0, draw=draw)
        if match.outcome:
            return match
    return referee.apply(rules, match, match.turn, Resign(), 0)


def fill(data_dir: Path, games: int) -> str:
    """Returns the last game's id."""
    chance, now = random.Random(1), timekeeper.wall_time()
    samples = [(game, sample(game, chance)) for game in GAMES for _ in range(20)]
    with create_app(Settings(data_dir)).app_context():
        users.register("Regular", _PASSWORD, None)
        with database.write() as connection:
            names = [{"name": f"P{n}", "login_key": f"p{n}"} for n in range(_PLAYERS - 1)]
            connection.execute(user_table.insert(), names)
            for number in trange(games, desc="Storing games", leave=False, disable=None):
                pair = chance.sample(range(2, _PLAYERS + 1), 2)
                if number % 50 == 0:
                    pair[chance.randrange(2)] = 1
                game, match = chance.choice(samples)
                at = now - 60_000 * (games - number)
                match = replace(match, seats=Pair(*map(Seat, pair)), active_at=at)
                game_id = store.insert(connection, game, match, is_public=chance.random() < 0.7)
                stored = store.StoredGame(
                    game_id, VARIANTS[game], match, Pair(None, None), at, False, False, None
                )
                ratings.rate(GameFinished(connection, stored, at))
    return game_id


def milliseconds(visitor: requests.Session, url: str) -> float:
    began = time.perf_counter()
    visitor.get(url).raise_for_status()
    return 1000 * (time.perf_counter() - began)


@click.command(help=__doc__)
def main() -> None:
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        ids = [fill(Path(folder, "data"), n) for folder, n in zip((few, many), _SIZES, strict=True)]
        with Server(Path(few)) as small, Server(Path(many)) as large:
            sites = []
            for server, game_id in zip((small, large), ids, strict=True):
                server.await_engines()
                regular = server.player()
                regular.post("login", name="Regular", password=_PASSWORD)
                sites.append((regular.http, server.url, game_id))
            for page in _PAGES.split():
                turns = [
                    [milliseconds(http, url + page.replace("ID", id_)) for http, url, id_ in sites]
                    for _ in range(31)
                ]
                before, after = map(median, zip(*turns, strict=True))
                click.echo(
                    f"{page:46} {before:5.1f} ms, then {after:5.1f} ms: {after / before:.2f} times;"
                    f" the first visit {turns[0][1]:.0f} ms"
                )


if __name__ == "__main__":
    main()
