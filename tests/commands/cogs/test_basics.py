import json

import discord
import pytest

from bot.journal import effects
from bot.store.table import Table


async def test_a_players_first_command_makes_a_character(game):
    card = await game.sam("create operator", name="Falke", con=11, resist="Fire, cold")
    assert not card.private and "10 + CON 11 = 21 HP" in card and card.colour == 0x2ECC71
    assert game.stored("Falke", "hp", "resist") == (21, ["fire", "cold"])
    assert "Hit Dice 1/1" in await game.sam("sheet")


async def test_a_hit_shows_its_dice_its_arithmetic_and_what_the_new_code_means(squad):
    await squad.gm("character edit", target="Falke", dr=2)
    await squad.gm("gm set", target="Falke", hp=21)
    squad.roll(4, 4)
    card = await squad.gm("damage", target="fal", amount="2d6+3", type="piercing")
    assert card.text.splitlines() == [
        "🟠 Falke takes 9 piercing",
        "2d6+3 (4, 4) = 11 − 2 DR = 9",
        "▰▰▰▰▱▱▱▱▱▱ 12/34 · Yellow → Orange, Wounded",
        "Exhaustion 1: disadvantage on checks · natural healing ÷ 5",
        "#6 · rolled by Kit",
    ]
    assert (card.colour, squad.hp("Falke")) == (0xE67E22, 12)


@pytest.mark.parametrize("typed", ["D’Arcy", "D'Arcy", "darcy", "D ÁRCY", "dar", "D'Arcy · 20/20 Green"])
async def test_a_name_matches_however_a_phone_types_it(game, typed):
    await game.sam("create operator", name="D'Arcy", con=10)
    await game.gm("damage", target=typed, amount="1")
    assert game.hp("D'Arcy") == 19


REFUSALS = [
    ("gm", "damage", {"target": "Flake", "amount": "1"}, "Did you mean Falke"),
    ("gm", "damage", {"target": "Guard", "amount": "1"}, "could be Guard 1, Guard 2 or Guard 3"),
    ("gm", "damage", {"target": "Falke, Nobody", "amount": "1"}, "Nobody is named “Nobody”"),
    ("gm", "damage", {"target": "Guard 2-4", "amount": "1"}, "“Guard 4”"),
    ("gm", "damage", {"target": "Guard 1-26", "amount": "1"}, "at most 25"),
    ("gm", "damage", {"target": "Falke", "amount": "-7"}, "Leave out the minus"),
    ("gm", "damage", {"target": "Falke", "amount": "2d6 fire", "type": "cold"}, "Give just one"),
    ("gm", "heal", {"target": "Falke"}, "needs an amount"),
    ("gm", "heal", {"target": "Falke", "source": "potion"}, "stim_pack"),
    ("gm", "stabilize", {"target": "Falke", "amount": "3"}, "restores no HP"),
    ("gm", "rest short", {"target": "Falke", "rolls": "11"}, "cannot show 11"),
    ("gm", "rest short", {"rolls": "5"}, "one character"),
    ("gm", "gm set", {"target": "Falke"}, "at least one thing"),
    ("gm", "gm set", {"target": "Falke", "hp": 1, "reason": "x" * 201}, "200 characters"),
    ("gm", "sheet", {}, "You have no character"),
    ("gm", "fight next", {}, "/fight start"),
    ("gm", "treat", {"target": "Falke"}, "/stabilize or /heal"),
    ("gm", "character edit", {"target": "Falke", "resist": "bullets"}, "not a damage type"),
    ("gm", "character edit", {"target": "Falke", "name": "doc"}, "already a character named Doc"),
    *[
        ("sam", "create operator", {"name": name, "con": 10}, why)
        for name, why in [
            ("FALKE", "already"),
            ("Party", "keyword"),
            ("a,b", "comma"),
            ("T 1-3", "range"),
            ("x" * 33, "32"),
            (" ", "32"),
        ]
    ],
    ("sam", "create hostile", {"name": "Boss", "hp": 9}, "Only a GM"),
    ("sam", "gm set", {"target": "Falke", "hp": 1}, "Only a GM"),
    *[
        ("sam", command, {}, "Only a GM")
        for command in ("gm export", "gm inbox", "gm erase", "gm settings", "fight start", "fight end", "fight pause")
    ],
    ("sam", "condition remove", {"target": "Falke", "name": "x"}, "Only a GM"),
    ("sam", "heal", {"target": "Falke", "amount": "1", "by": "Doc"}, "not your character"),
    ("sam", "heal", {"target": "Doc", "source": "second_wind"}, "not your character"),
    *[
        ("sam", command, {"target": "Doc"}, "not your character")
        for command in ("deathsave", "rest long", "character levelup", "character delete", "character use")
    ],
]


async def test_bad_input_is_refused_privately_and_changes_nothing(squad):
    before = squad.query("SELECT * FROM characters"), squad.query("SELECT * FROM entries")
    for who, command, options, why in REFUSALS:
        await squad.env.advance_time(1)
        answer = await getattr(squad, who)(command, **options)
        assert answer.refuses(why), (command, options, answer)
    assert (squad.query("SELECT * FROM characters"), squad.query("SELECT * FROM entries")) == before


async def test_a_command_from_outside_a_server_is_refused(game):
    sent = []

    class Response:
        def is_done(self):
            return False

        async def send_message(self, **message):
            sent.append(message)
            return type("Callback", (), {"message_id": 1})

    dm = type("Dm", (), {"id": 1, "guild_id": None, "response": Response(), "app_permissions": discord.Permissions()})
    await game.bot.dispatcher.serve(dm, None)
    assert sent[0]["ephemeral"] and "does not work in a DM" in sent[0]["content"]
    assert all(command["contexts"] == [0] for command in game.env.backend.commands[None].values())


@pytest.mark.parametrize("broken", [(effects, "write"), (Table, "_row")])
async def test_an_unexpected_error_is_logged_rolled_back_and_answered(squad, monkeypatch, broken):
    squad.errors_expected = 1
    with monkeypatch.context() as patch:
        patch.setattr(*broken, lambda *_: 1 / 0)
        assert (await squad.gm("damage", target="Falke", amount="5")).refuses("nothing was changed")
    await squad.gm("damage", target="Falke", amount="1")
    assert squad.hp("Falke") == 33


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


async def test_a_group_takes_one_roll_each_with_their_own_dr_on_one_card_with_one_undo(squad):
    await squad.gm("damage", target="Guard 3", amount="99")
    squad.roll(6, 6)
    card = await squad.gm("damage", target="Guard 1-3, party", amount="2d6 fire")
    assert [squad.hp(name) for name in ("Guard 1", "Guard 2", "Falke", "Doc")] == [10, 10, 22, 10]
    assert card.text.count("2d6 (6, 6) = 12") == 1 and "Guard 3 is dead" in card and card.colour == 0xE67E22
    await squad.gm.tap(card, "Undo")
    assert [squad.hp(name) for name in ("Guard 1", "Guard 2", "Falke", "Doc")] == [20, 20, 34, 22]
    assert "undone by Kit" in card and card.buttons == []


async def test_count_goes_on_from_the_highest_and_a_missing_number_matches_no_other(squad):
    assert (await squad.gm("create hostile", name="guard", hp=5, count=9)).private
    await squad.gm("character delete", target="Guard 1, Guard 10-11")
    assert "guard 12" in squad.sheets()
    assert (await squad.gm("damage", target="Guard 1", amount="1")).refuses("Nobody is named")


async def test_suggestions_continue_a_list_as_far_as_they_fit(squad):
    assert list(await squad.sam.suggest("damage", "target", "Falke, d")) == ["Falke, Doc"]
    await squad.fight("Guard 1-3")
    assert await squad.sam.suggest("damage", "target", "Falke, d") == {
        "Falke, Doc": "Falke, Doc · 22/22 Green",
        **{f"Falke, Guard {n}": f"Falke, Guard {n} · Green" for n in (1, 2, 3)},
    }
    assert list(await squad.sam.suggest("damage", "target", "Guard 1-3")) == ["Guard 1-3"]
    assert list(await squad.sam.suggest("damage", "target", "Falke, " * 14)) == []
    assert list(await squad.sam.suggest("heal", "by")) == ["Falke"]
    assert "stim_pack" in await squad.sam.suggest("heal", "source", "stim", target="Doc")


async def test_an_item_comes_from_the_helpers_stock_even_on_a_failed_check(squad):
    await squad.gm("gm settings", confirm="off")
    await squad.gm("gm set", target="Falke", hp=12)
    await squad.ana("character stock", item="ifak", count=2)
    squad.roll(11, 12, 4)
    assert "heals nothing" in await squad.ana("heal", target="Falke", source="ifak")
    assert "Doc has 0 left" in await squad.ana("stabilize", target="Falke", item="IFAK · 1d6 + WIS")
    assert (squad.hp("Falke"), squad.stored("Doc", "stock")) == (19, {"ifak": 0})
    assert (await squad.ana("heal", target="Falke", source="ifak")).refuses("no IFAK left")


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


async def test_conditions_can_be_added_by_anyone_and_ended_only_by_the_gm(squad):
    await squad.ana("condition add", target="Falke", name="Pinned down")
    assert (await squad.sam("condition add", target="Falke", name="pinned down", rounds=1)).refuses("already")
    assert list(await squad.gm.suggest("condition remove", "name", target="Falke")) == ["Pinned down"]
    assert "is no longer Pinned down" in await squad.gm("condition remove", target="Falke", name="pinned down")
    assert squad.stored("Falke", "conditions") == []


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


async def test_the_log_pages_and_says_who_rolled_and_who_confirmed(squad):
    squad.roll(5)
    await squad.gm.react(await squad.sam("damage", target="Doc", amount="1d6"))
    for _ in range(10):
        await squad.gm("damage", target="Falke", amount="1")
    assert "1d6 (5) = 5 · now 17/22 Green · rolled by Sam · confirmed by Kit" in await squad.ana("log", target="Doc")
    log = await squad.ana("log")
    assert log.private and log.buttons == ["Older"] and "Doc" not in log
    await squad.ana.tap(log, "Older")
    assert log.buttons == ["Newer"] and "Doc takes 5" in log and "Guard" not in log
    await squad.ana.tap(log, "Newer")
    assert "#14" in log and "#5" in log and log.buttons == ["Older"]


async def test_servers_do_not_share_sheets(squad):
    other = squad.env.create_guild("Other")
    stranger, channel = other.add_member(squad.env.create_user("Zed")), other.create_text_channel("x")
    assert "no characters yet" in (await stranger.slash(channel, "sheet", target="Falke")).response.content


async def test_the_export_has_the_promised_keys(squad):
    await squad.sam("create adventurer", name="Bob", hp=9)
    export = json.loads((await squad.gm("gm export")).file)
    falke, *_, bob = export["characters"]
    common = {"name", "rules", "hp", "max_hp", "state"}
    assert common | {"level", "temp_hp", "hit_dice", "exhaustion", "successes", "failures", "bleed"} <= falke.keys()
    assert common | {"role", "wounds"} <= bob.keys()
    assert (export["format"], export["settings"]["confirm"]) == (1, "all")


async def test_near_misses_point_to_the_command_that_was_meant(squad):
    await squad.gm("gm set", target="Falke", hp=20, bleed="bleed")
    assert (await squad.gm("condition remove", target="Falke", name="bleed")).refuses("/gm set bleed:none")
    assert "only a label" in await squad.gm("condition add", target="Doc", name="Bleeding")
    assert "no longer Bleeding" in await squad.gm("condition remove", target="Doc", name="bleeding")
    await squad.gm("gm set", target="Falke", bleed="none")
    assert "give hit_dice" in await squad.sam("rest short")
    await squad.gm("fight start", channel=squad.guild.create_text_channel("other"))
    assert (await squad.gm("fight next")).refuses("the channel that has one")


async def test_handing_over_a_character_or_the_gms_chair_says_so(squad):
    await squad.gm("character edit", target="Doc", player=squad.sam.actor)
    assert "Handed over to another player" in await squad.ana("log")
    assert "you are not a GM" not in await squad.gm("gm settings", role=squad.guild.roles["GM"])
    question = await squad.gm("gm settings", role=squad.guild.create_role("Referee"))
    assert "you are not a GM" in await squad.gm.tap(question, "Use that role")
