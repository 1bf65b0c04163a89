"""The bot: its parts, and its life from start to close."""

import logging
import random
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.alarm import Alarm
from bot.chores import Chores
from bot.command_sync import sync_if_changed
from bot.courier import Courier
from bot.desk import Desk
from bot.journal.book import Journal
from bot.permissions import NEEDED
from bot.reactions import Reactions
from bot.store.database import Database
from bot.store.table import Table
from bot.troubles import Troubles

log = logging.getLogger(__name__)

CLOSING_PATIENCE = 3


class Corpsman(commands.AutoShardedBot):
    def __init__(self, database: Path, rng: random.Random) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.journal = Journal(Database(database), rng, lambda: discord.utils.utcnow().timestamp())
        self.chores = Chores()
        self.troubles = Troubles()
        self.courier = Courier(self)
        self.reactions = Reactions(self)
        self.alarm = Alarm(self)
        self.desk = Desk(self)
        self.shards_up: set[int] = set()

    async def setup_hook(self) -> None:
        self.courier.up_since = self.journal.now()
        await self.journal.database.open()
        await self.load_extension("cogs")
        await sync_if_changed(self)
        assert self.application_id
        needed = discord.Permissions(**dict.fromkeys(NEEDED, True))
        log.info("Invite the bot to a server: %s", discord.utils.oauth_url(self.application_id, permissions=needed))

    def publish(self, table: Table, *, visited: int | None = None) -> None:
        """Follow a committed transaction through. A visit is a reason to try a troubled channel again."""
        self.courier.deliver(table)
        self.alarm.expect(table.due)
        if visited and visited in self.troubles.channels(table.guild):
            self.courier.wake(table.guild, visited)

    def shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self.shard_count or 1)

    def reaches(self, guild_id: int) -> bool:
        guild = self.get_guild(guild_id)
        return guild is not None and not guild.unavailable and self.shard_of(guild_id) in self.shards_up

    def was_removed_from(self, guild_id: int) -> bool:
        return self.get_guild(guild_id) is None and self.shard_of(guild_id) in self.shards_up

    async def close(self) -> None:
        try:
            self.shards_up.clear()
            await self.desk.finish(CLOSING_PATIENCE)
            await self.chores.stop(CLOSING_PATIENCE)
            self.alarm.stop()
            self.courier.stop()
            await super().close()
        finally:
            await self.journal.database.close()


def create_bot(database: Path, *, rng: random.Random | None = None) -> Corpsman:
    """The bot, not yet started. It opens the database, loads its cogs and syncs its commands when it starts."""
    return Corpsman(Path(database), rng or random.SystemRandom())
