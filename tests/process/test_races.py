import asyncio

from tests.loopback.messages import text
from tests.loopback.payloads import ANA, GM, OTHER_GM, SAM
from tests.loopback.process import until


async def test_simultaneous_hits_all_land(discord, bot):
    await asyncio.gather(*(discord.slash("damage", target="Falke", amount=amount) for amount in "57"))
    assert bot.sheet("Falke")["hp"] == 22
    await discord.slash("gm set", target="Falke", max_hp=500, hp=500)
    await asyncio.gather(*(discord.slash("damage", target="Falke", amount="1") for _ in range(100)))
    assert bot.sheet("Falke")["hp"] == 400
    assert bot.query("SELECT count(*) FROM entries WHERE kind = 'damage'") == [(102,)]


async def test_repeated_events_and_two_gms_apply_once(discord, bot):
    event = discord.slash_event("damage", target="Falke", amount="5")
    answer = await discord.send(event)
    await discord.emit("INTERACTION_CREATE", event)
    await answer
    await bot.caught_up()
    await discord.emit("INTERACTION_CREATE", event)
    card = await discord.slash("damage", who=SAM, target="Falke", amount="2")
    await until(lambda: len(discord.reactions[card["id"]]) == 2)
    await asyncio.gather(*(discord.react(card, "✅", gm) for gm in (GM, OTHER_GM, GM)))
    await until(lambda: "confirmed by" in text(card))
    await discord.slash("squad")
    await bot.caught_up()
    assert bot.sheet("Falke")["hp"] == 27
    assert [len(cards) for cards in discord.cards().values()] == [1, 1, 1]


async def test_two_people_ending_one_turn_make_one_turn(discord, bot):
    await discord.slash("create hostile", name="Guard", hp=9, count=2)
    await discord.slash("fight start")
    await discord.slash("fight join", target="Falke", initiative=20)
    await discord.slash("fight join", target="Guard 1-2", initiative=5)
    turn = await discord.slash("fight next")
    answers = await asyncio.gather(*(discord.click(turn, "End turn", who) for who in (SAM, GM)))
    assert sorted("already over" in answer["content"] for answer in answers) == [False, True]
    assert bot.query("SELECT count(*) FROM entries WHERE kind = 'turn'") == [(2,)]


async def test_a_flooding_member_is_slowed_and_nobody_else(discord, bot):
    answers = await asyncio.gather(*(discord.slash("roll", who=ANA, dice="d6") for _ in range(25)))
    assert [(a["flags"], a["content"][:9]) for a in answers if not a["embeds"]] == [(64, "Slow down")] * 5
    others = await asyncio.gather(*(discord.slash("roll", who=who, dice="d6") for who in [SAM, *[GM] * 25]))
    assert all(answer["embeds"] for answer in others)
