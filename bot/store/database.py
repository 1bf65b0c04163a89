"""The one connection. Every server waits on its lock, so no statement does unbounded work."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.file import DURABLE, StorageError, explained, prepare

Values = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Values]

PATIENCE = 5000  # Milliseconds for which another program may hold the file.


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._db: aiosqlite.Connection | None = None
        # aiosqlite queues statements, not transactions.
        self._lock = asyncio.Lock()
        self._commit: asyncio.Task[None] | None = None
        self._queued: list[Statement] = []
        self._storing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self.path)
        self._db = await aiosqlite.connect(self.path, isolation_level=None, timeout=PATIENCE / 1000)
        await self._db.executescript(
            f"{DURABLE}; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
            # At the default of 1,000 pages, one command in a hundred waits for a checkpoint.
            "PRAGMA wal_autocheckpoint = 4000;"
            # In kilobytes. The system's file cache holds the same pages, so a larger one gains no speed.
            "PRAGMA cache_size = -500"
        )

    async def close(self) -> None:
        async with self._alone():
            if self._db:
                await self._db.close()
                self._db = None

    async def read(self, sql: str, values: Values = ()) -> list[Any]:
        async with self._lock:
            with explained(self.path):
                rows = await self._connection().execute_fetchall(sql, values)
            commit = self._commit
        if commit:
            await asyncio.shield(commit)
        return list(rows)

    async def write(self, *statements: Statement) -> None:
        """All or none, and on the disk when this ends. They may run in any order.

        Writes that queue up together share one commit, and one hand-off for each kind of statement.
        """
        if not statements:
            return
        self._queued += statements
        self._storing = self._storing or asyncio.create_task(self._store_queued())
        try:
            await asyncio.shield(self._storing)
        except StorageError:
            raise
        except Exception:
            # The fault may be another writer's.
            async with self._alone():
                await self._store(statements)

    async def _store_queued(self) -> None:
        async with self._alone():
            statements, self._queued, self._storing = self._queued, [], None
            await self._store(statements)

    async def _store(self, statements: Sequence[Statement]) -> None:
        db = self._connection()
        grouped: dict[str, list[Values]] = {}
        for sql, values in statements:
            grouped.setdefault(sql, []).append(values)
        with explained(self.path):
            try:
                await db.execute_fetchall("BEGIN IMMEDIATE")
                for sql, rows in grouped.items():
                    await db.executemany(sql, rows)
                await db.commit()
            except BaseException:
                await db.rollback()
                raise

    async def checkpoint(self) -> None:
        """Copy the write-ahead log into the file now, while that is quick.

        It must be on this connection. Before SQLite 3.51.3, a checkpoint beside another connection's commit can
        corrupt the file: see sqlite.org/wal.html#walresetbug.
        """
        async with self._alone():
            with explained(self.path):
                await self._connection().execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")

    async def wipe_log(self) -> bool:
        """Empty the write-ahead log, which would keep erased rows for a while. False if a reader still needs it."""
        await self.checkpoint()
        async with self._alone():
            db = self._connection()
            with explained(self.path):
                await db.execute_fetchall("PRAGMA busy_timeout = 0")
                try:
                    ((busy, *_),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await db.execute_fetchall(f"PRAGMA busy_timeout = {PATIENCE}")
        return not busy

    async def shrink(self, pages: int) -> bool:
        """Give some free pages back to the disk. False once there are none."""
        async with self._alone():
            db = self._connection()
            with explained(self.path):
                await db.executescript(f"PRAGMA incremental_vacuum({pages})")
                ((free,),) = await db.execute_fetchall("PRAGMA freelist_count")
        return bool(free)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """For statements that depend on each other. Every server waits on it, so never call Discord inside.

        Those that queue up together are savepoints in one SQLite transaction, and share one write to the disk.
        None of them ends before that write does.
        """
        async with self._lock:
            db = self._connection()
            with explained(self.path):
                first = self._commit is None
                try:
                    await db.execute_fetchall("BEGIN IMMEDIATE" if first else "SAVEPOINT one")
                    yield db
                except BaseException:
                    await (db.rollback() if first else self._roll_back_one(db))
                    raise
            commit = self._commit = self._commit or asyncio.create_task(self._commit_all(db))
        await asyncio.shield(commit)

    async def _roll_back_one(self, db: aiosqlite.Connection) -> None:
        if db.in_transaction:
            await db.execute_fetchall("ROLLBACK TO one")
        else:
            # SQLite has dropped the whole transaction, as it may when the disk is full.
            self._commit = None

    async def _commit_all(self, db: aiosqlite.Connection) -> None:
        async with self._lock:
            if self._commit is not asyncio.current_task():
                raise StorageError(self.path, "could not be written, perhaps because the disk is full: check the disk")
            self._commit = None
            with explained(self.path):
                try:
                    await db.commit()
                except BaseException:
                    await db.rollback()
                    raise

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[None]:
        """The connection, with no transaction open on it."""
        while True:
            async with self._lock:
                if not (commit := self._commit):
                    yield
                    return
            await asyncio.wait([commit])

    def _connection(self) -> aiosqlite.Connection:
        if not self._db:
            raise StorageError(self.path, "is closed while the bot restarts: try again in a moment")
        return self._db
