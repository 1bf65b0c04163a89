"""The GM's view of the board, by button and live in a private channel."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.reading import says
from tests.simulator.helpers import intruder, private_channel


@pytest.fixture
async def screen(squad):
    """The live card, of a fight between Falke, Guard 1 and a hidden Sniper."""
    await squad.gm("create hostile", name="Sniper", hp=15, hidden=True)
    await squad.fight("Falke", "Guard 1", "Sniper")
    channel = await private_channel(squad)
    await squad.gm("gm settings", screen=channel)
    (card,) = squad.posts(channel)
    return card


async def test_the_gm_view_button_shows_every_number_to_a_gm_alone(squad):
    await squad.gm("create creature", name="Shade", role="common", hp=7, hidden=True)
    board = await squad.fight("Shade", "Falke", "Guard 1")
    await squad.gm("damage", target="Guard 1", amount="5")
    await squad.gm("fight next")
    assert (await squad.sam.tap(board, "GM view")).refuses("Only a GM")
    view = await squad.gm.tap(board, "GM view")
    assert view.private and says(view, "Shade's turn", "7/7", "17/20", "34/34")
    assert "17/20" not in board and "Shade" not in board


async def test_the_screen_is_one_card_that_follows_the_fight_even_over_a_restart(squad, screen):
    assert says(screen, "Sniper", "15/15", "20/20", "Nothing is waiting")
    assert f"<#{screen.channel.id}>" in await squad.gm("gm settings")
    await squad.gm("damage", target="Sniper", amount="4")
    assert "11/15" in screen
    await squad.gm("undo")
    await squad.restart()
    await squad.gm("fight next")
    assert says(screen, "15/15", "Round 1: Falke's turn")
    await squad.gm("fight end")
    assert "No fight" in screen and len(squad.posts(screen.channel)) == 1


async def test_a_waiting_roll_shows_its_true_result_and_is_settled_from_the_screen(squad, screen):
    first = await squad.sam("damage", target="Guard 1", amount="7")
    second = await squad.sam("damage", target="Doc", amount="2")
    assert "15/20" in screen and "15/20" not in first
    await squad.restart()
    await squad.gm.tap(screen, f"Confirm #{first.number}")
    assert squad.hp("Guard 1") == 15 and "confirmed by Kit" in first
    assert screen.buttons == [f"Confirm #{second.number}", f"Reject #{second.number}", "Next"]
    await squad.gm.tap(screen, f"Reject #{second.number}")
    assert squad.hp("Doc") == 22 and "rejected by Kit" in second and screen.buttons == ["Next"]
    rolls = [await squad.sam("damage", target=name, amount="1") for name in ("Doc", "Guard 1", "Guard 2", "Guard 3")]
    await squad.ana("damage", target="Falke", amount="1")
    assert "1 more in /gm inbox" in screen
    await squad.gm.react(rolls[0])
    assert "more in" not in screen and len(squad.posts(screen.channel)) == 1


async def test_a_screen_is_refused_to_a_player_and_in_a_channel_that_everyone_sees(squad):
    channel = await private_channel(squad, also=[squad.ana.actor])
    assert (await squad.ana("gm settings", screen=channel)).refuses("Only a GM")
    assert (await squad.gm("gm settings", screen=squad.channel, confirm="off")).refuses("Everyone can see")
    assert not squad.posts(channel) and "Waiting" in await squad.sam("damage", target="Doc", amount="1")


@pytest.mark.parametrize("restart", [False, True])
async def test_the_screen_is_wiped_and_the_gm_told_once_everyone_can_see_it(squad, screen, restart):
    if restart:
        squad.env.backend.get_channel(screen.channel.id).overwrites = []
        await squad.restart()
    else:
        squad.env.backend.delete_overwrite(screen.channel.id, squad.guild.default_role.id)
        await squad.env.settle()
    assert "closed" in screen and "Sniper" not in screen
    card = await squad.gm("damage", target="Sniper", amount="4")
    assert "Sniper" not in repr(squad.posts(screen.channel))
    assert f"<#{screen.channel.id}>" not in await squad.gm("gm settings")
    assert "screen has stopped" in repr(card.followups)


async def test_moving_or_resetting_the_screen_closes_the_old_card(squad, screen):
    other = await private_channel(squad, "other")
    await squad.gm("gm settings", screen=other)
    (moved,) = squad.posts(other)
    assert "closed" in screen and "15/15" in moved
    await squad.gm("gm settings", screen=other)
    assert ["closed" in post for post in squad.posts(other)] == [True, False]
    await squad.gm("gm settings", reset_screen=True)
    await squad.gm("damage", target="Sniper", amount="4")
    assert ["closed" in post for post in squad.posts(other)] == [True, True]


async def test_a_deleted_screen_comes_back_and_erasing_closes_it(squad, screen):
    squad.env.backend.delete_message(screen.channel.id, screen.id)
    await squad.gm("damage", target="Sniper", amount="4")
    (again,) = squad.posts(screen.channel)
    assert "11/15" in again
    await squad.gm.tap(await squad.gm("gm erase"), "Erase everything")
    assert "Sniper" not in again


async def test_play_goes_on_when_the_screens_channel_is_deleted(squad, screen):
    squad.env.backend.delete_channel(screen.channel.id)
    await squad.env.settle()
    card = await squad.gm("damage", target="Guard 1", amount="4")
    settings = await squad.gm("gm settings")
    assert squad.hp("Guard 1") == 18 and f"<#{screen.channel.id}>" not in settings
    assert "screen has stopped" in repr([card.followups, settings.followups])


async def test_two_campaigns_keep_their_own_screens_in_one_channel(squad, screen):
    east = squad.guild.create_text_channel("east")
    await squad.gm("campaign create", channel=east, name="Dust")
    await squad.gm("gm settings", channel=east, screen=screen.channel)
    await squad.gm("create creature", channel=east, name="Wolf", role="common")
    roll = await squad.sam("damage", channel=east, target="Wolf", amount="3")
    _, dust = squad.posts(screen.channel)
    assert "Wolf" in dust and "Wolf" not in screen and "Sniper" not in dust
    await squad.gm.tap(dust, f"Confirm #{roll.number}")
    assert squad.hp("Wolf") == 7 and not dust.buttons


async def test_a_screen_is_refused_in_a_channel_that_a_players_role_can_see(squad):
    players = squad.guild.create_role("Players")
    squad.env.backend.add_member_role(squad.guild.id, squad.sam.id, players.id)
    channel = await private_channel(squad, also=[players])
    assert (await squad.gm("gm settings", screen=channel)).refuses("Sam, a player, can see")
    assert not squad.posts(channel)


@pytest.mark.parametrize("label", ["Confirm all", "Confirm #{}"])
async def test_a_player_who_turns_out_to_see_the_screen_cannot_use_it_and_closes_it(squad, screen, label):
    rolls = [await squad.sam("damage", target="Doc", amount="1") for _ in range(2)]
    assert (await intruder(squad).tap(screen, label.format(rolls[0].number))).refuses("Only a GM")
    assert "closed" in screen and "Sniper" not in screen and squad.hp("Doc") == 22
    assert "a player can see that channel" in repr((await squad.gm("squad")).followups)


async def test_the_screen_closes_when_its_channel_is_opened_to_a_player(squad, screen):
    allowed = discord.Permissions(view_channel=True).value
    squad.env.backend.set_overwrite(screen.channel.id, Overwrite(squad.sam.id, 1, allowed, 0))
    await squad.env.settle()
    assert "closed" in screen


async def test_an_administrator_who_plays_does_not_close_the_screen(squad, screen):
    await squad.gm("gm settings", role=squad.guild.roles["GM"])
    admins = squad.guild.create_role("Admins", permissions=discord.Permissions(administrator=True))
    await squad.member("Lee", roles=[admins])("create operator", name="Rook", con=10)
    assert "Sniper" in screen


async def test_a_fight_that_is_started_from_the_screen_is_at_the_table(squad):
    den = await private_channel(squad)
    await squad.gm("gm settings", screen=den)
    reply = await squad.gm("fight start", channel=den)
    assert reply.private and f"<#{squad.channel.id}>" in reply
    assert "Roll initiative" in squad.last and len(squad.posts(den)) == 1


@pytest.mark.parametrize("count", [1, 6])
async def test_it_asks_which_channel_if_the_table_has_played_in_several(squad, count):
    den = await private_channel(squad)
    await squad.gm("gm settings", screen=den)
    for number in range(count):
        last = squad.guild.create_text_channel(f"side-{number}")
        await squad.sam("roll", channel=last, dice="1")
    question = await squad.gm("fight start", channel=den)
    assert "which channel" in question and not squad.query("SELECT * FROM fights")
    await (squad.gm.tap(question, "#side-0") if count == 1 else squad.gm.pick(question, "0"))
    assert "Roll initiative" in squad.posts(last)[-1]


@pytest.mark.parametrize("closed_later", [False, True])
async def test_a_deleted_channel_is_in_the_log_of_those_who_could_last_see_it(squad, closed_later):
    aside = await private_channel(squad, "aside", also=[squad.ana.actor, *[squad.sam.actor] * closed_later])
    await squad.gm("damage", channel=aside, target="Doc", amount="7")
    if closed_later:
        squad.env.backend.delete_overwrite(aside.id, squad.sam.id)
    squad.env.backend.delete_channel(aside.id)
    await squad.env.settle()
    assert "takes 7" in await squad.ana("log") and "takes 7" not in await squad.sam("log")
