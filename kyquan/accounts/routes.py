"""Signing in and out, by form and by API."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import Struct

from game.rules import Refusal
from kyquan import rate_limits
from kyquan.accounts import moderation, sessions, users
from kyquan.payloads import json_body
from kyquan.refusals import explain, http_status
from kyquan.security import local_path

blueprint = Blueprint("accounts", __name__)


class Name(Struct):
    name: str
    keep_account: bool = False  # for a page that was opened before a login in another tab


class Credentials(Struct):
    name: str
    password: str


@blueprint.post("/api/guest")
def api_guest() -> dict[str, Any]:
    asked, current = json_body(Name), sessions.caller()
    if asked.keep_account and current and not current.is_guest:
        return _signed_in(current)
    rate_limits.spend("new-user-by-address", request.remote_addr)
    return _signed_in(users.name_guest(asked.name, current))


@blueprint.post("/api/register")
def api_register() -> dict[str, Any]:
    return _register(json_body(Credentials))


@blueprint.post("/api/login")
def api_login() -> dict[str, Any]:
    return _log_in(json_body(Credentials))


@blueprint.post("/api/logout")
def api_logout() -> dict[str, Any]:
    sessions.sign_out()
    return {}


@blueprint.route("/register", methods=["GET", "POST"])
def register() -> ResponseReturnValue:
    return _form("accounts/register.html", lambda: _register(_posted_credentials()))


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    return _form("accounts/login.html", lambda: _log_in(_posted_credentials()))


@blueprint.route("/password", methods=["GET", "POST"])
def password() -> ResponseReturnValue:
    def change(user: users.User) -> None:
        users.set_password(user, request.form["password"])
        sessions.sign_out_other_browsers(user)
        flash(_("Your password has been changed."))

    return _form_with_password("accounts/password.html", change)


@blueprint.route("/delete-account", methods=["GET", "POST"])
def delete_account() -> ResponseReturnValue:
    def delete(user: users.User) -> None:
        moderation.delete(user)
        sessions.sign_out()
        flash(_("Your account has been deleted."))

    return _form_with_password("accounts/delete.html", delete)


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    sessions.sign_out()
    return redirect("/")


def _form(template: str, submit: Callable[[], object]) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template(template)
    try:
        submit()
    except Refusal as refusal:
        return render_template(template, **explain(refusal)), http_status(refusal)
    return redirect(local_path(request.args.get("next")))


def _form_with_password(template: str, submit: Callable[[users.User], None]) -> ResponseReturnValue:
    user = sessions.caller()
    if user is None or user.is_guest:
        return redirect(url_for(".login", next=request.path))

    def submit_if_owner() -> None:
        if not users.authenticate(user.name, request.form["current"], request.remote_addr):
            raise Refusal("wrong-password")
        submit(user)

    return _form(template, submit_if_owner)


def _posted_credentials() -> Credentials:
    return Credentials(request.form["name"], request.form["password"])


def _register(credentials: Credentials) -> dict[str, Any]:
    rate_limits.spend("new-user-by-address", request.remote_addr)
    return _signed_in(users.register(credentials.name, credentials.password, sessions.caller()))


def _log_in(credentials: Credentials) -> dict[str, Any]:
    user = users.authenticate(credentials.name, credentials.password, request.remote_addr)
    if user is None:
        raise Refusal("wrong-login")
    return _signed_in(user)


def _signed_in(user: users.User) -> dict[str, Any]:
    sessions.sign_in(user)
    return {"id": user.id, "name": user.name, "guest": user.is_guest}
