"""Runs the server, or a worker, under gevent, from opening the port to shutting down."""

import errno
import gc
import logging
import os
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from typing import Any

import click
import gevent
import segno
from flask import Flask
from gevent import pywsgi
from gevent.event import Event

from kyquan import addresses, loops, transport
from kyquan.computer import pool
from kyquan.factory import create_app
from kyquan.settings import Settings, StartupError

_MOST_FILES = 24_000


class _Handler(pywsgi.WSGIHandler):
    def handle(self) -> None:
        # Otherwise small messages wait for each other, about 20 ms in fast play.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()

    def get_environ(self) -> Any:
        environ = super().get_environ()
        if environ.get("HTTP_UPGRADE", "").lower() == "websocket":
            environ[transport.SOCKET_KEY] = self.socket
            self.close_connection = True  # what follows a WebSocket is not another request
        return environ


def serve(settings: Settings, port: int, *, open_browser: bool) -> None:
    listener = _listen(settings.host, port)
    app = create_app(settings)
    server = web_server(listener, app)
    with _running(app, stop=server.close):
        own_url = announce(settings, listener.getsockname()[1])
        if open_browser:
            gevent.spawn(_open_browser, own_url)
        server.serve_forever(stop_timeout=0)


def work(settings: Settings) -> None:
    if not settings.redis_url:
        raise StartupError("A worker needs KYQUAN_REDIS_URL, and the servers' database.")
    app, stopped = create_app(replace(settings, runs_engine_work=True), is_worker=True), Event()
    with _running(app, stop=stopped.set):
        click.echo("The worker is running. Press Ctrl+C to stop.")
        stopped.wait()


def web_server(listener: socket.socket, app: Flask) -> pywsgi.WSGIServer:
    return pywsgi.WSGIServer(listener, app, handler_class=_Handler, log=None)


@contextmanager
def _running(app: Flask, stop: Callable[[], None]) -> Iterator[None]:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, stop)
    _allow_many_sockets()
    tame_collector()
    with app.app_context():
        running = loops.start_all()
        try:
            yield
        finally:
            loops.stop_all(running)
            pool.close_all()


def tame_collector() -> None:
    """A garbage collection stalls every game, so keep the young ones small and full ones rare."""
    gc.freeze()
    gc.set_threshold(100, 1, 10_000)


def _allow_many_sockets() -> None:
    """Many systems begin a process at 1,024 open files, or 256, and let it ask for more."""
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        resource = import_module("resource")
        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_FILES)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            problem = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
            advice = f"--port {port + 1 if 1024 <= port < 65535 else 8000}"
            raise StartupError(f"Port {port} {problem}. Choose another, as in {advice}.") from error
        raise StartupError(
            f"Cannot listen on {host}. Give --host an address of this computer, or leave it out."
        ) from error


def announce(settings: Settings, port: int) -> str:
    """Print where the server is, and return its address on this computer."""
    hosts = addresses.lan_hosts(settings)
    own_url = addresses.url_of(
        "localhost" if addresses.is_everywhere(settings.host) else settings.host, port
    )
    shared = [settings.public_url] if settings.public_url else []
    shared += [addresses.url_of(host, port) for host in hosts]
    # A legacy console must not stop the server over an accent.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    click.echo(f"Kỳ Quán is open.\n\n  On this computer:  {own_url}")
    for url in shared:
        click.echo(f"  On the network:    {url}")
    if not shared:
        click.echo("  Other devices cannot reach this address.")
    click.echo()
    segno.make_qr((shared or [own_url])[0]).terminal(compact=True, border=2)
    place = "PostgreSQL" if settings.database_url else settings.data_dir
    click.echo(f"\nGames are kept in {place}. Press Ctrl+C to stop.")
    return own_url


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        # With no desktop, Python would fall back on a text browser, in the server's own terminal.
        if type(browser := webbrowser.get()) is not webbrowser.GenericBrowser or os.getenv(
            "BROWSER"
        ):
            browser.open(url)
