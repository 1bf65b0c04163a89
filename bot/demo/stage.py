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

from bot import create_bot
from bot.desk.flood import FloodGate

GM = "Kit (GM)"
PLAYERS = ("Sam", "Ana", "Lee", "Max")
TOPIC = "Send tour, screen, table or +13h as a message"
VIEW = discord.Permissions(view_channel=True).value


@dataclass
class Stage:
    env: simcord.Env
    channel: simcord.ChannelHandle
    screen: simcord.ChannelHandle
    cast: dict[str, simcord.MemberActor]
    narrate: Callable[[str], None] = lambda _: None

    def messages(self) -> list[discord.Message]:
        return self.channel.history(viewer=self.cast[GM])

    async def type(self, who: str, command: str, **options: Any) -> int:
        """Gives the number on the card that answers it, if it has one."""
        answer = (await self.cast[who].slash(self.channel, command, **options)).response
        typed = (f"{name}:{getattr(value, 'name', value)}" for name, value in options.items())
        self.narrate(" ".join([f"{who}: /{command}", *typed]))
        number = re.match(r"#(-?[0-9]+)", answer.embeds[0].footer.text or "") if answer and answer.embeds else None
        return int(number[1]) if number else 0

    async def tap(self, who: str, label: str) -> None:
        def offers(message: discord.Message) -> bool:
            rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
            return any(getattr(item, "label", None) == label for row in rows for item in row.children)

        await self.cast[who].click(next(filter(offers, reversed(self.messages()))), label=label)
        self.narrate(f"{who} taps {label}")

    async def confirm(self) -> None:
        """The GM reacts to each card that waits."""
        for message in self.messages():
            if message.reactions and (message.embeds[0].title or "").startswith("⏳"):
                await self.cast[GM].react(message, "✅")
                self.narrate(f"{GM} reacts ✅")


@asynccontextmanager
async def stage(rng: random.Random | None = None) -> AsyncIterator[Stage]:
    # Its advice is for whoever hosts a real one.
    logging.getLogger("bot.client").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="corpsman-demo-") as folder:
        bot = create_bot(Path(folder, "demo.db"), rng=rng)
        # The simulated clock stands still between actions, so by it every player would soon be flooding.
        bot.desk.gate = FloodGate(time.time)
        try:
            # The first chart on a machine has to index its fonts.
            async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
                env.backend.bot_user.name = "Corpsman"
                guild = env.create_guild("Corpsman demo")
                role = guild.create_role("GM")
                cast = {GM: guild.add_member(env.create_user("kit"), roles=[role], nick=GM)}
                cast |= {name: guild.add_member(env.create_user(name.lower()), nick=name) for name in PLAYERS}
                channel = guild.create_text_channel("the-table", topic=TOPIC)
                shut, open_ = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (False, True))
                screen = guild.create_text_channel(
                    "gm-screen", topic=TOPIC, overwrites={guild.default_role: shut, role: open_}
                )
                env.backend.set_overwrite(screen.id, Overwrite(env.backend.bot_user.id, OverwriteType.MEMBER, VIEW))
                await env.settle()
                yield Stage(env, channel, screen, cast)
        finally:
            await bot.close()
