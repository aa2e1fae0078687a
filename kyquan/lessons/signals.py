"""What other features may want to hear about someone's practice."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kyquan.accounts.users import User

Kind = Literal["puzzle", "lesson", "step", "position", "game"]
Happening = Literal["solved", "failed", "hinted", "gave-up"]


class Tried(NamedTuple):
    """It comes outside any transaction."""

    user: User
    game: str
    kind: Kind
    ref: str  # which one of its kind
    what: Happening
    moves: Sequence[str]  # legal ones, with the replies; in a lesson, the learner's alone
