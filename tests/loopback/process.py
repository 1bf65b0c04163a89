"""The real `corpsman run` as a child process, talking to a loopback server."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.loopback.fork import ROOT, Fork
from tests.loopback.haste import HASTE
from tests.loopback.server import TOKEN
from tests.loopback.waiting import until


class Process:
    def __init__(self, server, database, module="bot.cli", *, constants=None, source=ROOT):
        """With `constants`, as in haste.py, it starts in a moment and hurries. Without, it runs as a host's does."""
        self.server, self.database, self.module, self.constants = server, database, module, constants
        self.source = source
        server.haste = 1 if constants is None else HASTE
        self.log = database.with_suffix(".log")
        self.child = None

    async def spawn(self, token=TOKEN, command=("run",), **more):
        environment = {"DISCORD_TOKEN": token, "CORPSMAN_DATABASE": str(self.database), "PYTHONPATH": str(self.source)}
        environment |= more
        arguments, folder = [str(self.server.port), self.module, *command], self.database.parent
        with self.log.open("a") as log:
            if self.constants is not None:
                self.child = Fork(arguments, environment, folder, self.log, self.constants)
                return
            launcher = [sys.executable, "-m", "tests.loopback.launch", *arguments]
            self.child = await asyncio.create_subprocess_exec(
                *launcher, env=os.environ | environment, cwd=folder, stdout=log, stderr=log
            )

    async def start(self):
        """Returns once the bot has every server and has begun to catch up."""
        ready = self.output.count("is ready") if self.log.exists() else 0
        await self.spawn()
        await until(lambda: self.output.count("is ready") > ready or self.child.returncode is not None, 60)
        assert self.child.returncode is None, self.output

    async def kill(self):
        if self.child and self.child.returncode is None:
            self.child.kill()
            await self.child.wait()

    @property
    def output(self):
        return self.log.read_text()

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(sql, values).fetchall()

    def sheet(self, name):
        ((data,),) = self.query("SELECT data FROM characters WHERE name = ?", name)
        return json.loads(data)["sheet"]

    async def caught_up(self):
        await until(lambda: not self.query("SELECT 1 FROM entries WHERE revision > shown"))

    def megabytes(self):
        status = dict(line.split(":") for line in Path(f"/proc/{self.child.pid}/status").read_text().splitlines())
        return int(status["VmHWM"].split()[0]) / 1024

    def forget_peak_memory(self):
        """The peak starts again from what is in use now."""
        Path(f"/proc/{self.child.pid}/clear_refs").write_text("5")
