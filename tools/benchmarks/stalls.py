"""Sends every route its largest input while a game is played, and reports the wait for a move."""

import json
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import requests

from kyquan.factory import create_app
from kyquan.settings import Settings
from tools.benchmarks import largest
from tools.server import Player, Server

_FILLER = json.dumps({"filler": [0] * 21_000})
# They end what the others need.
_LAST = ("/remove", "<assignment_id>/delete", "/delete", "/delete-account")


def send(url: str, cookie: str, body: str | None) -> str:
    with requests.Session() as http:
        http.cookies.set("kyquan", cookie, domain="127.0.0.1")  # so that a new one replaces it
        page = http.get(f"{'/'.join(url.split('/')[:3])}/login").text
        kind = "json" if "/api/" in url else "x-www-form-urlencoded"
        headers = {"X-CSRFToken": re.findall('"csrf_token" value="(.+?)"', page)[0]}
        headers["Content-Type"] = f"application/{kind}"
        method, data = ("GET", None) if body is None else ("POST", body.encode())
        reply = http.request(method, url, data=data, headers=headers, allow_redirects=False)
        if "The form has expired" in reply.text[:20_000]:
            raise RuntimeError(f"{url} did not read its input")
        return str(reply.status_code)


def call(url: str, cookie: str, event: str, payload: object) -> str:
    player = Player(url)
    player.http.cookies["kyquan"] = cookie
    reply = player.call(event, payload)
    player.disconnect()
    return str(reply.get("error", "ok"))


def review(url: str, cookie: str, game_id: str) -> str:
    """The beginning of it. The rest goes on beside the other routes."""
    status = send(f"{url}/api/games/{game_id}/review", cookie, "{}")
    time.sleep(10)
    return status


def _turn(rule: str) -> int:
    return next((turn for turn, end in enumerate(_LAST, 1) if rule.endswith(end)), 0)


def jobs(server: Server, stored: largest.Stored) -> Iterator[tuple[str, Callable[[], object]]]:
    def cookie() -> str:
        (owner := server.player()).post("login", **largest.LOGIN)
        return str(owner.http.cookies["kyquan"])

    yield "Nothing else", partial(time.sleep, 5)
    for event, payload in largest.messages(stored).items():
        yield event, partial(call, server.url, cookie(), event, payload)
    yield "Reviewing", partial(review, server.url, cookie(), stored.unreviewed)
    with tempfile.TemporaryDirectory() as folder:
        rules = list(create_app(Settings(Path(folder))).url_map.iter_rules())
    bodies, rules = largest.bodies(), [each for each in rules if each.rule != "/api/host/stop"]
    for rule in sorted(rules, key=lambda each: _turn(each.rule)):
        url = server.url + largest.path_of(rule.rule, stored)
        posts = bodies.get(rule.rule, [_FILLER]) if "POST" in (rule.methods or ()) else []
        for body in [*posts, *([None] if "GET" in (rule.methods or ()) else [])][::-1]:
            yield (
                f"{'GET' if body is None else 'POST'} {rule.rule}",
                partial(send, url, cookie(), body),
            )


@click.command(help=__doc__)
def main() -> None:
    waits: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as sender:
        stored = sender.submit(largest.fill, Path(folder, "data")).result()
        with Server(Path(folder), environment={"KYQUAN_RATE_LIMITS": "off"}) as server:
            server.await_engines()
            player = server.player("An")
            state = player.post("games", game="chess", opponent="self")
            for name, job in jobs(server, stored):
                done, began, worst = sender.submit(job), time.perf_counter(), 0.0
                while not done.done():
                    asked = time.perf_counter()
                    if state["moves"]:
                        state = player.act(state, "offer", what="takeback")["state"]
                    else:
                        state = player.move(state, "e2e4")
                    worst = max(worst, time.perf_counter() - asked)
                    time.sleep(0.01)
                waits[name] = max(worst, waits.get(name, 0))
                taken = time.perf_counter() - began
                click.echo(f"{1000 * worst:5.0f} ms {taken:6.1f} s  {done.result()}  {name}")
        if re.search("Traceback|A helper process", log := server.log.read_text()):
            raise click.ClickException(log)
    name, floor = max(waits, key=waits.__getitem__), waits["Nothing else"]
    click.echo(
        f"Worst: {1000 * waits[name]:.0f} ms, during {name}; {1000 * floor:.0f} ms when idle"
    )


if __name__ == "__main__":
    main()
