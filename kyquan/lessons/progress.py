"""Which tasks a person has done. Until they give a name, their cookie holds that."""

import sqlalchemy as sa
from flask import session

from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted, SignedIn
from kyquan.accounts.users import User
from kyquan.db import database
from kyquan.lessons.tables import lessons_done

Task = tuple[str, str]  # a game, and the name of a lesson


def done(user: User | None, game: str) -> list[str]:
    if user is None:
        return [lesson for its_game, lesson in session.get("lessons", []) if its_game == game]
    query = sa.select(lessons_done.c.lesson).filter_by(user_id=user.id, game=game)
    with database.read() as connection:
        return list(connection.scalars(query))


def record(user: User | None, task: Task) -> None:
    if user:
        _add(user, {task})
    else:
        session["lessons"] = sorted({*session.get("lessons", []), task})


def _add(user: User, tasks: set[Task]) -> None:
    with database.write(user.lock) as connection:
        for game, lesson in tasks - _tasks_of(connection, user):
            row = {"user_id": user.id, "game": game, "lesson": lesson}
            connection.execute(lessons_done.insert(), row)


def _tasks_of(connection: sa.Connection, user: User) -> set[Task]:
    rows = connection.execute(lessons_done.select().filter_by(user_id=user.id))
    return {(row.game, row.lesson) for row in rows}


def keep_nameless(login: SignedIn) -> None:
    if "lessons" in session:
        _add(login.user, set(session.pop("lessons")))


def hand_over(login: GuestLoggedIn) -> None:
    guest, account = login
    with database.read() as connection:
        tasks = _tasks_of(connection, guest)
    _add(account, tasks)


def forget(deleted: PersonDeleted) -> None:
    user, connection = deleted
    connection.execute(lessons_done.delete().filter_by(user_id=user.id))
