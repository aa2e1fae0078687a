"""`kyquan import`: a host's files, folders and zips, with no quota and no limit on size."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from game.records.reading import read_games
from game.records.record import Problem, Reading
from game.records.zips import ADDED_BY_SYSTEMS
from game.rules import Refusal
from kyquan.accounts.users import User
from kyquan.archive import collections, quota, store, tables
from kyquan.db import database
from kyquan.library import intake


def import_path(
    user: User,
    path: Path,
    name: str | None,
    report: Callable[[intake.Batch], None],
    *,
    is_public: bool,
) -> Counter[str]:
    """Into one collection. Run again after an interruption, it adds what is missing."""
    given = name or (path.resolve().name if path.is_dir() else path.stem)
    name, counts = collections.tidy_name(given) or "?", Counter[str]()
    alike = collections.listed(
        tables.collections.c.user_id == user.id,
        tables.collections.c.name == name,
        tables.collections.c.is_public,
    )
    home = alike[0].id if alike and is_public else None
    for batch in intake.batches(user, _readings(path)):
        database.require_room(store.size_of(batch.games))
        with database.write(user.lock) as connection:
            new = store.unknown(connection, user.id, batch.games)
            if is_public and new and not home:  # one of its own, or it would publish what is there
                home = collections.create(connection, user.id, name, is_public=True)
            home = intake.keep(connection, user, home, name, new)
            quota.count(connection, user.id, store.size_of(new))
        counts.update(added=len(new), known=len(batch.games) - len(new) + len(batch.played))
        counts.update(problems=len(batch.messages))
        report(batch)
        database.give_way()
    return counts


def _readings(path: Path) -> Iterator[Reading]:
    for file in _files(path) if path.is_dir() else [path]:
        try:
            with file.open("rb") as opened:
                for number, record, problems in read_games(opened):
                    named = [each._replace(file=str(file / each.file)) for each in problems]
                    yield Reading(number, record, named)
        except OSError as error:
            refusal = Refusal("unreadable-file", cause=error.strerror)
            yield Reading(1, None, [Problem(refusal, file=str(file))])


def _files(folder: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not ADDED_BY_SYSTEMS.search(f"{each}/x"))
        files = (Path(place, name) for name in sorted(names) if not ADDED_BY_SYSTEMS.search(name))
        yield from filter(Path.is_file, files)
