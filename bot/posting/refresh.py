"""One reading of the database, shared by every lane of a channel that has work at the same moment."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain

from bot.journal.opening import Journal
from bot.store import cards
from bot.store.cards import Behind, Lane
from bot.store.table import Table

BATCH = 20  # A lane takes at most this many cards from one reading.


@dataclass
class Refresh:
    """The cards that are behind in each lane that asked, and their campaigns as they are now."""

    behind: dict[Lane, list[Behind]] = field(default_factory=dict)
    tables: dict[int, Table] = field(default_factory=dict)
    on_beginning: list[Callable[[], None]] = field(default_factory=list)


class Refreshes:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        # The key is a channel and a delay. A lane joins only a reading that has not begun, so none is out of date.
        self._due: dict[tuple[int, float], tuple[Refresh, asyncio.Task[None]]] = {}

    async def read(self, guild: int, channel: int, lane: Lane, delay: float, begin: Callable[[], None]) -> Refresh:
        """Wait for `delay` seconds at most, call `begin`, and read what the lane has to show."""
        if (channel, delay) not in self._due:
            refresh = Refresh()
            reading = asyncio.create_task(self._fill(refresh, guild, channel, delay))
            self._due[channel, delay] = refresh, reading
        refresh, reading = self._due[channel, delay]
        refresh.behind[lane] = []
        refresh.on_beginning.append(begin)
        await reading
        return refresh

    async def _fill(self, refresh: Refresh, guild: int, channel: int, delay: float) -> None:
        try:
            await asyncio.sleep(delay)
        finally:
            del self._due[channel, delay]
        for begin in refresh.on_beginning:
            begin()
        for lane in refresh.behind:
            refresh.behind[lane] = await cards.behind(self._journal.database, guild, channel, lane, BATCH)
        # The campaign is read after the revisions, so that a card is never older than the one it is marked with.
        campaigns = {card.campaign for card in chain.from_iterable(refresh.behind.values())}
        for campaign in campaigns:
            async with self._journal.reading(guild, campaign) as table:
                refresh.tables[campaign] = table
