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
async def test_transactions_fail_alone_and_end_only_once_stored(database, failure):
    async def write(n):
        async with database.transaction() as db:
            await db.execute_fetchall(INSERT, (n,))
            if n % 3 == 0:
                raise failure
        return n in query(database.path, "SELECT guild FROM servers")

    outcomes = await asyncio.gather(*map(write, range(9)), return_exceptions=True)
    assert [n for n, outcome in enumerate(outcomes) if outcome is True] == [1, 2, 4, 5, 7, 8]
    assert query(database.path, "SELECT guild FROM servers") == [1, 2, 4, 5, 7, 8]


async def test_writes_that_queue_together_share_one_commit_and_end_only_once_stored(database):
    statements = []
    await database._connection().set_trace_callback(statements.append)

    async def write(n):
        await database.write((INSERT, (n,)))
        return n in query(database.path, "SELECT guild FROM servers")

    assert await asyncio.gather(*map(write, range(9))) == [True] * 9
    assert statements.count("COMMIT") == 1


@pytest.mark.parametrize("insert", [INSERT, INSERT.replace("INSERT", "INSERT OR ROLLBACK")])
async def test_a_write_that_fails_stores_none_of_itself_and_spoils_no_other(database, insert):
    writes = [[1], [5, 1], [2]]
    first, clash, later = await asyncio.gather(
        *(database.write(*((insert, (n,)) for n in rows)) for rows in writes), return_exceptions=True
    )
    assert (first, type(clash), later) == (None, sqlite3.IntegrityError, None)
    assert query(database.path, "SELECT guild FROM servers") == [1, 2]


async def test_when_the_disk_is_full_nobody_in_a_shared_commit_is_told_that_it_worked(database):
    ((pages,),) = await database.read("PRAGMA page_count")
    await database.read(f"PRAGMA max_page_count = {pages}")
    large = ("INSERT INTO servers (guild, data) VALUES (2, zeroblob(99999))", ())
    outcomes = await asyncio.gather(database.write((INSERT, (1,))), database.write(large), return_exceptions=True)
    assert list(map(type, outcomes)) == [file.StorageError] * 2
    assert query(database.path, "SELECT guild FROM servers") == []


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


async def test_a_faulty_read_spoils_none_that_queued_with_it(database):
    reads = [database.read("SELECT 1"), database.read("SELECT nonsense"), database.read("SELECT ?", (3,))]
    first, second, third = await asyncio.gather(*reads, return_exceptions=True)
    assert (first, third) == ([(1,)], [(3,)]) and isinstance(second, sqlite3.OperationalError)


async def test_a_write_whose_caller_is_cancelled_is_still_stored_and_holds_up_no_other(database):
    leaving, staying = (asyncio.create_task(database.write((INSERT, (guild,)))) for guild in (1, 2))
    await asyncio.sleep(0)
    leaving.cancel()
    await asyncio.wait_for(staying, 5)
    assert query(database.path, "SELECT guild FROM servers") == [1, 2]
