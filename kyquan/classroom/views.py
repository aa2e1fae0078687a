from kyquan.classes.views import Arrival, Named, OpenDoor
from kyquan.play.views import Summary
from kyquan.web.wire import Wire


class Attendee(Named):
    here: bool
    busy: bool  # in a game


class LiveBoard(Summary):
    last_move: str | None
    idle_minutes: int  # since anything happened in it


class Classroom(Wire):
    """All that a teacher sees of a lesson."""

    pupils: list[Attendee]
    door: OpenDoor | None
    arrivals: list[Arrival]
    boards: list[LiveBoard]
    projected: str | None
    event: str | None  # the path of the class's latest tournament or arena
    showing: bool


class Paired(Wire):
    games: list[str]
    left_out: list[int]  # an odd one out, in a game that the computer does not play


class ClassEvent(Wire):
    id: str
    path: str


class ShownBoard(Wire):
    game: str
    fen: str
    check: str | None
    last_move: str | None
    flipped: bool
    shapes: list[str]
    question: int | None  # its number, while one is being asked
    legal: list[str]  # only then


class ClassCall(Wire):
    """Where the teacher has sent a pupil. A browser follows each `key` once."""

    path: str
    key: str
    can_wait: bool  # since the pupil's clock is running in another game


class PupilsLesson(Wire):
    version: int
    board: ShownBoard | None
    answer: str | None
    call: ClassCall | None


class BoardNews(Wire):
    version: int
    board: ShownBoard | None


class ClassNews(Wire):
    """Tells pupils to ask where they are wanted."""


class AnswerGroup(Wire):
    move: str
    written: dict[str, str]  # by notation
    pupils: list[str]


class ClassAnswers(Wire):
    fen: str | None  # of the latest question
    answers: list[AnswerGroup]  # the commonest first
    silent: list[str]  # pupils who are here and have not answered
