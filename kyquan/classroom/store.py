"""What is going on in a class just now."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import sqlalchemy as sa

from game.match.referee import MINUTE, SITTING
from kyquan.accounts.signals import PersonDeleted
from kyquan.classes import roster
from kyquan.classes.membership import Class
from kyquan.classes.signals import ClassDeleted, PupilMoved
from kyquan.classroom.tables import class_answers, class_games, class_lessons
from kyquan.classroom.views import ShownBoard
from kyquan.db import database

LESSON_LASTS = SITTING  # what has lain still for longer belongs to another lesson
_BOARD_LASTS = 3 * MINUTE  # without a word from the teacher's page


class Question(msgspec.Struct):
    number: int
    game: str
    fen: str


class Lesson(msgspec.Struct):
    version: int = 0
    board: ShownBoard | None = None
    shown_since: int = 0
    shown_at: int = 0
    question: Question | None = None  # the latest, which may be closed
    projected: str | None = None
    event: str | None = None
    event_at: int = 0

    def board_at(self, now: int) -> ShownBoard | None:
        return self.board if now - self.shown_at < _BOARD_LASTS else None


def load(class_id: str) -> Lesson:
    with database.read() as connection:
        return load_in(connection, class_id)


@contextmanager
def changing(group: Class) -> Iterator[tuple[sa.Connection, Lesson]]:
    """What is done to the lesson is saved."""
    with roster.changing(group) as connection:
        lesson = load_in(connection, group.id)
        lesson.version += 1
        yield connection, lesson
        row = {"class_id": group.id, "lesson": msgspec.json.encode(lesson).decode()}
        connection.execute(class_lessons.delete().filter_by(class_id=group.id))
        connection.execute(class_lessons.insert(), row)


def load_in(connection: sa.Connection, class_id: str) -> Lesson:
    text = connection.scalar(sa.select(class_lessons.c.lesson).filter_by(class_id=class_id))
    return msgspec.json.decode(text or "{}", type=Lesson)


def forget_class(deleted: ClassDeleted) -> None:
    for table in (class_answers, class_games, class_lessons):
        deleted.connection.execute(table.delete().filter_by(class_id=deleted.class_id))


def forget_moved(moved: PupilMoved) -> None:
    moved.connection.execute(class_answers.delete().filter_by(user_id=moved.user_id))


def forget_person(deleted: PersonDeleted) -> None:
    deleted.connection.execute(class_answers.delete().filter_by(user_id=deleted.user.id))
