"""Slash commands, buttons and events. They parse what was typed and hand it to the journal."""

import importlib
import pkgutil
from typing import cast

from discord import app_commands

from bot.client import Corpsman
from cogs.base import Cog, FifthCog
from cogs.router import Router

# Several cogs add to these groups. A command joins one with `extras={"group": name}`. If another group has a command
# of the same name, it is declared with its group in front, as "weapon-edit" is.
SHARED_GROUPS = {
    "create": "Make a character",
    "character": "Look after a character",
    "weapon": "5E: weapons and ammunition",
}


async def setup(bot: Corpsman) -> None:
    """Load the cog of every module here, so that a new game's commands are one new file."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        for member in vars(importlib.import_module(module.name)).values():
            if isinstance(member, type) and {Cog, FifthCog} & set(member.__bases__) and member is not FifthCog:
                await _add(bot, member(bot))
    router = cast(Router, bot.get_cog(Router.__cog_name__))
    # The handlers are gathered now, so that two buttons with one name stop the bot at start-up, and not in a game.
    assert router.handlers
    _add_shared_groups(bot)


async def _add(bot: Corpsman, cog: Cog) -> None:
    """A game that the host has turned off loses its commands. Its old buttons still work."""
    await bot.add_cog(cog)
    if not any(map(cog.serves, bot.games.values())):
        for command in cog.get_app_commands():
            bot.tree.remove_command(command.name)


def _add_shared_groups(bot: Corpsman) -> None:
    for name, description in SHARED_GROUPS.items():
        group = app_commands.Group(name=name, description=description)
        for command in bot.tree.get_commands():
            if isinstance(command, app_commands.Command) and command.extras.get("group") == name:
                bot.tree.remove_command(command.name)
                command.name = command.name.removeprefix(f"{name}-")
                group.add_command(command)
        if group.commands:
            bot.tree.add_command(group)
