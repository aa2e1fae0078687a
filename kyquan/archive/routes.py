"""Importing and exporting."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from itertools import chain

import gevent
from flask import Blueprint, Response, redirect, render_template, request, stream_with_context
from flask.typing import ResponseReturnValue

from game.records.record import Record
from kyquan.accounts.sessions import caller, guest_logged_in, signed_in_caller
from kyquan.accounts.users import User
from kyquan.addresses import shareable_url
from kyquan.archive import importing, played, store, views
from kyquan.archive.downloads import download, sheet_of
from kyquan.payloads import asked_page
from kyquan.play import store as games
from kyquan.security import accepts_up_to

blueprint = Blueprint("archive", __name__)

MAX_UPLOAD_MB = 50
_PAGE_SIZE = 18
RECORD_PATH = "/r/<int(max=2147483647):record_id>"


@blueprint.get("/records")
def library() -> str:
    user, page = caller(), asked_page()
    found = store.newest(user.id, (page - 1) * _PAGE_SIZE, _PAGE_SIZE + 1) if user else []
    cards = []
    for key, record in found[:_PAGE_SIZE]:
        cards.append(views.heading(record) | {"id": key, "fen": views.last_fen(record)})
        gevent.sleep(0.001)  # replaying long records must not hold up live games
    return render_template(
        "archive/library.html",
        cards=cards,
        page=page,
        has_more=len(found) > _PAGE_SIZE,
        most_mb=MAX_UPLOAD_MB,
    )


@blueprint.post("/records")
@accepts_up_to(MAX_UPLOAD_MB * 1_000_000)
def upload() -> Response:
    """The body is the file. The reply is a line of JSON for each game, sent as it is read."""
    user, file = signed_in_caller(), tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (the stream closes it)
    shutil.copyfileobj(request.stream, file)

    def report() -> Iterator[str]:
        with file:
            yield from (json.dumps(news) + "\n" for news in importing.import_games(user.id, file))

    return Response(stream_with_context(report()), mimetype="application/x-ndjson")


@blueprint.post(f"{RECORD_PATH}/delete")
def delete(record_id: int) -> ResponseReturnValue:
    store.delete(signed_in_caller().id, record_id)
    return redirect("/records")


@blueprint.get(f"{RECORD_PATH}/pgn")
@blueprint.get("/g/<game_id>/pgn")
def pgn(record_id: int = 0, game_id: str | None = None) -> Response:
    return download([_find(record_id, game_id)], f"kyquan-{game_id or record_id}")


@blueprint.get("/games.pgn")
def all_pgn() -> Response:
    user = signed_in_caller()
    everything = chain(played.all_of(user.id, shareable_url("")), store.all_of(user.id))
    return download(everything, "kyquan-games")


@blueprint.get(f"{RECORD_PATH}/sheet")
@blueprint.get("/g/<game_id>/sheet")
def score_sheet(record_id: int = 0, game_id: str | None = None) -> str:
    return sheet_of(_find(record_id, game_id))


def _find(record_id: int, game_id: str | None = None) -> Record:
    if game_id:
        return played.record_of(games.load(game_id), shareable_url(""))
    return store.load(signed_in_caller().id, record_id)


@guest_logged_in.connect
def _keep_guest_records(guest: User, account: User) -> None:
    store.hand_over(guest.id, account.id)
