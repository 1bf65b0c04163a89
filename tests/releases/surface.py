"""What a release offers that people's habits and old messages rely on."""

import inspect

from discord import app_commands


def commands(bot):
    return {
        command.qualified_name: {
            option.display_name: {
                "type": option.type.name,
                "required": option.required,
                "choices": [choice.value for choice in option.choices],
            }
            for option in command.parameters
        }
        for command in bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }


def buttons(bot):
    """By id, how many numbers its handler can be given."""
    counts = {}
    for cog in bot.cogs.values():
        for _, handler in inspect.getmembers(type(cog), lambda member: hasattr(member, "presses")):
            numbers = list(inspect.signature(handler).parameters.values())[2:]
            counts[handler.presses] = list(range(sum(n.default is n.empty for n in numbers), len(numbers) + 1))
    return counts
