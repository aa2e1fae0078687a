from typing import Any

from flask import Blueprint, Response, render_template, request

from game.catalog import GAMES
from game.rules import Refusal
from kyquan.accounts import users
from kyquan.accounts.sessions import caller, viewer
from kyquan.archive import played
from kyquan.archive import store as records
from kyquan.classes import privacy
from kyquan.db import database
from kyquan.people import directory
from kyquan.play import timekeeper
from kyquan.profiles import history, results
from kyquan.ratings import service as ratings
from kyquan.web import rate_limits
from kyquan.web.i18n import language
from kyquan.web.payloads import convert
from kyquan.web.wire import reply
from kyquan.work import pool

blueprint = Blueprint("profiles", __name__)


@blueprint.get("/games")
def my_games() -> str:
    user = caller()
    return _profile(user, is_own=True) if user else render_template("profiles/nobody.html")


@blueprint.get("/players/<id:user_id>")
def player(user_id: int) -> str:
    return _profile(_shown(user_id), is_own=user_id == viewer())


@blueprint.get("/api/players/<id:user_id>/openings")
def openings(user_id: int) -> Response:
    user = _shown(user_id)
    rate_limits.spend("results-by-opening", viewer() or request.remote_addr)
    return reply(pool.run(results.by_opening, user.id, language()))


@blueprint.get("/leaderboard")
def leaderboard() -> str:
    now = timekeeper.wall_time()
    boards = {game: ratings.leaders(game, now) for game in GAMES}
    slow = {game: ratings.leaders(ratings.slow(game), now) for game in GAMES}
    return render_template("profiles/leaderboard.html", boards=boards, slow=slow)


def _shown(user_id: int) -> users.User:
    """A guest who hides has a profile only for those whom they have played."""
    if (user := users.find(user_id)) is None or not privacy.may_see_person(user_id, viewer()):
        raise Refusal("no-profile")
    if user.is_deleted:
        raise Refusal("account-deleted")
    is_private = user.is_guest and user.id != viewer() and directory.is_hidden(user.id)
    is_private = is_private and not privacy.oversees(viewer(), user)
    if is_private and not ((me := viewer()) and results.have_met(me, user.id)):
        raise Refusal("no-profile")
    return user


def _profile(user: users.User, *, is_own: bool) -> str:
    filters = convert(request.args.to_dict(), history.Filters, from_text=True)
    me = viewer()
    sees_all = is_own or privacy.oversees(me, user)
    page = history.finished(user.id, filters, me, sees_all=sees_all)
    unfinished = history.unfinished(user.id, me, sees_all=sees_all)
    return render_template(
        "profiles/profile.html",
        player=user,
        is_own=is_own,
        can_export=is_own and (played.has_any(user.id) or records.has_any(user.id)),
        filters=filters,
        has_more=page.has_more,
        person=None if is_own else next(iter(directory.describe(me, [user.id])), None),
        tallies=results.by_side(user.id),
        my_score=results.by_side(me, against=user.id) if me and not is_own else None,
        ratings={} if user.is_guest else {game: _rating(user, game) for game in GAMES},
        lists={"unfinished": unfinished, "finished": page.games},
    )


def _rating(user: users.User, game: str) -> dict[str, Any]:
    now = timekeeper.wall_time()
    with database.read() as connection:
        current = ratings.current(connection, user.id, game, now)
        slow = ratings.current(connection, user.id, ratings.slow(game), now)
    has_slow = len(ratings.history(user.id, ratings.slow(game))) > 1
    return {
        "slow": slow if has_slow else None,
        "current": current,
        "history": ratings.history(user.id, game),
    }
