"""Runs the server, or a worker, under gevent, from opening the port to shutting down."""

import gc
import logging
import os
import signal
import socket
import sys
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from importlib import import_module
from typing import Any

import click
import gevent
from flask import Flask
from gevent import pywsgi
from gevent.event import Event

from game.rules import Refusal
from kyquan.cli import greeting, ports
from kyquan.db import checkpoints, datafile
from kyquan.db.checkpoints import Checkpoints
from kyquan.factory import create_app
from kyquan.feature import Loop
from kyquan.realtime import transport
from kyquan.services import services
from kyquan.settings import Settings, StartupError
from kyquan.terminal import gettext as _
from kyquan.work import windows

_MOST_FILES = 24_000
_STARTING_SECONDS = 120  # the longest that a first start takes, from a slow USB stick
SILENT_SECONDS = 30  # a connection that has sent no request for so long is closed


class _Handler(pywsgi.WSGIHandler):
    def handle(self) -> None:
        # Otherwise small messages wait for each other, about 20 ms in fast play.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(2 * SILENT_SECONDS)  # for a body, a reply or a WebSocket's ping
        super().handle()

    def read_requestline(self) -> Any:
        with suppress(TimeoutError), gevent.Timeout(SILENT_SECONDS, TimeoutError):
            return super().read_requestline()
        return ""  # as if the client had hung up

    def read_request(self, raw_requestline: str) -> Any:
        with suppress(TimeoutError), gevent.Timeout(SILENT_SECONDS, TimeoutError):
            return super().read_request(raw_requestline)
        return False

    def get_environ(self) -> Any:
        environ = super().get_environ()
        if environ.get("HTTP_UPGRADE", "").lower() == "websocket":
            environ[transport.SOCKET_KEY] = self.socket
            self.close_connection = True  # what follows a WebSocket is not another request
        return environ


def serve(settings: Settings, port: int | None, *, open_browser: bool) -> None:
    """Started a second time, as by another double-click, this shows the site that is running."""
    deadline = time.monotonic() + _STARTING_SECONDS
    while True:
        try:
            return _serve(settings, port, open_browser=open_browser)
        except datafile.InUse as in_use:
            if (
                in_use.url
                and open_browser
                and _open_browser(greeting.host_link(settings, in_use.url))
            ):
                return click.echo(_("Kỳ Quán is already running at %(place)s", place=in_use.url))
            if in_use.url or not open_browser or time.monotonic() > deadline:
                raise
        time.sleep(0.25)  # the other is still starting


def _serve(settings: Settings, port: int | None, *, open_browser: bool) -> None:
    with nullcontext() if settings.database_url else datafile.exclusive_use(settings):
        listener = ports.listen(settings.host, port)
        app = create_app(settings)
        server = web_server(listener, app)
        with app.app_context(), _checkpointed(), _running(stop=server.close):
            services().pool.is_started = True
            greeting.open_host_page(listener.getsockname()[1], stop=server.close)
            own_url = greeting.announce(settings, listener.getsockname()[1])
            if not settings.database_url:
                settings.address_note.write_text(own_url, "utf-8")
            if open_browser:
                gevent.spawn(_open_browser, greeting.host_link(settings, own_url))
            server.serve_forever(stop_timeout=0)


@contextmanager
def _checkpointed() -> Iterator[None]:
    """Keep SQLite's one file up to date, to the very end."""
    database = services().database
    keeper = Checkpoints(database) if database.file else None
    if keeper:
        services().loops.all.append(Loop(checkpoints.EVERY_SECONDS, keeper.take))
    try:
        yield
    finally:
        if keeper:
            with suppress(Refusal):  # it has been logged, and the log file still holds everything
                keeper.finish()
        database.engine.dispose()


def work(settings: Settings) -> None:
    if not settings.redis_url:
        raise StartupError(_("A worker needs KYQUAN_REDIS_URL, and the servers' database."))
    app, stopped = create_app(replace(settings, runs_engine_work=True), "worker"), Event()
    with app.app_context(), _running(stop=stopped.set):
        click.echo(_("The worker is running. Press Ctrl+C to stop."))
        stopped.wait()


def web_server(listener: socket.socket, app: Flask) -> pywsgi.WSGIServer:
    return pywsgi.WSGIServer(listener, app, handler_class=_Handler, log=None)


@contextmanager
def _running(stop: Callable[[], None]) -> Iterator[None]:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, stop)
    # The window was closed. Under nohup, that is ignored on purpose.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        gevent.signal_handler(signal.SIGHUP, stop)
    _allow_many_sockets()
    tame_collector()
    services().loops.start()
    try:
        with _as_windows_needs(stop) if sys.platform == "win32" else nullcontext():
            yield
    finally:
        if sys.platform == "win32":  # the data file must be written before the process is killed
            services().loops.stop(windows.CLOSING_SECONDS / 3)
        else:
            services().loops.stop()
        services().pool.close()
        services().scheduler.pool.close()


@contextmanager
def _as_windows_needs(stop: Callable[[], None]) -> Iterator[None]:
    windows.on_console_event(stop)
    with windows.staying_awake(), windows.ignoring_clicks():
        yield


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


def _open_browser(url: str) -> bool:
    with suppress(webbrowser.Error):
        # With no desktop, Python would fall back on a text browser, in the server's own terminal.
        if type(browser := webbrowser.get()) is not webbrowser.GenericBrowser or os.getenv(
            "BROWSER"
        ):
            return browser.open(url)
    return False
