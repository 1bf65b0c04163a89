"""Where a simcord page has to differ from how it comes. It has no public way to do these, so its version is pinned."""

from collections.abc import Callable
from typing import Any

import simcord
from simcord.preview._server import PreviewServer

from bot.demo.stage import Stage

# The channel's topic holds the tour's current step, and so must not be cut short.
_WHOLE_TOPIC = """
.channel-hash { align-self: flex-start; font-size: 16px; }
.channel-heading { flex-wrap: wrap; gap: 0 16px; }
.channel-topic { flex: 1 1 300px; padding: 0; border: 0; color: #f0b232; white-space: normal; }
"""


def show_whole_topics() -> None:
    serve_file = PreviewServer._static

    async def serve_with_style(server: PreviewServer, request: Any) -> Any:
        response = await serve_file(server, request)
        if request.path.endswith("preview.css"):
            response.text += _WHOLE_TOPIC
        return response

    setattr(PreviewServer, "_static", serve_with_style)  # noqa: B010 (mypy forbids assigning to a method)


def keep_current(table: Stage, page: Any, topic: Callable[[], str]) -> None:
    """Make a page scroll to each new message, and keep its channel's topic up to date.

    Discord scrolls to a new message, but a simcord page would stay at the button that was pressed.
    """
    publish = page._publish
    newest_by_view: dict[str, int] = {}

    def scroll_and_publish(view: Any, **reason: str) -> None:
        backend = table.env.backend
        backend.channels[view.channel_id].topic = topic()
        messages = backend.messages[view.channel_id].values()
        newest = max((message.id for message in messages if message.visible_to(view.viewer.id)), default=0)
        previous = newest_by_view.get(view.id, newest)
        newest_by_view[view.id] = newest
        if newest and newest != previous:
            view.target_id = newest
            view.window_end_id = None
        publish(view, **reason)

    page._publish = scroll_and_publish


def go_to(channel: simcord.ChannelHandle, page: simcord.Preview) -> None:
    page.channel = channel
    for view in page._pages.values():
        view.channel_id = channel.id
        view.target_id = None
        view.window_end_id = None
        view.generation += 1
