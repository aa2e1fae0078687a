"""Signing in and out, by form and by API."""

from collections.abc import Callable

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import Struct

from game.rules import Refusal
from kyquan.accounts import device_links, moderation, sessions, users
from kyquan.accounts.views import DeviceLink, Me
from kyquan.web import rate_limits
from kyquan.web.addresses import qr_data_uri, shareable_url
from kyquan.web.payloads import json_body
from kyquan.web.refusals import explain, http_status
from kyquan.web.security import local_path
from kyquan.web.wire import reply
from kyquan.work import pool

blueprint = Blueprint("accounts", __name__)


class Name(Struct):
    name: str
    keep_account: bool = False  # for a page that was opened before a login in another tab


class Credentials(Struct):
    name: str
    password: str


class Code(Struct):
    code: str


class Revoking(Struct):
    everywhere: bool = False  # also the devices that did not come by a link


@blueprint.post("/api/guest")
def api_guest() -> Response:
    asked, current = json_body(Name), sessions.caller()
    if asked.keep_account and current and (current.class_id or not current.is_guest):
        return _signed_in(current)
    rate_limits.spend("new-user-by-address", request.remote_addr)
    return _signed_in(users.name_guest(asked.name, current))


@blueprint.post("/api/register")
def api_register() -> Response:
    return _register(json_body(Credentials))


@blueprint.post("/api/login")
def api_login() -> Response:
    return _log_in(json_body(Credentials))


@blueprint.post("/api/logout")
def api_logout() -> Response:
    sessions.sign_out()
    return reply()


@blueprint.post("/api/device-link")
def make_link() -> Response:
    code = device_links.new_code(_unless_pupil(sessions.signed_in_caller()))
    # A browser sends what follows the # to no server, and leaves it out of a referrer.
    link = shareable_url(url_for(".carry_on", _anchor=code))
    qr = qr_data_uri(link)
    return reply(DeviceLink(link, code, qr))


@blueprint.post("/api/device-link/revoke")
def revoke_link() -> Response:
    user, asked = sessions.signed_in_caller(), json_body(Revoking)
    sessions.sign_out_other_browsers(user, only_by_link=not asked.everywhere)
    return reply()


@blueprint.post("/api/device-link/owner")
def link_owner() -> Response:
    user = device_links.owner(json_body(Code).code, request.remote_addr)
    return reply(Me(user.id, user.name, user.is_guest))


@blueprint.post("/api/device-link/enter")
def enter_by_link() -> Response:
    user = device_links.owner(json_body(Code).code, request.remote_addr)
    return _signed_in(user, is_by_link=True)


@blueprint.get("/devices")
def devices() -> ResponseReturnValue:
    if (user := sessions.caller()) is None:
        return redirect(url_for(".carry_on"))
    return render_template(
        "accounts/devices.html", has_link=device_links.exists(_unless_pupil(user))
    )


@blueprint.get("/carry-on")
def carry_on() -> str:
    return render_template("accounts/carry_on.html")


@blueprint.route("/register", methods=["GET", "POST"])
def register() -> ResponseReturnValue:
    return _form("accounts/register.html", lambda: _register(_posted_credentials()))


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    return _form("accounts/login.html", lambda: _log_in(_posted_credentials()))


@blueprint.route("/account", methods=["GET", "POST"])
def account() -> ResponseReturnValue:
    """Where a guest changes their name, and an account finds what it can change."""
    if (user := sessions.caller()) is None:
        return redirect(url_for(".login", next=request.path))
    if not _unless_pupil(user).is_guest:
        return render_template("accounts/account.html")

    def rename() -> None:
        users.name_guest(request.form["name"], user)
        flash(_("Your name has been changed."))

    return _form("accounts/name.html", rename)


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
        pool.run(moderation.delete, user)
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
        choices = refusal.details.get("choices")
        return render_template(template, choices=choices, **explain(refusal)), http_status(refusal)
    return redirect(local_path(request.args.get("next")))


def _form_with_password(template: str, submit: Callable[[users.User], None]) -> ResponseReturnValue:
    user = sessions.caller()
    if user is None or user.is_guest:
        return redirect(url_for(".login", next=request.path))

    def submit_if_owner() -> None:
        if not users.authenticate(
            user.name, request.form["current"], request.remote_addr, may_ask=False
        ):
            raise Refusal("wrong-password")
        submit(user)

    return _form(template, submit_if_owner)


def _unless_pupil(user: users.User) -> users.User:
    if user.class_id:
        raise Refusal("not-for-pupils")
    return user


def _posted_credentials() -> Credentials:
    return Credentials(request.form["name"], request.form["password"])


def _register(credentials: Credentials) -> Response:
    rate_limits.spend("new-user-by-address", request.remote_addr)
    current = sessions.caller()
    user = users.register(credentials.name, credentials.password, current)
    if current and current.class_id:
        sessions.sign_out()  # their sessions as a pupil have all ended
    return _signed_in(user)


def _log_in(credentials: Credentials) -> Response:
    user = users.authenticate(credentials.name, credentials.password, request.remote_addr)
    if user is None:
        raise Refusal("wrong-login")
    return _signed_in(user)


def _signed_in(user: users.User, *, is_by_link: bool = False) -> Response:
    sessions.sign_in(user, is_by_link=is_by_link)
    return reply(Me(user.id, user.name, user.is_guest))
