"""Posts or edits each card that is behind the journal.

A channel has a lane for new cards, one for edits and one for boards, so that none waits behind a slower kind.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import get_args

import discord

from bot.access import permissions, screens
from bot.background import BackgroundTasks
from bot.cards import entry as entry_card
from bot.cards.card import Card
from bot.journal.admin import campaigns, settings
from bot.journal.combat import fights
from bot.journal.opening import Journal
from bot.journal.transaction import Caller
from bot.posting import render
from bot.posting.messages import FAILURES, Gone, Messages, Stuck
from bot.posting.offers import Offers
from bot.posting.problems import Problems
from bot.posting.refresh import BATCH, Refresh, Refreshes
from bot.posting.tokens import Tokens
from bot.records import Entry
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
        """Whatever has changed until now is in the reading that is about to be made."""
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


class Poster:
    def __init__(
        self, client: discord.Client, journal: Journal, background: BackgroundTasks, problems: Problems
    ) -> None:
        self._client = client
        self._journal = journal
        self._background = background
        self._problems = problems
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

    async def channel_gone(self, guild: int, channel: int) -> None:
        """End a deleted channel's fight, since the characters in it could otherwise never rest."""
        async with self._journal.read_only(guild, Caller(0, "", channel)) as transaction:
            campaign = transaction.table.id
        async with self._journal.transaction(guild, campaign=campaign) as transaction:
            if fight := transaction.table.fights.get(channel):
                fights.close(transaction, fight)
        await cards.give_up_on(self._journal.database, guild, channel)
        if fight or any(entry.channel == channel for entry in transaction.table.log.inbox()):
            self._problems.note(guild, campaign, channel, "that channel was deleted, which ended any fight in it.")
        self.deliver(transaction.table)

    async def guard_screens(self, guild_id: int) -> None:
        """A GM's screen stops once a player can see its channel."""
        guild = self._client.get_guild(guild_id)
        async with self._journal.read_only(guild_id) as transaction:
            known = await campaigns.known(transaction)
        for id_, campaign in known.items():
            channel = campaign.settings.screen
            if not (guild and channel):
                continue
            if permissions.open_to_all(guild, channel):
                await self._close_screen(guild_id, id_, "everyone can see that channel now, or it is gone")
            elif await self._is_seen_by_a_player(guild, id_, channel):
                self.close_exposed_screen(guild_id, id_)

    async def _is_seen_by_a_player(self, guild: discord.Guild, campaign: int, channel_id: int) -> bool:
        channel = guild.get_channel(channel_id)
        async with self._journal.reading(guild.id, campaign) as table:
            # If Discord does not answer, it is found out when that player next acts.
            with suppress(*FAILURES):
                return bool(channel and await screens.player_who_sees(table, channel))
        return False

    def close_exposed_screen(self, guild: int, campaign: int) -> None:
        self._background.start(self._close_screen(guild, campaign, "a player can see that channel"))

    async def _close_screen(self, guild: int, campaign: int, why: str) -> None:
        async with self._journal.transaction(guild, campaign=campaign) as transaction:
            if channel := transaction.settings.screen:
                settings.close_screen(transaction)
                self._problems.note(guild, campaign, channel, f"your screen has stopped, since {why}.")
        self.deliver(transaction.table)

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
                delay = 0 if state.urgent else FOLD
                refresh = await self._refreshes.read(guild, channel, lane, delay, state.begin)
                await self._catch_up(refresh, channel, lane, state)
            self._clear_problem(guild, channel, lane)
        except Stuck as stuck:
            log.warning("Cannot show cards in channel %s: %s", channel, stuck)
            self._stuck.add((channel, lane))
            self._problems.note(guild, state.campaign, channel, str(stuck))
        except discord.NotFound:
            await self.channel_gone(guild, channel)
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
        """A channel's problem is over once the last of its stuck lanes has caught up."""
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
            await self.guard_screens(guild)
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
