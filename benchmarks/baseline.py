"""The plainest durable /damage: bare discord.py, one transaction, one embed."""

import asyncio
import os

import aiosqlite
import discord
from discord import app_commands

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS sheets (guild INTEGER, name TEXT, hp INTEGER, PRIMARY KEY (guild, name));
CREATE TABLE IF NOT EXISTS log (id INTEGER PRIMARY KEY, guild INTEGER, name TEXT, amount INTEGER);
"""


async def serve() -> None:
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree = app_commands.CommandTree(client)
    lock = asyncio.Lock()
    db = await aiosqlite.connect(os.environ["CORPSMAN_DATABASE"], isolation_level=None)
    await db.executescript(SCHEMA)

    @tree.command()
    async def damage(interaction: discord.Interaction, target: str, amount: str) -> None:
        key = (interaction.guild_id, target)
        async with lock:
            await db.execute("BEGIN IMMEDIATE")
            ((hp,),) = await db.execute_fetchall("SELECT hp FROM sheets WHERE guild = ? AND name = ?", key)
            await db.execute("UPDATE sheets SET hp = ? WHERE guild = ? AND name = ?", (hp - int(amount), *key))
            await db.execute("INSERT INTO log (guild, name, amount) VALUES (?, ?, ?)", (*key, int(amount)))
            await db.commit()
        embed = discord.Embed(title=f"{target} takes {amount}", description=f"{hp - int(amount)} HP")
        await interaction.response.send_message(embed=embed)

    @client.event
    async def on_shard_ready(shard: int) -> None:
        print("The baseline is ready", flush=True)

    await client.start(os.environ["DISCORD_TOKEN"])


def main(arguments: list[str]) -> None:
    asyncio.run(serve())
