from typing import Any

from flask import Blueprint, abort, render_template, request

from game.catalog import GAMES
from kyquan import database
from kyquan.accounts import users
from kyquan.accounts.sessions import caller
from kyquan.payloads import convert
from kyquan.play import timekeeper
from kyquan.profiles import history
from kyquan.ratings import service as ratings

blueprint = Blueprint("profiles", __name__)


@blueprint.get("/games")
def my_games() -> str:
    user = caller()
    return _profile(user, is_own=True) if user else render_template("profiles/nobody.html")


@blueprint.get("/players/<int(max=2147483647):user_id>")
def player(user_id: int) -> str:
    user = users.find(user_id)
    if user is None or user.is_guest:
        abort(404)
    return _profile(user, is_own=user == caller())


@blueprint.get("/leaderboard")
def leaderboard() -> str:
    now = timekeeper.wall_time()
    boards = {game: ratings.leaders(game, now) for game in GAMES}
    return render_template("profiles/leaderboard.html", boards=boards)


def _profile(user: users.User, *, is_own: bool) -> str:
    filters = convert(request.args.to_dict(), history.Filters, from_text=True)
    page = history.finished(user.id, filters, is_own=is_own)
    return render_template(
        "profiles/profile.html",
        player=user,
        is_own=is_own,
        filters=filters,
        has_more=page.has_more,
        tallies=history.tallies(user.id),
        ratings={} if user.is_guest else {game: _rating(user, game) for game in GAMES},
        lists={"unfinished": history.unfinished(user.id, is_own=is_own), "finished": page.games},
    )


def _rating(user: users.User, game: str) -> dict[str, Any]:
    now = timekeeper.wall_time()
    with database.read() as connection:
        current = ratings.current(connection, user.id, game, now)
    return {"current": current, "history": ratings.history(user.id, game)}
