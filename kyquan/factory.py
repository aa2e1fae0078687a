"""Puts the application together."""

from datetime import timedelta

import msgspec
from flask import Flask, Request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import MapAdapter

from game.catalog import VARIANTS
from kyquan.accounts import connections, sessions
from kyquan.accounts.feature import ACCOUNTS
from kyquan.analysis.feature import ANALYSIS
from kyquan.analysis.searches import Searches
from kyquan.archive.feature import ARCHIVE
from kyquan.arenas.feature import ARENAS
from kyquan.challenges.feature import CHALLENGES
from kyquan.chat.feature import CHAT
from kyquan.classes.feature import CLASSES
from kyquan.classroom.feature import CLASSROOM
from kyquan.computer.feature import COMPUTER
from kyquan.computer.service import new_scheduler
from kyquan.course.feature import COURSE
from kyquan.db import backups, schema
from kyquan.db.database import Database
from kyquan.guide.feature import GUIDE
from kyquan.homework.feature import HOMEWORK
from kyquan.host.feature import HOST
from kyquan.host.state import HostState
from kyquan.lessons.feature import LESSONS
from kyquan.library.feature import LIBRARY
from kyquan.lobby.feature import LOBBY
from kyquan.name_lists.feature import NAME_LISTS
from kyquan.people.attendance import Attendance
from kyquan.people.feature import PEOPLE
from kyquan.play.feature import PLAY
from kyquan.play.presence import Presence
from kyquan.play.recent import RecentGames
from kyquan.play.timekeeper import wall_time
from kyquan.profiles.feature import PROFILES
from kyquan.puzzles.feature import PUZZLES
from kyquan.ratings.feature import RATINGS
from kyquan.realtime import redis_client, sockets, transport
from kyquan.reviews.feature import REVIEWS
from kyquan.services import Role, Services
from kyquan.settings import RESOURCES, Settings
from kyquan.tournaments.feature import TOURNAMENTS
from kyquan.web import assets, forwarding, i18n, rate_limits, refusals, security
from kyquan.web.payloads import IdConverter
from kyquan.web.site import SITE
from kyquan.web.vocabulary import vocabulary
from kyquan.work.loops import Loops
from kyquan.work.pool import Pool

FEATURES = (
    SITE,
    ACCOUNTS,
    PLAY,
    RATINGS,
    CLASSES,
    PEOPLE,
    CHALLENGES,
    CHAT,
    LOBBY,
    COMPUTER,
    PROFILES,
    ARCHIVE,
    LIBRARY,
    ANALYSIS,
    REVIEWS,
    PUZZLES,
    LESSONS,
    COURSE,
    HOMEWORK,
    NAME_LISTS,
    TOURNAMENTS,
    ARENAS,
    HOST,
    CLASSROOM,
    GUIDE,
)
REFUSALS = refusals.catalogue(*(feature.refusals for feature in FEATURES))


class _App(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """A socket has no route. The error from looking for one would keep it in memory."""
        if request and request.environ["PATH_INFO"].rstrip("/") == "/socket.io":
            return None
        return super().create_url_adapter(request)


def create_app(settings: Settings, role: Role = "server") -> Flask:
    app = _App("kyquan", root_path=str(RESOURCES), static_folder=None)
    app.config.update(
        MAX_CONTENT_LENGTH=transport.MAX_MESSAGE_BYTES,
        SESSION_COOKIE_NAME="kyquan",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_url or "").startswith("https://"),
        # A slow response must not bring back the cookie from before a login.
        SESSION_REFRESH_EACH_REQUEST=False,
        # The cookie is all that ties a guest to their games, so it outlasts a wrong clock too.
        PERMANENT_SESSION_LIFETIME=timedelta(days=36_500),
    )
    app.url_map.converters["id"] = IdConverter
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "sort_keys": False,
        "default": msgspec.to_builtins,
    }
    app.jinja_env.globals.update(VARIANTS=VARIANTS, vocabulary=vocabulary)
    for part in (forwarding, assets, i18n, security, sessions):
        part.init_app(app)
    for feature in FEATURES:
        if feature.blueprint:
            app.register_blueprint(feature.blueprint)
    app.extensions["kyquan"] = _services(app, settings, role)
    with app.app_context():
        app.secret_key = (
            schema.stored_key() if role == "helper" else schema.open_site(backups.before_upgrade)
        )
    if settings.is_behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1, x_host=1)  # type: ignore[method-assign]
    return app


def _services(app: Flask, settings: Settings, role: Role) -> Services:
    socket_server = sockets.server(
        app,
        {name: event for each in FEATURES for name, event in each.events.items()},
        settings.redis_url,
    )
    socket_server.on_event("connect", connections.admit)
    socket_server.on_event("disconnect", connections.forget)
    runs = {"server": role == "server", "engines": settings.runs_engine_work, "all": True}
    scheduler = new_scheduler(app, settings)
    return Services(
        settings=settings,
        role=role,
        database=Database(settings.database),
        redis=redis_client.connect(settings.redis_url) if role != "helper" else None,
        limiters=rate_limits.limiters(settings.redis_url),
        sockets=socket_server,
        loops=Loops([loop for each in FEATURES for loop in each.loops if runs[loop.runs_on]]),
        pool=Pool(settings),
        refusals=REFUSALS,
        subscriptions=[each for feature in FEATURES for each in feature.subscriptions],
        connections=connections.Connections(),
        presence=Presence(wall_time()),
        attendance=Attendance(),
        host=HostState(),
        recent_games=RecentGames(),
        scheduler=scheduler,
        searches=Searches(scheduler),
    )
