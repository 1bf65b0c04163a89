import itertools
import logging
import multiprocessing
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import seed
from bot.store import codec, file, loading, schema, version_2
from bot.store.database import Database
from bot.store.table import Location

ENTRIES = 600


def migrate_until_killed(path, statement, nth):
    seen, connect = itertools.count(1), sqlite3.connect

    def watch(sql):
        if sql.startswith(statement) and next(seen) == nth:
            os.kill(os.getpid(), signal.SIGKILL)

    def watched(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA cache_size = 10")  # So that the unfinished transaction reaches the disk.
        db.set_trace_callback(watch)
        return db

    sqlite3.connect = watched
    file.prepare(path)


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql, values).fetchall()


def contents(path):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: query(path, f"SELECT * FROM {name}") for (name,) in tables}


@pytest.fixture
def old(tmp_path):
    seed.version_1(tmp_path / "a.db", ENTRIES)
    return tmp_path / "a.db"


def test_every_entry_keeps_its_json(old):
    before = query(old, "SELECT number, data FROM entries ORDER BY number")
    file.prepare(old)
    after = query(old, "SELECT number, people, data FROM entries ORDER BY number")
    assert len(before) == ENTRIES
    assert [(number, codec.unpack(*packed)) for number, *packed in after] == before


@pytest.mark.skipif(sys.platform != "linux", reason="this test forks")
@pytest.mark.parametrize(
    ("statement", "nth", "version"),
    [("INSERT INTO entries", ENTRIES, 1), ("PRAGMA user_version = 2", 1, 1), ("VACUUM", 1, len(schema.MIGRATIONS))],
    ids=["among the entries", "after the old table is dropped", "before compacting"],
)
def test_a_migration_that_is_killed_loses_nothing_and_is_finished_next_time(old, statement, nth, version):
    before, undisturbed = contents(old), shutil.copy(old, old.with_name("b.db"))
    file.prepare(undisturbed)
    child = multiprocessing.get_context("fork").Process(target=migrate_until_killed, args=(old, statement, nth))
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL
    assert Path(f"{old}-wal").stat().st_size > 100_000
    assert query(old, "PRAGMA user_version") == [(version,)]
    assert contents(old) == (before if version == 1 else contents(undisturbed))
    file.prepare(old)
    assert contents(old) == contents(undisturbed)
    assert contents(old.with_name("a.db.before-v2")) == before
    assert query(old, "SELECT * FROM pragma_integrity_check, pragma_freelist_count") == [("ok", 0)]


def test_a_migration_logs_its_progress(old, caplog, monkeypatch):
    monkeypatch.setattr(version_2, "BATCH", 250)
    monkeypatch.setattr(version_2, "LOG_EVERY", -1)
    with caplog.at_level(logging.INFO, "bot"):
        file.prepare(old)
    assert [line for line in caplog.messages if line.startswith("Migrated")] == [
        f"Migrated {done} of 600 entries" for done in (250, 500, 600)
    ]


@pytest.mark.parametrize(
    "data",
    ['{"number":5,"kind":"da', b"\xff\xfe\x00noise", "", "[]", '{"kind":"turn","effects":[],"turn":{"round":[]}}'],
    ids=["cut short", "not text", "empty", "not an object", "a turn with a bad round"],
)
async def test_an_unreadable_row_stops_neither_the_migration_nor_its_neighbours(old, data):
    ((guild,),) = query(old, "SELECT guild FROM servers")
    query(old, "UPDATE entries SET data = ? WHERE number = 5", data)
    database = Database(old)
    await database.open()
    try:
        table = await loading.load(database, guild, Location(), 0, None)
        assert [bool(await table.log.entry(number)) for number in (4, 5, 6)] == [True, False, True]
    finally:
        await database.close()
    assert list(table.unreadable) == [("entries", 5)]
    assert query(old, "SELECT count(*) FROM entries") == [(ENTRIES,)]
