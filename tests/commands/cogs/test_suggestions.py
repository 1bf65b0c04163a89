"""Some clients send a suggestion's label in place of its value."""

import re

import pytest
from discord import AppCommandOptionType, app_commands

from bot.interactions.reply import Reply
from tests.dice import every_die

# What each command needs besides the option under test, for that option to be read at all.
GIVEN = {
    "attack": {"target": "Guard 1", "by": "Falke"},
    "cast": {"spell": "Chromatic Orb", "by": "Tor", "target": "Guard 1", "slot": 0},
    "create operator": {"name": "Wren", "con": 10},
    "weapon edit": {"target": "Falke", "name": "M4", "crit": 19},
    "campaign delete": {},
    "campaign move": {"target": "Mira", "to": "Other"},
    "campaign use": {},
    "character delete": {},
    "character edit": {"target": "Tor", "field": "level", "value": "3"},
    "character hide": {},
    "character levelup": {"average": True},
    "character reveal": {},
    "character stock": {"target": "Falke", "item": "ifak", "count": 1},
    "character use": {},
    "check": {"skill": "stealth", "target": "Tor"},
    "condition add": {"target": "Falke", "name": "Marked"},
    "condition remove": {"target": "Falke", "name": "Prone"},
    "counter remove": {"target": "Falke", "name": "Surge"},
    "counter set": {"target": "Falke", "name": "Surge", "max": 2},
    "counter use": {"target": "Falke", "name": "Surge"},
    "create hero": {"name": "Ash", "class": "Fighter", "level": 3},
    "create monster": {},
    "damage": {"target": "Falke", "amount": "1", "save": "dex", "dc": 30},
    "deathsave": {},
    "encounter delete": {},
    "encounter list": {},
    "encounter load": {"name": "Gate, at night"},
    "encounter save": {"name": "New", "target": "Guard 1"},
    "feature add": {"target": "Tor", "name": "Alert"},
    "feature remove": {"target": "Tor", "name": "Second Wind"},
    "feature show": {},
    "feature use": {"by": "Tor", "name": "Second Wind"},
    "fight join": {"initiative": 4},
    "fight remove": {},
    "fight start": {"encounter": "Gate, at night"},
    "fix": {"entry": 1},
    "gm set": {"hp": 3},
    "heal": {"target": "Falke, Bob", "amount": "1"},
    "help": {},
    "log": {},
    "rest long": {},
    "rest short": {},
    "rest sleepless": {},
    "rest wait": {"hours": 1},
    "roll": {"dice": "d20"},
    "save": {"target": "Tor", "ability": "dex", "dc": 10},
    "sheet": {},
    "stabilize": {"target": "Doc"},
    "treat": {"target": "Bob", "dc": 5},
    "weapon add": {"name": "Knife", "damage": "1d4", "target": "Tor"},
    "weapon reload": {"target": "Falke"},
    "weapon remove": {"target": "Falke", "name": "M4"},
    "weapon resupply": {},
    "wound adapt": {"target": "Bob", "wound": "lost_eye"},
    "wound add": {"target": "Bob", "kind": "lost_limb"},
    "wound cure": {"target": "Bob", "wound": "lost_eye"},
}


def suggesting(bot):
    commands = [command for command in bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
    return {
        command.qualified_name: [
            option.display_name
            for option in command.parameters
            if option.autocomplete and option.type == AppCommandOptionType.string
        ]
        for command in commands
    }


WITH_A_KIND = {
    "cast": {"spell": "Find Steed", "by": "Fern", "slot": 0},
    "feature use": {"name": "Wild Shape", "by": "Fern"},
}


@pytest.fixture
async def table(game):
    weapon = {"name": "M4", "damage": "1d4", "magazine": 30, "loaded": 9, "spares": 1}
    falke = {"name": "Falke", "rules": "triage", "hp": 9, "max_hp": 34, "weapons": [weapon]}
    falke |= {"counters": [{"name": "Surge", "max": 2, "left": 2}], "conditions": [{"name": "Prone"}]}
    falke |= {"level": 3, "designation": "Marksman"}
    guard = {"name": "Guard 1", "rules": "triage", "hostile": True, "hp": 99, "max_hp": 99}
    wounds = [{"kind": "lost_eye"}, {"kind": "custom", "name": "Bad knee, left", "hit": 1, "perception": 1}]
    await game.bring_in(
        falke,
        guard,
        guard | {"name": "Sniper", "hidden": True},
        {"name": "Doc", "rules": "triage", "hp": 0, "max_hp": 9, "state": "dying"},
        {"name": "Bob", "rules": "wounds", "hp": 5, "max_hp": 9, "wounds": wounds},
        {"name": "Mira", "rules": "wounds", "hp": 5, "max_hp": 9},
        {"name": "Tor", "rules": "classic", "hp": 5, "max_hp": 9, "features": ["Second Wind", "Empowered Spell"]},
        {
            "name": "Fern",
            "rules": "classic",
            "hp": 5,
            "max_hp": 9,
            "classes": [{"name": "Druid", "level": 2, "hit_die": 8}],
        },
        encounters=[{"name": "Gate, at night", "characters": [guard | {"name": "Dog"}]}],
        library=[{"shelf": "weapon", "name": "Gun", "summary": "1d6", "options": {"name": "Gun", "damage": "1d6"}}],
    )
    await game.gm("campaign create", name="Other", channel=game.guild.create_text_channel("other"))
    await game.gm("fight start", channel=(elsewhere := game.guild.create_text_channel("elsewhere")))
    await game.gm("fight join", channel=elsewhere, target="Guard 1", initiative=1)
    return game


async def test_every_command_that_suggests_is_listed(game):
    assert {name for name, options in suggesting(game.bot).items() if options} == {*GIVEN, "character import"}


@pytest.mark.parametrize("group", range(4))
async def test_every_label_does_what_its_value_does(table, monkeypatch, group):
    async def save_nothing(*statements):
        """So that each try starts from the same table."""

    async def outcome(command, options):
        answer = await table.gm.actor.slash(table.channel, command, **options)
        return re.sub("“.*?”", "", repr(drawn.pop()) if drawn else answer.response.content)

    async def keep_card(reply, card):
        drawn[:] = drawn or ([(card.embeds, card.rows)] if card.embeds else [])
        return await send(reply, card)

    drawn, send = [], Reply.send
    monkeypatch.setattr(Reply, "send", keep_card)
    monkeypatch.setattr(table.bot.journal.database, "write", save_nothing)
    monkeypatch.setattr("bot.interactions.secret_options.tell_a_secret", lambda *_: False)
    for command in list(GIVEN)[group::4]:
        for option in suggesting(table.bot)[command]:
            others = {name: value for name, value in GIVEN[command].items() if name != option}
            others |= WITH_A_KIND[command] if option == "kind" and command in WITH_A_KIND else {}
            suggestions = await table.gm.suggest(command, option, **others)
            assert suggestions, (command, option)
            for value, label in suggestions.items():
                if label != value:
                    with every_die(table, 15):
                        results = [await outcome(command, others | {option: text}) for text in (value, label)]
                    assert results[0] == results[1], (command, option, label)


async def test_the_label_of_a_number_is_the_number(squad):
    board = await squad.gm("fight start")
    choices = await squad.sam.actor.autocomplete(squad.channel, "recap", "fight", "")
    assert [(choice["name"], choice["value"]) for choice in choices] == [(str(board.number), board.number)]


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
