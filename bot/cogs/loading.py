"""Adding cogs to the bot, and joining their commands into the groups that they share."""

from collections.abc import Iterable
from typing import cast

from discord import app_commands

from bot.client import Corpsman
from bot.cogs.base import Cog
from bot.cogs.router import Router

# Several cogs add to these groups. A command joins one with `extras={"group": name}`. If another group has a command
# of the same name, it is declared with its group in front, as "weapon-edit" is.
SHARED_GROUPS = {
    "create": "Make a character",
    "character": "Look after a character",
    "weapon": "Weapons and ammunition",
}


async def add_cogs(bot: Corpsman, cogs: Iterable[type[Cog]]) -> None:
    for cog in cogs:
        await _add(bot, cog(bot))
    router = cast(Router, bot.get_cog(Router.__cog_name__))
    # The handlers are gathered now, so that two buttons with one name stop the bot at start-up, and not in a game.
    assert router.handlers
    _add_shared_groups(bot)


async def _add(bot: Corpsman, cog: Cog) -> None:
    """Add a cog, without its commands if the host has turned its games off. Its old buttons still work."""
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
