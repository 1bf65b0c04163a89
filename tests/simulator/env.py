"""simcord, without the costs that take most of a simulated command's time."""

import asyncio
import copy
from types import SimpleNamespace
from unittest.mock import patch

import simcord
import simcord._runtime
import simcord.components
import simcord.gateway
import simcord.http.router
import simcord.results

from bot import client
from tests.databases import unthreaded

MOST_TURNS = 1000  # After this many, simcord's own timeout takes over.


class Simulator(simcord.Env):
    synced = None

    async def start(self):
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
        for _ in range(MOST_TURNS):
            if self._loop._ready:
                await asyncio.sleep(0)
            elif not await self._thread_ends():
                break
        await super()._settle_internal(**how | {"idle": 0.003})

    async def _thread_ends(self):
        if threads := tuple(self._work.executors):
            ended, _running = await asyncio.wait(threads, timeout=1, return_when=asyncio.FIRST_COMPLETED)
            return bool(ended)
        return False


def track_callback(work, schedule, callback, arguments, *, track=simcord._runtime._track_callback, **how):
    """simcord already tracks each task, so it need not track the task's steps as well."""
    if how["when"] is None and type(getattr(callback, "__self__", None)) is asyncio.Task:
        return schedule(callback, *arguments, context=how["context"])
    return track(work, schedule, callback, arguments, **how)


def copy_payload(value):
    """This gives what deepcopy does, several times sooner for JSON."""
    kind = type(value)
    if kind is dict:
        return {key: copy_payload(item) for key, item in value.items()}
    if kind is list:
        return [copy_payload(item) for item in value]
    return value if value is None or kind in (str, int, bool) else copy.deepcopy(value)


simcord._runtime._track_callback = track_callback
simcord.components.deepcopy = simcord.results.deepcopy = copy_payload
simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=copy_payload)
