"""Nobody gets an engine's help while a game of theirs counts for something."""

from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.play import store
from kyquan.play.tables import games


def refuse_help_during_play(user: User | None) -> None:
    if user is None:
        return
    playing = store.ALL_GAMES.where(store.played_by(user.id), games.c.status == "playing")
    if any(game.match.terms.is_serious for game in store.load_all(playing)):
        raise Refusal("no-help-during-play")
