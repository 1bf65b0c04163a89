"""The `corpsman` command, which runs or checks the bot, plays the demo, and makes or restores a backup."""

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

import discord
import filelock

from bot import config
from bot.assembly import create_bot
from bot.client import Corpsman
from bot.hosting import faults
from bot.hosting.findings import Findings
from bot.store import copies
from bot.store.file import StorageError, prepare
from rules.core.wording import counted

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
    restore = commands.add_parser("restore", help="put a backup in the database's place, and keep what it replaces")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup")
    doctor = commands.add_parser("doctor", help="check the token, the application, the servers and this machine")
    doctor.add_argument("--channel", type=int, metavar="ID", help="also try one card of each kind in this channel")
    for command in (run, backup, restore, doctor):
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
            copies.back_up(path, arguments.file)
            print(f"Copied {path} to {arguments.file}.")
        elif arguments.command == "restore":
            _restore(config.load(arguments.config).database, arguments.file)
        elif arguments.command == "doctor":
            return _doctor(config.load(arguments.config), arguments.channel)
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
    token = settings.checked_token()
    path = settings.database
    with _lock_database(path):
        discord.utils.setup_logging(level=logging.WARNING)
        for name in ("bot", "cogs"):
            logging.getLogger(name).setLevel(logging.INFO)
        prepare(path)
        try:
            with asyncio.Runner(loop_factory=new_event_loop) as runner:
                runner.run(_serve(path, token, settings.games))
        except faults.OF_DISCORD as error:
            raise Stop(faults.explained(error)) from None


def _doctor(settings: config.Config, channel: int | None) -> int:
    from bot.hosting import doctor

    # Every fault is one of the doctor's own lines, and the libraries' log would only repeat it.
    logging.getLogger().addHandler(logging.NullHandler())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    findings = Findings(print)
    asyncio.run(doctor.examine(settings, channel, findings))
    print(f"{counted(findings.faults, 'fault')} to fix." if findings.faults else "All is well.")
    return 1 if findings.faults else 0


def _restore(path: Path, backup: Path) -> None:
    with _lock_database(path):
        try:
            copies.give_to_folders_owner(_lock_file(path))
            kept = copies.restore(path, backup)
        except OSError as error:
            raise Stop(f"The database {path} cannot be replaced: {error.strerror}.") from None
    print(f"Restored {path} from {backup}.")
    if kept:
        print(f"What it replaced is kept for {copies.KEPT_DAYS} days, as {kept}.")


def _lock_file(path: Path) -> Path:
    return Path(f"{path.resolve()}.lock")


def _lock_database(path: Path) -> AbstractContextManager[object]:
    """Take the lock that keeps a second process off the database. Leaving the returned context releases it."""
    if not path.parent.is_dir():
        raise Stop(f"The database {path} cannot be opened: its folder does not exist.")
    if path.is_dir():
        raise Stop(f"The database {path} is a folder: name a file in it.")
    lock_file = _lock_file(path)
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
    if bot.application and (fault := faults.in_application(bot.application)):
        raise Stop(fault)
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
