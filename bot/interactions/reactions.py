"""Turns a GM's ✅ or ❌ on a waiting card into a ruling."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.access import permissions
from bot.background import BackgroundTasks
from bot.cards.card import Card
from bot.cards.entry import CONFIRM, REJECT
from bot.interactions.untold import UntoldSecrets
from bot.journal.acting import rulings
from bot.journal.opening import Journal
from bot.posting import Poster, render
from bot.posting.messages import FAILURES
from bot.posting.problems import Problems
from bot.records.entry import Entry
from bot.store import cards
from bot.store.file import StorageError
from bot.store.table import Table

log = logging.getLogger(__name__)

RETRY = 10


class Reactions:
    def __init__(
        self,
        client: discord.Client,
        journal: Journal,
        poster: Poster,
        background: BackgroundTasks,
        problems: Problems,
        untold: UntoldSecrets,
        publish: Callable[[Table], None],
    ) -> None:
        self._client = client
        self._journal = journal
        self._poster = poster
        self._background = background
        self._problems = problems
        self._untold = untold
        self._publish = publish
        self._contested: set[int] = set()  # These messages were found with both reactions from GMs.
        self._unsaved: set[int] = set()  # The GM has been told that the rulings on these messages are not yet saved.

    async def added(self, event: discord.RawReactionActionEvent) -> None:
        assert self._client.user
        may_be_our_card = event.message_author_id in (None, self._client.user.id)
        is_ruling = event.emoji.name in (CONFIRM, REJECT)
        if may_be_our_card and is_ruling and event.member and not event.member.bot:
            await self._rule(event.member, event.channel_id, event.message_id, confirm=event.emoji.name == CONFIRM)

    async def removed(self, event: discord.RawReactionActionEvent) -> None:
        if event.guild_id and event.message_id in self._contested:
            self._contested.discard(event.message_id)
            await self.read_back(event.guild_id, only=event.message_id)

    async def _rule(self, member: discord.Member, channel: int, message: int, *, confirm: bool) -> None:
        guild = member.guild.id
        caller = permissions.caller(member, channel)
        waiting = await cards.waiting(self._journal.database, guild)
        for _guild, campaign, _channel, number, card_message in waiting:
            if card_message != message:
                continue
            try:
                async with self._journal.transaction(guild, caller, campaign) as transaction:
                    entry = transaction.table.log.entries.get(number)
                    if transaction.gm and entry and entry.waiting:
                        await rulings.rule(transaction, number, confirm=confirm)
            except StorageError as error:
                await self._postpone(member, channel, message, error, confirm=confirm)
            else:
                self._unsaved.discard(message)
                # A reaction has no reply in which to tell the GM a secret.
                for correction in (entry for entry in transaction.written if entry.reorders):
                    self._untold.note(guild, campaign, correction.result.secrets)
                self._publish(transaction.table)

    async def _postpone(
        self, member: discord.Member, channel: int, message: int, error: StorageError, *, confirm: bool
    ) -> None:
        self._background.later(RETRY, partial(self._rule, member, channel, message, confirm=confirm))
        if message in self._unsaved:
            return
        self._unsaved.add(message)
        log.error("%s", error)
        words = f"that will count once it can be saved. Tell whoever hosts the bot that its database {error.cause}."
        with suppress(*FAILURES):
            card = Card(content=f"{member.mention}, {words}", pings=[member.id])
            await self._client.get_partial_messageable(channel).send(**await render.for_sending(card))

    async def read_back(self, guild: int, only: int | None = None) -> None:
        """Look for reactions on waiting cards, since Discord never delivers one made while the bot was away."""
        waiting = await cards.waiting(self._journal.database, guild)
        channels = {(campaign, channel) for _guild, campaign, channel, _number, _message in waiting}
        for campaign, channel in channels:
            self._background.start(self._read_channel(guild, campaign, channel, only))

    async def _read_channel(self, guild: int, campaign: int, channel: int, only: int | None) -> None:
        async with self._journal.reading(guild, campaign) as table:
            waiting = [entry for entry in table.log.waiting() if entry.channel == channel]
        for entry in waiting:
            message_id = entry.delivery.message
            if not message_id or only not in (None, message_id):
                continue
            try:
                message = await self._poster.messages.fetch(channel, message_id)
                await self._read(table, entry, message)
            except discord.NotFound:
                await self._poster.lose(guild, entry)
            except FAILURES as error:
                log.warning("Could not read reactions in channel %s: %r", channel, error)
                advice = "I could not check for reactions made while I was away. React again, or use /gm inbox."
                self._problems.note(guild, campaign, channel, advice)
                return

    async def _read(self, table: Table, entry: Entry, message: discord.Message) -> None:
        guild = self._client.get_guild(table.guild)
        if not guild:
            return
        reactions = [reaction for reaction in message.reactions if reaction.emoji in (CONFIRM, REJECT)]
        votes = {}
        for reaction in reactions:
            by_others = reaction.count - 1 if reaction.me else reaction.count
            if by_others > 0:
                gm = await _gm_among(reaction, guild, table)
                if gm:
                    votes[reaction.emoji] = gm
        offered = {reaction.emoji for reaction in reactions if reaction.me}
        if len(votes) == 1:
            emoji, gm = votes.popitem()
            await self._rule(gm, entry.channel, message.id, confirm=emoji == CONFIRM)
        elif votes:
            self._contested.add(message.id)
        elif offered != {CONFIRM, REJECT}:
            self._poster.offers.add(table, entry, message.id)


async def _gm_among(reaction: discord.Reaction, guild: discord.Guild, table: Table) -> discord.Member | None:
    async for user in reaction.users():
        if user.bot:
            continue
        # The list has no roles, and someone who has left the server is not found.
        with suppress(discord.NotFound):
            member = await guild.fetch_member(user.id)
            if permissions.caller(member, reaction.message.channel.id).runs(table.campaign, table.id):
                return member
    return None
