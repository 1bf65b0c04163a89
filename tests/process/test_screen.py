import asyncio
import time

from bot.posting import FOLD
from tests.loopback.messages import text
from tests.loopback.payloads import EVERYTHING, VIEW
from tests.loopback.process import until
from tests.process.scenes import fight, paced, waiting_hit


async def open_screen(discord):
    await discord.channels.make_bot_staff()
    channel = await discord.channels.add(denied=VIEW)
    event = discord.slash_event("gm settings", screen=str(channel))
    event["data"]["options"][0]["options"][0]["type"] = 7
    resolved = discord.channels.about(channel)["channel"] | {"permissions": str(EVERYTHING)}
    event["data"]["resolved"] = {"channels": {str(channel): resolved}}
    await discord.answer_to(event)
    (screen,) = await until(lambda: [m for m in discord.messages.values() if m["channel_id"] == str(channel)])
    return screen


@paced(real="bot.posting.FOLD")
async def test_a_gms_screen_costs_one_folded_edit_more_than_the_usual_requests(discord, bot):
    async def cost(*steps):
        """The requests for the screen, and all the others."""
        before = len(discord.rate_limited())
        await asyncio.gather(*steps)
        await bot.caught_up()
        requests = discord.rate_limited()[before:]
        own = requests.count(f"PATCH channels/{screen['channel_id']}/messages/{screen['id']}")
        return own, len(requests) - own

    def hit():
        return discord.slash("damage", target="Falke", amount="1")

    screen = await open_screen(discord)
    await fight(discord, bot, "Falke")
    assert await cost(hit()) == (1, 0) and "33/34" in text(screen)

    waiting = asyncio.ensure_future(waiting_hit(discord, bot))
    assert await cost(waiting) in [(0, 2), (1, 2)]

    async def confirm():
        await discord.react(waiting.result(), "✅")
        await until(lambda: "confirmed by" in text(waiting.result()))

    assert await cost(confirm()) == (1, 0)

    start = time.monotonic()
    own, _ = await cost(*(hit() for _ in range(10)))
    assert own <= (time.monotonic() - start) / FOLD and "18/34" in text(screen)


async def test_no_public_reply_has_options_that_name_a_hidden_character(discord, bot):
    await discord.slash("create hostile", name="Sniper", hp=9)
    await discord.slash("encounter save", name="Gate", target="Sniper")
    await discord.slash("fight start", encounter="Gate", hide="Sniper")
    await discord.slash("damage", target="Falke, Sniper", amount="3")
    await discord.slash("damage", target="Falke", amount="4")
    await bot.caught_up()
    assert len(discord.posts("Roll initiative")) == len(discord.posts("Falke takes 3")) == 1
    assert '"4"' in discord.options_shown[-1] and "Sniper" not in str(discord.options_shown)
