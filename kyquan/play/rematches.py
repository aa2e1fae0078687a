"""Opens the next game when both players want one."""

from msgspec.structs import replace

from game.match import opening
from game.match.pair import Pair
from game.rules import Refusal
from kyquan.play import service, store
from kyquan.play.signals import RematchAgreed


def open_rematch(agreed: RematchAgreed) -> None:
    game, connection, now = agreed.game, agreed.connection, agreed.now
    if game.has_lost_an_account:
        raise Refusal("no-rematch")
    following = opening.rematch(game.rules, game.match, now)
    is_slow = bool(following.terms.days)
    seats = (
        service.seat_for(connection, player, game.rules.name, now, is_slow=is_slow)
        if player
        else seat
        for player, seat in zip(game.players.swapped(), following.seats, strict=True)
    )
    following = replace(following, seats=Pair(*seats))
    rematch_id = store.insert(connection, game.rules.name, following, is_public=game.is_public)
    agreed.game = replace(game, rematch_id=rematch_id)
