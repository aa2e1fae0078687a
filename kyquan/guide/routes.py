from flask import Blueprint, abort, render_template

from kyquan.guide import texts
from kyquan.web.i18n import language

blueprint = Blueprint("guide", __name__)


@blueprint.get("/guide")
def contents() -> str:
    guides = {reader: texts.guide(language(), reader) for reader in texts.READERS}
    return render_template("guide/contents.html", guides=guides)


@blueprint.get("/guide/<reader>")
def page(reader: str) -> str:
    if reader not in texts.READERS:
        abort(404)
    return render_template("guide/page.html", guide=texts.guide(language(), reader))
