"""Importing the bot takes seconds, so one process does that once, and each test's bot is a fork of it."""

import atexit
import functools
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.loopback.haste import hasten
from tests.loopback.launch import launch
from tests.loopback.waiting import until

ROOT = Path(__file__).parents[2]


class Fork:
    """As much of asyncio's Process as the tests use."""

    def __init__(self, arguments, environment, folder, log, constants):
        self.pid = _ask("fork", arguments, environment, str(folder), str(log), constants)
        self._returncode = None

    @property
    def returncode(self):
        if self._returncode is None:
            self._returncode = _ask("poll", self.pid)
        return self._returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    async def wait(self):
        await until(lambda: self.returncode is not None)
        return self.returncode


@functools.cache
def _parent():
    command = [sys.executable, "-m", "tests.loopback.fork"]
    parent = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(parent.communicate)
    return parent


def _ask(*request):
    print(json.dumps(request), file=_parent().stdin, flush=True)
    return json.loads(_parent().stdout.readline())


def _serve():
    importlib.import_module("bot.cli")
    importlib.import_module("bot.hosting.doctor")
    importlib.import_module("rules.classic.features").get_ready()
    gc.freeze()
    for line in sys.stdin:
        match json.loads(line):
            case ["fork", *how]:
                answer = os.fork() or _become(*how)
            case ["poll", pid]:
                ended, status = os.waitpid(pid, os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if ended else None
        print(json.dumps(answer), flush=True)


def _become(arguments, environment, folder, log, constants):
    with Path(log).open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    os.chdir(folder)
    os.environ.update(environment)
    hasten(constants)
    launch(*arguments)


if __name__ == "__main__":
    _serve()
