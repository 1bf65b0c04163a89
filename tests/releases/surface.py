"""What a release offers that people's habits and old messages rely on."""

import importlib
import inspect
import pkgutil
import re
import sys

from discord import app_commands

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
    """Every public name that a module under `rules` defines, with the members of its classes."""
    found = {}
    for module in [info.name for info in pkgutil.walk_packages(rules.__path__, "rules.")]:
        for name, thing in vars(importlib.import_module(module)).items():
            if name.startswith("_") or not re.search(
                rf"^(def |class )?{name}\b", inspect.getsource(sys.modules[module]), re.M
            ):
                continue
            found[f"{module}:{name}"] = parameters(thing)
            for member in vars(thing) if inspect.isclass(thing) else ():
                if not member.startswith(("_", "model_")):
                    found[f"{module}:{name}.{member}"] = parameters(getattr(thing, member))
    return found
