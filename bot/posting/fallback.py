"""Sends a plainer card if Discord will not take one, since the table still has to learn that its action counted."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.cards import text
from bot.cards.card import Card

log = logging.getLogger(__name__)

_Sent = TypeVar("_Sent")

# These are Discord's own error codes. Each comes with a 400, but is about the place or the moment, and not the card.
TOO_OLD_TO_EDIT = 30046
ALREADY_ANSWERED = 40060
ARCHIVED = 50083
LOCKED = 160005

_LINE_LENGTH = 400


def is_about_the_card(error: discord.HTTPException) -> bool:
    return error.status == 400 and error.code not in (TOO_OLD_TO_EDIT, ALREADY_ANSWERED, ARCHIVED, LOCKED)


async def in_some_form(card: Card, send: Callable[[Card], Awaitable[_Sent]], refused: Callable[[Card], None]) -> _Sent:
    """Send a card or, failing that, a plainer one. `refused` hears of it if the card itself is not taken."""
    try:
        return await send(card)
    except discord.HTTPException as error:
        if not is_about_the_card(error):
            raise
        # This is a fault of ours, however well the table gets by.
        log.error("Discord will not take a card: %s", error)
        refused(card)
    if card.form:
        return await send(
            text.aside("Discord would not open that form, and nothing has changed. Type the command instead.")
        )
    if card.rows:
        try:
            return await send(replace(card, rows=[]))
        except discord.HTTPException as error:
            if not is_about_the_card(error):
                raise
    return await send(replace(card, content=_as_line(card), embeds=[], rows=[], chart=None))


def _as_line(card: Card) -> str:
    title = card.embeds[0].title if card.embeds else ""
    number = f"#{card.number}" if card.number else ""
    waits = "It waits for the GM." if card.waits else ""
    words = " ".join(filter(None, [number, title, waits, card.content]))
    return text.cut(words, _LINE_LENGTH) or "Done."
