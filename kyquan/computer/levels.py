"""Which level someone should try next, from how their last games against the computer ended."""

from collections.abc import Sequence

from kyquan.computer.service import STRONGEST
from kyquan.computer.views import Suggestion
from kyquan.play import store
from kyquan.play.store import StoredGame
from kyquan.play.tables import games
from kyquan.play.views import summary

WINS_TO_RISE, LOSSES_TO_FALL = 2, 3
_GAMES_READ = 12


def suggestion_for(user_id: int, game: str) -> Suggestion:
    query = store.ALL_GAMES.where(
        (games.c.first_id == user_id) & games.c.second_id.is_(None)
        | (games.c.second_id == user_id) & games.c.first_id.is_(None),
        games.c.game == game,
        games.c.result != "*",
    )
    latest = store.load_all(query.order_by(games.c.active_at.desc()).limit(_GAMES_READ))
    return suggest([result for each in latest if (result := _result(each))])


def suggest(results: Sequence[tuple[int, float]]) -> Suggestion:
    """From the level and the player's points in each game, the latest first."""
    played = results[0][0] if results else None
    if played:
        if played < STRONGEST and list(results[:WINS_TO_RISE]) == [(played, 1)] * WINS_TO_RISE:
            return Suggestion(played, played + 1)
        if played > 1 and list(results[:LOSSES_TO_FALL]) == [(played, 0)] * LOSSES_TO_FALL:
            return Suggestion(played, played - 1)
    return Suggestion(played, None)


def _result(game: StoredGame) -> tuple[int, float] | None:
    """A game at odds, or from a chosen position, says little about the level."""
    match = game.match
    side = match.computer_side
    if not (side and (seat := match.seats[side]) and seat.level and match.outcome):
        return None
    if match.terms.handicap or summary(game, None).from_position:
        return None
    return seat.level, match.outcome.points(side.other)
