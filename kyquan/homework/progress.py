"""The teacher's grid, and the totals by pupil and by topic."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa
from flask_babel import gettext as _
from msgspec.structs import asdict

from kyquan.accounts.tables import users
from kyquan.classes import views as class_views
from kyquan.db import database
from kyquan.homework import marks, store, tasks
from kyquan.homework.marks import NOT_APPLICABLE, Mark
from kyquan.homework.store import Assignment
from kyquan.homework.tables import assignment_marks, assignment_tasks, assignments
from kyquan.homework.views import AssignmentView, ClassProgress, PupilProgress, TopicProgress
from kyquan.puzzles.words import theme_names

PAGE_SIZE = 3  # assignments
_MARKS = assignment_marks.c


def of_class(class_id: str, page: int | None) -> ClassProgress:
    """With one page of its assignments, or all of them. The totals are always over all."""
    listed = store.of_class(class_id)
    shown = listed[(page - 1) * PAGE_SIZE : page * PAGE_SIZE] if page else listed
    of_shown = sa.select(_MARKS.assignment_id, _MARKS.user_id, _MARKS.marks)
    of_shown = of_shown.where(_MARKS.assignment_id.in_([each.id for each in shown]))
    with database.read() as connection:
        cells = {(row[0], row[1]): row[2] for row in connection.execute(of_shown).all()}
    by_pupil = _joined_marks(class_id, _MARKS.user_id)
    pupils = [
        PupilProgress(
            **asdict(marks.tally(by_pupil.get(user_id, ""))),
            id=user_id,
            name=label,
            marks=[cells.get((each.id, user_id)) or _blank(each) for each in shown],
        )
        for user_id, label in class_views.labels(class_id).items()
    ]
    has_older = bool(page and len(listed) > page * PAGE_SIZE)
    return ClassProgress(views_of(shown), has_older, pupils, _topics(class_id, listed))


def views_of(listed: Sequence[Assignment]) -> list[AssignmentView]:
    found, labels = store.tasks_of(listed), {}
    for each in listed:
        labels[each.id] = [tasks.label(each.game, task) for task in found[each.id]]
    return [
        AssignmentView(each.id, each.game, title_of(each), each.due, labels[each.id])
        for each in listed
    ]


def title_of(assignment: Assignment) -> str:
    return assignment.title or _("Homework")


def _blank(assignment: Assignment) -> str:
    return (Mark.UNTRIED if assignment.is_for_all else NOT_APPLICABLE) * assignment.size


def _joined_marks(class_id: str, by: sa.Column[object]) -> dict[object, str]:
    """The marks of the class's present pupils, end to end."""
    query = (
        sa.select(by, sa.func.aggregate_strings(_MARKS.marks, ""))
        .join_from(assignments, assignment_marks)
        .join(users, users.c.id == _MARKS.user_id)
        .where(assignments.c.class_id == class_id, users.c.class_id == class_id)
    )
    with database.read() as connection:
        return {row[0]: row[1] for row in connection.execute(query.group_by(by)).all()}


def _topics(class_id: str, listed: Sequence[Assignment]) -> list[TopicProgress]:
    by_assignment = _joined_marks(class_id, _MARKS.assignment_id)
    by_id, columns = {each.id: each for each in listed}, defaultdict(list)
    query = sa.select(*assignment_tasks.c["assignment_id", "number", "topics"])
    with database.read() as connection:
        rows = connection.execute(query.where(assignment_tasks.c.assignment_id.in_(by_id))).all()
    for assignment_id, number, topics in rows:
        assignment = by_id[assignment_id]
        column = by_assignment.get(assignment_id, "")[number - 1 :: assignment.size]
        for topic in topics.split():
            columns[assignment.game, topic].append(column)
    themes = {game: theme_names(game) for game in {game for game, _topic in columns}}
    found = [
        TopicProgress(
            **asdict(marks.tally("".join(parts))),
            game=game,
            name=tasks.topic_name(game, topic, themes[game]),
        )
        for (game, topic), parts in columns.items()
    ]
    return sorted((each for each in found if each.solved + each.failed), key=_strength)


def _strength(topic: TopicProgress) -> float:
    """The share solved, with help as half. It leans to the middle until several have tried."""
    return (topic.solved - topic.helped / 2 + 1) / (topic.solved + topic.failed + 2)
