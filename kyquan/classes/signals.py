"""What other features may want to hear about a class. A removed pupil is a `PersonDeleted`."""

from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from kyquan.classes.membership import Class
from kyquan.web.sheet_files import Sheet


class PupilMoved(NamedTuple):
    """To another class, or out of it with an account of their own."""

    user_id: int
    connection: sa.Connection  # of the transaction that moves them


class TeachersChanged(NamedTuple):
    """One has been added or removed, and that is stored."""

    class_id: str


class TeacherRemoved(NamedTuple):
    user_id: int
    class_id: str
    connection: sa.Connection  # of the transaction that removes them


@dataclass
class ChangingHands:
    """A pupil takes this browser, or leaves it. Subscribers drop the cookies that they have set."""


class ClassClosing(NamedTuple):
    """It is about to be deleted. Work that takes many transactions goes here."""

    class_id: str


class ClassDeleted(NamedTuple):
    """Its pupils are gone. Subscribers delete the rows that refer to it."""

    class_id: str
    connection: sa.Connection  # of the transaction that deletes it


@dataclass
class ClassExporting:
    """Subscribers add to the year's-end export. It runs in a helper, in the teacher's language."""

    group: Class
    sheets: list[tuple[str, Sheet]] = field(default_factory=list)  # title and rows
    files: dict[str, bytes] = field(default_factory=dict)  # by their names in the zip


class Tab(NamedTuple):
    place: int  # the lowest comes first
    label: str
    path: str


@dataclass
class ListingTabs:
    """Subscribers add their pages to the tabs of the teacher's class page."""

    group: Class
    tabs: list[Tab] = field(default_factory=list)
