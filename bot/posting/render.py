"""A card as discord.py's arguments."""

import asyncio
import math
import zlib
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.cards import recap, text
from bot.cards.card import CHOICE, Box, Card, Choice, Embed, Menu, Modal, Row
from bot.journal.past.recap import Recap

_ACTION_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_MENU = discord.ComponentType.select.value
_FORM_TITLE_LENGTH = 45

_HALF = 2**31 - 1  # SQLite's integers have a sign.


def digest(card: Card) -> int:
    """Return a number that is equal for two cards that look the same. Its upper half is for `as_older`."""
    older = _checksum(card.as_older) & _HALF if card.as_older else 0
    return older << 32 | _checksum(card)


def is_shown(card: Card, shown: int | None) -> bool:
    """Whether a message with this digest needs no edit.

    A card keeps its controls when it stops being the newest. An edit for that alone would cost a request, and
    would tell players that something secret had changed in its entry.
    """
    if shown is None:
        return False
    return shown == digest(card) or (not card.as_older and shown >> 32 == _checksum(card) & _HALF)


def _checksum(card: Card) -> int:
    return zlib.crc32(repr((card.content, card.embeds, card.rows)).encode(errors="replace"))


def for_edit(card: Card) -> dict[str, Any]:
    message: dict[str, Any] = {
        "content": card.content or None,
        "embeds": [_embed(embed) for embed in card.embeds],
        "view": _Rows(card) if card.rows else None,
    }
    if card.pings:
        # An edit pings nobody, but the message keeps only the mentions that the edit allows.
        users = [discord.Object(member) for member in card.pings]
        message["allowed_mentions"] = discord.AllowedMentions(users=users)
    return message


async def for_sending(card: Card, *, attach: bool = True) -> dict[str, Any]:
    message = {key: value for key, value in for_edit(card).items() if value}
    if card.file:
        filename, contents = card.file
        message["file"] = discord.File(BytesIO(contents), filename)
    if card.chart and attach:
        image = await asyncio.to_thread(_draw, card.chart)
        message["file"] = discord.File(BytesIO(image), "recap.png", description=recap.alt_text(card.chart))
        # The chart goes above the text, in an embed of its own that takes over the title.
        first = card.embeds[0]
        picture = discord.Embed(colour=first.colour, title=first.title)
        picture.set_image(url="attachment://recap.png")
        message["embeds"][0].title = None
        message["embeds"].insert(0, picture)
    return message


def unchanged_rows(message: discord.Message) -> discord.ui.View:
    view = discord.ui.View.from_message(message, timeout=None)
    view.stop()
    return view


def _draw(story: Recap) -> bytes:
    from bot import chart

    return chart.draw(story)


def _embed(embed: Embed) -> discord.Embed:
    rendered = discord.Embed(title=embed.title or None, description=embed.description or None, colour=embed.colour)
    for name, value in embed.fields.items():
        rendered.add_field(name=name, value=value, inline=False)
    if embed.footer:
        rendered.set_footer(text=embed.footer)
    return rendered


def _routed(id_: str, campaign: int) -> str:
    return f"{id_}@{campaign}" if campaign else id_


class Drawn(NamedTuple):
    """When a card was drawn, and the number of its server's newest entry then."""

    last_number: int
    at: int


class Route(NamedTuple):
    """The parts of a button's, menu's or form's id."""

    name: str
    numbers: list[int]
    campaign: int
    drawn: Drawn | None


def route(custom_id: str) -> Route:
    """Split an id into its parts. It is `name:1:2@campaign~ending`, with all but the name optional.

    A card's ending is `last entry.time`. A form's is any one number.
    """
    routed_id, _, ending = custom_id.partition("~")
    last_number, _, time = ending.partition(".")
    drawn = Drawn(int(last_number), int(time)) if time else None
    id_, _, campaign = routed_id.partition("@")
    name, *numbers = id_.split(":")
    return Route(name, [int(number) for number in numbers], int(campaign or 0), drawn)


class _Rows(discord.ui.View):
    """A card's buttons and menus. Presses are routed by their id, so discord.py needs no object for each button."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._card = card
        # discord.py keeps no stopped view.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        card = self._card
        when = f"~{card.last_number}.{math.ceil(discord.utils.utcnow().timestamp())}" if card.last_number else ""
        return [{"type": _ACTION_ROW, "components": _components(row, card.campaign, when)} for row in card.rows]


def _components(row: Row, campaign: int, ending: str) -> list[Any]:
    if isinstance(row, Menu):
        menu = {
            "type": _MENU,
            "custom_id": _routed(row.id, campaign) + ending,
            "placeholder": row.placeholder,
            "max_values": len(row.options) if row.several else 1,
            "options": [{"label": text.clip(label, CHOICE), "value": value} for value, label in row.options.items()],
        }
        return [menu]
    return [
        {
            "type": _BUTTON,
            "style": discord.ButtonStyle[button.style].value,
            "label": button.label,
            "custom_id": _routed(button.id, campaign) + ending,
        }
        for button in row
    ]


def _options(choice: Choice) -> list[dict[str, Any]]:
    return [
        {"label": text.clip(label, CHOICE), "value": value, "default": value in choice.chosen}
        for value, label in choice.options.items()
    ]


def _menu(choice: Choice) -> discord.ui.Select[Any]:
    options = [discord.SelectOption(**option) for option in _options(choice)]
    return discord.ui.Select(
        custom_id=choice.id,
        options=options,
        required=choice.required,
        min_values=1 if choice.required else 0,
        max_values=len(options) if choice.style == "multiple" else 1,
    )


def form(shown: Modal, campaign: int, unique: int) -> discord.ui.Modal:
    # A phone keeps a form's first contents for as long as its id is the same, so each opening has its own id.
    custom_id = f"{_routed(shown.id, campaign)}~{unique}"
    modal = discord.ui.Modal(title=text.clip(shown.title, _FORM_TITLE_LENGTH), custom_id=custom_id)
    for field in shown.fields:
        modal.add_item(discord.ui.Label(text=field.label, component=_field(field)))
    modal.stop()
    return modal


def _field(field: Box | Choice) -> discord.ui.Item[Any]:
    common: dict[str, Any] = {"custom_id": field.id, "required": field.required}
    if isinstance(field, Box):
        style = discord.TextStyle.paragraph if field.several_lines else discord.TextStyle.short
        return discord.ui.TextInput(
            style=style,
            placeholder=field.hint or None,
            default=field.filled or None,
            max_length=field.longest,
            **common,
        )
    if field.style == "radio":
        radio_options = [discord.RadioGroupOption(**option) for option in _options(field)]
        return discord.ui.RadioGroup(options=radio_options, **common)
    if field.style == "ticks":
        options = [discord.CheckboxGroupOption(**option) for option in _options(field)]
        return discord.ui.CheckboxGroup(
            options=options, min_values=int(field.required), max_values=len(options), **common
        )
    return _menu(field)
