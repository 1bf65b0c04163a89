"""`corpsman doctor`, which checks all that it can of a host's set-up, and changes no campaign."""

import asyncio
import importlib
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import discord

from bot.access import permissions
from bot.assembly import create_bot
from bot.client import Corpsman, command_sync
from bot.config import Config, ConfigError
from bot.hosting import faults, trying_cards
from bot.hosting.findings import PATIENCE, Findings
from bot.store.file import OLDEST_SQLITE, StorageError, explained, require_recent_sqlite, version_of
from rules.core.wording import counted, series

_LATE_LIBRARIES = {
    "matplotlib.backends.backend_agg": "charts",
    "openpyxl": "workbooks",
    "defusedxml": "workbooks",
    "pypdf": "PDFs",
    "cryptography.hazmat.primitives.ciphers": "locked PDFs",
    "lark": "features",
}


async def examine(settings: Config, channel: int | None, findings: Findings) -> None:
    _check_database(settings.database, findings)
    _check_libraries(findings)
    try:
        token = settings.checked_token()
    except ConfigError as error:
        findings.fails("Login", str(error))
        return
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        return
    with tempfile.TemporaryDirectory() as folder:
        # This bot never opens the gateway, where it would answer real commands from its empty database.
        async with create_bot(Path(folder, "doctor.db"), games=settings.games) as bot:
            if await _check_login(bot, token, findings):
                await _check_servers(bot, token, findings)
                if channel:
                    await trying_cards.check(bot, channel, findings)


def _check_database(path: Path, findings: Findings) -> None:
    try:
        require_recent_sqlite(path)
        if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise StorageError(path, "cannot be written: check that its folder exists, and who owns both")
        if not path.exists():
            findings.passes("Database", f"SQLite {sqlite3.sqlite_version} will make {path} on the first run.")
            return
        with explained(path), closing(sqlite3.connect(path)) as db:
            version_of(db, path)
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StorageError(path, "is damaged: restore a backup")
    except StorageError as error:
        findings.fails("Database", str(error))
    else:
        findings.passes("Database", f"{path} is sound, under SQLite {sqlite3.sqlite_version}.")


def _check_libraries(findings: Findings) -> None:
    before = findings.faults
    for module, purpose in _LATE_LIBRARIES.items():
        try:
            importlib.import_module(module)
        except (ImportError, OSError) as error:
            name = module.partition(".")[0]
            findings.fails("Libraries", f"{name}, for {purpose}, does not load ({error}): install Corpsman again.")
    if findings.faults == before:
        findings.passes("Libraries", f"those for {series(dict.fromkeys(_LATE_LIBRARIES.values()))} all load.")


async def _check_login(bot: Corpsman, token: str, findings: Findings) -> bool:
    """Log in, which also sends the commands. Return whether Discord knows the token."""
    failure: BaseException | None = None
    try:
        async with asyncio.timeout(PATIENCE):
            await bot.login(token)
    except faults.OF_DISCORD as error:
        failure = error
    if not (bot.user and bot.application):
        assert failure
        findings.fails("Login", faults.explained(failure))
        return False
    findings.passes("Login", f"the connection is trusted, and Discord knows the token as {bot.user}.")
    _check_application(bot, bot.application, findings)
    if failure:
        findings.fails("Commands", faults.explained(failure))
    else:
        await _check_commands(bot, findings)
    return True


def _check_application(bot: Corpsman, application: discord.AppInfo, findings: Findings) -> None:
    obstacles = [faults.in_application(application), bot.presence.obstacle_to_inviting]
    if application.user_integration_config and not application.guild_integration_config:
        obstacles.append(
            "It cannot be added to a server: tick Guild Install, under Installation in the Developer Portal."
        )
    for obstacle in filter(None, obstacles):
        findings.fails("Application", obstacle)
    if not any(obstacles):
        who = "Public Bot is on, so anyone" if application.bot_public else "Only its owner"
        findings.passes("Application", f"its settings will do. {who} can add it to a server.")


async def _check_commands(bot: Corpsman, findings: Findings) -> None:
    assert bot.application_id
    try:
        async with asyncio.timeout(PATIENCE):
            differing = command_sync.differing(bot, await bot.http.get_global_commands(bot.application_id))
    except faults.OF_DISCORD as error:
        findings.fails("Commands", faults.explained(error))
        return
    if differing:
        findings.fails(
            "Commands",
            f"Discord has {series([f'/{name}' for name in differing[:5]])} otherwise than as sent: stop any other "
            "program that uses this token. If there is none, report this.",
        )
    else:
        findings.passes("Commands", "Discord has them all, and they read back the same.")


async def _check_servers(bot: Corpsman, token: str, findings: Findings) -> None:
    async with discord.AutoShardedClient(intents=bot.intents) as watcher:
        try:
            async with asyncio.timeout(PATIENCE):
                await _connect(watcher, token)
        except faults.OF_DISCORD as error:
            findings.fails("Gateway", faults.explained(error))
            return
        findings.passes("Gateway", "it connects.")
        if not watcher.guilds:
            findings.fails("Servers", f"The bot is in none: as the application's owner, open {bot.presence.invitation}")
        for guild in watcher.guilds:
            _check_server(guild, findings)


async def _connect(watcher: discord.Client, token: str) -> None:
    """Return once the gateway has sent every server, or raise why it has closed."""
    await watcher.login(token)
    tasks = [asyncio.create_task(watcher.connect(reconnect=False)), asyncio.create_task(watcher.wait_until_ready())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if not watcher.is_ready():
            await tasks[0]
            raise ConnectionResetError
    finally:
        for task in tasks:
            task.cancel()


def _check_server(guild: discord.Guild, findings: Findings) -> None:
    subject = f"Server {guild.name or guild.id}"
    if guild.unavailable:
        findings.fails(subject, "Discord has an outage there: try again later.")
        return
    channels = guild.text_channels
    usable = [one for one in channels if not permissions.missing(one.permissions_for(guild.me), one)]
    held = guild.me.guild_permissions
    lacking = [label for name, label in permissions.NEEDED.items() if not getattr(held, name)]
    if lacking and not usable:
        findings.fails(subject, f"The bot lacks {series(lacking)}: give that to its role, under Server Settings.")
    elif channels and not usable:
        findings.fails(subject, "Every channel denies the bot something: add its role to the channel where you play.")
    else:
        findings.passes(
            subject, f"it has all that it needs in {len(usable)} of {counted(len(channels), 'text channel')}."
        )
