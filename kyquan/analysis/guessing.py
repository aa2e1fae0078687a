"""The page of "Guess the move": a game, a record, or a collection as one repertoire."""

from typing import Annotated

from flask import Blueprint, Response, render_template, request
from msgspec import Meta, Struct

from game.catalog import variant_called
from game.notation import tidy
from game.records.packing import unpack
from game.records.record import Record, every_ply
from game.rules import Refusal, Side
from kyquan.accounts.sessions import caller, viewer
from kyquan.analysis import tree
from kyquan.analysis.positions import Fen, MoveText
from kyquan.analysis.views import Chosen, Guessing
from kyquan.archive import collections, played, store, views
from kyquan.archive.collections import Collection
from kyquan.play import store as games
from kyquan.web.forwarding import in_pool
from kyquan.web.payloads import Id, convert, json_body
from kyquan.web.wire import reply

blueprint = Blueprint("guessing", __name__)

MOST_PLIES, _MOST_RECORDS = 5000, 500  # of a collection


class Asked(Struct):
    record: Id | None = None
    collection: Id | None = None
    id: str | None = None
    side: Side | None = None
    ply: Annotated[int, Meta(ge=0, lt=2**31)] = 0


class Guess(Struct):
    game: str
    fen: Fen
    move: MoveText
    notation: str | None = None  # if it was typed


@blueprint.get("/guess")
@in_pool
def page() -> str:
    asked, left_out = convert(request.args.to_dict(), Asked, from_text=True), 0
    if asked.collection:
        collection = collections.to_read(caller(), asked.collection)
        records, title = _first_games(collection), collection.name
        source, back = f"collection={collection.id}", f"/collections/{collection.id}"
        left_out = collection.size - len(records)
    elif asked.record:
        opened = store.open_record(caller(), asked.record)
        records, title = [opened.record], opened.title or _title(opened.record)
        source, back = f"record={asked.record}", f"/r/{asked.record}"
    elif asked.id:
        record = played.record_of(game := games.load(asked.id), viewer(), "")
        records, title = [record], _title(record)
        source, back = f"id={game.id}", f"/analysis?id={game.id}"
    else:
        raise Refusal("not-found")
    if not any(each.plies for each in records):
        raise Refusal("nothing-to-guess")
    shown = list(map(tree.shown, records))
    return render_template(
        "analysis/guess.html",
        guessing=Guessing(shown, source, bool(asked.collection), asked.side, asked.ply),
        heading=title,
        back=back,
        left_out=left_out,
    )


@blueprint.post("/api/analysis/choice")
def choice() -> Response:
    """A guess as coordinates, or why it is not legal. It need not say what a covered piece was."""
    asked = json_body(Guess)
    rules, move = variant_called(asked.game).rules, asked.move
    position = rules.records.set_up(asked.fen)
    if asked.notation is not None:
        rules.check_notation(asked.notation)
        move = rules.choice_in(rules.read_move(position, tidy(move), asked.notation))
    rules.check_choice(position, move)
    return reply(Chosen(move))


def _title(record: Record) -> str:
    about = views.heading(record)
    return " – ".join(filter(None, (about["first"], about["second"]))) or about["event"] or ""


def _first_games(collection: Collection) -> list[Record]:
    """Those of its first record's game, for as long as they fit on one page."""
    found, plies = list[Record](), 0
    for rows in store.rows_of(caller(), store.first_of(collection, _MOST_RECORDS)):
        for row in rows:
            record = unpack(row.packed)
            if found and record.game != found[0].game:
                continue
            plies += sum(1 for _ in every_ply(record.plies))
            if found and plies > MOST_PLIES:
                return found
            found.append(record)
    return found
