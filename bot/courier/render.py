"""A card as discord.py's arguments."""

import asyncio
import zlib
from io import BytesIO
from typing import Any

import discord

from bot.cards import recap, text
from bot.cards.card import CHOICE, Box, Card, Choice, Embed, Menu, Modal
from bot.journal.recap import Recap


def digest(card: Card) -> int:
    """Equal for two cards that look the same."""
    return zlib.crc32(repr((card.content, card.embeds, card.rows)).encode(errors="replace"))


def for_edit(card: Card) -> dict[str, Any]:
    """An edit pings nobody, but keeps only the mentions that it allows."""
    message = {"content": card.content or None, "embeds": list(map(_embed, card.embeds)), "view": _view(card)}
    users = [discord.Object(member) for member in card.pings]
    return message | ({"allowed_mentions": discord.AllowedMentions(users=users)} if users else {})


async def for_sending(card: Card, *, attach: bool = True) -> dict[str, Any]:
    message = {key: value for key, value in for_edit(card).items() if value}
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


def _routed(id_: str, campaign: int) -> str:
    return f"{id_}@{campaign}" if campaign else id_


def route(custom_id: str) -> tuple[str, list[int], int]:
    """An id is `name:1:2@campaign~anything`, with all but the name optional."""
    id_, _, campaign = custom_id.partition("~")[0].partition("@")
    name, *numbers = id_.split(":")
    return name, list(map(int, numbers)), int(campaign or 0)


def _view(card: Card) -> discord.ui.View | None:
    if not card.rows:
        return None
    view = discord.ui.View(timeout=None)
    for at, row in enumerate(card.rows):
        if isinstance(row, Menu):
            choice = Choice(_routed(row.id, card.campaign), "", row.options, "multiple" if row.several else "menu")
            view.add_item(_menu(choice, placeholder=row.placeholder, row=at))
            continue
        for button in row:
            id_, style = _routed(button.id, card.campaign), discord.ButtonStyle[button.style]
            view.add_item(discord.ui.Button(custom_id=id_, label=button.label, style=style, row=at))
    # discord.py keeps no stopped view. Presses are routed by their id, so they outlive any restart.
    view.stop()
    return view


def _options(choice: Choice) -> list[dict[str, Any]]:
    return [
        {"label": text.clip(label, CHOICE), "value": value, "default": value in choice.chosen}
        for value, label in choice.options.items()
    ]


def _menu(choice: Choice, **more: Any) -> discord.ui.Select[Any]:
    options = [discord.SelectOption(**option) for option in _options(choice)]
    most = len(options) if choice.style == "multiple" else 1
    sizes: dict[str, Any] = {"min_values": int(choice.required), "max_values": most}
    return discord.ui.Select(custom_id=choice.id, options=options, required=choice.required, **sizes, **more)


def form(shown: Modal, campaign: int, unique: int) -> discord.ui.Modal:
    """A phone keeps a form's first contents for as long as its id is the same."""
    modal = discord.ui.Modal(title=text.clip(shown.title, 45), custom_id=f"{_routed(shown.id, campaign)}~{unique}")
    for field in shown.fields:
        modal.add_item(discord.ui.Label(text=field.label, component=_field(field)))
    modal.stop()
    return modal


def _field(field: Box | Choice) -> discord.ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.id, "required": field.required}
    if isinstance(field, Box):
        return discord.ui.TextInput(
            placeholder=field.hint or None, default=field.filled or None, max_length=field.longest, **common
        )
    if field.style == "radio":
        return discord.ui.RadioGroup(options=[discord.RadioGroupOption(**one) for one in _options(field)], **common)
    if field.style == "ticks":
        options = [discord.CheckboxGroupOption(**one) for one in _options(field)]
        return discord.ui.CheckboxGroup(options=options, min_values=0, max_values=len(options), **common)
    return _menu(field)
