import signal

import pytest

from benchmarks.histories import repeat_last_fight
from benchmarks.running import bytes_on_disk, checkpoint
from tests.loopback.payloads import GM, SAM
from tests.loopback.process import until
from tests.process.scenes import fight, waiting_hit

ENTRIES = 1000


@pytest.fixture
async def doomed(discord, bot):
    """It has a long log, with Sam all through it, and will be killed part-way through any long work."""
    await fight(discord, bot, "Falke")
    await discord.react(await waiting_hit(discord, bot), "✅")
    await until(lambda: bot.sheet("Falke")["hp"] == 29)
    await bot.caught_up()
    await bot.kill()
    repeat_last_fight(bot.database, ENTRIES)
    checkpoint(bot.database)
    bot.module = "tests.process.dying"
    await bot.start()
    bot.module = "bot.cli"
    return bot


async def die_during(discord, bot, command, button, who):
    await discord.send(discord.click_event(await discord.slash(command, who=who), button, who))
    assert await bot.child.wait() == -signal.SIGKILL


def count(bot, condition="1"):
    return bot.query(f"SELECT count(*) FROM entries WHERE {condition}")[0][0]


def on_disk(bot):
    return b"".join(path.read_bytes() for path in bot.database.parent.glob(f"{bot.database.name}*"))


async def test_a_forget_that_is_killed_part_way_is_finished_after_a_restart(discord, doomed):
    sams = f"actor = {SAM} OR people LIKE '%{SAM}%'"
    entries, traces = count(doomed), count(doomed, sams)
    await die_during(discord, doomed, "forget", "Forget me", SAM)
    assert 0 < count(doomed, sams) < traces
    await doomed.start()
    await until(lambda: "Finished a forget" in doomed.output)
    assert count(doomed, sams) == 0 and count(doomed) >= entries
    assert doomed.query("SELECT * FROM jobs") == doomed.query("SELECT * FROM characters") == []
    await until(lambda: str(SAM).encode() not in on_disk(doomed))


async def test_an_erasure_that_is_killed_part_way_is_finished_after_a_restart_and_the_file_shrinks(discord, doomed):
    entries, size = count(doomed), bytes_on_disk(doomed.database)
    await die_during(discord, doomed, "gm erase", "Erase everything", GM)
    assert 0 < count(doomed) < entries
    await doomed.start()
    await until(lambda: not doomed.query("SELECT * FROM jobs"))
    assert count(doomed) == 0 and doomed.query("SELECT * FROM concerns") == []
    await until(lambda: bytes_on_disk(doomed.database) < size / 4)
    assert (await discord.slash("create operator", who=SAM, name="Falke", con=11))["embeds"]
