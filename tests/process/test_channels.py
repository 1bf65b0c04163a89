"""Threads and voice channels, where the bot sees less than its permissions say."""

import pytest

from tests.loopback.messages import buttons, text
from tests.loopback.payloads import ANA, CONNECT, EMBED_LINKS, PRIVATE_THREAD, PUBLIC_THREAD, SAM, TEXT, VIEW, VOICE
from tests.loopback.process import until
from tests.process.scenes import fight


async def assert_kept_from_ana(discord):
    await discord.slash("damage", target="Falke", amount="3")
    for command in ("log", "catchup"):
        shown = text(await discord.slash(command, who=ANA))
        assert "takes 3" in shown and "takes 7" not in shown


async def test_play_in_a_private_thread_that_the_bot_has_not_joined_is_read_only_there(discord, bot):
    thread = await discord.channels.add_thread(PRIVATE_THREAD, discord.channel)
    await discord.slash("damage", channel=thread, target="Falke", amount="7")
    await bot.caught_up()
    await bot.kill()
    await bot.start()
    assert "takes 7" in text(await discord.slash("log", who=SAM, channel=thread))
    assert "takes 7" in text(await discord.slash("log"))
    await assert_kept_from_ana(discord)


@pytest.mark.parametrize(("kind", "denied"), [(PRIVATE_THREAD, 0), (PUBLIC_THREAD, VIEW)], ids=["private", "parent"])
async def test_a_closed_thread_stays_closed_once_it_is_archived(discord, bot, kind, denied):
    await discord.channels.make_bot_staff()
    thread = await discord.channels.add_thread(kind, await discord.channels.add(denied=denied))
    await discord.channels.mention_bot(thread)
    await discord.slash("damage", channel=thread, target="Falke", amount="7")
    await discord.channels.archive(thread)
    await assert_kept_from_ana(discord)


async def test_an_open_thread_stays_open_once_it_is_archived(discord, bot):
    thread = await discord.channels.add_thread(PUBLIC_THREAD, discord.channel)
    await discord.slash("damage", channel=thread, target="Falke", amount="7")
    await discord.channels.archive(thread)
    assert "takes 7" in text(await discord.slash("log", who=ANA))


async def test_a_roll_waits_with_buttons_in_a_private_thread_until_the_bot_is_mentioned(discord, bot):
    thread = await discord.channels.add_thread(PRIVATE_THREAD, discord.channel)
    card = await discord.slash("damage", who=SAM, channel=thread, target="Falke", amount="5")
    assert {"Confirm", "Reject"} <= set(buttons(card)) and "✅ confirms" not in text(card)
    await until(lambda: "mention me" in discord.told(SAM).lower())
    await discord.click(card, "Confirm")
    await until(lambda: "confirmed by" in text(card))
    assert bot.sheet("Falke")["hp"] == 29

    await discord.channels.mention_bot(thread)
    card = await discord.slash("damage", who=SAM, channel=thread, target="Falke", amount="2")
    await until(lambda: len(discord.reactions[card["id"]]) == 2)
    await discord.react(card, "✅")
    await until(lambda: bot.sheet("Falke")["hp"] == 27)


@pytest.mark.parametrize("cure", ["reopened", "mentioned", "role gained", "parent changed"])
async def test_an_owed_card_goes_out_as_soon_as_it_can(discord, bot, cure):
    channels = discord.channels
    await discord.slash("create operator", name="Doc", con=10, max_hp=22)
    elsewhere = await fight(discord, bot, "Doc")
    parent = await channels.add()
    thread = await channels.add_thread(PRIVATE_THREAD if cure == "mentioned" else PUBLIC_THREAD, parent)
    board = await discord.slash("fight start", channel=thread)
    await discord.slash("fight join", channel=thread, target="Falke", initiative=1)
    discord.expire_tokens()
    if cure != "mentioned":
        await bot.caught_up()
        await (channels.archive(thread) if cure == "reopened" else channels.deny(parent, EMBED_LINKS))

    # By the time the other board has shown two hits, the bot has found that it cannot edit this one.
    await discord.slash("damage", target="Falke, Doc", amount="4")
    await until(lambda: "18/22" in text(elsewhere))
    await discord.slash("damage", target="Doc", amount="1")
    await until(lambda: "17/22" in text(elsewhere))
    assert board["embeds"] and "30/34" not in text(board)

    await {
        "reopened": lambda: channels.reopen(thread),
        "mentioned": lambda: channels.mention_bot(thread),
        "role gained": channels.make_bot_staff,
        "parent changed": lambda: channels.deny(parent, 0),
    }[cure]()
    await until(lambda: "30/34" in text(board))


async def test_connect_is_named_where_a_voice_channel_lacks_it_and_nowhere_else(discord, bot):
    named = []
    for kind, denied in [(VOICE, CONNECT), (VOICE, 0), (TEXT, CONNECT)]:
        channel = await discord.channels.add(kind, denied=denied)
        named.append("Connect" in text(await discord.slash("gm settings", channel=channel)))
    assert named == [True, False, False]


@pytest.mark.parametrize(("denied", "read"), [(0, True), (VIEW, False)], ids=["open", "private"])
async def test_a_channel_that_the_bot_can_no_longer_view_is_judged_as_it_was(discord, bot, denied, read):
    await discord.channels.make_bot_staff()
    channel = await discord.channels.add(denied=denied)
    await discord.slash("damage", channel=channel, target="Falke", amount="7")
    await discord.channels.shut_bot_out(channel)
    assert ("takes 7" in text(await discord.slash("log", who=ANA))) == read


async def test_a_channel_that_the_bot_never_viewed_is_read_by_those_who_have_acted_in_it(discord, bot):
    channel = await discord.channels.add()
    await discord.channels.shut_bot_out(channel)
    await discord.slash("roll", who=SAM, channel=channel, dice="1")
    await discord.slash("damage", channel=channel, target="Falke", amount="7")
    assert "takes 7" in text(await discord.slash("log", who=SAM))
    await assert_kept_from_ana(discord)
