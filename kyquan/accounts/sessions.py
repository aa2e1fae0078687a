"""Who is calling. Flask-Login keeps a token in the cookie, and the database says whose it is."""

import secrets
from dataclasses import dataclass

import flask_login
import sqlalchemy as sa
from blinker import Signal
from flask import Flask, session

from game.rules import Refusal
from kyquan import database
from kyquan.accounts import live_sockets
from kyquan.accounts.tables import sessions, users
from kyquan.accounts.users import USER_COLUMNS, User

# Sent when a guest logs in to an account, with the guest as the sender and `account=`.
guest_logged_in = Signal()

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
    live_sockets.init_app(app)
    app.context_processor(lambda: {"me": caller()})


def _load(token: str) -> _Login | None:
    with database.read() as connection:
        row = connection.execute(_OWNER, {"token": token}).first()
    return _Login(token, User(*row)) if row else None


def caller() -> User | None:
    return getattr(flask_login.current_user, "user", None)


def signed_in_caller() -> User:
    if (user := caller()) is None:
        raise Refusal("not-signed-in")
    return user


def sign_in(user: User) -> None:
    previous = caller()
    if previous and previous.id == user.id:
        return  # the token stays, since another tab may be using it in a game
    if previous and previous.is_guest:
        guest_logged_in.send(previous, account=user)
    sign_out()
    token = secrets.token_urlsafe(32)
    with database.write() as connection:
        connection.execute(sessions.insert(), {"token": token, "user_id": user.id})
    session.permanent = True
    flask_login.login_user(_Login(token, user))


def sign_out() -> None:
    with database.write() as connection:
        connection.execute(sessions.delete().filter_by(token=flask_login.current_user.get_id()))
    if user := caller():
        flask_login.logout_user()
        live_sockets.end_revoked(user)


def sign_out_other_browsers(user: User) -> None:
    is_elsewhere = sessions.c.token != flask_login.current_user.get_id()
    with database.write() as connection:
        connection.execute(sessions.delete().filter_by(user_id=user.id).where(is_elsewhere))
    live_sockets.end_revoked(user)
