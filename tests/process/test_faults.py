import asyncio
import math
import re
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot import posting
from tests.loopback.messages import mentioned, text
from tests.loopback.payloads import GM, SAM
from tests.loopback.process import Process, until
from tests.loopback.server import TOKEN, Fault
from tests.process.scenes import fight, paced, prompts, waiting_hit, wound_bob


@contextmanager
def full_disk(bot):
    resource = pytest.importorskip("resource")
    _, hard = resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE)
    size = bot.database.with_name("corpsman.db-wal").stat().st_size
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (size, hard))
    yield
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (hard, hard))


async def test_429_and_5xx_delay_a_prompt_but_do_not_lose_it(discord, bot):
    discord.faults += [Fault("POST channels", status) for status in (429, 502, 503)]
    await wound_bob(discord)
    await until(lambda: prompts(discord))
    await bot.caught_up()
    assert prompts(discord) == ["Lasting Wound for Bob"]


async def test_a_reply_that_fails_is_posted_in_the_channel(discord, bot):
    discord.faults.append(Fault("POST interactions", 503, times=5))
    await discord.send(discord.slash_event("damage", target="Falke", amount="5"))
    (card,) = await until(lambda: discord.cards()[2])
    assert "Falke takes 5" in card["embeds"][0]["title"]


@paced({"bot.posting.TIMEOUT": 600})
async def test_one_bad_channel_delays_no_other(discord, bot):
    hang = Fault(f"POST channels/{discord.channel}/", action=asyncio.Event().wait)
    discord.faults.append(hang)
    await wound_bob(discord)
    await until(lambda: not hang.times)
    await wound_bob(discord, "Ivy", channel=discord.channel + 1)
    assert await until(lambda: prompts(discord)) == ["Lasting Wound for Ivy"]


async def test_a_403_is_not_retried_in_the_time_that_a_503_is(discord, bot):
    refused = f"POST channels/{discord.channel + 1}/messages"
    discord.faults += [Fault(refused, 403, 50001, times=math.inf), Fault("POST channels", 503)]
    await wound_bob(discord, "Tor", channel=discord.channel + 1)
    await until(lambda: refused in discord.requests)
    await wound_bob(discord)
    assert await until(lambda: prompts(discord)) == ["Lasting Wound for Bob"]
    assert discord.requests.count(refused) == 1


@paced({"bot.posting.TIMEOUT": 0.5})
@pytest.mark.parametrize(
    ("method", "taken"), [("POST", False), ("POST", True), ("PATCH", False)], ids=["post", "answer to a post", "edit"]
)
async def test_a_request_that_hangs_is_given_up_and_made_again(discord, bot, method, taken):
    board = await fight(discord, bot, "Falke")
    discord.expire_tokens()
    hang = Fault(f"{method} channels", action=asyncio.Event().wait, after=taken)
    discord.faults.append(hang)
    await wound_bob(discord)
    await discord.slash("damage", target="Falke", amount="4")
    await bot.caught_up()
    assert not hang.times and "30/34" in text(board) and prompts(discord) == ["Lasting Wound for Bob"]
    assert posting.TIMEOUT + posting.FIRST_RETRY <= 30


@paced(real="bot.interactions.reply.PATIENCE")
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
    with full_disk(bot):
        answer = await discord.slash("damage", target="Falke", amount="5")
        assert answer["flags"] == 64 and "Nothing was changed" in text(answer) and "disk is full" in text(answer)
        assert (bot.sheet("Falke")["hp"], bot.database.read_bytes()) == (34, before)
    await discord.slash("damage", target="Falke", amount="5")
    assert bot.sheet("Falke")["hp"] == 29


async def test_a_confirmation_on_a_full_disk_is_explained_once_and_counts_when_there_is_room(discord, bot):
    card = await waiting_hit(discord, bot)
    with full_disk(bot):
        await discord.react(card, "✅")
        (notice,) = await until(lambda: discord.posts("disk is full"))
        assert mentioned(notice) == [GM] and bot.sheet("Falke")["hp"] == 34
    await until(lambda: "confirmed by" in text(card))
    assert bot.sheet("Falke")["hp"] == 29 and len(discord.posts("disk is full")) <= 1


async def test_an_unreadable_row_in_one_server_does_not_keep_anothers_reactions_from_being_read(discord, bot):
    first, sound, last = discord.guilds
    for guild in (sound, last):
        await discord.slash("create operator", who=SAM, guild=guild, name="Falke", con=11, max_hp=34)
    _, card, _ = [await waiting_hit(discord, bot, guild=guild) for guild in discord.guilds]
    await bot.kill()
    bot.query("UPDATE entries SET data = x'00' WHERE state = 'waiting' AND guild != ?", sound)
    await discord.react(card, "✅", delivered=False)
    await bot.start()
    await until(lambda: "confirmed by" in text(card))
    await until(lambda: all(re.search(f"WARNING.*{guild}", bot.output) for guild in (first, last)))
    await discord.slash("damage", target="Falke", amount="1")
    await until(lambda: "set aside" in discord.told(GM))


@pytest.mark.parametrize(
    ("who", "command", "button", "traces"),
    [
        (SAM, "forget", "Forget me", [str(SAM).encode(), SAM.to_bytes(8)]),
        (GM, "gm erase", "Erase everything", [b"Falke"]),
    ],
    ids=["forget", "erase"],
)
async def test_removing_data_while_a_backup_reads_answers_at_once_and_wipes_it_after(
    discord, bot, who, command, button, traces
):
    def on_disk():
        stored = b"".join(path.read_bytes() for path in bot.database.parent.glob("corpsman.db*"))
        return [trace for trace in traces if trace in stored]

    question = await discord.slash(command, who=who)
    assert on_disk()
    with closing(sqlite3.connect(bot.database)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM characters").fetchall()
        answer = await asyncio.wait_for(discord.click(question, button, who), 3)
        assert "backup" in text(answer)
        assert (await asyncio.wait_for(discord.slash("roll", dice="d6"), 3))["embeds"]
    await until(lambda: not on_disk())


async def test_a_rejected_token_is_one_sentence_without_the_token(discord, tmp_path):
    unhurried = Process(discord, tmp_path / "corpsman.db")
    await unhurried.spawn(token="wrong.secret.value")
    assert await unhurried.child.wait() == 1
    assert unhurried.output == (
        "Discord rejected the bot token: reset it in the Developer Portal, and use the new one.\n"
    )


async def test_a_backup_made_under_load_restores(discord, bot, tmp_path):
    await discord.slash("gm set", target="Falke", max_hp=9999, hp=9999)
    await discord.slash("damage", target="Falke", amount="1")
    backup = Process(discord, bot.database, constants=bot.constants)
    await backup.spawn(command=["backup", "copy.db"])
    while backup.child.returncode is None:
        await discord.slash("damage", target="Falke", amount="1")
    assert backup.child.returncode == 0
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


@paced({"bot.posting.TIMEOUT": 0.5})
@pytest.mark.parametrize("route", ["POST channels", "PATCH channels", "PUT channels"])
async def test_a_global_limit_that_outlasts_the_timeout_stops_nothing_for_good(discord, bot, route):
    board = await fight(discord, bot, "Falke")
    discord.expire_tokens()
    # The tests' discord.py sleeps a fiftieth as long as it is told to.
    discord.faults.append(limit := Fault(route, 429, retry_after=50, everywhere=True))
    await wound_bob(discord)
    await discord.slash("damage", target="Falke", amount="4")
    await bot.caught_up()
    await waiting_hit(discord, bot)
    assert not limit.times and "30/34" in text(board) and prompts(discord) == ["Lasting Wound for Bob"]
