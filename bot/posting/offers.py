"""Puts ✅ and ❌ on waiting cards. Discord takes four reactions a second in a channel, so nothing waits for one."""

import logging
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from bot.background import BackgroundTasks
from bot.cards.entry import CONFIRM, REJECT
from bot.journal.acting import rulings
from bot.journal.opening import Journal
from bot.posting.messages import FAILURES, Messages
from bot.records.entry import Entry
from bot.store import cards
from bot.store.file import StorageError
from bot.store.table import Table

log = logging.getLogger(__name__)


class _Offer(NamedTuple):
    campaign: int
    number: int
    message: int


class Offers:
    def __init__(
        self, journal: Journal, messages: Messages, background: BackgroundTasks, deliver: Callable[[Table], None]
    ) -> None:
        self._journal = journal
        self._messages = messages
        self._background = background
        self._deliver = deliver
        self._queues: dict[int, deque[_Offer]] = {}  # Each is a channel's, and exists only while it is being served.

    def add(self, table: Table, entry: Entry, message: int) -> None:
        if not entry.waiting or entry.delivery.buttons:
            return
        if entry.channel not in self._queues:
            self._queues[entry.channel] = deque()
            self._background.start(self._serve(table.guild, entry.channel))
        self._queues[entry.channel].append(_Offer(table.id, entry.number, message))

    async def _serve(self, guild: int, channel: int) -> None:
        queue = self._queues[channel]
        try:
            await self._offer(guild, channel, queue.popleft())
            while queue:
                # The GM may have ruled while it stood in the queue.
                offer = queue.popleft()
                if any(roll.number == offer.number for roll in await cards.waiting(self._journal.database, guild)):
                    await self._offer(guild, channel, offer)
        except StorageError as error:
            log.warning("Could not offer reactions in channel %s: %r", channel, error)
        finally:
            del self._queues[channel]

    async def _offer(self, guild: int, channel: int, offer: _Offer) -> None:
        try:
            await self._messages.react(channel, offer.message, CONFIRM, REJECT)
        except FAILURES as error:
            log.warning("Using buttons in channel %s, where a reaction failed: %r", channel, error)
            async with self._journal.transaction(guild, campaign=offer.campaign) as transaction:
                rulings.use_buttons(transaction, offer.number)
            self._deliver(transaction.table)
