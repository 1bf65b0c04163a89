import asyncio
from types import SimpleNamespace

import pytest

from bot.posting import timeouts


def client_with(gate):
    return SimpleNamespace(http=SimpleNamespace(_global_over=gate))


async def test_a_request_has_its_whole_time_after_a_global_limit_ends():
    gate, loop = asyncio.Event(), asyncio.get_running_loop()
    loop.call_later(0.18, gate.set)
    opened = []

    async def request():
        async with timeouts.limit(client_with(gate), 0.1):
            await gate.wait()
            opened.append(loop.time())
            await asyncio.sleep(5)

    with pytest.raises(TimeoutError):
        await request()
    assert loop.time() - opened[0] >= 0.09
