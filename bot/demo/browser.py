"""The demo's page, and the few words in its chat that stand in for what the page cannot do."""

import asyncio
import os
import random
import re
import socket
import webbrowser
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import simcord

from bot.demo import page as pages
from bot.demo.scenes import SCENES
from bot.demo.stage import GM, Stage, stage
from bot.demo.text import unmarked
from bot.demo.tour import Tour

RETRIES = 100
RETRY_SECONDS = 0.1
SECONDS_PER_HOUR = 3600
_HOURS_CUE = re.compile(r"\+ ?([0-9]{1,3}) ?h(?:ours?)?")


class NoPort(Exception):
    """The page cannot have the port that was asked for. The message is the system's reason."""


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise NoPort(os.strerror(error.errno or 0)) from error
    except OverflowError as error:
        raise NoPort("ports go up to 65535") from error


async def serve(game: str, port: int | None, *, open_browser: bool, seed: int | None = None) -> None:
    _require_free(port or 0)
    scene = SCENES[game]
    async with stage(random.Random(seed)) as table:
        tour = Tour(scene.to_try, await scene.opening(table))
        guide = tour.guide
        pages.show_whole_topics()
        message = await table.cast[GM].send(table.channel, guide)
        viewers = list(table.cast.values())
        async with table.env.preview(table.channel, viewers=viewers, layout="channel", port=port or 0) as page:
            pages.keep_current(table, page, lambda: tour.current(table))
            await page.show(message)
            print(f"The demo is at {page.url}\nNothing reaches Discord, and nothing is saved. Ctrl+C stops it.")
            print(f"\n{unmarked(guide)}")
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            following = asyncio.create_task(_follow_cues(table, page, guide))
            try:
                await page.wait_closed()
            finally:
                following.cancel()


async def _follow_cues(table: Stage, page: simcord.Preview, guide: str) -> None:
    cues: asyncio.Queue[str] = asyncio.Queue()

    def listen(event: str, data: Mapping[str, Any]) -> None:
        if event == "MESSAGE_CREATE":
            cues.put_nowait(data["content"].strip().lower())

    table.env.backend.subscribers.append(listen)
    while True:
        cue = await cues.get()
        # The simulator does one thing at a time, and is still busy with the message itself.
        for _ in range(RETRIES):
            await asyncio.sleep(RETRY_SECONDS)
            with suppress(simcord.SetupError):
                await _follow(cue, table, page, guide)
                break


async def _follow(cue: str, table: Stage, page: simcord.Preview, guide: str) -> None:
    if match := _HOURS_CUE.fullmatch(cue):
        hours = int(match[1])
        await table.env.advance_time(hours * SECONDS_PER_HOUR)
    elif cue == "tour":
        await table.cast[GM].send(page.channel, guide)
    elif channel := {"screen": table.screen, "side": table.side, "table": table.channel}.get(cue):
        pages.go_to(channel, page)
    else:
        return
    await page.refresh()
