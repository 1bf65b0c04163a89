"""What a release offers that people's habits and old messages rely on."""

import importlib
import inspect
import pkgutil

from discord import app_commands

import bot as application
import rules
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
            card = await entry_card.card(await table.entry(number), table)
            parts = [card.content, *(part for e in card.embeds for part in (e.title, e.description, e.footer))]
            shown[str(number)] = [line for part in parts for line in part.splitlines() if line]
    return shown


def parameters(thing):
    """Whether each is required. None for what is not called with arguments."""
    if not (inspect.isfunction(inspect.unwrap(thing)) or (inspect.isclass(thing) and not issubclass(thing, Exception))):
        return None
    named = [p for p in inspect.signature(thing).parameters.values() if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    return {parameter.name: parameter.default is parameter.empty for parameter in named}


def names():
    """Every name in an `__all__`. Earlier recordings hold the older public names."""
    found = {}
    modules = [
        info.name for top in (application, rules) for info in pkgutil.walk_packages(top.__path__, f"{top.__name__}.")
    ]
    for module in ("bot", *(name for name in modules if not name.endswith("__main__"))):
        exported = vars(importlib.import_module(module))
        for name in exported.get("__all__", ()):
            thing = exported[name]
            found[f"{module}:{name}"] = parameters(thing)
    return found
