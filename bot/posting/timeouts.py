"""A time limit for requests to Discord that never cuts one off while the whole bot is waiting on it.

During a global rate limit, discord.py shuts a gate for every request, and the request that met the limit opens it
again when it has slept. If that request were cancelled, the gate would stay shut until a restart.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord


@asynccontextmanager
async def limit(client: discord.Client, seconds: float) -> AsyncIterator[None]:
    """Raise TimeoutError when the time is up. If the gate is shut at that moment, start again once it has opened."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    expired = False
    timer: asyncio.TimerHandle | asyncio.Task[None]

    # asyncio.timeout cancels a step later than it is told to, and the gate could shut in between.
    def expire() -> None:
        nonlocal timer, expired
        if _gate(client).is_set():
            expired = task.cancel()
        else:
            timer = loop.create_task(start_again())

    async def start_again() -> None:
        nonlocal timer
        await _gate(client).wait()
        timer = loop.call_later(seconds, expire)

    timer = loop.call_later(seconds, expire)
    try:
        yield
    except asyncio.CancelledError:
        if expired and not task.uncancel():
            raise TimeoutError from None
        raise
    finally:
        timer.cancel()


def _gate(client: discord.Client) -> asyncio.Event:
    # The public way to see a global limit is a trace of every request, which slows each command by a twentieth.
    return client.http._global_over
