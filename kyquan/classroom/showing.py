"""The teacher's board on every pupil's screen, and "what would you play?"."""

from collections import defaultdict
from typing import Annotated

import sqlalchemy as sa
from msgspec import Meta, Struct

from game.catalog import variant_called
from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.classes import membership, roster, views
from kyquan.classes.membership import Class
from kyquan.classroom import boards, store
from kyquan.classroom.store import Question
from kyquan.classroom.tables import class_answers
from kyquan.classroom.views import AnswerGroup, BoardNews, ClassAnswers, ClassNews, ShownBoard
from kyquan.db import database
from kyquan.web import rate_limits

_Squares = Annotated[str, Meta(pattern=r"\A([a-i][0-9]){2}[A-Za-z]{0,2}\Z")]


class Frame(Struct):
    game: str
    fen: Annotated[str, Meta(max_length=200)]
    last_move: _Squares | None = None
    flipped: bool = False
    shapes: Annotated[list[_Squares], Meta(max_length=100)] = []
    asking: bool = False


class Answer(Struct):
    question: int
    move: Annotated[str, Meta(max_length=10)]


def show(group: Class, frame: Frame, now: int) -> None:
    """Asking begins a new question, unless this position is being asked already."""
    position = variant_called(frame.game).rules.set_up(frame.fen)
    if frame.asking and not position.legal_moves:
        raise Refusal("position-already-over")
    rate_limits.spend("class-board", group.id)
    with store.changing(group) as (connection, lesson):
        before = lesson.board_at(now)
        is_asked = bool(before and before.question and before.fen == position.fen)
        if frame.asking and not is_asked:
            lesson.question = Question(lesson.version, frame.game, position.fen)
            connection.execute(class_answers.delete().filter_by(class_id=group.id))
        # A question calls back those who have wandered off.
        if is_call := before is None or (frame.asking and not is_asked):
            lesson.shown_since = now
        lesson.shown_at = now
        lesson.board = ShownBoard(
            *(frame.game, position.fen, position.checked_square, frame.last_move),
            *(frame.flipped, frame.shapes),
            question=lesson.question.number if frame.asking and lesson.question else None,
            legal=list(position.legal_moves) if frame.asking else [],
        )
    if lesson.board != before:
        membership.tell_pupils(group.id, "class-board", BoardNews(lesson.version, lesson.board))
    if is_call:
        membership.tell_pupils(group.id, "class", ClassNews())


def stop(group: Class) -> None:
    with store.changing(group) as (_connection, lesson):
        lesson.board = None
    membership.tell_pupils(group.id, "class-board", BoardNews(lesson.version, None))
    membership.tell_pupils(group.id, "class", ClassNews())


def answer(group: Class, pupil: User, given: Answer, now: int) -> None:
    """It can be changed while the question is open."""
    rate_limits.spend("class-answer", pupil.id)
    key = {"class_id": group.id, "user_id": pupil.id}
    with roster.changing(group) as connection:
        board = store.load_in(connection, group.id).board_at(now)
        if board is None or board.question != given.question:
            raise Refusal("question-closed")
        if given.move not in board.legal:  # the rules say why
            rules = variant_called(board.game).rules
            rules.check_choice(rules.parse_fen(board.fen), given.move)
        connection.execute(class_answers.delete().filter_by(**key))
        connection.execute(class_answers.insert(), key | {"move": given.move})


def answer_of(group: Class, pupil: User) -> str | None:
    query = sa.select(class_answers.c.move).filter_by(class_id=group.id, user_id=pupil.id)
    with database.read() as connection:
        move: str | None = connection.scalar(query)
    return move


def answers(group: Class) -> ClassAnswers:
    query = sa.select(class_answers.c.user_id, class_answers.c.move).filter_by(class_id=group.id)
    with database.read() as connection:
        question = store.load_in(connection, group.id).question
        given = {row.user_id: row.move for row in connection.execute(query)}
    labels, by_move = views.labels(group.id), defaultdict[str, list[str]](list)
    silent = [labels[each] for each in boards.present(list(labels)) if each not in given]
    if question is None:
        return ClassAnswers(None, [], silent)
    rules = variant_called(question.game).rules
    position = rules.parse_fen(question.fen)
    for pupil, label in labels.items():
        if given.get(pupil) in position.legal_moves:  # unless a new question came just now
            by_move[given[pupil]].append(label)
    groups = [
        AnswerGroup(move, {n: rules.write_move(position, move, n) for n in rules.notations}, names)
        for move, names in sorted(by_move.items(), key=lambda each: (-len(each[1]), each[0]))
    ]
    return ClassAnswers(question.fen, groups, silent)
