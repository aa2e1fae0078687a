"""Importing chess PGN beside python-chess, what it takes on disk, and searching many games.

python -m tools.benchmarks.records [--postgresql]
"""

import gc
import io
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

import chess.pgn
import click
import psutil
import sqlalchemy as sa
from flask.testing import FlaskClient

from game import openings
from game.catalog import GAMES
from game.records.facts import facts_of
from game.records.reading import read_games
from game.records.record import Ply, Record
from game.records.writing import as_pgn
from kyquan.archive import collections, marks, shelving
from kyquan.db import database
from kyquan.factory import create_app
from kyquan.settings import Settings

CHESS = GAMES["chess"]
DIFFERENT_GAMES, SIZES = 2000, (10_000, 100_000)
_TIMES, _ROUNDS = 20, 3
_SYLLABLES = ["".join(each) for each in product("bdhklmnstv", "aeiou", ("", "n", "ng", "m", "i"))]


def tags(chance: random.Random, games_so_far: int) -> dict[str, str]:
    """A larger library has more players and events. One player is in a game in a hundred."""

    def name() -> str:
        own = random.Random(chance.randrange(50 + games_so_far // 10))
        return " ".join(own.choices(_SYLLABLES, k=3)).title()

    players = [name(), "Lại Lý Huynh" if chance.random() < 0.01 else name()]
    chance.shuffle(players)
    return {
        "Event": f"Open {games_so_far // 100:04}",
        "Site": "Hanoi VIE",
        "Date": f"{chance.randint(1980, 2024)}.{chance.randint(1, 12):02}.15",
        "Round": str(chance.randint(1, 9)),
        **dict(zip(("White", "Black"), players, strict=True)),
        **{f"{side}Elo": str(chance.randint(1800, 2700)) for side in ("White", "Black")},
    }


def random_games(count: int) -> Iterator[Record]:
    """Out of the book they go on by chance, for 80 plies."""
    chance = random.Random(1)
    for number in range(count):
        position, plies = CHESS.parse_fen(CHESS.start_fen), list[Ply]()
        while len(plies) < 80 and position.legal_moves:
            book = openings.sound_moves(CHESS.name, position.fen) if len(plies) < 16 else []
            plies.append(Ply(chance.choice(book or position.legal_moves)))
            position = position.after(plies[-1].move)
        result = chance.choice(marks.RESULTS[:3])
        yield Record(CHESS.name, CHESS.start_fen, plies, result, tags(chance, number))


@contextmanager
def new_site(postgres: Any) -> Iterator[FlaskClient]:
    with tempfile.TemporaryDirectory() as folder:
        url = postgres and postgres.new_database()
        app = create_app(replace(Settings(Path(folder), database_url=url), has_rate_limits=False))
        (client := app.test_client()).post("/api/guest", json={"name": "An"})
        yield client
        app.extensions["kyquan"].database.engine.dispose()


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    work()
    return clock() - began


def clock_of(client: FlaskClient) -> Callable[[], float]:
    """Processor time, PostgreSQL's included. Other work on the machine hardly changes that."""
    ours = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
    with client.application.app_context(), database.read() as connection:
        is_server = connection.dialect.name == "postgresql"
        query = sa.text(f"{ours} AND backend_type = 'client backend'")
        servers = list(map(psutil.Process, connection.scalars(query))) if is_server else []
    return lambda: time.process_time() + sum(sum(each.cpu_times()[:2]) for each in servers)


def ask(client: FlaskClient, path: str, times: int) -> None:
    if any(client.get(f"/api/{path}").status_code != 200 for _ in range(times)):
        raise click.ClickException(f"{path} was refused.")


def by_python_chess(data: bytes) -> None:
    file = io.StringIO(data.decode())
    while chess.pgn.read_game(file):
        pass


def read(data: bytes) -> None:
    if any(reading.problems for reading in read_games(io.BytesIO(data))):
        raise click.ClickException("A game was misread.")


def upload(client: FlaskClient, data: bytes) -> None:
    if client.post("/api/records", data=data).get_json()["added"] != data.count(b"[Event "):
        raise click.ClickException("A game was not imported.")


def stored_bytes(connection: sa.Connection, *tables: str) -> int:
    """With their indexes, and the room that is free inside their pages."""
    query = "SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) WHERE tbl_name = :name"
    if connection.dialect.name == "postgresql":
        query = "SELECT pg_total_relation_size(CAST(:name AS text))"
    return sum(connection.scalar(sa.text(query), {"name": name}) for name in tables)


def importing(data: bytes, postgres: Any) -> None:
    with new_site(postgres) as client:
        peer, reading = seconds(partial(by_python_chess, data)), seconds(partial(read, data))
        whole = seconds(partial(upload, client, data), clock_of(client))
        peer = (peer + seconds(partial(by_python_chess, data))) / 2
        click.echo(
            f"Speed over python-chess: reading {peer / reading:.2f}, importing {peer / whole:.2f}"
        )
        with client.application.app_context(), database.read() as connection:
            records = stored_bytes(connection, "library", "name_words") / len(data)
            index = stored_bytes(connection, "position_lists", "position_counts") / len(data)
        click.echo(f"Times the PGN's size: records {records:.2f}, position index {index:.2f}")


def memory(data: bytes) -> None:
    peaks = []
    for copies in (1, 4):
        file = b"".join(data.replace(b'"Open', b'"%d' % number) for number in range(copies))
        with new_site(None) as client:
            tracemalloc.start()
            upload(client, file)
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
            tracemalloc.stop()
    click.echo(f"Peak memory: {peaks[0]:.1f} MB, and for four times the file {peaks[1]:.1f} MB")


def fill(client: FlaskClient, games: list[Record], count: int) -> None:
    """The same moves again and again, each time under new tags."""
    chance = random.Random(2)
    prepared = [shelving.prepare(each, marks.mark_of(each, "")) for each in games]
    with client.application.app_context():
        for start in range(0, count, 500):
            batch = []
            for number in range(start, start + 500):
                retagged = replace(games[number % len(games)], tags=tags(chance, number))
                batch.append(
                    prepared[number % len(games)].having(**facts_of(retagged), digest=number)
                )
            with database.write() as connection:
                shelving.shelve(
                    connection, 1, collections.private_called(connection, 1, "All"), batch
                )
        with database.read() as connection:
            if connection.dialect.name == "postgresql":  # as its autovacuum soon would
                connection.execution_options(isolation_level="AUTOCOMMIT")
                connection.exec_driver_sql("VACUUM ANALYZE")


def searching(games: list[Record], postgres: Any) -> None:
    def after(plies: int) -> str:
        position = CHESS.parse_fen(CHESS.start_fen)
        for ply in games[0].plies[:plies]:
            position = position.after(ply.move)
        return str(position.fen)

    paths = {
        "no filter": "records",
        "a player": "records?player=ly huynh",
        "an event": "records?event=open 0077",
        "a result": "records?result=1-0",
        "a year": "records?from=1999&to=1999",
        "an opening": "records?opening=sicilian",
        "by date": "records?sort=newest",
        "a position, ply 2": f"records?fen={after(2)}",
        **{f"explorer, ply {n}": f"explorer?game=chess&fen={after(n)}" for n in (0, 6, 30)},
    }
    with ExitStack() as held:
        sites = [held.enter_context(new_site(postgres)) for _ in SIZES]
        for client, size in zip(sites, SIZES, strict=True):
            fill(client, games, size)
        gc.freeze()  # or going through the games above would count towards some answer
        for name, path in paths.items():
            for client in sites:
                ask(client, path, 1)
            rounds = [
                [seconds(partial(ask, client, path, _TIMES), clock_of(client)) for client in sites]
                for _ in range(_ROUNDS)
            ]
            few, many = (1000 / _TIMES * median(each) for each in zip(*rounds, strict=True))
            click.echo(f"{name}: {few:.1f} ms, then {many:.1f} ms, {many / few:.2f} times")


@click.command()
@click.option("--postgresql", is_flag=True, help="On a server that is started for the purpose.")
def main(postgresql: bool) -> None:
    games = list(random_games(DIFFERENT_GAMES))
    texts = [as_pgn(each).encode() for each in games]
    with ExitStack() as held:
        postgres = None
        if postgresql:
            postgres = held.enter_context(import_module("tests.services").postgres())
        importing(b"".join(texts), postgres)
        if not postgresql:
            memory(b"".join(texts[:500]))
        searching(games, postgres)


if __name__ == "__main__":
    main()
