"""Cheap databases, for tests that are not about the store. tests/store and tests/process use the real thing."""

import asyncio
import functools
import json
import sqlite3
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import aiosqlite
import aiosqlite.core

from bot.store import database
from bot.store.file import prepare


@functools.cache
def _empty():
    with tempfile.TemporaryDirectory() as folder:
        prepare(path := Path(folder, "empty.db"))
        return path.read_bytes()


def create(path):
    """Copying an empty database is quicker than running the migrations."""
    if not path.exists():
        path.write_bytes(_empty())


class _Unthreaded(aiosqlite.Connection):
    """It runs each statement at once, and the caller still has to wait a turn of the loop for the answer."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._thread = SimpleNamespace(start=lambda: None)
        self._tx = SimpleNamespace(put_nowait=self._run)

    def _run(self, job):
        future, function = job
        try:
            answer = aiosqlite.core.set_result, future, function()
        except Exception as error:
            answer = aiosqlite.core.set_exception, future, error
        if future:
            asyncio.get_running_loop().call_soon(*answer)


async def _prepare_if_used(work, path):
    if path.read_bytes() != _empty():
        work(path)


@contextmanager
def unthreaded():
    """A database that is opened meanwhile has no thread. Handing over to one costs more than the statements do."""
    threadless = SimpleNamespace(**vars(asyncio) | {"to_thread": _prepare_if_used})
    with patch.object(aiosqlite.core, "Connection", _Unthreaded), patch.object(database, "asyncio", threadless):
        yield


class Stored:
    """Reads what has been committed to the file at `self.database`."""

    _reader = None

    def query(self, sql, *values):
        # A new connection would parse the whole schema for each query.
        self._reader = self._reader or sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)
        return self._reader.execute(sql, values).fetchall()

    def stop_reading(self):
        if self._reader:
            self._reader.close()
            self._reader = None

    def sheets(self):
        return {name: json.loads(data)["sheet"] for name, data in self.query("SELECT name, data FROM characters")}

    def stored(self, name, *keys):
        values = tuple(self.sheets()[name][key] for key in keys)
        return values if len(keys) > 1 else values[0]

    def hp(self, name):
        return self.stored(name, "hp")
