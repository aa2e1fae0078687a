"""Nobody gets an engine's help while a game of theirs counts for something."""

from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.play import store


def refuse_help_during_play(user: User | None) -> None:
    if user is None:
        return
    unfinished = store.ALL_GAMES.where(store.unfinished_of(user.id))
    matches = (game.match for game in store.load_all(unfinished))
    if any(match.status == "playing" and match.terms.is_serious for match in matches):
        raise Refusal("no-help-during-play")
