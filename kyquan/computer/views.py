from typing import Literal

from msgspec import UNSET, UnsetType

from kyquan.web.wire import Wire

# One that is resting has been compiled, and starts again in a moment when it is wanted.
Status = Literal["unused", "starting", "running", "resting", "failed"]


class EngineState(Wire):
    game: str
    ours: bool  # or else it is the operator's choice for analysis
    status: Status
    processes: int
    cause: str | None  # why it failed


class Readiness(Wire):
    ready: dict[str, bool]
    failed: dict[str, str] | UnsetType = UNSET  # the cause, for each engine that cannot start


class Suggestion(Wire):
    played: int | None  # the level of their last game
    level: int | None  # the one to try next, if it is another


class Hint(Wire):
    step: int
    move: str


class Hold(Wire):
    held: bool  # the position stands in a game that counts, so the computer waits
