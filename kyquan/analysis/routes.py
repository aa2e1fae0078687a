"""The pages of the analysis board and the editor, and what they ask of the rules."""

from typing import Annotated, Any

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from game.catalog import rules_for_fen
from game.notation import tidy
from game.records.record import Record
from game.rules import Rules, Side
from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.addresses import shareable_url
from kyquan.analysis import editor, events, positions, refusals, tree
from kyquan.analysis.positions import Fen, MoveText, Place
from kyquan.archive import played, store, views
from kyquan.archive import routes as archive
from kyquan.archive.downloads import download, sheet_of
from kyquan.payloads import Json, convert, json_body
from kyquan.play import store as games
from kyquan.security import accepts_up_to

blueprint = Blueprint("analysis", __name__)
refusals.register()

_MOST_BYTES = 10_000_000


class Source(Struct):
    """What a page opens with."""

    game: str = ""
    fen: Fen = ""
    id: str | None = None
    record: Annotated[int, Meta(ge=1, lt=2**31)] | None = None
    ply: Annotated[int, Meta(ge=0)] | None = None

    @property
    def rules(self) -> Rules[Any]:
        return positions.rules_of(self.game) if self.game else rules_for_fen(self.fen)


class Move(Place, kw_only=True):
    move: MoveText
    notation: str | None = None  # if it was typed


class Arrangement(Struct):
    game: str
    fen: Fen
    typed: bool = False


@blueprint.get("/analysis")
@blueprint.get(archive.RECORD_PATH)
def board(record_id: int | None = None) -> str:
    source, is_flipped = _source(), False
    if record_id is not None:
        source.record = record_id
    if source.record is not None:
        source.id, record = None, store.load(signed_in_caller().id, source.record)
    elif source.id:
        game, user = games.load(source.id), caller()
        record = played.record_of(game, shareable_url(""))
        own_sides = [side for side in Side if user and game.match.user_id(side) == user.id]
        is_flipped = own_sides == [Side.SECOND]
    else:
        rules = source.rules
        record = Record(rules.name, rules.records.set_up(source.fen or rules.start_fen).fen, [])
    events.mark_browser()
    origin = {"id": source.id, "record": source.record, "digest": store.digest_of(record)}
    return render_template(
        "analysis/board.html",
        about=views.heading(record),
        origin=origin | {"ply": source.ply, "flipped": is_flipped},
        tree=tree.shown(record),
    )


@blueprint.post("/api/analysis/move")
def move() -> Json:
    asked = json_body(Move)
    rules, line, text = asked.rules, asked.line(), asked.move
    if asked.notation is not None:
        rules.check_notation(asked.notation)
        text = rules.read_move(rules.parse_fen(line.fen), tidy(text), asked.notation)
    line = positions.extended(rules, line, text)
    return {"move": text, "position": positions.end_of(rules, line)}


@blueprint.post("/api/analysis/tree")
@accepts_up_to(_MOST_BYTES)
def unsaved_work() -> Json:
    return tree.shown(tree.received(request.get_data()))


@blueprint.post("/api/analysis/save")
@accepts_up_to(_MOST_BYTES)
def save() -> Json:
    user, record = signed_in_caller(), tree.received(request.get_data())
    replacing = request.args.get("replacing", "")
    return {"id": store.add(user.id, record, replacing if replacing.isalnum() else None)[0]}


@blueprint.post("/analysis/pgn")
@accepts_up_to(_MOST_BYTES)
def pgn() -> Response:
    return download([tree.received(request.form.get("record", ""))], "kyquan-analysis")


@blueprint.route("/analysis/sheet", methods=["GET", "POST"])
@accepts_up_to(_MOST_BYTES)
def score_sheet() -> ResponseReturnValue:
    if request.method != "POST":  # as after a change of language
        return redirect("/analysis")
    return sheet_of(tree.received(request.form.get("record", "")))


@blueprint.get("/editor")
def edit() -> str:
    source = _source()
    rules = source.rules
    setup = {
        "game": rules.name,
        "start_fen": rules.start_fen,
        "fen": source.fen or rules.start_fen,
        "rights": editor.rights_in(rules),
    }
    return render_template("analysis/editor.html", setup=setup)


@blueprint.post("/api/analysis/position")
def examine() -> Json:
    asked = json_body(Arrangement)
    return editor.examine(positions.rules_of(asked.game), asked.fen, is_typed=asked.typed)


def _source() -> Source:
    return convert(request.args.to_dict(), Source, from_text=True)
