"""Discord's own events: connections, servers coming and going, and reactions."""

import logging
from contextlib import suppress

import discord

from bot.access import audiences, permissions
from bot.cards import help as help_cards
from bot.client import Corpsman
from bot.cogs.base import Cog
from bot.journal.admin import campaigns, settings
from bot.posting import render
from bot.store import cards, servers
from rules.core.wording import counted

log = logging.getLogger(__name__)


class Gateway(Cog):
    def __init__(self, bot: Corpsman) -> None:
        super().__init__(bot)
        self._in_outage: set[int] = set()

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        """Note that a shard is up, and look up everything that was missed, since a fresh connection replays nothing."""
        bot = self.bot
        guilds = [guild for guild in bot.guilds if bot.presence.shard_of(guild.id) == shard]
        self._in_outage.update(guild.id for guild in guilds if guild.unavailable)
        present = (guild.id for guild in guilds)
        await servers.call_roll(bot.journal.database, present, shard, bot.shard_count or 1, bot.journal.now())
        bot.presence.shards_up.add(shard)
        log.info("Shard %s is ready, in %s", shard, counted(len(guilds), "server"))
        await self._catch_up({guild.id for guild in guilds if not guild.unavailable})

    @Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self.bot.presence.shards_up.add(shard)
        await self.bot.timer.ring(after_outage=True)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.bot.presence.shards_up.discard(shard)

    @Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._in_outage.add(guild.id)

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._in_outage:
            self._in_outage.discard(guild.id)
            await self._catch_up({guild.id})

    async def _catch_up(self, guilds: set[int]) -> None:
        database = self.bot.journal.database
        with_screens = await servers.with_screens(database)
        for guild in guilds.intersection(with_screens):
            await self.bot.channels.guard_screens(guild)
        for guild, channel in await cards.channels_behind(database):
            if guild in guilds:
                self.bot.poster.wake(guild, channel)
        await self.bot.timer.ring(after_outage=True)
        waiting = await cards.waiting(database)
        with_waiting_rolls = [guild for guild, _campaign, _channel, _number, _message in waiting]
        for guild in guilds.intersection(with_waiting_rolls):
            await self.bot.reactions.read_back(guild)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.set_left(self.bot.journal.database, guild.id, None)
        await self._catch_up({guild.id})
        for channel in filter(None, [guild.system_channel, *guild.text_channels]):
            missing = permissions.missing_in(self.bot, guild.id, channel.id)
            if permissions.TO_POST.isdisjoint(missing):
                with suppress(discord.HTTPException):
                    await channel.send(**await render.for_sending(help_cards.welcome(self.bot.games.values())))
                return

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        now = self.bot.journal.now()
        await servers.set_left(self.bot.journal.database, guild.id, now)
        self.bot.timer.expect(now + servers.KEPT_AFTER_LEAVING)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note_audience(channel)
        await self.bot.channels.channel_gone(channel.guild.id, channel.id)

    async def _note_audience(self, channel: discord.abc.GuildChannel) -> None:
        """Record who can see a channel, in each campaign that keeps its audience.

        If the channel is deleted or closed to the bot, the log is shown to those who could see it last.
        """
        journal, audience = self.bot.journal, audiences.of_channel(channel)
        async with journal.read_only(channel.guild.id) as transaction:
            known = await campaigns.known(transaction)
        for id_, campaign in known.items():
            if audience is not None and channel.id in campaign.audiences:
                async with journal.transaction(channel.guild.id, campaign=id_) as transaction:
                    settings.note_audience(transaction, channel.id, audience)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.bot.channels.channel_gone(event.guild_id, event.thread_id)

    def _retry_stuck(self, guild: int, only: int | None = None) -> None:
        for channel in self.bot.problems.channels(guild):
            if only in (None, channel):
                self.bot.poster.wake(guild, channel)

    @Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if before.overwrites == after.overwrites:
            self._retry_stuck(after.guild.id, only=after.id)
            return
        # A channel's threads have its permissions, so every stuck channel is tried again.
        self._retry_stuck(after.guild.id)
        await self._note_audience(after)
        await self.bot.channels.guard_screens(after.guild.id)

    @Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        self._retry_stuck(after.guild.id)
        if before.permissions != after.permissions or before.name != after.name:
            await self.bot.channels.guard_screens(after.guild.id)

    @Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            self._retry_stuck(after.guild.id)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self._retry_stuck(event.guild_id, event.thread_id)

    @Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._retry_stuck(thread.guild.id, thread.id)

    @Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await self.bot.reactions.added(event)

    @Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await self.bot.reactions.removed(event)
