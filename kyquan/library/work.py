"""Works through the imports that are due.

A batch is stored together with how far the import has got, and only if that has not changed. So
after a restart it goes on from there, and cancelling it stops whoever works on it.
"""

import tempfile

from game.records.reading import read_games
from game.rules import Refusal
from kyquan.accounts import users
from kyquan.accounts.users import User
from kyquan.archive import quota, store, trash
from kyquan.db import database
from kyquan.library import imports, intake, played_games
from kyquan.library.imports import LEASE_MS, MOST_PROBLEMS, Row
from kyquan.library.speaking import speaking
from kyquan.library.tables import import_problems
from kyquan.library.tables import imports as table
from kyquan.play import timekeeper
from kyquan.services import services
from kyquan.web.refusals import explain
from kyquan.work import loops, pool

_AT_ONCE, _MOST_TRIES = 2, 5


def dispatch() -> None:
    for key in claim(timekeeper.wall_time()):
        services().imports_in_hand.add(key)
        loops.spawn(hand_to_pool, key)


def hand_to_pool(key: int) -> None:
    """A helper's failure counts against the file. A restart of the server does not."""
    try:
        pool.run(work_on, key)
    except Exception:
        with database.write() as connection:
            connection.execute(table.update().filter_by(id=key).values(tries=table.c.tries + 1))
        raise
    finally:
        services().imports_in_hand.discard(key)


def claim(now: int) -> list[int]:
    """The oldest first, and one at a time for each person."""
    with database.read() as connection:
        rows = connection.execute(table.select().where(table.c.due_at.is_not(None))).all()
    # A lease from far in the future was taken before the clock was set back.
    held = {row.id for row in rows if now < row.due_at <= now + _MOST_TRIES * 2 * LEASE_MS}
    held |= services().imports_in_hand  # these may be waiting for a helper
    busy, claimed = {row.user_id for row in rows if row.id in held}, []
    for row in sorted(rows, key=lambda row: row.id):
        if row.user_id in busy or len(busy) >= _AT_ONCE:
            continue
        if row.tries >= _MOST_TRIES:
            _stop(row, Refusal("work-failed"))
            continue
        lease = {"due_at": now + (row.tries + 1) * LEASE_MS}
        with database.write() as connection:
            taking = table.update().filter_by(id=row.id, due_at=row.due_at)
            claimed += [row.id] * connection.execute(taking, lease).rowcount
        busy.add(row.user_id)
    return claimed


def work_on(key: int) -> None:
    job = imports.load(key)
    if not (job and job.state == "running" and (user := users.find(job.user_id))):
        return
    with tempfile.TemporaryFile() as file, speaking(job.language):
        imports.copy_file(key, file)
        size, read = max(file.tell(), 1), 0
        file.seek(0)
        try:
            for batch in intake.batches(user, read_games(file, skipped=job.read)):
                read += batch.read
                percent = max(job.percent, 100 * file.tell() // size if read > job.read else 0)
                if not (job := _store(job, user, batch, max(read, job.read), min(percent, 99))):
                    return
                database.give_way()
        except Refusal as refusal:
            if refusal.code == "not-stored":
                raise  # and it is tried again when its lease ends
            imports.end(table.c.id == key, "stopped", explain(refusal)["message"])
        else:
            imports.end(table.c.id == key, "done")


def _stop(job: Row, refusal: Refusal) -> None:
    with speaking(job.language):
        imports.end(table.c.id == job.id, "stopped", explain(refusal)["message"])


def _store(job: Row, user: User, batch: intake.Batch, read: int, percent: int) -> Row | None:
    """The job as it is now, or None if it has been cancelled or taken over."""
    with database.read() as connection:
        new = store.unknown(connection, user.id, batch.games)
    if over := new[quota.fitting(user, [each.row["size"] for each in new]) :]:
        del batch.games[batch.games.index(over[0]) :]
    quota.admit(user, store.size_of(new) - store.size_of(over), job.address)
    if messages := batch.messages[: max(MOST_PROBLEMS - job.problems, 0)]:
        quota.spend(user, sum(map(len, messages)), job.address)
    # Asking the server for the time also shows it that this helper has not hung.
    progress = {"read": read, "percent": percent, "due_at": timekeeper.now() + LEASE_MS}
    ours = table.update().filter_by(id=job.id, user_id=user.id, state="running", read=job.read)
    with database.write(user.lock) as connection:
        if not connection.execute(ours, progress).rowcount:
            return None
        new = store.unknown(connection, user.id, batch.games)
        quota.charge(connection, user, store.size_of(new))
        home = intake.keep(connection, user, job.collection_id, job.name, new)
        if messages:
            rows = [{"import_id": job.id, "message": each.replace("\0", "")} for each in messages]
            connection.execute(import_problems.insert(), rows)
        paths = [
            *(f"/r/{each}" for each in store.known(connection, user.id, batch.games[-1:]).values()),
            *(f"/analysis?id={each}" for each in batch.played[-1:]),
        ]
        counts = {
            "collection_id": home,
            "added": job.added + len(new),
            "known": job.known + len(batch.games) - len(new) + len(batch.played),
            "problems": job.problems + len(batch.messages),
            "path": next(iter(paths), job.path),
            "tries": 0 if read > job.read else job.tries,
        }
        saved = connection.execute(table.update().filter_by(id=job.id).returning(table), counts)
        job = saved.one()
    if over:
        raise quota.full(user)
    return job


def tidy_up() -> None:
    now = timekeeper.wall_time()
    imports.forget_old(now)
    trash.forget_old(now)
    played_games.follow_new_names()
