import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import file, schema
from bot.store.database import Database

INSERT = "INSERT INTO servers (guild, data) VALUES (?, '{}')"


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [value for (value, *_) in db.execute(sql)]


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "a.db")
    await database.open()
    yield database
    await database.close()


@pytest.mark.parametrize("failure", [ValueError, asyncio.CancelledError])
async def test_transactions_that_share_a_commit_fail_alone_and_end_only_once_stored(database, failure):
    async def write(n):
        async with database.transaction() as db:
            await db.execute_fetchall(INSERT, (n,))
            if n % 3 == 0:
                raise failure
        return n in query(database.path, "SELECT guild FROM servers")

    outcomes = await asyncio.gather(*map(write, range(9)), return_exceptions=True)
    assert [n for n, outcome in enumerate(outcomes) if outcome is True] == [1, 2, 4, 5, 7, 8]
    assert query(database.path, "SELECT guild FROM servers") == [1, 2, 4, 5, 7, 8]


async def test_when_sqlite_drops_a_shared_transaction_nobody_in_it_is_told_that_it_worked(database):
    async def write(n):
        async with database.transaction() as db:
            await db.execute_fetchall(INSERT.replace("INSERT", "INSERT OR ROLLBACK"), (n,))

    first, clash, later = await asyncio.gather(write(1), write(1), write(2), return_exceptions=True)
    assert (type(first), type(clash), later) == (file.StorageError, sqlite3.IntegrityError, None)
    assert query(database.path, "SELECT guild FROM servers") == [2]


async def test_every_commit_is_synced(database):
    async with database.transaction() as db:
        assert await db.execute_fetchall("SELECT * FROM pragma_synchronous, pragma_journal_mode") == [(2, "wal")]


def test_a_migration_copies_the_file_first_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    path, version = tmp_path / "a.db", len(schema.MIGRATIONS)
    file.prepare(path)
    query(path, INSERT.replace("?", "7"))
    monkeypatch.setattr(file, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM servers; DELETE FROM nowhere"])
    with pytest.raises(sqlite3.OperationalError):
        file.prepare(path)
    assert (query(path, "PRAGMA user_version"), query(path, "SELECT guild FROM servers")) == ([version], [7])
    file.MIGRATIONS[-1] = "UPDATE servers SET guild = 8"
    file.prepare(path)
    assert (query(path, "PRAGMA user_version"), query(path, "SELECT guild FROM servers")) == ([version + 1], [8])
    assert query(tmp_path / f"a.db.before-v{version + 1}", "SELECT guild FROM servers") == [7]


async def test_a_sync_reaches_the_disk_itself_on_macos(database):
    assert await database.read("PRAGMA fullfsync") == [(1,)]


async def test_no_second_connection_ever_checkpoints(database, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", None)
    await database.write((INSERT, (1,)))
    size = database.path.stat().st_size
    await database.write(("UPDATE servers SET data = zeroblob(99999)", ()))
    await database.checkpoint()
    assert database.path.stat().st_size > size and await database.wipe_log()
