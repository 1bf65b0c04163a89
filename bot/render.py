"""A card as discord.py's arguments."""

import asyncio
from io import BytesIO
from typing import Any

import discord

from bot.cards import recap, text
from bot.cards.card import CHOICE, Card, Embed, Menu, Row
from bot.journal.recap import Recap


def for_edit(card: Card) -> dict[str, Any]:
    return {"content": card.content or None, "embeds": list(map(_embed, card.embeds)), "view": _view(card.rows)}


async def for_sending(card: Card, *, attach: bool = True) -> dict[str, Any]:
    message = {key: value for key, value in for_edit(card).items() if value}
    if card.ping:
        message["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(card.ping)])
    if card.file:
        message["file"] = discord.File(BytesIO(card.file[1]), card.file[0])
    if card.chart and attach:
        image = await asyncio.to_thread(_draw, card.chart)
        message["file"] = discord.File(BytesIO(image), "recap.png", description=recap.alt_text(card.chart))
        message["embeds"].insert(0, discord.Embed(colour=card.embeds[0].colour, title=card.embeds[0].title))
        message["embeds"][0].set_image(url="attachment://recap.png")
        message["embeds"][1].title = None
    return message


def _draw(story: Recap) -> bytes:
    from bot import chart

    return chart.draw(story)


def _embed(embed: Embed) -> discord.Embed:
    made = discord.Embed(title=embed.title or None, description=embed.description or None, colour=embed.colour)
    for name, value in embed.fields.items():
        made.add_field(name=name, value=value, inline=False)
    return made.set_footer(text=embed.footer) if embed.footer else made


def _view(rows: list[Row]) -> discord.ui.View | None:
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for at, row in enumerate(rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(label=text.clip(label, CHOICE), value=v) for v, label in row.options.items()
            ]
            most = len(options) if row.several else 1
            view.add_item(
                discord.ui.Select(
                    custom_id=row.id, placeholder=row.placeholder, options=options, max_values=most, row=at
                )
            )
            continue
        for button in row:
            view.add_item(
                discord.ui.Button(
                    custom_id=button.id, label=button.label, style=discord.ButtonStyle[button.style], row=at
                )
            )
    # discord.py keeps no stopped view. Presses are routed by their id, so they outlive any restart.
    view.stop()
    return view
