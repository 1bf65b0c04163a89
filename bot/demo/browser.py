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

from bot.demo.scenes import SCENES, Scene
from bot.demo.stage import GM, Stage, stage
from bot.demo.terminal import unmarked

CUES = (
    "Send `screen` as Kit for the GM's channel, and `table` to come back. `+13h` lets hours pass, for the turn clock. "
    "`tour` repeats this."
)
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
        mistake = await scene.opening(table)
        guide = _guide(scene, mistake)
        message = await table.cast[GM].send(table.channel, guide)
        viewers = list(table.cast.values())
        async with table.env.preview(table.channel, viewers=viewers, layout="channel", port=port or 0) as page:
            await page.show(message)
            _scroll_to_new_messages(table, page)
            print(f"The demo is at {page.url}\nNothing reaches Discord, and nothing is saved. Ctrl+C stops it.")
            print(f"\n{unmarked(guide)}")
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            following = asyncio.create_task(_follow_cues(table, page, guide))
            try:
                await page.wait_closed()
            finally:
                following.cancel()


def _guide(scene: Scene, mistake: int) -> str:
    how = "Switch person with **Viewing as**. For a command, type `/`, pick it, fill it in and click **Send**."
    lines = [f"**Things to try.** {how}"]
    for number, step in enumerate(scene.to_try, 1):
        lines.append(f"{number}. {step.format(mistake=mistake)}")
    return "\n".join([*lines, "", CUES])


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


def _scroll_to_new_messages(table: Stage, page: Any) -> None:
    """Discord scrolls to a new message, but a simcord page would stay at the button that was pressed."""
    publish = page._publish
    newest_by_view: dict[str, int] = {}

    def scroll_and_publish(view: Any, **reason: str) -> None:
        messages = table.env.backend.messages[view.channel_id].values()
        newest = max(message.id for message in messages if message.visible_to(view.viewer.id))
        previous = newest_by_view.get(view.id, newest)
        newest_by_view[view.id] = newest
        if newest != previous:
            view.target_id = newest
            view.window_end_id = None
        publish(view, **reason)

    page._publish = scroll_and_publish


async def _follow(cue: str, table: Stage, page: simcord.Preview, guide: str) -> None:
    if match := _HOURS_CUE.fullmatch(cue):
        hours = int(match[1])
        await table.env.advance_time(hours * SECONDS_PER_HOUR)
    elif cue == "tour":
        await table.cast[GM].send(page.channel, guide)
    elif cue in ("screen", "table"):
        # A simcord page shows one channel, and has no public way to change it.
        page.channel = table.screen if cue == "screen" else table.channel
        for view in page._pages.values():
            view.channel_id = page.channel.id
            view.target_id = None
            view.window_end_id = None
            view.generation += 1
    else:
        return
    await page.refresh()
