"""What other features may want to hear about the computer."""

from typing import NamedTuple

from kyquan.accounts.users import User
from kyquan.play.store import StoredGame


class HintGiven(NamedTuple):
    user: User
    game: StoredGame
