"""What several test files ask of a simulated game, or do in it."""

import asyncio
import io
import json

import discord
import openpyxl

from tests.reading import says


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


async def next_round(game):
    for _ in range(3):
        game.turn = await game.gm("fight next")


def loaded(game, name):
    return game.stored(name, "weapons")[0]["loaded"]


def second_gm(game):
    return game.member("Lee", roles=[game.guild.roles["GM"]])


async def channel(game, name, **options):
    made = game.guild.create_text_channel(name, **options)
    await game.env.settle()
    return made


async def create(person, name, class_, **options):
    return await person("create hero", name=name, **{"class": class_}, **options)


def long_name(n, filler="*"):
    return f"{n:03}".rjust(32, filler)


async def paste(game, text, **more):
    return await game.gm.fill(await game.gm("gm paste"), text=text, **more)


async def private_channel(game, name="screen", also=()):
    closed, open_ = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (False, True))
    people = {game.guild.default_role: closed, game.guild.roles["GM"]: open_}
    guests = game.guild.roles.get("Guests") or game.guild.create_role("Guests")
    people |= dict.fromkeys([game.bot.user, guests, *also], open_)
    channel = game.guild.create_text_channel(name, overwrites=people)
    await game.env.settle()
    return channel


def intruder(game):
    """Someone who is no GM, whom the bot has not met, and who can see every private channel."""
    return game.member("Eve", roles=[game.guild.roles["Guests"]])


def slots(game, name):
    return game.stored(name, "slots")


def workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()
