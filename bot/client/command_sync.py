"""Commands are sent to Discord only when they differ from what it has."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord.ext import commands

_COMPARED = (
    "name", "description", "type", "value", "required", "autocomplete", "min_value", "max_value",
    "min_length", "max_length", "contexts", "integration_types", "nsfw",
)  # fmt: skip


def _comparable(payload: Mapping[str, Any]) -> dict[str, object]:
    """Return a command, option or choice without what Discord adds, or leaves out when it is the default."""
    fields: dict[str, object] = {}
    for key in _COMPARED:
        value = payload.get(key)
        if value is not None and value is not False:
            fields[key] = value
    if payload.get("channel_types"):
        fields["channel_types"] = sorted(payload["channel_types"])
    if payload.get("default_member_permissions") is not None:
        # It is sent as a number, and comes back as text.
        fields["default_member_permissions"] = int(payload["default_member_permissions"])
    for key in ("options", "choices"):
        if payload.get(key):
            fields[key] = [_comparable(child) for child in payload[key]]
    return fields


def _by_name(payloads: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {payload["name"]: _comparable(payload) for payload in payloads}


class Rejected(Exception):
    """Discord's own reason for not taking the commands."""


def differing(bot: commands.AutoShardedBot, theirs: Iterable[Mapping[str, Any]]) -> list[str]:
    """The names of the commands that Discord has otherwise than the bot does."""
    ours, read_back = _by_name(command.to_dict(bot.tree) for command in bot.tree.get_commands()), _by_name(theirs)
    return sorted(name for name in ours | read_back if ours.get(name) != read_back.get(name))


async def sync_if_changed(bot: commands.AutoShardedBot) -> dict[str, int]:
    """Send the commands to Discord if they differ from what it has. Return each command's id, by its name."""
    assert bot.application_id
    try:
        theirs = await bot.http.get_global_commands(bot.application_id)
    except discord.HTTPException:
        theirs = []
    if not differing(bot, theirs):
        return {command["name"]: int(command["id"]) for command in theirs}
    try:
        return {command.name: command.id for command in await bot.tree.sync()}
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        raise Rejected(" ".join(error.text.split())) from error
