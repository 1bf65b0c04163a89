"""The bot: its parts, and its life from start to close."""

import logging
import random
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.access.presence import Presence
from bot.background import BackgroundTasks
from bot.client.command_sync import sync_if_changed
from bot.interactions import Dispatcher
from bot.interactions.files import FileWork
from bot.interactions.reactions import Reactions
from bot.journal.opening import Journal
from bot.posting import Poster
from bot.posting.problems import Problems
from bot.store.database import Database
from bot.store.table import Table
from bot.upkeep.channels import ChannelWatch
from bot.upkeep.cleaner import Cleaner
from bot.upkeep.timer import DeadlineTimer
from rules.core.game import Game
from rules.games import GAMES

log = logging.getLogger(__name__)

CLOSING_PATIENCE = 3
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Corpsman(commands.AutoShardedBot):
    def __init__(
        self,
        database: Path,
        rng: random.Random,
        games: Collection[str] | None,
        add_cogs: Callable[["Corpsman"], Awaitable[None]],
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        journal = Journal(Database(database), rng, lambda: discord.utils.utcnow().timestamp())
        self._games_named = games
        self._add_cogs = add_cogs
        self.journal = journal
        self.background = BackgroundTasks()
        self.problems = Problems()
        self.presence = Presence(self)
        self.channels = ChannelWatch(self, journal, self.background, self.problems, self.publish)
        self.poster = Poster(self, journal, self.background, self.problems, self.channels)
        self.cleaner = Cleaner(journal, self.background, self.publish)
        self.timer = DeadlineTimer(journal, self.background, self.presence, self.cleaner, self.publish)
        self.dispatcher = Dispatcher(journal, self.poster, self.channels, self.problems, self.presence, self.publish)
        self.reactions = Reactions(
            self, journal, self.poster, self.background, self.problems, self.dispatcher.untold, self.publish
        )
        self.files = FileWork()
        self.command_ids: dict[str, int] = {}

    @property
    def games(self) -> dict[str, Game]:
        """The games that the host has left on, by the `rules` of their sheets."""
        named = self._games_named
        return {rules: game for rules, game in GAMES.items() if named is None or rules in named}

    async def setup_hook(self) -> None:
        self.poster.messages.up_since = self.journal.now()
        await self.journal.database.open()
        await self._add_cogs(self)
        self.command_ids = await sync_if_changed(self)
        if obstacle := self.presence.obstacle_to_inviting:
            log.warning(obstacle)
        else:
            log.info("Invite the bot to a server: %s", self.presence.invitation)
        if self.application and self.application.bot_public:
            log.warning(
                "Anyone can add this bot to their server. Unless you mean that, turn off Public Bot in the "
                "Developer Portal, after setting Install Link to None."
            )
        self.background.start(self.cleaner.resume())
        await self.cleaner.delete_old_copies()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        super().dispatch(event_name, *args, **kwargs)
        # Buttons, menus and forms get an event of their own, since a listener costs a task each time it is called.
        if event_name == "interaction" and args[0].type in _PRESSES:
            super().dispatch("press", *args)

    def publish(self, table: Table, *, visited: int | None = None) -> None:
        """Show a committed transaction's cards and set its clocks. A stuck channel is tried again if `visited`."""
        self.poster.deliver(table)
        self.timer.expect(table.due)
        if visited and visited in self.problems.channels(table.guild):
            self.poster.wake(table.guild, visited)

    async def close(self) -> None:
        try:
            self.presence.shards_up.clear()
            await self.dispatcher.finish(CLOSING_PATIENCE)
            await self.background.stop(CLOSING_PATIENCE)
            self.timer.stop()
            self.poster.stop()
            await super().close()
        finally:
            await self.journal.database.close()
