"""✅ and ❌ on a waiting card."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot import permissions
from bot.cards.entry import CONFIRM, REJECT
from bot.journal import rulings
from bot.records import Entry, Settings

if TYPE_CHECKING:
    from bot.client import Corpsman

log = logging.getLogger(__name__)

_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Reactions:
    def __init__(self, bot: "Corpsman") -> None:
        self._bot = bot
        self._contested: set[int] = set()  # Messages found with both reactions from GMs.

    async def offer(self, guild: int, entry: Entry, message: int) -> None:
        if not entry.waiting or entry.buttons:
            return
        card = self._bot.get_partial_messageable(entry.channel).get_partial_message(message)
        try:
            for emoji in (CONFIRM, REJECT):
                await card.add_reaction(emoji)
        except _FAILURES as error:
            log.warning("Using buttons in channel %s, where a reaction failed: %s", entry.channel, error)
            async with self._bot.journal.sitting(guild) as sitting:
                rulings.use_buttons(sitting, entry.number)
            self._bot.publish(sitting.table)

    async def added(self, event: discord.RawReactionActionEvent) -> None:
        assert self._bot.user
        ours = event.message_author_id in (None, self._bot.user.id)
        if ours and event.member and not event.member.bot and event.emoji.name in (CONFIRM, REJECT):
            await self._rule(event.member, event.channel_id, event.message_id, confirm=event.emoji.name == CONFIRM)

    async def removed(self, event: discord.RawReactionActionEvent) -> None:
        if event.guild_id and event.message_id in self._contested:
            self._contested.discard(event.message_id)
            await self.read_back(event.guild_id, only=event.message_id)

    async def _rule(self, member: discord.Member, channel: int, message: int, *, confirm: bool) -> None:
        async with self._bot.journal.sitting(member.guild.id, permissions.caller(member, channel)) as sitting:
            entry = next((entry for entry in sitting.table.waiting() if entry.message == message), None)
            if entry and sitting.gm:
                await rulings.rule(sitting, entry.number, confirm=confirm)
        self._bot.publish(sitting.table)

    async def read_back(self, guild: int, only: int | None = None) -> None:
        """Discord never delivers a reaction that was made while the bot was away."""
        async with self._bot.journal.reading(guild) as table:
            waiting = [e for e in table.waiting() if e.message and not e.private and only in (None, e.message)]
        for channel in {entry.channel for entry in waiting}:
            entries = [entry for entry in waiting if entry.channel == channel]
            self._bot.chores.start(self._read_channel(guild, entries, table.server.settings))

    async def _read_channel(self, guild: int, entries: list[Entry], settings: Settings) -> None:
        for entry in entries:
            try:
                await self._read(guild, entry, settings)
            except discord.NotFound:
                await self._bot.courier.lose(guild, entry)
            except _FAILURES as error:
                log.warning("Could not read reactions in channel %s: %s", entry.channel, error)
                advice = "I could not check for reactions made while I was away. React again, or use /gm inbox."
                self._bot.troubles.note(guild, entry.channel, advice)
                return

    async def _read(self, guild_id: int, entry: Entry, settings: Settings) -> None:
        guild = self._bot.get_guild(guild_id)
        if not guild or not entry.message:
            return
        message = await self._bot.get_partial_messageable(entry.channel).fetch_message(entry.message)
        reactions = [reaction for reaction in message.reactions if reaction.emoji in (CONFIRM, REJECT)]
        votes = {r.emoji: gm for r in reactions if r.count > r.me and (gm := await _gm_among(r, guild, settings))}
        if len(votes) == 1:
            ((emoji, gm),) = votes.items()
            await self._rule(gm, entry.channel, message.id, confirm=emoji == CONFIRM)
        elif votes:
            self._contested.add(message.id)
        elif sum(reaction.me for reaction in reactions) < 2:
            await self.offer(guild_id, entry, message.id)


async def _gm_among(reaction: discord.Reaction, guild: discord.Guild, settings: Settings) -> discord.Member | None:
    async for user in reaction.users():
        if user.bot:
            continue
        # The list has no roles, and someone who has left the server is not found.
        with suppress(discord.NotFound):
            member = await guild.fetch_member(user.id)
            if permissions.caller(member, reaction.message.channel.id).is_gm(settings):
                return member
    return None
