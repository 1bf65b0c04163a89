"""Commands are sent to Discord only when they differ from what it has."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord.ext import commands

_COMPARED = (
    "name", "description", "type", "value", "required", "autocomplete", "min_value", "max_value",
    "min_length", "max_length", "contexts", "integration_types",
)  # fmt: skip


def _gist(payload: Mapping[str, Any]) -> dict[str, object]:
    """Without what Discord adds, or leaves out when it is the default."""
    gist = {key: payload[key] for key in _COMPARED if payload.get(key) is not None and payload[key] is not False}
    return gist | {key: list(map(_gist, payload[key])) for key in ("options", "choices") if payload.get(key)}


def _by_name(payloads: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    return {payload["name"]: _gist(payload) for payload in payloads}


async def sync_if_changed(bot: commands.AutoShardedBot) -> None:
    assert bot.application_id
    ours = _by_name(command.to_dict(bot.tree) for command in bot.tree.get_commands())
    try:
        theirs = _by_name(await bot.http.get_global_commands(bot.application_id))
    except discord.HTTPException:
        theirs = {}
    if ours != theirs:
        await bot.tree.sync()
