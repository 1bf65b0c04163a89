"""Posts or edits each card that is behind the journal.

A channel has a lane for new cards, one for edits and one for boards, so that none waits behind a slower kind.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Protocol, get_args

import discord

from bot.access import permissions
from bot.background import BackgroundTasks
from bot.cards import entry as entry_card
from bot.cards.card import Card
from bot.journal.opening import Journal
from bot.posting import render
from bot.posting.messages import FAILURES, Gone, Messages, Stuck
from bot.posting.offers import Offers
from bot.posting.problems import Problems
from bot.posting.refresh import BATCH, Refresh, Refreshes
from bot.posting.tokens import Tokens
from bot.records.entry import Entry
from bot.records.events import Screen
from bot.store import cards, set_aside
from bot.store.cards import BOARDS, Lane, Shown
from bot.store.file import StorageError
from bot.store.table import Table

log = logging.getLogger(__name__)

FOLD = 0.25  # A live card waits this many seconds, so that a burst of changes is one edit.
TIMEOUT = 15
FIRST_RETRY = 10  # The pause after a failure starts at this many seconds, and doubles up to LAST_RETRY.
LAST_RETRY = 320


@dataclass
class _LaneState:
    """The progress of one lane of one channel. It exists only while the lane is running or waiting to retry."""

    has_work: bool = True
    urgent: bool = False
    running: bool = False
    campaign: int = 0  # A failure is reported to the GMs of the campaign whose card was last in hand.
    retry_delay: float = 0
    retry: asyncio.TimerHandle | None = None

    def begin(self) -> None:
        """Mark the lane as having no work, since all that has changed until now is in the reading about to be made."""
        self.has_work = False
        self.urgent = False


def _lane_of(entry: Entry) -> Lane:
    if not entry.delivery.message:
        return "post"
    return "board" if entry.kind in BOARDS else "edit"


def _still_needed(entry: Entry) -> bool:
    """Whether people need the card in order to play on, so that it is posted again if it is deleted."""
    if entry.pending or entry.kind in BOARDS:
        return True
    questions = [prompt for prompt in entry.prompts if prompt.asking]
    if entry.kind == "prompt":
        return bool(questions)
    return any(not prompt.owed.of_gm for prompt in questions)


class Watch(Protocol):
    """What the poster tells of a channel that is gone or not private. It ends no fight and closes no screen itself."""

    async def channel_gone(self, guild: int, channel: int) -> None: ...

    async def guard_screens(self, guild_id: int) -> None: ...


class Poster:
    def __init__(
        self, client: discord.Client, journal: Journal, background: BackgroundTasks, problems: Problems, watch: Watch
    ) -> None:
        self._client = client
        self._journal = journal
        self._background = background
        self._problems = problems
        self._watch = watch
        self.fold = FOLD
        self.tokens = Tokens(client, journal.now)
        self.messages = Messages(client, TIMEOUT, self.tokens, problems)
        self.offers = Offers(journal, self.messages, background, self.deliver)
        self._refreshes = Refreshes(journal)
        self._lanes: dict[tuple[int, Lane], _LaneState] = {}
        self._stuck: set[tuple[int, Lane]] = set()
        # These cards, by server and number, are going out as replies. A value is True once a lane has skipped it.
        self._replying: dict[tuple[int, int], bool] = {}

    def deliver(self, table: Table) -> None:
        for entry in table.changes.revised.values():
            if entry.posted and entry.delivery.shown < entry.delivery.revision:
                self._wake_for(table.guild, entry)
        for channel in set(table.changes.touched.values()):
            self._wake(table.guild, channel, "board", urgent=False)
            self._wake(table.guild, channel, "edit", urgent=False)

    def wake(self, guild: int, channel: int) -> None:
        for lane in get_args(Lane):
            self._wake(guild, channel, lane)

    def _wake_for(self, guild: int, entry: Entry) -> None:
        lane = _lane_of(entry)
        self._wake(guild, entry.channel, lane, urgent=lane != "board")

    def _wake(self, guild: int, channel: int, lane: Lane, *, urgent: bool = True) -> None:
        state = self._lanes.setdefault((channel, lane), _LaneState())
        state.has_work = True
        if urgent:
            state.urgent = True
        if state.retry:
            state.retry.cancel()
            state.retry = None
        if not state.running:
            state.running = True
            self._background.start(self._run(guild, channel, lane, state))

    def stop(self) -> None:
        for state in self._lanes.values():
            if state.retry:
                state.retry.cancel()

    @contextmanager
    def holding(self, guild: int, entry: Entry) -> Iterator[None]:
        """Keep away from a card while it goes out as a reply."""
        self._replying[guild, entry.number] = False
        try:
            yield
        finally:
            was_skipped = self._replying.pop((guild, entry.number), False)
            if was_skipped:
                self.wake(guild, entry.channel)

    async def answered(self, table: Table, entry: Entry, card: Card, message: int | None, token: str = "") -> None:
        """Record a card that went out as a reply. If the entry had another, as a moved board does, delete that."""
        if not message:
            return
        if token and (table.fights or entry.pending or entry.prompts):
            self.tokens.keep(message, token)
        old_message = entry.delivery.message
        # A lane that is running may land an older edit after this one, so it is left to make the last edit.
        racing = card.in_place and any((entry.channel, lane) in self._lanes for lane in ("edit", "board"))
        with suppress(StorageError):
            if racing:
                await self._record(table.guild, entry, message, entry.delivery.shown)
            else:
                await self._record(table.guild, entry, message, entry.delivery.revision, render.digest(card))
        if old_message and old_message != message:
            with suppress(*FAILURES):
                await self.messages.delete(entry.channel, old_message)
        if not card.in_place:
            self.offers.add(table, entry, message)

    async def lose(self, guild: int, entry: Entry) -> None:
        """Record that an entry's message is gone. A card that people still need is posted again."""
        shown = entry.delivery.revision
        if _still_needed(entry):
            # A negative revision puts the card behind, and gives the new message a nonce of its own.
            shown = -shown
        await self._record(guild, entry, None, shown)
        self._wake(guild, entry.channel, "post")

    async def _record(
        self, guild: int, entry: Entry, message: int | None, revision: int, digest: int | None = None
    ) -> None:
        delivery = entry.delivery
        shown = Shown(message, revision, digest, guild, entry.number, replacing=delivery.message)
        await cards.mark(self._journal.database, shown)
        delivery.message = message
        delivery.shown = revision
        delivery.digest = digest

    async def _run(self, guild: int, channel: int, lane: Lane, state: _LaneState) -> None:
        try:
            while state.has_work:
                delay = 0 if state.urgent else self.fold
                refresh = await self._refreshes.read(guild, channel, lane, delay, state.begin)
                await self._catch_up(refresh, channel, lane, state)
            self._clear_problem(guild, channel, lane)
        except Stuck as stuck:
            log.warning("Cannot show cards in channel %s: %s", channel, stuck)
            self._stuck.add((channel, lane))
            self._problems.note(guild, state.campaign, channel, str(stuck))
        except discord.NotFound:
            await self._watch.channel_gone(guild, channel)
        except (*FAILURES, StorageError) as error:
            doubled = state.retry_delay * 2
            state.retry_delay = min(doubled or FIRST_RETRY, LAST_RETRY)
            log.warning("Channel %s will be tried again in %s s: %r", channel, state.retry_delay, error)
            state.retry = asyncio.get_running_loop().call_later(state.retry_delay, self._wake, guild, channel, lane)
        finally:
            state.running = False
            if not state.retry:
                del self._lanes[channel, lane]

    def _clear_problem(self, guild: int, channel: int, lane: Lane) -> None:
        """Mark a lane as no longer stuck, and clear its channel's problem if it was the last."""
        if (channel, lane) not in self._stuck:
            return
        self._stuck.discard((channel, lane))
        if not any((channel, other) in self._stuck for other in get_args(Lane)):
            self._problems.clear(guild, channel)

    async def _catch_up(self, refresh: Refresh, channel: int, lane: Lane, state: _LaneState) -> None:
        behind = refresh.behind[lane]
        for card in behind:
            table = refresh.tables[card.campaign]
            state.campaign = card.campaign
            if (table.guild, card.number) in self._replying:
                self._replying[table.guild, card.number] = True
                continue
            entry = await table.log.entry(card.number)
            if entry:
                # The card may have been posted, lost or edited since the list was read.
                needs_posting = not entry.delivery.message
                in_this_lane = needs_posting if lane == "post" else not needs_posting
                if in_this_lane and entry.delivery.shown < card.revision:
                    entry.delivery.revision = card.revision
                    await self._show(table, entry)
            else:
                await cards.give_up_on(self._journal.database, table.guild, channel, card.number)
            await set_aside.unreadable(table)
            if len(behind) == BATCH:
                # A full batch may have left more cards unread.
                state.has_work = True
                state.urgent = True

    async def _show(self, table: Table, entry: Entry) -> None:
        guild = table.guild
        delivery = entry.delivery
        server = self._client.get_guild(guild)
        live_screen = isinstance(entry.event, Screen) and table.campaign.screen_card == entry.number
        if live_screen and (not server or permissions.open_to_all(server, entry.channel)):
            await self._watch.guard_screens(guild)
            return
        if not delivery.message and delivery.shown > 0:
            await self.lose(guild, entry)
            return
        card = await entry_card.card(entry, table)
        if not delivery.message:
            await self._post(table, entry, card)
            return
        digest = delivery.digest
        try:
            if not render.is_shown(card, digest):
                digest = render.digest(card)
                await self.messages.edit(guild, entry.channel, delivery.message, card)
        except Gone:
            await self.lose(guild, entry)
        else:
            await self._record(guild, entry, delivery.message, delivery.revision, digest)
            if entry.ruling.fixed_by:
                # It may be a miss that has become a hit, and so has had no reactions yet.
                self.offers.add(table, entry, delivery.message)

    async def _post(self, table: Table, entry: Entry, card: Card) -> None:
        revision = entry.delivery.revision
        message = await self.messages.post(table.guild, entry, card)
        if revision == 1 or not message:
            await self._record(table.guild, entry, message, revision, render.digest(card))
        else:
            # That may be an earlier try's message, with its old content, so a card that has changed is edited too.
            await self._record(table.guild, entry, message, revision - 1)
        if message:
            self._wake_for(table.guild, entry)
            self.offers.add(table, entry, message)
