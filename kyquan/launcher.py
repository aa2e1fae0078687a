"""Runs the server under gevent, from opening the port to shutting down."""

import errno
import gc
import logging
import os
import signal
import socket
import sys
import webbrowser
from contextlib import suppress
from typing import Any

import click
import gevent
import segno
from gevent import pywsgi

from kyquan import addresses, loops
from kyquan.computer import pool
from kyquan.factory import create_app
from kyquan.settings import Settings, StartupError


class _Handler(pywsgi.WSGIHandler):
    def handle(self) -> None:
        # Otherwise small messages wait for each other, about 20 ms in fast play.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()

    def get_environ(self) -> Any:
        environ = super().get_environ()
        if environ.get("HTTP_UPGRADE", "").lower() == "websocket":
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)  # compression costs 90 KB a socket
            self.close_connection = True  # what follows a WebSocket is not another request
        return environ


def serve(settings: Settings, port: int, *, open_browser: bool) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    listener = _listen(settings.host, port)
    app = create_app(settings)
    server = pywsgi.WSGIServer(listener, app, handler_class=_Handler, log=None)
    for number in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(number, server.close)
    gc.freeze()  # full collections would walk every imported object and stall the games

    with app.app_context():
        running = loops.start_all()
        own_url = announce(settings, listener.getsockname()[1])
        if open_browser:
            gevent.spawn(_open_browser, own_url)
        try:
            server.serve_forever(stop_timeout=0)
        finally:
            gevent.killall(running)
            pool.close_all()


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
    click.echo(f"\nGames are kept in {settings.data_dir}. Press Ctrl+C to stop.")
    return own_url


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        # With no desktop, Python would fall back on a text browser, in the server's own terminal.
        if type(browser := webbrowser.get()) is not webbrowser.GenericBrowser or os.getenv(
            "BROWSER"
        ):
            browser.open(url)
