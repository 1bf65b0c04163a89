import asyncio
import math
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.loopback.payloads import SAM
from tests.loopback.process import until
from tests.loopback.server import TOKEN, Fault


async def wound_bob(discord, name="Bob", **where):
    await discord.slash("create adventurer", name=name, hp=12, **where)
    await discord.slash("damage", target=name, amount="11", **where)


def prompts(discord):
    return [m["embeds"][0]["title"] for m in discord.messages.values() if "yours to decide" in m["content"]]


async def test_429_and_5xx_delay_a_prompt_but_do_not_lose_it(discord, bot):
    discord.faults += [Fault("POST channels", status) for status in (429, 502, 503)]
    await wound_bob(discord)
    await until(lambda: prompts(discord))
    await bot.caught_up()
    assert prompts(discord) == ["Lasting Wound for Bob"]


async def test_a_reply_that_fails_is_posted_in_the_channel(discord, bot):
    discord.faults.append(Fault("POST interactions", 503, times=5))
    await discord.send(discord.slash_event("damage", target="Falke", amount="5"))
    (card,) = await until(lambda: discord.cards()[2], 40)
    assert "Falke takes 5" in card["embeds"][0]["title"]


async def test_one_bad_channel_delays_no_other_and_a_403_is_not_retried(discord, bot):
    hanging = asyncio.Event()
    discord.faults.append(Fault(f"POST channels/{discord.channel}/", action=hanging.wait))
    await wound_bob(discord)
    await wound_bob(discord, "Ivy", channel=discord.channel + 1)
    assert await until(lambda: prompts(discord), 2) == ["Lasting Wound for Ivy"]
    discord.faults.append(Fault(f"POST channels/{discord.channel + 1}/", 403, 50001, times=math.inf))
    await wound_bob(discord, "Tor", channel=discord.channel + 1)
    await asyncio.sleep(1.5)
    assert discord.requests.count(f"POST channels/{discord.channel + 1}/messages") == 2
    hanging.set()


async def test_a_slow_disk_defers_the_reply_and_the_card_follows(discord, bot):
    await bot.caught_up()
    with closing(sqlite3.connect(bot.database)) as db:
        db.execute("BEGIN IMMEDIATE")
        answer = await asyncio.wait_for(discord.slash("damage", who=SAM, target="Falke", amount="5"), 3)
    assert answer == {"callback": 5, "flags": 64}
    (card,) = await until(lambda: discord.cards()[2])
    await until(lambda: len(discord.reactions[card["id"]]) == 2)


async def test_a_full_disk_refuses_the_action_and_play_resumes_with_space(discord, bot):
    await bot.caught_up()
    before = bot.database.read_bytes()
    _, hard = resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(
        bot.child.pid, resource.RLIMIT_FSIZE, (bot.database.with_name("corpsman.db-wal").stat().st_size, hard)
    )
    answer = await discord.slash("damage", target="Falke", amount="5")
    assert (answer["flags"], "Nothing was changed" in answer["content"], "disk is full" in answer["content"]) == (
        64,
        True,
        True,
    )
    assert (bot.sheet("Falke")["hp"], bot.database.read_bytes()) == (34, before)
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (hard, hard))
    await discord.slash("damage", target="Falke", amount="5")
    assert bot.sheet("Falke")["hp"] == 29


async def test_a_rejected_token_is_one_sentence_without_the_token(idle):
    await idle.spawn(token="wrong.secret.value")
    assert await idle.child.wait() == 1
    assert idle.output == "Discord rejected the bot token: reset it in the Developer Portal, and use the new one.\n"


async def test_a_backup_made_under_load_restores(discord, bot, tmp_path):
    await discord.slash("gm set", target="Falke", max_hp=9999, hp=9999)
    command = [sys.executable, "-m", "bot", "backup", "copy.db"]
    backup = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, stdout=subprocess.DEVNULL)
    while backup.returncode is None:
        await discord.slash("damage", target="Falke", amount="1")
    assert backup.returncode == 0
    await discord.slash("character delete", target="Falke")
    await bot.kill()

    for leftover in tmp_path.glob("corpsman.db*"):
        leftover.unlink()
    (tmp_path / "copy.db").rename(bot.database)
    await bot.start()
    ((hits,),) = bot.query("SELECT count(*) FROM entries WHERE kind = 'damage'")
    assert hits > 0
    assert f"**{9999 - hits}/9999**" in (await discord.slash("sheet", target="Falke"))["embeds"][0]["description"]
    assert TOKEN not in bot.output
