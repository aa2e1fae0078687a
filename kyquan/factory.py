"""Puts the application together."""

from datetime import timedelta

from flask import Flask, Request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import MapAdapter

from game.catalog import GAMES
from kyquan import (
    assets,
    database,
    i18n,
    loops,
    rate_limits,
    redis_client,
    schema,
    security,
    site,
    sockets,
)
from kyquan.accounts import live_sockets, sessions
from kyquan.accounts import routes as accounts
from kyquan.analysis import routes as analysis
from kyquan.archive import routes as archive
from kyquan.chat import routes as chat
from kyquan.computer import pool, turns
from kyquan.computer import routes as computer
from kyquan.lessons import routes as lessons
from kyquan.lobby import listing
from kyquan.lobby import routes as lobby
from kyquan.play import presence, pulses, timekeeper
from kyquan.play import routes as play
from kyquan.profiles import routes as profiles
from kyquan.puzzles import routes as puzzles
from kyquan.reviews import routes as reviews
from kyquan.reviews import work as review_work
from kyquan.settings import RESOURCES, Settings
from kyquan.tournaments import routes as tournaments
from kyquan.transport import MAX_MESSAGE_BYTES
from kyquan.vocabulary import vocabulary

_FOUNDATIONS = (
    assets,
    schema,
    redis_client,
    i18n,
    security,
    rate_limits,
    sessions,
    sockets,
    presence,
    pool,
)
_FEATURES = (
    site,
    accounts,
    play,
    chat,
    lobby,
    computer,
    profiles,
    archive,
    analysis,
    reviews,
    puzzles,
    lessons,
    tournaments,
)


class _App(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """A socket has no route. The error from looking for one would keep it in memory."""
        if request and request.environ["PATH_INFO"].rstrip("/") == "/socket.io":
            return None
        return super().create_url_adapter(request)


def create_app(settings: Settings, *, is_worker: bool = False) -> Flask:
    app = _App("kyquan", root_path=str(RESOURCES), static_folder=None)
    app.config.update(
        SETTINGS=settings,
        IS_WORKER=is_worker,
        MAX_CONTENT_LENGTH=MAX_MESSAGE_BYTES,
        SESSION_COOKIE_NAME="kyquan",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_url or "").startswith("https://"),
        # A slow response must not bring back the cookie from before a login.
        SESSION_REFRESH_EACH_REQUEST=False,
        # The cookie is all that ties a guest to their games.
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
    )
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "sort_keys": False}
    app.jinja_env.globals.update(GAMES=GAMES, vocabulary=vocabulary)

    for part in _FOUNDATIONS:
        part.init_app(app)
    for feature in _FEATURES:
        app.register_blueprint(feature.blueprint)

    _schedule(app, settings, is_worker)
    if settings.is_behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1, x_host=1)  # type: ignore[method-assign]
    return app


def _schedule(app: Flask, settings: Settings, is_worker: bool) -> None:
    loops.every(app, 0.1, pool.maintain_all)
    if settings.runs_engine_work:
        loops.every(app, 0.1, turns.dispatch)
        loops.every(app, 0.2, review_work.dispatch)
    if is_worker:
        return
    loops.every(app, 0.2, timekeeper.keep_time)
    loops.every(app, 1, listing.publish)
    loops.every(app, 0, pulses.pulse_all)
    loops.every(app, 0, live_sockets.end_all_revoked)
    if not settings.database_url:
        loops.every(app, 0.5, database.checkpoint)
    if settings.redis_url:
        loops.every(app, 1, pulses.share_presence)
