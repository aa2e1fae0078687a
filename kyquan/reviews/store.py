"""Asking for, claiming and saving reviews."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import sqlalchemy as sa

from game.grading.luck import survey_of
from game.grading.survey import Opinion, Survey
from game.grading.wins import ClearWin
from game.rules import Refusal
from kyquan.accounts.signals import PersonDeleted
from kyquan.archive.tables import deleted_records, records
from kyquan.db import database
from kyquan.reviews.subjects import Subject
from kyquan.reviews.tables import reviews
from kyquan.web import rate_limits

MOST_UNFINISHED = 5  # for one person
LEASE_MS = 5000
MOST_FAILURES = 3
DRAFT_PERCENT = 25  # every position has had a glance, which is enough for a first result

_NOW = sa.bindparam("now", type_=sa.BigInteger)
# No lease is that long, so a later time was written before the clock was set back.
_IS_DUE = (reviews.c.due_at <= _NOW) | (reviews.c.due_at > _NOW + 2 * LEASE_MS)
_DUE = (
    sa.select(reviews.c.subject, reviews.c.game, reviews.c.percent)
    .where(_IS_DUE)
    .order_by(reviews.c.due_at)
)
# A deleted record keeps its review for as long as it can be brought back.
_IS_ORPHAN = sa.and_(
    reviews.c.record_id > 0,
    ~sa.exists().where(records.c.id == reviews.c.record_id),
    ~sa.exists().where(deleted_records.c.record_id == reviews.c.record_id),
)


@dataclass(frozen=True)
class Review:
    key: str
    record_id: int | None
    asked_by: int | None
    wins: list[ClearWin]
    version: int
    opinions: str
    percent: int
    asked_at: int
    is_done: bool
    has_failed: bool
    waits_until: int  # unless it is being worked on. A time to come means that fair play holds it.

    def survey(self, subject: Subject) -> Survey:
        opinions = msgspec.json.decode(self.opinions, type=list[Opinion])
        return survey_of(subject.rules, subject.lines, opinions)


def find(key: str) -> Review | None:
    with database.read() as connection:
        return _find(connection, key)


def _find(connection: sa.Connection, key: str) -> Review | None:
    row = connection.execute(reviews.select().filter_by(subject=key)).first()
    if row is None:
        return None
    has_failed = row.due_at is None and row.percent < 100
    return Review(
        key,
        row.record_id,
        row.asked_by,
        msgspec.json.decode(row.wins, type=list[ClearWin]),
        row.version,
        row.opinions,
        row.percent,
        row.asked_at,
        row.percent == 100,
        has_failed,
        0 if row.failures else row.due_at or 0,
    )


def ask(subject: Subject, user_id: int, now: int) -> None:
    """Queue a review, unless there is one. One that was given up goes on where it was."""
    key, record_id = subject.key, subject.record_id
    unfinished = sa.select(sa.func.count()).where(reviews.c.asked_by == user_id)
    with database.write(f"review {key}", f"user {user_id}") as connection:
        if (known := _find(connection, key)) and not known.has_failed:
            return
        if record_id:  # of the moves that it used to have
            earlier = reviews.delete().filter_by(record_id=record_id)
            connection.execute(earlier.where(reviews.c.subject != key))
        if rate_limits.is_full(connection.execute(unfinished).scalar_one(), MOST_UNFINISHED):
            raise Refusal("too-many-reviews", most=MOST_UNFINISHED)
        blank = {"subject": key, "version": 0, "opinions": "[]", "percent": 0}
        blank |= {"game": subject.rules.name, "record_id": record_id}
        queued = {"asked_at": now, "asked_by": user_id, "due_at": now, "failures": 0}
        if known:
            connection.execute(reviews.update().filter_by(subject=key), queued)
        else:
            connection.execute(reviews.insert(), blank | queued)


def count_ahead(review: Review, game: str) -> int:
    """The unfinished reviews that need the same engine and were asked for earlier."""
    earlier = reviews.c.due_at >= 0, reviews.c.asked_at < review.asked_at, reviews.c.game == game
    with database.read() as connection:
        return connection.execute(sa.select(sa.func.count()).where(*earlier)).scalar_one()


def due(now: int) -> list[tuple[str, str, bool]]:
    """Each one's key and game, and whether it has a first result. The longest waiting is first."""
    with database.read() as connection:
        rows = connection.execute(_DUE, {"now": now})
        return [(row.subject, row.game, row.percent >= DRAFT_PERCENT) for row in rows]


def has_draft(survey: Survey) -> bool:
    return len(survey.opinions) == len(survey.lines)


def claim(key: str, now: int) -> Review | None:
    """A try counts as failed until it saves, so that one which kills its process counts too."""
    due = reviews.update().filter_by(subject=key).where(_IS_DUE)
    give_up = due.where(reviews.c.failures >= MOST_FAILURES).values(due_at=None, asked_by=None)
    lease = due.values(due_at=now + LEASE_MS, failures=reviews.c.failures + 1)
    with database.write() as connection:
        connection.execute(give_up, {"now": now})
        is_claimed = connection.execute(lease, {"now": now}).rowcount
        return _find(connection, key) if is_claimed else None


def save(
    connection: sa.Connection,
    review: Review,
    survey: Survey,
    wins: Sequence[ClearWin],
    *,
    is_done: bool,
) -> bool:
    """End a lease. False if it had lapsed and someone else has saved since."""
    percent = int(99 * survey.progress)
    percent = max(percent, DRAFT_PERCENT) if has_draft(survey) else min(percent, DRAFT_PERCENT - 1)
    values = {
        "version": review.version + 1,
        "failures": 0,
        "opinions": msgspec.json.encode(survey.opinions).decode(),
        "wins": msgspec.json.encode(wins if review.record_id else []).decode(),
        "percent": 100 if is_done else max(review.percent, percent),
    }
    place = {"due_at": None, "asked_by": None} if is_done else {"due_at": review.asked_at}
    unchanged = reviews.update().filter_by(subject=review.key, version=review.version)
    return bool(connection.execute(unchanged, values | place).rowcount)


def drop(review: Review) -> None:
    with database.write() as connection:
        connection.execute(reviews.delete().filter_by(subject=review.key, version=review.version))


def drop_orphans() -> None:
    with database.read() as connection:
        has_any = connection.scalar(sa.select(reviews.c.subject).where(_IS_ORPHAN).limit(1))
    if has_any:
        database.delete_in_batches(reviews, _IS_ORPHAN, 200)


def forget(deleted: PersonDeleted) -> None:
    """Their records have gone by now."""
    deleted.connection.execute(reviews.delete().where(_IS_ORPHAN))
