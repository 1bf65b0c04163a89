"""A simulated server with a GM and four players, around the real bot and a throwaway database."""

import random
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord
import simcord

from bot import create_bot
from bot.flood import FloodGate

GM = "Kit (GM)"
PLAYERS = ("Sam", "Ana", "Lee", "Max")


@dataclass
class Stage:
    env: simcord.Env
    channel: simcord.ChannelHandle
    cast: dict[str, simcord.MemberActor]
    narrate: Callable[[str], None] = lambda _: None

    def messages(self) -> list[discord.Message]:
        return self.channel.history(viewer=self.cast[GM])

    async def type(self, who: str, command: str, **options: Any) -> None:
        await self.cast[who].slash(self.channel, command, **options)
        self.narrate(" ".join([f"{who}: /{command}", *(f"{name}:{value}" for name, value in options.items())]))

    async def tap(self, who: str, label: str) -> None:
        def offers(message: discord.Message) -> bool:
            rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
            return any(getattr(item, "label", None) == label for row in rows for item in row.children)

        await self.cast[who].click(next(filter(offers, reversed(self.messages()))), label=label)
        self.narrate(f"{who} taps {label}")

    async def confirm(self) -> None:
        """The GM reacts to the newest card that has the bot's reactions."""
        await self.cast[GM].react(next(message for message in reversed(self.messages()) if message.reactions), "✅")
        self.narrate(f"{GM} reacts ✅")


@asynccontextmanager
async def stage(rng: random.Random | None = None) -> AsyncIterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="corpsman-demo-") as folder:
        bot = create_bot(Path(folder, "demo.db"), rng=rng)
        # The simulated clock stands still between actions, so by it every player would soon be flooding.
        bot.desk.gate = FloodGate(time.time)
        try:
            # The first chart on a machine has to index its fonts.
            async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
                env.backend.bot_user.name = "Corpsman"
                guild = env.create_guild("Corpsman demo")
                cast = {GM: guild.add_member(env.create_user("kit"), roles=[guild.create_role("GM")], nick=GM)}
                cast |= {name: guild.add_member(env.create_user(name.lower()), nick=name) for name in PLAYERS}
                channel = guild.create_text_channel("the-table")
                await env.settle()
                yield Stage(env, channel, cast)
        finally:
            await bot.close()
