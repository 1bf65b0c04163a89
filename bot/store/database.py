"""The one connection, and its transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store.file import StorageError, explained, prepare


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._db: aiosqlite.Connection | None = None
        # aiosqlite queues statements, not transactions.
        self._lock = asyncio.Lock()
        self._commit: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self.path)
        self._db = await aiosqlite.connect(self.path, isolation_level=None)
        await self._db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
            # At the default of 1,000 pages, one command in a hundred waits for a checkpoint.
            "PRAGMA wal_autocheckpoint = 4000"
        )

    async def close(self) -> None:
        async with self._alone():
            if self._db:
                await self._db.close()
                self._db = None

    async def wipe_log(self) -> None:
        """Empty the write-ahead log, which would otherwise keep erased rows for a while."""
        async with self._alone():
            with explained(self.path):
                await self._connection().execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """For reads and writes alike. Every server waits on it, so never call Discord inside.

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
