async def test_me_is_whoever_of_ones_own_is_acting_in_this_channel_or_else_the_current_one(pair):
    await pair.gm("create hostile", name="Guard", hp=9)
    await pair.fight("Ace", "Guard")
    await pair.gm("fight next")
    await pair.sam("heal", target="me", amount="1")
    assert (pair.hp("Ace"), pair.hp("Bolt")) == (17, 16)
    await pair.sam("heal", channel=pair.guild.create_text_channel("other"), target="me", amount="1")
    await pair.sam("fight next")
    await pair.sam("heal", target="me", amount="1")
    assert (pair.hp("Ace"), pair.hp("Bolt")) == (17, 18)


async def test_a_players_first_command_makes_a_character(game):
    card = await game.sam("create operator", name="Falke", con=11, resist="Fire, cold")
    assert not card.private and "10 + CON 11 = 21 HP" in card and card.colour == 0x2ECC71
    assert game.stored("Falke", "hp", "resist") == (21, ["fire", "cold"])
    assert "Hit Dice 1/1" in await game.sam("sheet")


async def test_levels_switching_and_handing_over(squad):
    await squad.gm("gm settings", confirm="off")
    await squad.sam("create operator", name="Spare", con=14)
    assert "reaches level 2" in await squad.sam("character levelup", roll=3)
    await squad.sam("character use", target="Falke")
    await squad.sam("character levelup", average=True)
    assert (squad.hp("Spare"), squad.hp("Falke")) == (29, 40)
    assert (await squad.sam("character edit", target="Spare", player=squad.ana.actor)).refuses("Only a GM")
    await squad.gm("character edit", target="Spare", player=squad.ana.actor, name="Reserve", con=20)
    await squad.ana("character delete", target="Reserve")
    assert "Reserve" not in squad.sheets()


async def test_handing_over_a_character_or_the_gms_chair_says_so(squad):
    await squad.gm("character edit", target="Doc", player=squad.sam.actor)
    assert "Handed over to another player" in await squad.ana("log")
    assert "you are not a GM" not in await squad.gm("gm settings", role=squad.guild.roles["GM"])
    question = await squad.gm("gm settings", role=squad.guild.create_role("Referee"))
    assert "you are not a GM" in await squad.gm.tap(question, "Use that role")
