async def test_every_option_is_described_and_every_command_fits_discords_limits(game):
    def walk(node):
        assert 4 < len(node["description"]) <= 100, node["name"]
        assert len(node.get("options", [])) <= 25
        if node.get("type") in (4, 10):
            assert node["min_value"] < node["max_value"]
        if node["name"] in ("target", "by"):
            assert node["autocomplete"]
        choices = sum(len(c["name"]) + len(str(c["value"])) for c in node.get("choices", []))
        return len(node["name"]) + len(node["description"]) + choices + sum(map(walk, node.get("options", [])))

    assert max(map(walk, game.env.backend.commands[None].values())) <= 8000


async def test_help_roll_and_the_welcome(game):
    assert "/create operator" in await game.sam("help")
    topics = await game.sam.suggest("help", "topic")
    for value, label in topics.items():
        assert (await game.gm("help", topic=value)).text == (await game.gm("help", topic=label)).text
    assert "59.5%" in await game.sam("help", topic="death saves")
    game.roll(3)
    assert "1d4−5 (3) = −2" in await game.sam("roll", dice="1d4-5")
    await game.bot.get_cog("Gateway").on_guild_join(game.bot.get_guild(game.guild.id))
    assert "Nothing needs setting up" in game.last


async def test_near_misses_point_to_the_command_that_was_meant(squad):
    await squad.gm("gm set", target="Falke", hp=20, bleed="bleed")
    assert (await squad.gm("condition remove", target="Falke", name="bleed")).refuses("/gm set bleed:none")
    assert "only a label" in await squad.gm("condition add", target="Doc", name="Bleeding")
    assert "no longer Bleeding" in await squad.gm("condition remove", target="Doc", name="bleeding")
    await squad.gm("gm set", target="Falke", bleed="none")
    assert "give hit_dice" in await squad.sam("rest short")
    await squad.gm("fight start", channel=squad.guild.create_text_channel("other"))
    assert (await squad.gm("fight next")).refuses("the channel that has one")
