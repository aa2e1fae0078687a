"""Takes SQLite's log to the disk and into the data file, on a thread, so that no move waits."""

import gevent
import sqlalchemy as sa

from kyquan.db.database import PATIENCE_SECONDS, Database, refusing_failures

EVERY_SECONDS = 1  # the most that a power cut can lose
LONGEST_LOG_PAGES = 4000


class Checkpoints:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._reader, self._copier = database.engine.connect(), database.engine.connect()

    def take(self) -> None:
        with refusing_failures():
            # The commit that starts the log afresh waits for the disk. An open read puts that off.
            self._reader.rollback()
            self._reader.exec_driver_sql("BEGIN")
            self._reader.exec_driver_sql("PRAGMA schema_version").one()
            if self._copy_log("PASSIVE") > LONGEST_LOG_PAGES:
                self._reader.rollback()
                with self._database.write_lock:  # for the little that came meanwhile
                    self._copy_log("PASSIVE")

    def finish(self) -> None:
        """Leave everything in the one file, and let nothing be written after that."""
        self._database.write_lock.acquire(timeout=PATIENCE_SECONDS)
        with refusing_failures():
            self._reader.close()
            self._copy_log("TRUNCATE")
            self._copier.close()

    def _copy_log(self, mode: str) -> int:
        """Returns the log's length in pages."""

        def copy() -> int | sa.exc.DBAPIError:
            try:
                return int(self._copier.exec_driver_sql(f"PRAGMA wal_checkpoint({mode})").one()[1])
            except sa.exc.DBAPIError as error:  # raised in the thread, it would print a traceback
                return error

        if isinstance(pages := gevent.get_hub().threadpool.apply(copy), Exception):
            raise pages
        return int(pages)
