"""Backups, restoring one, and the copies that are kept beside the database."""

import glob
import logging
import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.file import StorageError, copy_to, explained, version_of

log = logging.getLogger(__name__)

KEPT_DAYS = 30
_KEPT_SECONDS = KEPT_DAYS * 24 * 60 * 60
_COMPANIONS = ("-wal", "-shm")


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise StorageError(path, "does not exist, or is not a file: check the path")


def back_up(path: Path, copy: Path) -> None:
    _require_file(path)
    if copy.exists():
        raise StorageError(copy, "already exists: choose a new name for the copy")
    with explained(path), closing(sqlite3.connect(path)) as db:
        version_of(db, path)
        copy_to(db, copy)


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Return where the database that it replaces is kept, if there was one."""
    _require_file(backup)
    if path.exists() and path.samefile(backup):
        raise StorageError(backup, "is the one in use: name a backup of it")
    incoming = path.with_name(f"{path.name}.restoring")
    with explained(backup), closing(sqlite3.connect(backup)) as db:
        if not version_of(db, backup):
            raise StorageError(backup, "is empty: name a file that corpsman backup made")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError(backup, "is damaged: use another backup")
        copy_to(db, incoming)
    give_to_folders_owner(incoming)
    kept = _moved_aside(path)
    incoming.replace(path)
    return kept


def _moved_aside(path: Path) -> Path | None:
    """Rename the database with its -wal file, which holds its last writes and would damage any other."""
    kept = path.with_name(f"{path.name}.before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    for ending in ("", *_COMPANIONS):
        with suppress(FileNotFoundError):
            # Its days are counted from now, and not from its last write.
            Path(f"{path}{ending}").rename(f"{kept}{ending}").touch()
    return kept if kept.exists() else None


def give_to_folders_owner(file: Path) -> None:
    """A host restores as root, and a service runs as the folder's owner."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        folder = file.parent.stat()
        os.chown(file, folder.st_uid, folder.st_gid)


def delete_old(path: Path, now: float) -> float | None:
    """Delete the copies that an upgrade or a restore kept, once they are old, since /forget does not reach them.

    Return the seconds until the next is due.
    """
    waits = []
    for ending in (".before-v[0-9]*", ".before-restore-*"):
        for copy in path.parent.glob(glob.escape(path.name) + ending):
            try:
                wait = copy.stat().st_mtime + _KEPT_SECONDS - now
                if wait > 0:
                    waits.append(wait)
                else:
                    copy.unlink()
                    log.info("Deleted %s, which is over %s days old", copy, KEPT_DAYS)
            except OSError as error:
                log.warning("Could not delete the old copy %s: %s", copy, error.strerror)
    return min(waits, default=None)
