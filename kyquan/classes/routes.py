"""The pages of a class, and the one at which pupils come in."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from kyquan.accounts.sessions import caller
from kyquan.classes import api, entering, guards, leaving, membership, views
from kyquan.classes.guards import taught, teachers_page
from kyquan.classes.membership import Class
from kyquan.classes.signals import ListingTabs, Tab
from kyquan.db import database
from kyquan.feature import publish
from kyquan.web.addresses import qr_data_uri, shareable_url
from kyquan.web.forwarding import in_pool

blueprint = Blueprint("classes", __name__)
blueprint.register_blueprint(api.blueprint)
blueprint.before_app_request(guards.guard_request)
blueprint.add_app_template_global(entering.is_shared_device)
blueprint.add_app_template_global(entering.device_mark)


@blueprint.get("/classes")
def index() -> ResponseReturnValue:
    if (user := caller()) and user.class_id:
        return redirect("/class")
    groups = [(each, len(membership.pupils_of(each.id))) for each in classes_i_teach()]
    return render_template("classes/index.html", groups=groups)


@blueprint.get("/classes/<class_id>", defaults={"template": "pupils"})
@blueprint.get("/classes/<class_id>/<any(settings):template>")
@teachers_page
def page(class_id: str, template: str) -> str:
    group = taught(class_id)
    return render_template(f"classes/{template}.html", group=group, details=views.details(group))


@blueprint.get("/classes/<class_id>/cards")
@in_pool
@teachers_page
def cards(class_id: str) -> str:
    group, only = taught(class_id), request.args.get("pupil", type=int)
    chosen = [each for each in views.details(group).pupils if only in (None, each.id)]
    pictures = {each.id: qr_data_uri(link(each.key)) for each in chosen}
    return render_template(
        "classes/cards.html", group=group, pupils=chosen, pictures=pictures, address=link("")
    )


@blueprint.get("/enter")
def enter() -> str:
    return render_template("classes/enter.html", doorway=entering.names_on_this_device())


def link(key: str) -> str:
    """A browser sends what follows the # to no server, and leaves it out of a referrer."""
    return shareable_url(url_for("classes.enter", _anchor=key or None))


@blueprint.app_template_global()
def classes_i_teach() -> list[Class]:
    user = caller()
    return membership.taught_by(user.id) if user and not user.is_guest else []


@blueprint.app_template_global()
def may_keep_account() -> bool:
    with database.read() as connection:
        return bool((user := caller()) and leaving.may_keep_account(connection, user.id))


@blueprint.app_template_global()
def class_tabs(group: Class) -> list[Tab]:
    path = f"/classes/{group.id}"
    own = [Tab(10, _("Pupils"), path), Tab(90, _("Settings"), f"{path}/settings")]
    return sorted(publish(ListingTabs(group, own)).tabs)
