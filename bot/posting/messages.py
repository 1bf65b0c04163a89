"""The requests that show a card, and what Discord's refusals of them mean."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial

import aiohttp
import discord

from bot.access import permissions
from bot.cards.card import Card
from bot.posting import fallback, problems, render, timeouts
from bot.posting.fallback import ARCHIVED, LOCKED, TOO_OLD_TO_EDIT
from bot.posting.problems import Problems
from bot.posting.tokens import Tokens
from bot.records.entry import Entry

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

# These are Discord's own error codes.
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008

_MESSAGES_SEARCHED = 100
_CLOCK_MARGIN = 60  # A search starts this many seconds before its entry, in case Discord's clock differs from ours.


class Stuck(Exception):
    """Only a person can fix this, so there is no retry until one does something."""


class Gone(Exception):
    """The message has been deleted."""


class Messages:
    def __init__(self, client: discord.Client, timeout: float, tokens: Tokens, noted: Problems) -> None:
        self._problems = noted
        self._tokens = tokens
        self._client = client
        self._timeout = timeout
        self.up_since = 0.0

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def delete(self, channel: int, message: int) -> None:
        async with timeouts.limit(self._client, self._timeout):
            await self._message(channel, message).delete()

    async def fetch(self, channel: int, message: int) -> discord.Message:
        async with timeouts.limit(self._client, self._timeout):
            return await self._message(channel, message).fetch()

    async def react(self, channel: int, message: int, *emojis: str) -> None:
        async with timeouts.limit(self._client, self._timeout):
            for emoji in emojis:
                await self._message(channel, message).add_reaction(emoji)

    async def edit(self, guild: int, channel: int, message: int, card: Card) -> None:
        if await self._edited_through_token(message, card):
            return
        # Permissions are checked first, because an edit without Embed Links succeeds and drops the embed.
        self._require(guild, channel, permissions.TO_EDIT)

        async def edit(version: Card) -> None:
            await self._message(channel, message).edit(**render.for_edit(version))

        async with self._request(channel):
            await fallback.in_some_form(card, edit, partial(self._problems.note_refusal, guild))

    async def clear_choice(self, message: discord.Message) -> None:
        """Clear the choice in a message's menu, by editing the message.

        A menu sends no choice twice running until its message is edited, and a form was the answer to this one.
        """
        view = render.unchanged_rows(message)
        webhook = self._tokens.webhook_for(message.id)
        with suppress(*FAILURES):
            async with timeouts.limit(self._client, self._timeout):
                if webhook:
                    await webhook.edit_message(message.id, view=view)
                elif not message.flags.ephemeral:
                    await message.edit(view=view)

    async def _edited_through_token(self, message: int, card: Card) -> bool:
        """Try to edit a message through its interaction's token, and return whether that worked.

        After any failure the channel is tried, which tells what is wrong. The error here may quote the token.
        """
        webhook = self._tokens.webhook_for(message)
        if not webhook:
            return False
        try:
            async with asyncio.timeout(self._timeout):
                await webhook.edit_message(message, **render.for_edit(card))
        except FAILURES:
            self._tokens.forget(message)
            return False
        return True

    async def post(self, guild: int, entry: Entry, card: Card) -> int | None:
        """Post a card, unless it is already out. Return its message's id, or None if Discord will never take it."""
        missing = self._require(guild, entry.channel, permissions.TO_POST)
        seed = f"{guild} {entry.number} {entry.at} {entry.delivery.shown}"
        nonce = hashlib.blake2s(seed.encode(), digest_size=12).hexdigest()
        channel = self._client.get_partial_messageable(entry.channel)

        async def send(version: Card) -> int:
            arguments = await render.for_sending(version, attach="Attach Files" not in missing)
            return (await channel.send(**arguments, nonce=nonce)).id

        async with self._request(entry.channel):
            if "Read Message History" not in missing:
                existing = await self._already_posted(channel, entry)
                if existing:
                    return existing
            return await fallback.in_some_form(card, send, partial(self._problems.note_refusal, guild))
        return None

    def _require(self, guild: int, channel: int, needed: set[str]) -> list[str]:
        """Raise Stuck if a needed permission is missing. Otherwise, return the lesser ones that are."""
        missing = permissions.missing_in(self._client, guild, channel)
        if needed.intersection(missing):
            raise Stuck(problems.lacking(missing))
        return missing

    @asynccontextmanager
    async def _request(self, channel: int) -> AsyncIterator[None]:
        """Sort Discord's refusals. An error raised unchanged is worth a retry, or means that the channel is gone."""
        try:
            async with timeouts.limit(self._client, self._timeout):
                yield
        except discord.HTTPException as error:
            if error.code in (ARCHIVED, LOCKED):
                raise Stuck("the thread is archived or locked. Reopen it, or post in it.") from error
            if error.status in (401, 403):
                raise Stuck(
                    "Discord refused me. /gm settings there lists any missing permission. "
                    "In a private thread, mention me."
                ) from error
            if error.code == UNKNOWN_MESSAGE:
                raise Gone from error
            if error.status == 404 and error.code != UNKNOWN_CHANNEL:
                raise Stuck("Discord cannot find the channel.") from error
            if error.status in (404, 429) or error.status >= 500 or error.code == TOO_OLD_TO_EDIT:
                raise
            log.error("Discord will not take even a line in channel %s: %s", channel, error)

    async def _already_posted(self, channel: discord.PartialMessageable, entry: Entry) -> int | None:
        """Return the id of the message that already has this entry's card, if one is found.

        A reply has no nonce and a nonce soon expires, so a card that may be out is looked for by its number.
        """
        may_be_out = entry.interaction or entry.at < self.up_since
        if entry.delivery.shown or not may_be_out:
            return None
        start = entry.interaction or discord.utils.time_snowflake(datetime.fromtimestamp(entry.at - _CLOCK_MARGIN, UTC))
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in channel.history(limit=_MESSAGES_SEARCHED, after=discord.Object(start)):
                texts = [embed.footer.text or "" for embed in message.embeds] or [message.content]
                numbers = {text.split(" ")[0] for text in texts}
                if message.author == self._client.user and f"#{entry.number}" in numbers:
                    return message.id
        return None
