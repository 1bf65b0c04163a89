"""Making campaigns, and giving them channels, GMs and characters."""

import discord
import pytest
import simcord

from rules.core import limits
from tests.reading import refused, says
from tests.simulator.helpers import channel, second_gm


def manager(game):
    role = game.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return game.member("Max", roles=[role])


async def thread(game, parent):
    made = game.env.backend.create_thread(parent.id, "aside", game.gm.id)
    await game.env.settle()
    return simcord.ChannelHandle(game.env, game.guild, made)


async def played_in(game, *channels):
    lists = [await game.sam("campaign list", channel=one) for one in channels]
    return [line.removesuffix(" ◀ here") for card in lists for line in card.text.splitlines() if "◀" in line]


def announced(card, *words):
    return not card.private and says(card, *words)


async def test_a_new_campaign_is_announced_starts_empty_and_has_its_maker_as_its_only_gm(squad):
    lee, east = second_gm(squad), await channel(squad, "east")
    assert await played_in(squad, east) == ["Main"]
    assert (await squad.sam("campaign create", channel=east, name="Mine")).refuses("Only a GM")
    assert announced(await lee("campaign create", channel=east, name="Dust"), "Dust", "Lee is its GM")
    assert await played_in(squad, squad.channel, east) == ["Main", "Dust"]
    assert f"<#{east.id}> · GM: <@{lee.id}>" in await squad.sam("campaign list")
    assert "Nobody yet" in await lee("squad", channel=east)
    for command in ("fight start", "gm settings", "gm export", "gm inbox", "gm erase", "encounter list"):
        assert (await squad.gm(command, channel=east)).refuses("Only a GM of Dust")
    assert "Rex" in await squad.gm("create adventurer", channel=east, name="Rex", hp=5)


async def test_names_are_checked_renamed_suggested_and_limited(game, monkeypatch):
    east, west = await channel(game, "east"), await channel(game, "west")
    await game.gm("campaign create", channel=east, name="Dust")
    for name, why in (("dust", "already"), ("MAIN", "already"), ("x" * 33, "32"), ("a · b", "·")):
        assert (await game.gm("campaign create", channel=west, name=name)).refuses(why)
        assert name == "MAIN" or (await game.gm("campaign rename", name=name)).refuses(why)
    assert (await game.sam("campaign rename", channel=east, name="Mine")).refuses("Only a GM of Dust")
    assert announced(await game.gm("campaign rename", channel=east, name="Ash"), "Dust is now called Ash")
    await game.gm("campaign rename", name="Home")
    assert list(await game.gm.suggest("campaign use", "name")) == ["Home", "Ash"]
    assert (await game.gm("campaign use", name="Dust")).refuses("Try Home or Ash")
    assert limits.CAMPAIGNS == 50
    monkeypatch.setattr(limits, "CAMPAIGNS", 2)
    assert (await game.gm("campaign create", channel=west, name="Third")).refuses("at most 2")
    assert await played_in(game, west) == ["Home"]


async def test_a_channels_own_campaign_beats_its_categorys_and_threads_follow_their_parent(game):
    wing = game.guild.create_category("wing")
    east, west = await channel(game, "east", category=wing), await channel(game, "west", category=wing)
    assert (await game.gm("campaign create", name="Dust", category=True)).refuses("no category")
    assert announced(await game.gm("campaign create", channel=east, name="Dust", category=True), "This category")
    aside, later = await thread(game, west), await channel(game, "later", category=wing)
    forum = game.env.backend.create_channel(game.guild.id, "posts", type=15, parent_id=wing.id)
    post = await thread(game, forum)
    assert await played_in(game, game.channel, west, aside, later, post) == ["Main", *["Dust"] * 4]
    assert (await game.gm("campaign leave", channel=west)).refuses("category:True")
    await game.gm("campaign create", channel=aside, name="Ash")
    await game.gm("campaign use", channel=later, name="Main")
    assert await played_in(game, east, west, aside, later) == ["Dust", "Ash", "Ash", "Main"]
    assert (await game.gm("campaign use", channel=west, name="Ash")).refuses("already")
    assert announced(await game.gm("campaign leave", channel=later), "now plays Dust")
    assert announced(await game.gm("campaign leave", channel=east, category=True), "now plays Main")
    await game.restart()
    assert await played_in(game, east, aside, later, post) == ["Main", "Ash", "Main", "Main"]


async def test_a_fight_or_a_waiting_roll_keeps_a_channel_and_its_category_where_they_are(squad):
    wing = squad.guild.create_category("wing")
    east, west = await channel(squad, "east", category=wing), await channel(squad, "west", category=wing)
    aside = await thread(squad, east)
    await squad.gm("fight start", channel=aside)
    assert (await squad.gm("campaign create", channel=east, name="Dust")).refuses("fight or a waiting roll")
    assert (await squad.gm("campaign create", channel=west, name="Dust", category=True)).refuses("fight")
    assert "Dust" not in await squad.gm("campaign list")
    await squad.gm("campaign create", channel=west, name="Dust")
    roll = await squad.sam("damage", target="Doc", amount="2")
    assert (await squad.gm("campaign use", name="Dust")).refuses("waiting roll")
    await squad.gm.react(roll)
    assert announced(await squad.gm("campaign use", name="Dust"), "now plays Dust")
    await squad.gm("fight start")
    assert (await squad.gm("campaign leave")).refuses("fight")


async def test_a_fight_can_be_finished_after_its_channel_is_dragged_to_another_campaigns_category(squad):
    wing = squad.guild.create_category("wing")
    east = await channel(squad, "east", category=wing)
    await second_gm(squad)("campaign create", channel=east, name="Dust", category=True)
    await squad.fight("Falke")
    squad.env.backend.edit_channel(squad.channel.id, {"parent_id": wing.id})
    await squad.env.settle()
    assert "Falke's turn" in await squad.gm("fight next")
    assert "The fight ends" in await squad.gm("fight end")
    assert await played_in(squad, squad.channel) == ["Dust"]


async def test_gms_are_added_and_removed_by_member_and_by_role(game):
    crew = game.guild.create_role("Crew")
    joe = game.member("Joe", roles=[crew])
    await game.gm("campaign create", name="Dust")
    assert (await game.sam("campaign gm", member=game.sam.actor)).refuses("Only a GM of Dust")
    assert (await game.gm("campaign gm")).refuses("a member or a role")
    assert (await game.gm("campaign gm", role=game.guild.default_role)).refuses("every player")
    assert (await game.gm("campaign gm", member=game.gm.actor, remove=True)).refuses("needs a GM")
    assert (await game.gm("campaign gm", member=game.ana.actor, remove=True)).refuses("was not made a GM")
    assert announced(await game.gm("campaign gm", member=game.sam.actor, role=crew), "Sam and the role Crew")
    assert f"<@{game.sam.id}>, <@&{crew.id}>" in await game.ana("campaign list")
    east = await channel(game, "east")
    for person in (game.sam, joe):
        assert "Nothing is waiting" in await person("gm inbox")
        assert (await person("gm inbox", channel=east)).refuses("Only a GM")
    assert announced(await game.sam("campaign gm", member=game.gm.actor, role=crew, remove=True), "No longer")
    assert refused(await game.gm("gm inbox")) and refused(await joe("gm inbox"))


@pytest.mark.parametrize("step", ["erase", "reset_role"])
async def test_a_campaign_that_is_run_by_a_role_is_never_left_without_a_gm(game, step):
    await game.gm("campaign create", name="Dust")
    await game.gm("gm settings", role=game.guild.roles["GM"])
    await game.gm("campaign gm", member=game.gm.actor, remove=True)
    if step == "erase":
        await game.gm.tap(await game.gm("gm erase"), "Erase everything")
    else:
        await game.gm("gm settings", reset_role=True)
    assert "Nothing is waiting" in await game.gm("gm inbox")


async def test_manage_server_runs_campaign_in_public_and_nothing_more(game):
    max_, east = manager(game), await channel(game, "east")
    await game.gm("campaign create", name="Dust")
    await game.gm("create hostile", name="Guard", hp=77)
    await game.sam("create adventurer", name="Bob", hp=12)
    for command in ("gm settings", "gm export", "gm erase", "fight start"):
        assert (await max_(command)).refuses("Only a GM of Dust")
    assert "77" not in await max_("sheet", target="Guard")
    assert (await max_("campaign move", target="Guard", to="Main")).refuses("only a GM of both")
    for command, options in [
        ("rename", {"name": "Ash"}),
        ("gm", {"member": game.ana.actor}),
        ("move", {"target": "Bob", "to": "Main"}),
        ("use", {"name": "Ash", "channel": east}),
        ("leave", {"channel": east}),
    ]:
        assert announced(await max_(f"campaign {command}", **options), "by Max")
    await max_.tap(await max_("campaign delete", name="Ash"), "Delete it")
    assert says(game.last, "Ash is deleted", "by Max")


async def test_taking_a_channel_or_a_character_needs_a_gm_of_both(squad):
    lee, east = second_gm(squad), await channel(squad, "east")
    await squad.gm("campaign create", channel=await channel(squad, "west"), name="Ash")
    await lee("campaign create", channel=east, name="Dust")
    for command, options in (("use", {"name": "Ash"}), ("create", {"name": "New"}), ("leave", {})):
        assert (await squad.gm(f"campaign {command}", channel=east, **options)).refuses("Only a GM of Dust")
    assert (await lee("campaign use", channel=east, name="Ash")).refuses("Only a GM of Ash")
    assert (await squad.gm("campaign move", target="Falke", to="Dust")).refuses("Only a GM of Dust")
    assert (await squad.sam("campaign move", target="Falke", to="Dust")).refuses("Only a GM")
    assert (await squad.gm("campaign delete", name="Dust")).refuses("Only a GM of Dust")
    await lee("campaign gm", channel=east, member=squad.gm.actor)
    assert announced(await squad.gm("campaign use", channel=east, name="Ash"), "now plays Ash")


async def test_a_moved_character_keeps_its_sheet_its_player_and_its_secrecy(squad):
    east = await channel(squad, "east")
    await squad.gm("campaign create", channel=east, name="Dust")
    await squad.ana("create adventurer", channel=east, name="Doc", hp=9)
    await squad.gm("create hostile", name="Sniper", hp=9, hidden=True)
    hit = await squad.gm("damage", target="Falke", amount="4")
    await squad.fight("Guard 1")
    for target, to, why in (("Falke", "Main", "already"), ("Guard 1", "Dust", "fight"), ("Falke, Doc", "Dust", "Doc")):
        assert (await squad.gm("campaign move", target=target, to=to)).refuses(why)
    assert "Falke" not in await squad.sam("squad", channel=east)
    card = await squad.gm("campaign move", target="Falke, Sniper", to="Dust")
    assert announced(card, "from Main to Dust: Falke") and "Sniper" not in card
    assert "30/34" in await squad.sam("sheet", channel=east) and refused(await squad.sam("sheet"))
    assert refused(await squad.sam("sheet", channel=east, target="Sniper"))
    assert "9/9" in await squad.gm("sheet", channel=east, target="Sniper")
    assert refused(await squad.gm("undo", entry=hit.number)) and "Falke" not in await squad.sam("squad")


async def test_moving_only_hidden_characters_tells_players_nothing(game):
    await game.gm("campaign create", channel=await channel(game, "east"), name="Dust")
    await game.gm("create hostile", name="Sniper", hp=9, hidden=True)
    before = await game.sam("create adventurer", name="Bob", hp=5)
    card = await game.gm("campaign move", target="Sniper", to="Dust")
    after = await game.sam("create adventurer", name="Rex", hp=5)
    assert (card.private, after.number) == (True, before.number + 1)


async def test_deleting_asks_first_and_frees_the_channel_and_the_name(squad):
    assert (await squad.gm("campaign delete", name="Main")).refuses("/gm erase")
    await squad.gm("campaign create", name="Dust")
    stale = await squad.gm("campaign delete", name="Dust")
    made = await squad.sam("create adventurer", name="Bob", hp=12)
    assert (await squad.gm.tap(stale, "Delete it")).refuses("stale")
    await squad.gm.tap(await squad.gm("campaign delete", name="Dust"), "Cancel")
    board = await squad.fight("Bob")
    first, second = [await squad.gm("campaign delete", name="Dust") for _ in range(2)]
    assert first.private and "Bob" in squad.sheets()
    await squad.gm.tap(first, "Delete it")
    assert "Dust is deleted" in squad.last and not board.buttons
    assert refused(await squad.gm.tap(second, "Delete it"))
    assert "Bob" not in squad.sheets() and "Falke" in await squad.sam("sheet")
    await squad.gm("campaign create", name="Dust")
    await squad.sam("create adventurer", name="Bob", hp=7)
    assert refused(await squad.sam.tap(made, "Undo")) and squad.hp("Bob") == 7
    assert "fight" not in await squad.gm("log")


async def test_deleting_from_elsewhere_names_the_campaign_that_is_gone(game):
    await game.gm("campaign create", channel=await channel(game, "east"), name="Dust")
    answer = await game.gm.tap(await game.gm("campaign delete", name="Dust"), "Delete it")
    assert "Dust" in answer and "This campaign" not in answer


async def test_the_list_says_so_when_a_campaigns_only_gm_has_been_forgotten(game):
    await game.gm("campaign create", name="Dust")
    await game.gm.tap(await game.gm("forget"), "Forget me")
    assert not (await game.sam("campaign list")).text.strip().endswith("GM:")
