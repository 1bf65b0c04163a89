import os
import random
import signal

import pytest

from tests.loopback.payloads import GM, OTHER_GM, SAM
from tests.loopback.process import Process, until
from tests.loopback.server import Fault
from tests.process.load import Load

FULL = 9999


async def test_kills_at_random_points_under_load_lose_nothing_and_double_nothing(discord, bot):
    chance, kills, load = random.Random(1), int(os.environ.get("KILLS", "4")), Load(discord)
    targets = {"Wall": discord.guild, "Post": discord.guild, "Mark": load.quiet}
    for name, guild in targets.items():
        await discord.slash("create operator", guild=guild, name=name, con=10, max_hp=FULL)
    await discord.slash("create adventurer", name="Bob", hp=12)
    await discord.slash("weapon add", target="Falke", name="Pistol", damage="1d1", to_hit=5, damage_bonus=1)
    where = {"guild": load.magical}
    await discord.slash("create hero", name="Mira", **{"class": "Wizard 5"}, spells="Shield", **where)
    for name in ("Thug", "Dummy"):
        await discord.slash("create hostile", name=name, hp=FULL, **where)
    await discord.slash("weapon add", target="Thug", name="Club", damage="1d1", to_hit=1, **where)
    await discord.slash("create hero", name="Fern", **{"class": "Druid 7"}, **where)
    await discord.slash("feature add", target="Fern", name="Thorns", does="action: 2 piercing damage", **where)
    targets["Dummy"] = load.magical

    for _ in range(kills):
        await load.run_until_killed(bot, chance.uniform(0.02, 0.25))
        await bot.start()
        await bot.caught_up()
        stored = {id_ for (id_,) in bot.query("SELECT interaction FROM entries")}
        assert load.answered <= stored
        for name, guild in targets.items():
            journalled = sum(harm for id_, harm in load.harm.pop(name).items() if id_ in stored)
            assert FULL - bot.sheet(name)["hp"] == journalled > 0, name
            await discord.slash("gm set", guild=guild, target=name, hp=FULL)
        await discord.slash("gm set", target="Bob", hp=12)
        assert bot.sheet("Mira")["slots"]["1"] == 4 - load.slots_spent(stored)
        is_shaped = any(one["name"] == "Wild Shape" for one in bot.sheet("Fern").get("conditions", ()))
        summons = bot.query("SELECT 1 FROM characters WHERE name LIKE 'Fern_s %'")
        assert (is_shaped, len(summons)) == load.state_of_druid(stored)
        await load.rest()
        await load.rest_the_druid()

    await bot.caught_up()
    cards = {guild: discord.cards(guild + 1) for guild in discord.guilds}
    entries = bot.query("SELECT guild, number FROM entries WHERE kind != 'proposal' AND audience != 'gm'")
    assert bot.query("SELECT 1 FROM entries WHERE kind = 'prompt'")
    assert [(guild, number) for guild, number in entries if len(cards[guild][number]) != 1] == []
    assert bot.query("PRAGMA integrity_check") == [("ok",)]
    print(f"{kills} kills, {len(load.answered)} answered actions, {len(entries)} cards: none lost or doubled")


@pytest.mark.parametrize("posted", [False, True], ids=["between commit and post", "between post and record"])
async def test_a_kill_around_a_reply_leaves_one_card_that_works(discord, bot, posted):
    discord.faults.append(Fault("POST interactions", action=bot.kill, after=posted))
    await discord.send(discord.slash_event("damage", who=SAM, target="Falke", amount="5"))
    await bot.child.wait()
    await bot.start()
    (card,) = await until(lambda: discord.cards()[2])
    await until(lambda: len(discord.reactions[card["id"]]) == 2)
    await discord.react(card, "✅")
    await until(lambda: bot.sheet("Falke")["hp"] == 29)
    await bot.caught_up()
    assert discord.cards()[2] == [card]
    assert "confirmed by" in card["embeds"][0]["footer"]["text"]


@pytest.mark.parametrize("posted", [False, True], ids=["between commit and post", "between post and record"])
async def test_a_kill_around_a_prompt_leaves_one_prompt(discord, bot, posted):
    await discord.slash("create adventurer", name="Bob", hp=12)
    discord.faults.append(Fault(r"POST channels/\d+/messages", action=bot.kill, after=posted))
    await discord.slash("damage", target="Bob", amount="11")
    await bot.child.wait()
    await bot.start()
    await bot.caught_up()
    (prompt,) = discord.cards()[4]
    assert prompt["embeds"][0]["title"] == "Lasting Wound for Bob"
    assert bot.sheet("Bob")["wounds_owed"] == 1


async def test_sigterm_closes_cleanly_and_unchanged_commands_are_not_sent_again(discord, bot):
    bot.child.send_signal(signal.SIGTERM)
    assert await bot.child.wait() == 0
    assert await until(lambda: discord.closed_with) == 1000
    assert not bot.database.with_name("corpsman.db-wal").exists()
    assert "oauth2/authorize?client_id=" in bot.output
    await bot.start()
    assert bot.sheet("Falke")["hp"] == 34
    assert sum(request.startswith("PUT applications") for request in discord.requests) == 1


async def test_a_second_process_refuses_to_start(discord, bot):
    second = Process(discord, bot.database, constants=bot.constants)
    await second.spawn()
    assert await second.child.wait() == 1
    assert "Another Corpsman is already running" in second.output
    assert (await discord.slash("damage", target="Falke", amount="1"))["embeds"]


async def test_reactions_made_while_the_bot_was_down_are_picked_up(discord, bot):
    yes, no, both, player, last = [await discord.slash("damage", who=SAM, target="Falke", amount=n) for n in "12483"]
    await until(lambda: all(len(discord.reactions[card["id"]]) == 2 for card in (yes, no, both, player, last)))
    await bot.kill()
    for card, emoji, who in [
        (yes, "✅", GM),
        (no, "❌", GM),
        (both, "✅", GM),
        (both, "❌", OTHER_GM),
        (player, "✅", SAM),
        (last, "❌", GM),
    ]:
        await discord.react(card, emoji, who, delivered=False)
    await bot.start()
    states = "SELECT state FROM entries WHERE kind = 'damage' ORDER BY number"
    await until(lambda: bot.query(states)[-1] != ("waiting",))
    assert bot.query(states) == [("applied",), ("rejected",), ("waiting",), ("waiting",), ("rejected",)]
    await discord.unreact(both, "❌", OTHER_GM)
    await until(lambda: bot.sheet("Falke")["hp"] == 34 - 1 - 4)


async def test_a_reaction_made_while_disconnected_is_picked_up(discord, bot):
    card = await discord.slash("damage", who=SAM, target="Falke", amount="5")
    await until(lambda: len(discord.reactions[card["id"]]) == 2)
    await discord.react(card, "✅", delivered=False)
    await discord.drop_connection()
    await until(lambda: bot.sheet("Falke")["hp"] == 29)
    assert discord.connections == 2
