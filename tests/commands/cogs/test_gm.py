import discord
import pytest

from tests.reading import refused


async def test_setting_someone_dead_ends_their_conditions_and_temporary_hp(party):
    await party.gm("condition add", target="Tor", name="Poisoned")
    await party.gm("gm set", target="Tor", temp_hp=5)
    await party.gm("gm set", target="Tor", state="dead")
    assert party.stored("Tor", "conditions", "temp_hp") == ([], 0)


async def is_gm(person):
    return not refused(await person("gm inbox"))


@pytest.mark.parametrize("everyone", [True, False], ids=["everyone", "a role that the caller lacks"])
async def test_a_risky_gm_role_is_asked_about_first(game, everyone):
    role = game.guild.default_role if everyone else game.guild.create_role("Referee")
    holder = game.sam if everyone else game.member("Lee", roles=[role])
    question = await game.gm("gm settings", role=role)
    assert question.private and question.buttons == ["Use that role", "Cancel"]
    await game.gm.tap(question, "Cancel")
    assert (await is_gm(game.gm), await is_gm(holder)) == (True, False)
    question = await game.gm("gm settings", role=role)
    await game.restart()
    await game.gm.tap(question, "Use that role")
    assert (await is_gm(game.gm), await is_gm(holder)) == (everyone, True)


async def test_a_role_that_the_caller_holds_is_used_at_once(game):
    master = game.member("Lee", roles=[game.guild.create_role("DM")])
    assert "Use that role" not in (await game.gm("gm settings", role=game.guild.roles["GM"])).buttons
    assert not await is_gm(master)


async def test_who_is_a_gm(squad):
    managers = squad.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    owner, keeper_role = squad.member("Owner", roles=[managers]), squad.guild.create_role("Keeper")
    keeper = squad.member("Keeper", roles=[keeper_role])
    master = squad.member("Master", roles=[squad.guild.create_role("dungeon master")])

    async def gms():
        return [not (await who("gm inbox")).refuses("Only a GM") for who in (owner, keeper, master)]

    assert await gms() == [True, False, True]
    assert "Settings saved" in await owner.tap(await owner("gm settings", role=keeper_role), "Use that role")
    assert await gms() == [False, True, False]
    await owner("gm settings", reset_role=True)
    assert await gms() == [True, False, True]
