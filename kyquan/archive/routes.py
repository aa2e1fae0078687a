"""Exporting a record or a game, and deleting a record."""

from itertools import chain

from flask import Blueprint, Response, redirect
from flask.typing import ResponseReturnValue

from game.records.record import Record
from kyquan.accounts.sessions import caller, signed_in_caller, viewer
from kyquan.archive import played, store, trash
from kyquan.archive.downloads import download, sheet_of
from kyquan.play import store as games
from kyquan.web.addresses import shareable_url
from kyquan.web.forwarding import in_pool, in_pool_for_long

blueprint = Blueprint("archive", __name__)

RECORD_PATH = "/r/<id:record_id>"


@blueprint.post(f"{RECORD_PATH}/delete")
@in_pool
def delete(record_id: int) -> ResponseReturnValue:
    deletion = trash.new_deletion()
    is_deleted = trash.delete(signed_in_caller(), [record_id], deletion)
    return redirect(f"/records?deleted={deletion}" if is_deleted else "/records")


@blueprint.get(f"{RECORD_PATH}/pgn")
@blueprint.get("/g/<game_id>/pgn")
@in_pool
def pgn(record_id: int = 0, game_id: str | None = None) -> Response:
    return download([_find(record_id, game_id)], f"{game_id or record_id}")


@blueprint.get("/games.pgn")
@in_pool_for_long
def all_pgn() -> Response:
    user = signed_in_caller()
    everything = chain(played.all_of(user.id, shareable_url("")), store.all_of(user))
    return download(everything, "games")


@blueprint.get(f"{RECORD_PATH}/sheet")
@blueprint.get("/g/<game_id>/sheet")
@in_pool
def score_sheet(record_id: int = 0, game_id: str | None = None) -> str:
    return sheet_of(_find(record_id, game_id))


def _find(record_id: int, game_id: str | None = None) -> Record:
    if game_id:
        return played.record_of(games.load(game_id), viewer(), shareable_url(""))
    return store.load(caller(), record_id)
