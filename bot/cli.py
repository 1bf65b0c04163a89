"""The `corpsman` command, which runs the bot, plays the demo or makes a backup."""

import argparse
import asyncio
import gc
import importlib.util
import io
import logging
import os
import signal
import sys
from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import aiohttp
import discord
import filelock

from bot import config
from bot.assembly import create_bot
from bot.client import Corpsman
from bot.client.command_sync import Rejected
from bot.store.file import StorageError, back_up, prepare

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

DEMO_GAMES = ("triage", "wounds", "classic")  # Each has a scene, which is not imported unless the demo is played.


class Stop(Exception):
    """One sentence that says why the program cannot go on."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="corpsman", description="A Discord bot that runs hit points at a tabletop game."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="run the bot")
    demo = commands.add_parser("demo", help="try the bot in a simulated server, with no token")
    demo.add_argument("--rules", choices=DEMO_GAMES, default=DEMO_GAMES[0], help="the game (default: %(default)s)")
    demo.add_argument("--text", action="store_true", help="play a scene in the terminal instead of the browser")
    demo.add_argument("--port", type=int, help="the page's port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="print the page's address without opening it")
    demo.add_argument("--seed", type=int, help="roll the same dice in the browser each time that this number is given")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the copy, which must not exist yet")
    for command in (run, backup):
        command.add_argument("--config", type=Path, metavar="FILE", help="default: config.toml, if there is one")
    return parser


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    # The bot has no use for voice, or for message content.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if arguments.command == "run":
            _run(config.load(arguments.config))
        elif arguments.command == "backup":
            path = config.load(arguments.config).database
            back_up(path, arguments.file)
            print(f"Copied {path} to {arguments.file}.")
        else:
            _demo(arguments)
    except (Stop, config.ConfigError, StorageError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    except BrokenPipeError:
        # Whatever read the output has had enough, as `head` has. Python would fail again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _run(settings: config.Config) -> None:
    token = settings.token.get_secret_value()
    path = settings.database
    _check_token(token)
    with _lock_database(path):
        discord.utils.setup_logging(level=logging.WARNING)
        for name in ("bot", "cogs"):
            logging.getLogger(name).setLevel(logging.INFO)
        prepare(path)
        try:
            with asyncio.Runner(loop_factory=new_event_loop) as runner:
                runner.run(_serve(path, token, settings.games))
        except discord.LoginFailure:
            raise Stop(
                "Discord rejected the bot token: reset it in the Developer Portal, and use the new one."
            ) from None
        except Rejected as reason:
            raise Stop(f"Discord rejected the bot's commands: {reason}") from None
        except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
            raise Stop(
                f"Discord cannot be reached ({type(error).__name__}): check the network, and try again."
            ) from None


def _check_token(token: str) -> None:
    if not token:
        raise Stop("There is no bot token: set DISCORD_TOKEN, or token in config.toml.")
    if not (token.isascii() and token.isprintable()):
        raise Stop("The bot token has characters that no token has: copy it again from the Developer Portal.")


def _lock_database(path: Path) -> AbstractContextManager[object]:
    """Take the lock that keeps a second process off the database. Leaving the returned context releases it."""
    if not path.parent.is_dir():
        raise Stop(f"The database {path} cannot be opened: its folder does not exist.")
    if path.is_dir():
        raise Stop(f"The database {path} is a folder: name a file in it.")
    lock_file = Path(f"{path.resolve()}.lock")
    try:
        # The file is made first, because filelock reports some files that it cannot make as held.
        lock_file.touch()
        return filelock.FileLock(lock_file, blocking=False).acquire()
    except filelock.Timeout:
        raise Stop(f"Another Corpsman is already running on the database {path}: stop it first.") from None
    except OSError as error:
        raise Stop(f"The database {path} is not writable: {error.strerror}.") from None


def _tune_interpreter() -> None:
    # At Python's defaults, the cycle collector rescans all that was imported often enough to slow commands.
    gc.collect()
    gc.freeze()
    # No server is answered during a pass, so the middle generation is kept small and full passes rare.
    gc.set_threshold(5000, 2, 20)
    # While a thread draws a chart or reads a workbook, each step of a commit waits this long for its turn.
    sys.setswitchinterval(0.0003)


async def _start(bot: Corpsman, token: str) -> None:
    await bot.login(token)
    # Logging in loads the cogs and their tables, which the collector can then leave alone.
    _tune_interpreter()
    await bot.connect()


async def _serve(path: Path, token: str, games: Collection[str] | None) -> None:
    async with create_bot(path, games=games) as bot:
        running = asyncio.ensure_future(_start(bot, token))
        # Windows has no such handler, and no SIGTERM to handle.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        with suppress(asyncio.CancelledError):
            await running


def _demo(arguments: argparse.Namespace) -> None:
    if not importlib.util.find_spec("simcord"):
        raise Stop("The demo needs the extra corpsman[demo]: install Corpsman again with it.")
    from bot.demo.browser import NoPort, serve
    from bot.demo.terminal import play

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    if arguments.text:
        asyncio.run(play(arguments.rules))
        return
    try:
        asyncio.run(serve(arguments.rules, arguments.port, open_browser=not arguments.no_browser, seed=arguments.seed))
    except NoPort as error:
        raise Stop(f"The demo cannot use port {arguments.port} ({error}): pick another, or leave out --port.") from None
