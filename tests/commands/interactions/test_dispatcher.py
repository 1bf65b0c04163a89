import discord
import pytest

from bot.journal import effects
from bot.store import entry_columns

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


@pytest.mark.parametrize("broken", [(effects, "write"), (entry_columns, "values")])
async def test_an_unexpected_error_is_logged_rolled_back_and_answered(squad, monkeypatch, broken):
    squad.errors_expected = 1
    with monkeypatch.context() as patch:
        patch.setattr(*broken, lambda *_: 1 / 0)
        assert (await squad.gm("damage", target="Falke", amount="5")).refuses("nothing was changed")
    await squad.gm("damage", target="Falke", amount="1")
    assert squad.hp("Falke") == 33


async def test_servers_do_not_share_sheets(squad):
    other = squad.env.create_guild("Other")
    stranger, channel = other.add_member(squad.env.create_user("Zed")), other.create_text_channel("x")
    assert "no characters yet" in (await stranger.slash(channel, "sheet", target="Falke")).response.content
