"""What the library sends."""

from typing import Literal

from kyquan.web.wire import Wire

ImportState = Literal["arriving", "running", "done", "cancelled", "stopped"]


class Import(Wire):
    id: int
    name: str
    state: ImportState
    percent: int  # of the file
    added: int
    known: int
    problems: int
    collection: int | None
    path: str | None  # of the last game's page
    messages: list[str]  # the first of the problems


class Imports(Wire):
    imports: list[Import]


class ListedRecord(Wire):
    id: int
    path: str
    game_id: str | None  # if it was played here
    collection: int | None
    is_own: bool
    game: str
    title: str
    first: str | None
    second: str | None
    event: str | None
    date: str
    result: str
    opening: str | None


class FoundRecords(Wire):
    total: int
    is_capped: bool  # there are more than `total`
    records: list[ListedRecord]


class RecordIds(Wire):
    ids: list[int]


class ExploredMove(Wire):
    move: str
    written: dict[str, str]  # by notation
    first: int
    draws: int
    second: int
    unfinished: int


class Explored(Wire):
    moves: list[ExploredMove]
    games: list[ListedRecord]
    has_mirror: bool  # whether mirror images can be counted


class ListedCollection(Wire):
    id: int
    name: str
    size: int
    owner: str
    is_own: bool


class Collections(Wire):
    collections: list[ListedCollection]


class Sharing(Wire):
    link: str | None
    site: bool
    classes: list[str]


class Changed(Wire):
    """Of many records. While some are `left`, the same request goes on with them."""

    count: int
    left: int = 0
    collection: int | None = None
    deletion: str | None = None
