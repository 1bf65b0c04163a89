"""A simulated server with a GM and four players, around the real bot and a throwaway database."""

import logging
import random
import re
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.backend.models.channel import Overwrite
from simcord.enums import OverwriteType

from bot.assembly import create_bot
from bot.interactions.flood import FloodGate

GM = "Kit (GM)"
PLAYERS = ("Sam", "Ana", "Lee", "Max")
VIEW_CHANNEL = discord.Permissions(view_channel=True).value
_ENTRY_NUMBER = re.compile(r"#(-?[0-9]+)")


@dataclass
class Stage:
    env: simcord.Env
    channel: simcord.ChannelHandle
    screen: simcord.ChannelHandle
    side: simcord.ChannelHandle
    cast: dict[str, simcord.MemberActor]
    narrate: Callable[[str], None] = lambda _: None

    def messages(self) -> list[discord.Message]:
        return self.channel.history(viewer=self.cast[GM])

    async def type(self, who: str, command: str, **options: Any) -> int:
        """Use a slash command, and return the number on the card that answers it, or 0 if there is none."""
        answer = (await self.cast[who].slash(self.channel, command, **options)).response
        typed = (f"{name}:{getattr(value, 'name', value)}" for name, value in options.items())
        self.narrate(" ".join([f"{who}: /{command}", *typed]))
        if not answer or not answer.embeds:
            return 0
        match = _ENTRY_NUMBER.match(answer.embeds[0].footer.text or "")
        return int(match[1]) if match else 0

    async def tap(self, who: str, label: str) -> None:
        newest_first = reversed(self.messages())
        message = next(message for message in newest_first if _has_button(message, label))
        await self.cast[who].click(message, label=label)
        self.narrate(f"{who} taps {label}")

    async def confirm(self) -> None:
        """Have the GM react with ✅ to each card that waits."""
        for message in self.messages():
            if message.reactions and (message.embeds[0].title or "").startswith("⏳"):
                await self.cast[GM].react(message, "✅")
                self.narrate(f"{GM} reacts ✅")


def _has_button(message: discord.Message, label: str) -> bool:
    for row in message.components:
        if isinstance(row, discord.ActionRow) and any(getattr(item, "label", None) == label for item in row.children):
            return True
    return False


@asynccontextmanager
async def stage(rng: random.Random | None = None) -> AsyncIterator[Stage]:
    # The client's warnings are advice for whoever hosts a real bot.
    logging.getLogger("bot.client").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="corpsman-demo-") as folder:
        bot = create_bot(Path(folder, "demo.db"), rng=rng)
        # The simulated clock stands still between actions, so by it every player would soon be flooding.
        bot.dispatcher.gate = FloodGate(time.time)
        # The simulator has no rate limit, and would show nothing until that pause was over.
        bot.poster.fold = 0
        try:
            # The first chart on a machine has to index its fonts.
            async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
                bot.command_ids.clear()  # The demo's page would show a tappable command as its raw markup.
                table = _set_up_server(env)
                await env.settle()
                yield table
        finally:
            await bot.close()


def _set_up_server(env: simcord.Env) -> Stage:
    env.backend.bot_user.name = "Corpsman"
    guild = env.create_guild("Corpsman demo")
    gm_role = guild.create_role("GM")
    cast = {GM: guild.add_member(env.create_user("kit"), roles=[gm_role], nick=GM)}
    for name in PLAYERS:
        cast[name] = guild.add_member(env.create_user(name.lower()), nick=name)
    channel = guild.create_text_channel("the-table")
    gm_only: dict[Any, discord.PermissionOverwrite] = {
        guild.default_role: discord.PermissionOverwrite(view_channel=False),
        gm_role: discord.PermissionOverwrite(view_channel=True),
    }
    screen = guild.create_text_channel("gm-screen", overwrites=gm_only)
    env.backend.set_overwrite(screen.id, Overwrite(env.backend.bot_user.id, OverwriteType.MEMBER, VIEW_CHANNEL))
    return Stage(env, channel, screen, guild.create_text_channel("side-quest"), cast)
