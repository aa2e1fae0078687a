from typing import Literal

from kyquan.analysis.views import Reached
from kyquan.web.wire import Wire

Status = Literal["open", "done", "missed"]


class LessonProgress(Wire):
    steps: list[Reached]  # the learner's last move, and the reply
    status: Status
    hint: str | None  # None once they have left the known solution
    prey: list[str]
