"""A time limit for requests to Discord that never cuts one off while the whole bot is waiting on it.

During a global rate limit, discord.py shuts a gate for every request, and the request that met the limit opens it
again when it has slept. If that request were cancelled, the gate would stay shut until a restart.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar

import aiohttp

_running: ContextVar[tuple[asyncio.Timeout, float] | None] = ContextVar("running", default=None)


@asynccontextmanager
async def limit(seconds: float) -> AsyncIterator[None]:
    async with asyncio.timeout(seconds) as timeout:
        token = _running.set((timeout, seconds))
        try:
            yield
        finally:
            _running.reset(token)


def tracing() -> aiohttp.TraceConfig:
    """Return the client's `http_trace`, which sees every answer before discord.py acts on it."""
    config = aiohttp.TraceConfig()
    config.on_request_end.append(_allow_for_global_limit)
    return config


async def _allow_for_global_limit(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
    running = _running.get()
    if request.response.status != 429 or not running:
        return
    timeout, seconds = running
    # A 429 that is not JSON comes from Discord's firewall, and discord.py does not wait for that one.
    with suppress(aiohttp.ContentTypeError, ValueError):
        answer = await request.response.json()
        if answer.get("global") and not timeout.expired():
            timeout.reschedule(asyncio.get_running_loop().time() + answer["retry_after"] + seconds)
