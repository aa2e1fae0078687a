"""What other features may want to hear about a person."""

from typing import NamedTuple

import sqlalchemy as sa

from kyquan.accounts.users import User


class SignedIn(NamedTuple):
    user: User


class GuestLoggedIn(NamedTuple):
    guest: User
    account: User


class PersonBanned(NamedTuple):
    user: User


class PersonLeaving(NamedTuple):
    """They are signed out, and about to be deleted. Work that takes many transactions goes here."""

    user: User


class PersonDeleted(NamedTuple):
    user: User
    connection: sa.Connection  # of the transaction that deletes them


class SocketClosed(NamedTuple):
    socket: str
    user: User | None
