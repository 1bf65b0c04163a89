"""simcord, without the costs that take most of a simulated command's time."""

import asyncio
import copy
import inspect
from types import SimpleNamespace
from unittest.mock import patch

import simcord
import simcord.components
import simcord.gateway
import simcord.http.router
import simcord.results

from bot import client
from bot.cogs import router
from tests.databases import unthreaded
from tests.loop import hurry

MOST_TURNS = 1000  # After this many, simcord's own timeout takes over.
MOST_TRIES = 3  # A test's own task may keep the loop busy for good.


class Simulator(simcord.Env):
    synced = None

    async def start(self):
        hurry()
        with unthreaded(), patch.object(client, "sync_if_changed", self._sync_once):
            await super().start()

    async def restart_bot(self, bot):
        with unthreaded():
            await super().restart_bot(bot)

    async def _sync_once(self, bot, sync=client.sync_if_changed):
        """Every first start sends the same commands, so only the first in a process does. A restart always syncs."""
        if not Simulator.synced:
            ids = await sync(bot)
            Simulator.synced = ids, copy_payload(self.backend.commands[None])
        ids, commands = Simulator.synced
        self.backend.commands[None] = dict(commands)
        return dict(ids)

    async def _settle_internal(self, **how):
        """simcord inspects every task at each turn of the loop, and sleeps for 50 ms before it looks again."""
        # Whatever is ready to run is waited for here, so simcord need not wrap and track each such callback.
        self._loop.call_soon = self._runtime.call_soon
        for _ in range(MOST_TRIES):
            await self._run_what_is_ready()
            await super()._settle_internal(**how | {"idle": 0.003})
            if not self._loop._ready:
                return

    async def _run_what_is_ready(self):
        for _ in range(MOST_TURNS):
            if self._loop._ready:
                await asyncio.sleep(0)
            elif not await self._thread_ends():
                return

    async def _thread_ends(self):
        if threads := tuple(self._work.executors):
            ended, _running = await asyncio.wait(threads, timeout=1, return_when=asyncio.FIRST_COMPLETED)
            return bool(ended)
        return False


def copy_payload(value):
    """This gives what deepcopy does, several times sooner for JSON."""
    kind = type(value)
    if kind is dict:
        return {key: copy_payload(item) for key, item in value.items()}
    if kind is list:
        return [copy_payload(item) for item in value]
    return value if value is None or kind in (str, int, bool) else copy.deepcopy(value)


_handlers = {}


def find_handlers_once(cog_class, is_handler):
    """Each test starts a bot, and its cogs' classes are the same each time."""
    if cog_class not in _handlers:
        _handlers[cog_class] = inspect.getmembers(cog_class, is_handler)
    return _handlers[cog_class]


router.inspect = SimpleNamespace(getmembers=find_handlers_once)
simcord.components.deepcopy = simcord.results.deepcopy = copy_payload
simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=copy_payload)
