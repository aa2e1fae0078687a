from kyquan.analysis.views import Reached
from kyquan.course.exercise import Miss
from kyquan.lessons.views import Status
from kyquan.web.wire import Wire


class Playout(Wire):
    """How an exercise stands after a request."""

    token: str  # the moves so far, signed, to be sent with the next request
    steps: list[Reached]  # the learner's move and the reply, or the whole solution
    status: Status = "open"
    miss: Miss | None = None
    hint: str | None = None
    is_slipping: bool = False
