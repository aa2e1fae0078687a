"""The games that a tournament or an arena opens."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from game.catalog import GAMES
from game.match.clock import TimeControl
from game.match.match import Terms
from game.match.opening import open_match
from game.match.pair import Pair
from kyquan.accounts.users import User
from kyquan.play import service, store


class EventTerms(NamedTuple):
    tournament_id: str
    game: str
    control: TimeControl | None
    is_rated: bool
    fen: str | None = None


def new_row(
    connection: sa.Connection,
    terms: EventTerms,
    players: Pair[User],
    names: Pair[str | None],
    now: int,
) -> dict[str, Any]:
    """`names` are as the event lists them. A game with a guest in it is not rated."""
    is_rated = terms.is_rated and not any(each.is_guest for each in players)
    match = open_match(
        GAMES[terms.game],
        Pair(*(service.seat_for(connection, each, terms.game, now) for each in players)),
        now,
        terms=Terms(is_rated, tournament_id=terms.tournament_id),
        control=terms.control,
        fen=terms.fen,
    )
    aliases = {"first_alias": names.first, "second_alias": names.second}
    return store.new_row(terms.game, match, is_public=False) | aliases
