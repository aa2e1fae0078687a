"""The pages of the analysis board and the editor, and what they ask of the rules."""

from typing import Annotated, Any

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from game.catalog import rules_for_fen, variant_called
from game.notation import tidy
from game.records.record import Record
from game.rules import Rules, Side
from kyquan.accounts.sessions import caller, signed_in_caller, viewer
from kyquan.analysis import editor, events, guessing, positions, tree
from kyquan.analysis.positions import Fen, MoveText, Place
from kyquan.analysis.views import Saved
from kyquan.archive import played, store, views
from kyquan.archive import routes as archive
from kyquan.archive.downloads import download, sheet_of
from kyquan.play import store as games
from kyquan.web.addresses import shareable_url
from kyquan.web.forwarding import in_pool
from kyquan.web.payloads import Id, convert, json_body
from kyquan.web.security import accepts_up_to
from kyquan.web.wire import reply

blueprint = Blueprint("analysis", __name__)
blueprint.register_blueprint(guessing.blueprint)

_MOST_BYTES = 10_000_000


class Source(Struct):
    """What a page opens with."""

    game: str = ""
    fen: Fen = ""
    start: int | None = None  # by its number
    id: str | None = None
    record: Id | None = None
    ply: Annotated[int, Meta(ge=0)] | None = None

    @property
    def rules(self) -> Rules[Any]:
        return variant_called(self.game).rules if self.game else rules_for_fen(self.fen)

    @property
    def first_fen(self) -> str:
        if self.start is not None:
            return self.rules.numbered_start(self.start)
        return self.fen or self.rules.example_fen


class Move(Place, kw_only=True):
    move: MoveText
    notation: str | None = None  # if it was typed


class Destination(Struct):
    """Where a record is saved: over the one that was opened, or as a copy."""

    record: Id | None = None
    revision: str = ""
    copy: bool = False


class Arrangement(Struct):
    game: str
    fen: Fen
    typed: bool = False


@blueprint.get("/analysis")
@blueprint.get(archive.RECORD_PATH)
@in_pool
def board(record_id: int | None = None) -> str:
    source, is_flipped, opened = _source(), False, None
    if record_id is not None:
        source.record = record_id
    if source.record is not None:
        opened = store.open_record(caller(), source.record)
        source.id, record = None, opened.record
    elif source.id:
        game, user = games.load(source.id), caller()
        record = played.record_of(game, user.id if user else None, shareable_url(""))
        own_sides = [side for side in Side if user and game.match.user_id(side) == user.id]
        is_flipped = own_sides == [Side.SECOND]
    else:
        rules = source.rules
        record = Record(rules.name, rules.records.set_up(source.first_fen).fen, [])
    events.mark_browser()
    origin = {"id": source.id, "record": source.record, "digest": store.revision_of(record)}
    origin["is_shared"] = bool(opened and opened.collection.user_id != viewer())
    return render_template(
        "analysis/board.html",
        opened=opened,
        about=views.heading(record),
        origin=origin | {"ply": source.ply, "flipped": is_flipped},
        tree=tree.shown(record),
        start_number=variant_called(record.game).rules.start_number(record.start_fen),
    )


@blueprint.post("/api/analysis/move")
def move() -> Response:
    asked = json_body(Move)
    rules, line, text = asked.rules, asked.line(), asked.move
    if asked.notation is not None:
        rules.check_notation(asked.notation)
        text = rules.read_move(rules.parse_fen(line.fen), tidy(text), asked.notation)
    line = positions.extended(rules, line, text)
    return reply(positions.end_of(rules, line))


@blueprint.post("/api/analysis/tree")
@accepts_up_to(_MOST_BYTES)
@in_pool
def unsaved_work() -> Response:
    return reply(tree.shown(tree.received(request.get_data())))


@blueprint.post("/api/analysis/save")
@accepts_up_to(_MOST_BYTES)
@in_pool
def save() -> Response:
    user, record = signed_in_caller(), tree.received(request.get_data())
    asked = convert(request.args.to_dict(), Destination, from_text=True)
    if asked.copy:
        return reply(Saved(store.add(user, record)))
    if asked.record and store.replace(user, asked.record, asked.revision, record):
        return reply(Saved(asked.record))
    record_id, is_new = store.add_unless_known(user, record)
    if not is_new and (known := store.load(user, record_id)) != record:  # in its line breaks
        store.replace(user, record_id, store.revision_of(known), record)
    return reply(Saved(record_id))


@blueprint.post("/analysis/pgn")
@accepts_up_to(_MOST_BYTES)
@in_pool
def pgn() -> Response:
    return download([tree.received(request.form.get("record", ""))], "analysis")


@blueprint.route("/analysis/sheet", methods=["GET", "POST"])
@accepts_up_to(_MOST_BYTES)
@in_pool
def score_sheet() -> ResponseReturnValue:
    if request.method != "POST":  # as after a change of language
        return redirect("/analysis")
    return sheet_of(tree.received(request.form.get("record", "")))


@blueprint.get("/editor")
def edit() -> str:
    source = _source()
    rules = source.rules
    number = rules.start_number(source.first_fen)
    setup = {
        "game": rules.name,
        "start_fen": source.first_fen if number is not None else rules.example_fen,
        "fen": source.first_fen,
        "rights": editor.rights_in(rules),
    }
    return render_template("analysis/editor.html", setup=setup, start_number=number)


@blueprint.post("/api/analysis/position")
def examine() -> Response:
    asked = json_body(Arrangement)
    return reply(editor.examine(variant_called(asked.game).rules, asked.fen, is_typed=asked.typed))


def _source() -> Source:
    return convert(request.args.to_dict(), Source, from_text=True)
