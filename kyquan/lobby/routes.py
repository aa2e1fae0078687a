from flask import Blueprint, render_template

from kyquan.accounts.sessions import caller, signed_in_caller
from kyquan.lobby import listing, pairing
from kyquan.payloads import json_body
from kyquan.play import state, store, timekeeper
from kyquan.play.tables import games

blueprint = Blueprint("lobby", __name__)

_MOST_OWN_GAMES = 6


@blueprint.get("/")
def home() -> str:
    own = []
    if user := caller():
        query = store.ALL_GAMES.where(store.unfinished_of(user.id))
        own = store.load_all(query.order_by(games.c.active_at.desc()).limit(_MOST_OWN_GAMES))
    lists = listing.lists(timekeeper.now_for_reading()) | {
        "own": [state.summary(game) for game in own]
    }
    return render_template("lobby/home.html", lists=lists)


@blueprint.post("/api/pairing")
def pair() -> state.State:
    return pairing.pair(signed_in_caller(), json_body(pairing.PairingRequest), timekeeper.now())
