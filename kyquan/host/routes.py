"""The host's pages and files, and the way in. All the rest is for hosts only."""

import sys
from importlib.metadata import version

from flask import Blueprint, Response, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from msgspec import Struct

from game.rules import Refusal
from kyquan.accounts import hosts, sessions
from kyquan.db import choices
from kyquan.host import api, backing_up, joining, overview, restoring
from kyquan.services import services
from kyquan.web import addresses, rate_limits
from kyquan.web.payloads import json_body
from kyquan.web.security import accepts_up_to, takes_a_file
from kyquan.web.wire import reply

blueprint = Blueprint("host", __name__)
blueprint.register_blueprint(api.blueprint)
blueprint.before_app_request(restoring.wait_for_end)
blueprint.before_app_request(joining.note_arrival)
blueprint.add_app_template_global(choices.site_name)


class Secret(Struct):
    secret: str


@blueprint.app_template_global()
def is_host() -> bool:
    try:
        return hosts.caller_is_host()
    except Refusal:  # the page that says that the database is away has a menu too
        return False


@blueprint.after_app_request
def lock_at_logout(response: Response) -> Response:
    """Whoever logs out is leaving the computer to someone else."""
    if (
        request.endpoint in ("accounts.logout", "accounts.api_logout")
        and response.status_code < 400
    ):
        hosts.give_up_pass()
    return response


@blueprint.get("/host")
def page() -> ResponseReturnValue:
    if not hosts.caller_is_host():
        return render_template("host/door.html")
    return render_template(
        "host/host.html",
        overview=overview.build(),
        settings=services().settings,
        system=sys.platform,
        port=joining.port(),
        listens_everywhere=addresses.is_everywhere(services().settings.host),
        version=version("kyquan"),
        can_stop=bool(overview.way_to_stop()),
        can_restore=restoring.is_offered(),
        most_bytes=restoring.MOST_BYTES,
        has_pass=hosts.has_pass(),
        is_host_account=hosts.is_host_account(sessions.viewer()),
    )


@blueprint.post("/api/host/enter")
def enter() -> Response:
    rate_limits.spend("password-by-address", request.remote_addr)
    hosts.enter(json_body(Secret).secret)
    return reply()


@blueprint.get("/host/poster")
def poster() -> ResponseReturnValue:
    hosts.require_host()
    if not (way := joining.describe()).url:
        return redirect("/host")  # which says why
    return render_template("host/poster.html", url=way.url, is_public=way.is_public)


@blueprint.get("/host/qr.svg")
def qr() -> Response:
    hosts.require_host()
    return addresses.qr_image(joining.describe().url or request.host_url)


@blueprint.get("/host/backups/<name>")
def download(name: str) -> Response:
    hosts.require_host()
    backup = backing_up.find(name)
    response = send_file(
        backup.file,
        "application/vnd.sqlite3",
        as_attachment=True,
        download_name=f"kyquan-{backup.made_at:%Y-%m-%d-%H%M}.db",
    )
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("/host/backups")
@takes_a_file
@accepts_up_to(restoring.MOST_BYTES)
def upload() -> Response:
    """It changes nothing yet: the host sees what the file holds, and then restores it."""
    hosts.require_host()
    file = restoring.receive(request.stream, request.content_length or restoring.MOST_BYTES)
    return reply(restoring.contents(file))
