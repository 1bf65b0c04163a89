"""Every server shares one event loop, so work on a large campaign goes to a thread."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from bot.store.table import Table
from rules.core import limits

_Result = TypeVar("_Result")

LARGE = 250_000  # A table is large once its sheets and the entries that it has read exceed this many bytes of JSON.


def is_large(table: Table) -> bool:
    for entry in table.changes.added:
        if entry.library or len(entry.result.effects) > limits.TARGETS:
            return True
    return table.loaded.sheet_bytes + sum(table.log.sizes.values()) > LARGE


async def run(table: Table, work: Callable[..., _Result], *arguments: Any) -> _Result:
    """Do some work on a table: in a thread if the table is large, and at once if not."""
    return await asyncio.to_thread(work, *arguments) if is_large(table) else work(*arguments)


async def end_stage() -> None:
    """Let the other commands that are under way catch up, before this one goes on to different code.

    A whole command's code does not fit the processor's cache, and one stage's does. When a busy bot takes its commands
    through each stage together, it serves more of them.
    """
    await asyncio.sleep(0)
