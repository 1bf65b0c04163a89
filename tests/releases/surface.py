"""What a release offers that people's habits and old messages rely on."""

import inspect

from discord import app_commands

from bot.cards import entry as entry_card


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


async def cards(game, numbers):
    """The lines of each entry's card."""
    shown = {}
    async with game.bot.journal.reading(game.guild.id) as table:
        for number in numbers:
            card = await entry_card.card(await table.log.entry(number), table)
            parts = [card.content, *(part for e in card.embeds for part in (e.title, e.description, e.footer))]
            shown[str(number)] = [line for part in parts for line in part.splitlines() if line]
    return shown
