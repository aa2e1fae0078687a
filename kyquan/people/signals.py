from typing import NamedTuple

from kyquan.accounts.users import User


class Blocked(NamedTuple):
    user: User
    other: User
