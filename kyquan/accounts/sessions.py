"""Who is calling. Flask-Login keeps a token in the cookie, and the database says whose it is."""

import secrets
import time
from dataclasses import dataclass

import flask_login
import sqlalchemy as sa
from flask import Flask, session

from game.rules import Refusal
from kyquan.accounts import connections, device_links
from kyquan.accounts.signals import GuestLoggedIn, SignedIn
from kyquan.accounts.tables import sessions, users
from kyquan.accounts.users import USER_COLUMNS, User
from kyquan.db import database
from kyquan.feature import publish
from kyquan.work import pool

_OWNER = sa.select(*USER_COLUMNS).join_from(sessions, users)
_OWNER = _OWNER.where(sessions.c.token == sa.bindparam("token"))


@dataclass
class _Login(flask_login.UserMixin):  # type: ignore[misc]
    id: str  # the token
    user: User


def init_app(app: Flask) -> None:
    manager = flask_login.LoginManager(app, add_context_processor=False)
    manager.session_protection = None  # a phone's address changes in the middle of a game
    manager.user_loader(_load)
    app.context_processor(lambda: {"me": caller()})


def _load(key: str) -> _Login | None:
    with database.read() as connection:
        row = connection.execute(_OWNER, {"token": key}).first()
    return _Login(key, User(*row)) if row else None


def caller() -> User | None:
    return getattr(flask_login.current_user, "user", None)


def viewer() -> int | None:
    """The caller's id, if they have one."""
    return user.id if (user := caller()) else None


def token() -> str | None:
    """The key of this browser's row in `sessions`."""
    found: str | None = flask_login.current_user.get_id()
    return found


def signed_in_caller() -> User:
    if (user := caller()) is None:
        raise Refusal("not-signed-in")
    return user


def sign_in(user: User, *, is_by_link: bool = False) -> None:
    """A link brings no guest's games along: the device may be borrowed, or the link a trap.

    Nor do a pupil's games ever go to whoever uses the device next.
    """
    previous = caller()
    if previous and previous.id == user.id:
        return  # the token stays, since another tab may be using it in a game
    if previous and previous.is_guest and not previous.class_id and not is_by_link:
        pool.run(publish, GuestLoggedIn(previous, user))
    sign_out()
    new = secrets.token_urlsafe(32)
    with database.write() as connection:
        row = {"token": new, "user_id": user.id, "is_by_link": is_by_link}
        connection.execute(sessions.insert(), row)
    session.permanent, session["month"] = True, _month()
    flask_login.login_user(_Login(new, user))
    publish(SignedIn(user))


def renew() -> None:
    """Send the cookie again each month, since browsers keep one for 400 days at most."""
    if caller() and session.get("month") != _month():
        session["month"] = _month()


def _month() -> str:
    return time.strftime("%Y-%m")


def sign_out() -> None:
    with database.write() as connection:
        connection.execute(sessions.delete().filter_by(token=token()))
    if user := caller():
        flask_login.logout_user()
        connections.end_revoked(user)


def sign_out_other_browsers(user: User, *, only_by_link: bool = False) -> None:
    """The person's link goes too, or it would let them straight back in."""
    others = sessions.delete().filter_by(user_id=user.id)
    others = others.where(sessions.c.token != token())
    with database.write(user.lock) as connection:
        connection.execute(others.where(sessions.c.is_by_link) if only_by_link else others)
        device_links.remove(connection, user)
    connections.end_revoked(user)
