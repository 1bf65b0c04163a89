"""The database file: creating and migrating it, and what its faults mean."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.schema import APPLICATION_ID, MIGRATIONS

log = logging.getLogger(__name__)

OLDEST_SQLITE = (3, 35)
# On macOS, a plain sync leaves the data in the drive's own cache.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"

_INCREMENTAL_VACUUM = 2
_PRIMARY_CODE_MASK = 0xFF  # The low byte of an extended SQLite error code is its primary code.
_CAUSES = {
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full: free some space",
    sqlite3.SQLITE_IOERR: "cannot be written, perhaps because the disk is full: check the disk",
    sqlite3.SQLITE_CORRUPT: "is damaged: restore a backup",
    sqlite3.SQLITE_NOTADB: "is damaged or is not a database: restore a backup, or check the path",
    sqlite3.SQLITE_READONLY: "is not writable: check the permissions of the file and its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that its folder exists and is writable",
    sqlite3.SQLITE_BUSY: "is locked by another program: close that program",
}


class StorageError(Exception):
    """A fault that the host can fix. `cause` continues "The database ..." and names no path."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"The database {path} {cause}.")
        self.cause = cause


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the SQLite errors that a host can fix into a `StorageError`."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE_MASK
        if cause := _CAUSES.get(code):
            raise StorageError(path, cause) from error
        raise


def version_of(db: sqlite3.Connection, path: Path) -> int:
    ((version, application, tables),) = db.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if tables and application != APPLICATION_ID:
        raise StorageError(path, "belongs to another program: check the path")
    if version > len(MIGRATIONS):
        raise StorageError(path, "was written by a newer version of Corpsman: upgrade, or restore a backup")
    return int(version)


def require_recent_sqlite(path: Path) -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        cause = f"needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}: install a newer Python"
        raise StorageError(path, cause)


def prepare(path: Path) -> None:
    """Create or migrate the file. One that cannot be used is left as it was."""
    require_recent_sqlite(path)
    with explained(path), closing(sqlite3.connect(path, isolation_level=None)) as db:
        version = version_of(db, path)
        db.executescript(DURABLE)
        if 0 < version < len(MIGRATIONS):
            copy = path.with_name(f"{path.name}.before-v{version + 1}")
            log.info("Copying the database to %s, then migrating it to version %s", copy, len(MIGRATIONS))
            copy_to(db, copy)
        # What a migration drops is not overwritten: the file is rebuilt afterwards.
        db.executescript("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF")
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            if isinstance(step, str):
                db.executescript(f"BEGIN IMMEDIATE; {step};")
            else:
                step(db)
            db.execute(f"PRAGMA user_version = {number}")
            db.commit()
        # A file can shrink only once it has been rebuilt with incremental vacuum switched on.
        if db.execute("PRAGMA auto_vacuum").fetchone() != (_INCREMENTAL_VACUUM,):
            log.info("Compacting the database")
            db.execute("VACUUM")
        # This write is rolled back. It is made so that a read-only file fails now and not at the first command.
        db.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {len(MIGRATIONS)}; ROLLBACK;")


def copy_to(db: sqlite3.Connection, copy: Path) -> None:
    # The copy has another name until it is whole, so that a failed copy is never taken for a backup.
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        with explained(copy), closing(sqlite3.connect(partial)) as target:
            target.executescript(DURABLE)
            db.backup(target)
        partial.replace(copy)
    finally:
        if partial.is_file():
            partial.unlink()
