"""What an operator can do to an account. People can delete their own."""

import sqlalchemy as sa
from blinker import Signal

from kyquan import database
from kyquan.accounts.tables import sessions, switched_off, users
from kyquan.accounts.users import User

# Sent with the user as the sender and `connection=`, inside the transaction that deletes them.
user_deleted = Signal()

NO_NAME = "?"  # as PGN writes an unknown player


def sign_out_everywhere(user: User) -> None:
    with database.write() as connection:
        connection.execute(sessions.delete().filter_by(user_id=user.id))


def set_banned(user: User, *, is_banned: bool) -> None:
    with database.write() as connection:
        connection.execute(users.update().filter_by(id=user.id), {"is_banned": is_banned})
        if is_banned:
            connection.execute(sessions.delete().filter_by(user_id=user.id))


def delete(user: User) -> None:
    """Remove all that is theirs. A nameless row stays, so that opponents keep their games."""
    nobody = {"name": NO_NAME, "login_key": None, "password_hash": None}
    with database.write() as connection:
        connection.execute(users.update().filter_by(id=user.id), nobody)
        connection.execute(sessions.delete().filter_by(user_id=user.id))
        user_deleted.send(user, connection=connection)


def set_registration(*, is_open: bool) -> None:
    with database.write() as connection:
        connection.execute(sa.delete(switched_off).filter_by(name="registration"))
        if not is_open:
            connection.execute(switched_off.insert(), {"name": "registration"})
