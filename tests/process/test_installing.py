"""What a host or a server's owner can get wrong in setting the bot up."""

import copy
import re
import time

import pytest

from tests.loopback import payloads
from tests.loopback.payloads import GM, SAM
from tests.loopback.process import ROOT, until
from tests.loopback.server import Fault

DAY = 24 * 3600
INVITE = "oauth2/authorize"


async def test_a_server_that_added_only_the_commands_is_given_the_invite_link(discord, bot):
    await discord.slash("fight start")
    await discord.slash("create operator", who=SAM, guild=payloads.guild_id(9), name="Ivy", con=10)
    await until(lambda: INVITE in discord.told(SAM))
    assert INVITE not in discord.told(GM) and not discord.posts(INVITE)


@pytest.mark.parametrize(
    ("command", "options"),
    [("damage", {"target": "Falke", "amount": "1"}), ("squad", {}), ("fight next", {})],
    ids=["an action", "a look", "a refusal"],
)
async def test_any_command_in_a_server_without_the_bot_restarts_its_30_days(discord, bot, command, options):
    def left_at():
        return bot.query("SELECT left_at FROM servers")[0][0]

    await discord.remove_bot(discord.guild)
    await until(left_at)
    bot.query("UPDATE servers SET left_at = left_at - ?", 29 * DAY)
    await discord.slash(command, who=SAM, **options)
    await until(lambda: left_at() > time.time() - DAY)


@pytest.mark.parametrize("public", [True, False])
async def test_start_up_warns_of_a_bot_that_anyone_can_add(discord, idle, public):
    discord.public = public
    await idle.start()
    assert bool(re.search("WARNING.*Public Bot", idle.output)) == public


def test_the_readme_covers_strangers_and_private_channels():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert "Public Bot" in readme and "private channel" in readme.lower()


TOO_MANY, TOO_LONG = "Maximum number of application commands reached", "Must be between 1 and 100 in length"
FORM_ERRORS = {"0": {"description": {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": f"{TOO_LONG}."}]}}}


@pytest.mark.parametrize(
    ("code", "message", "errors", "reason"),
    [(30032, TOO_MANY, None, TOO_MANY), (50035, "Invalid Form Body", FORM_ERRORS, TOO_LONG)],
    ids=["too many", "invalid"],
)
async def test_rejected_commands_are_one_sentence_with_discords_reason(discord, idle, code, message, errors, reason):
    discord.faults.append(Fault("PUT applications", 400, code, message=message, errors=errors))
    await idle.spawn()
    assert await idle.child.wait() == 1
    (sentence,) = idle.output.splitlines()
    assert reason in sentence and "network" not in sentence


def open_to_voice_channels(commands):
    option = next(option for option in _options_in(commands) if option.get("channel_types"))
    option["channel_types"] = [*option["channel_types"], 2, 13]


def only_for_administrators(commands):
    commands[0]["default_member_permissions"] = "8"


def _options_in(commands):
    for command in commands:
        yield command
        yield from _options_in(command.get("options", ()))


@pytest.mark.parametrize("change", [open_to_voice_channels, only_for_administrators])
async def test_commands_are_synced_when_only_their_channels_or_permissions_differ(discord, bot, change):
    ours = copy.deepcopy(discord.commands)
    await bot.kill()
    change(discord.commands)
    await bot.start()
    await until(lambda: discord.commands == ours, seconds=10)
