"""The one connection. Every server waits on its lock, so no statement does unbounded work."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store.batches import Batches
from bot.store.file import DURABLE, StorageError, explained, prepare

Values = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Values]
_Result = TypeVar("_Result")

BUSY_TIMEOUT_MS = 5000  # Another program may hold the file for this long before a statement fails.


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._db: aiosqlite.Connection | None = None
        # aiosqlite queues statements, not transactions.
        self._lock = asyncio.Lock()
        self._reads = Batches(self._lock, self._read_together)
        self._writes = Batches(self._lock, self._write_together)

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self.path)
        self._db = await aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_TIMEOUT_MS / 1000)
        await self._db.executescript(
            f"{DURABLE}; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
            # At the default of 1,000 pages, one command in a hundred waits for a checkpoint.
            "PRAGMA wal_autocheckpoint = 4000;"
            # A negative size is in kilobytes. The system caches the same pages, so a larger cache gains no speed.
            "PRAGMA cache_size = -500"
        )

    async def close(self) -> None:
        async with self._lock:
            if self._db:
                await self._db.close()
                self._db = None

    async def read(self, sql: str, values: Values = ()) -> list[Any]:
        """Run a query, and return its rows."""
        rows = await self._reads.add((sql, values))
        if isinstance(rows, Exception):
            with explained(self.path):
                raise rows
        return rows

    async def _read_together(self, reads: list[Statement]) -> list[list[Any] | Exception]:
        return await self._in_thread(_read_each, reads)

    async def write(self, *statements: Statement) -> None:
        """Run all of the statements or none. They are on the disk when this ends.

        Writes that queue up together share one commit. Statements with the same SQL are run together, where the
        first of them stands.
        """
        if not statements:
            return
        try:
            await self._writes.add(statements)
        except StorageError:
            raise
        except Exception:
            # The fault may be another writer's, so these statements get a commit to themselves.
            async with self._lock:
                await self._in_thread(_commit, statements)

    async def _write_together(self, writes: list[Sequence[Statement]]) -> list[None]:
        await self._in_thread(_commit, [statement for write in writes for statement in write])
        return [None] * len(writes)

    async def _in_thread(
        self, work: Callable[[sqlite3.Connection, Sequence[Statement]], _Result], statements: Sequence[Statement]
    ) -> _Result:
        db = self._connection()
        with explained(self.path):
            # aiosqlite has no public way to run several statements in one hand-off.
            result: _Result = await db._execute(work, db._conn, statements)  # type: ignore[no-untyped-call]
        return result

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Open a transaction with a commit of its own. Every server waits on it, so never call Discord inside."""
        async with self._lock:
            db = self._connection()
            with explained(self.path):
                try:
                    await db.execute_fetchall("BEGIN IMMEDIATE")
                    yield db
                    await db.commit()
                except BaseException:
                    await db.rollback()
                    raise

    async def checkpoint(self) -> None:
        """Copy the write-ahead log into the file now, while that is quick.

        It must be on this connection. Before SQLite 3.51.3, a checkpoint beside another connection's commit can
        corrupt the file: see sqlite.org/wal.html#walresetbug.
        """
        async with self._lock:
            with explained(self.path):
                await self._connection().execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")

    async def wipe_log(self) -> bool:
        """Empty the write-ahead log, which may still hold erased rows. Return False if a reader still needs it."""
        await self.checkpoint()
        async with self._lock:
            db = self._connection()
            with explained(self.path):
                await db.execute_fetchall("PRAGMA busy_timeout = 0")
                try:
                    ((busy, _log_pages, _copied_pages),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await db.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_MS}")
        return not busy

    async def shrink(self, pages: int) -> bool:
        """Give some free pages back to the disk. Return whether any remain."""
        async with self._lock:
            db = self._connection()
            with explained(self.path):
                await db.executescript(f"PRAGMA incremental_vacuum({pages})")
                ((free,),) = await db.execute_fetchall("PRAGMA freelist_count")
        return bool(free)

    def _connection(self) -> aiosqlite.Connection:
        if not self._db:
            raise StorageError(self.path, "is closed while the bot restarts: try again in a moment")
        return self._db


def _read_each(db: sqlite3.Connection, reads: Sequence[Statement]) -> list[list[Any] | Exception]:
    """Run each read, and return its rows. A read's fault is given in place of its rows, so that it spoils no other."""
    results: list[list[Any] | Exception] = []
    for sql, values in reads:
        try:
            results.append(db.execute(sql, values).fetchall())
        except Exception as fault:
            results.append(fault)
    return results


def _commit(db: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    by_sql: dict[str, list[Values]] = {}
    for sql, values in statements:
        by_sql.setdefault(sql, []).append(values)
    with db:
        db.execute("BEGIN IMMEDIATE")
        for sql, rows in by_sql.items():
            db.executemany(sql, rows)
