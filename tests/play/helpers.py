"""Questions that several test files ask of a game."""

import asyncio
import json
import re
from contextlib import contextmanager


def says(card, *words):
    return all(word.lower() in card.text.lower() for word in words)


def shows(card, number):
    """Whether the number stands by itself, and not as an entry's."""
    return bool(re.search(rf"(?<![#\w]){number}(?!\w)", card.text))


def refused(card):
    return card.refuses("") and not says(card, "went wrong")


def conditions(game, name):
    return {condition["name"]: condition["rounds"] for condition in game.stored(name, "conditions")}


def told_privately(card, *words):
    return any(followup.private and says(followup, *words) for followup in card.followups)


async def exported(game):
    return {sheet["name"]: sheet for sheet in json.loads((await game.gm("gm export")).file)["characters"]}


async def export_and_import(game, format_):
    file = (await game.gm("gm export", format=format_)).file
    await game.gm.tap(await game.gm("gm erase"), "Erase everything")
    assert not game.sheets()
    card = await game.gm("gm import", file=(f"corpsman.{format_}", file))
    assert game.sheets(), card


class Fixed:
    """Every die shows this face, or its highest if it has no such face."""

    def __init__(self, face=1000):
        self.face, self.sides = face, []

    def randint(self, low, high):
        self.sides.append(high)
        return min(self.face, high)


@contextmanager
def every_die(game, face=1000):
    """Gives the sides of each die that is rolled meanwhile."""
    game.dice.otherwise = fixed = Fixed(face)
    try:
        yield fixed.sides
    finally:
        game.dice.otherwise = None


def served_during(game, monkeypatch, module, name):
    """Each call of the function first waits for the loop to count the characters. Gives those counts."""
    loop, real, served = asyncio.get_running_loop(), getattr(module, name), []

    async def look():
        async with game.bot.journal.reading(game.guild.id) as table:
            return len(table.names)

    def after_another_command(*arguments):
        served.append(asyncio.run_coroutine_threadsafe(look(), loop).result(timeout=3))
        return real(*arguments)

    monkeypatch.setattr(module, name, after_another_command)
    return served
