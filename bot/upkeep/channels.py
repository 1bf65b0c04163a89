"""What has to change in a campaign when one of its channels is deleted, or is opened to its players."""

from collections.abc import Callable
from contextlib import suppress

import discord

from bot.access import permissions, screens
from bot.background import BackgroundTasks
from bot.journal.admin import campaigns, settings
from bot.journal.combat import fights
from bot.journal.opening import Journal
from bot.journal.transaction import Caller
from bot.posting.messages import FAILURES
from bot.posting.problems import Problems
from bot.store import cards
from bot.store.table import Table


class ChannelWatch:
    def __init__(
        self,
        client: discord.Client,
        journal: Journal,
        background: BackgroundTasks,
        problems: Problems,
        publish: Callable[[Table], None],
    ) -> None:
        self._client = client
        self._journal = journal
        self._background = background
        self._problems = problems
        self._publish = publish

    async def channel_gone(self, guild: int, channel: int) -> None:
        """End a deleted channel's fight, since the characters in it could otherwise never rest."""
        async with self._journal.read_only(guild, Caller(0, "", channel)) as transaction:
            campaign = transaction.table.id
        async with self._journal.transaction(guild, campaign=campaign) as transaction:
            if fight := transaction.table.fights.get(channel):
                fights.close(transaction, fight)
        await cards.give_up_on(self._journal.database, guild, channel)
        if fight or any(entry.channel == channel for entry in transaction.table.log.inbox()):
            self._problems.note(guild, campaign, channel, "that channel was deleted, which ended any fight in it.")
        self._publish(transaction.table)

    async def guard_screens(self, guild_id: int) -> None:
        """Close each GM's screen in a server whose channel a player can now see, or is gone."""
        guild = self._client.get_guild(guild_id)
        async with self._journal.read_only(guild_id) as transaction:
            known = await campaigns.known(transaction)
        for id_, campaign in known.items():
            channel = campaign.settings.screen
            if not (guild and channel):
                continue
            if permissions.open_to_all(guild, channel):
                await self._close_screen(guild_id, id_, "everyone can see that channel now, or it is gone")
            elif await self._is_seen_by_a_player(guild, id_, channel):
                self.close_exposed_screen(guild_id, id_)

    async def _is_seen_by_a_player(self, guild: discord.Guild, campaign: int, channel_id: int) -> bool:
        channel = guild.get_channel(channel_id)
        async with self._journal.reading(guild.id, campaign) as table:
            # If Discord does not answer, it is found out when that player next acts.
            with suppress(*FAILURES):
                return bool(channel and await screens.player_who_sees(table, channel))
        return False

    def close_exposed_screen(self, guild: int, campaign: int) -> None:
        self._background.start(self._close_screen(guild, campaign, "a player can see that channel"))

    async def _close_screen(self, guild: int, campaign: int, why: str) -> None:
        async with self._journal.transaction(guild, campaign=campaign) as transaction:
            if channel := transaction.settings.screen:
                settings.close_screen(transaction)
                self._problems.note(guild, campaign, channel, f"your screen has stopped, since {why}.")
        self._publish(transaction.table)
