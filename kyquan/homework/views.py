"""What teachers and pupils are sent."""

from kyquan.analysis.views import Reached
from kyquan.homework.marks import MarkCounts
from kyquan.homework.tasks import Task
from kyquan.lessons.signals import Happening
from kyquan.web.wire import Wire


class Draft(Wire):
    """A task that has been chosen, and is not yet set."""

    task: Task
    label: str
    fen: str
    aim: str
    path: str  # where it can be tried
    doubt: str


class Drafts(Wire):
    drafts: list[Draft]


class HomeworkSet(Wire):
    id: str
    puzzles: list[str]


class AssignmentView(Wire):
    id: str
    game: str
    title: str
    due: str
    labels: list[str]  # of its tasks


class PupilProgress(MarkCounts):
    """Over all that the class has been set."""

    id: int
    name: str
    marks: list[str]  # for each of the assignments shown


class TopicProgress(MarkCounts):
    game: str
    name: str


class ClassProgress(Wire):
    assignments: list[AssignmentView]  # a page of them, the newest first
    has_older: bool
    pupils: list[PupilProgress]
    topics: list[TopicProgress]  # the weakest first


class ShownTry(Wire):
    what: Happening
    at: int
    steps: list[Reached]
    game_id: str | None


class PupilWork(Wire):
    """What one pupil played in one task."""

    fen: str
    aim: str
    tries: list[ShownTry]
    answer: list[Reached]


class OwnAssignment(Wire):
    id: str
    title: str
    due: str
    done: int
    size: int


class OwnHomework(Wire):
    stars: int
    waiting: list[OwnAssignment]


class StarsNews(Wire):
    """A pupil has just earned some."""

    earned: int
    stars: int  # in all


class HomeworkNews(Wire):
    """A pupil's homework has been set, changed or taken back."""
