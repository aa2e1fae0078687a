"""A lesson as its teacher sees it, and as a pupil does."""

from kyquan.accounts.users import User
from kyquan.classes import door, views
from kyquan.classes.membership import Class
from kyquan.classroom import boards, contests, pupils_games, showing, store
from kyquan.classroom.store import Lesson
from kyquan.classroom.views import Attendee, ClassCall, Classroom, PupilsLesson
from kyquan.db import database
from kyquan.play import store as game_store
from kyquan.play.tables import games


def for_teacher(group: Class, now: int) -> Classroom:
    labels, lesson, live = views.labels(group.id), store.load(group.id), boards.live(group, now)
    here = set(boards.present(list(labels)))
    with database.read() as connection:
        busy = pupils_games.busy(connection, group.id, now)
    return Classroom(
        pupils=[Attendee(key, name, key in here, key in busy) for key, name in labels.items()],
        door=door.current(group, now),
        arrivals=door.arrivals(group, now),
        boards=live,
        projected=lesson.projected if any(each.id == lesson.projected for each in live) else None,
        event=contests.current(lesson, now),
        showing=lesson.board_at(now) is not None,
    )


def for_pupil(group: Class, pupil: User, now: int) -> PupilsLesson:
    lesson = store.load(group.id)
    board = lesson.board_at(now)
    answer = showing.answer_of(group, pupil) if board and board.question else None
    return PupilsLesson(lesson.version, board, answer, _call(group, lesson, pupil, now))


def _call(group: Class, lesson: Lesson, pupil: User, now: int) -> ClassCall | None:
    """The latest of the teacher's board, the pupil's paired game and the class's event."""
    own = game_store.ALL_GAMES.where(game_store.unfinished_of(pupil.id), games.c.days.is_(None))
    paired = game_store.load_all(own.where(pupils_games.paired_lately(group.id, now)))
    calls = [(game.created_at, f"/g/{game.id}") for game in paired]
    if lesson.board_at(now):
        calls.append((lesson.shown_since, "/class"))
    if event := contests.current(lesson, now):
        calls.append((lesson.event_at, event))
    if not calls:
        return None
    at, path = max(calls)
    can_wait = not path.startswith("/g/") and any(
        match.clock
        and match.status == "playing"
        and (match.have_both_moved or now - match.active_at < store.LESSON_LASTS)
        for match in (game.match for game in game_store.load_all(own))
    )
    # After the board, a pupil goes back to their game.
    turn = lesson.shown_since if path.startswith("/g/") else 0
    return ClassCall(path, f"{path} {max(at, turn)}", can_wait)
