import asyncio
import shutil
import sys
from contextlib import asynccontextmanager

import pytest

from benchmarks import commands, histories
from benchmarks.game import HURRIED, playing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests use Linux signals")

SHORT, LONG = 400, 2400
# Smaller steps, so that the short log already fills them.
CONSTANTS = HURRIED | {"bot.store.history.WINDOW": 100, "bot.posting.FOLD": 0}
SLACK = 1000  # Instructions. Passing over the extra entries just once takes at least three for each.


async def longest_holds(original, entries):
    database = shutil.copy(original, original.with_name(f"{entries}.db"))
    histories.repeat_last_fight(database, entries)
    holds = {}
    async with playing(database, CONSTANTS, "tests.store.counting") as game:

        @asynccontextmanager
        async def measure(name):
            await game.readings()
            yield
            holds[name] = (await game.readings())["hold"]

        await game.server.forbid_charts()
        await game.begin_fight(4, 4)
        await game.play(4, 4, rounds=2)
        await commands.repeatable(game, measure)
        await commands.final(game, measure)
    return holds


@pytest.mark.slow
async def test_no_command_does_more_within_the_shared_lock_as_the_log_grows(tmp_path):
    await histories.one_fight(tmp_path / "fight.db", rounds=1)
    short, long = await asyncio.gather(*(longest_holds(tmp_path / "fight.db", size) for size in (SHORT, LONG)))
    assert all(short.values())
    grown = {name: (short[name], work) for name, work in long.items() if work > short[name] + SLACK}
    assert not grown, str(grown)
