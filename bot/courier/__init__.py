"""Posts or edits each card that is behind the journal.

A channel has a lane for new cards, one for edits and one for boards, so that none waits behind a slower kind.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import get_args

import aiohttp
import discord

from bot.access import permissions
from bot.cards import entry as entry_card
from bot.cards.card import Card
from bot.courier import render
from bot.courier.messages import Gone, Messages, Stuck
from bot.courier.refresh import BATCH, Refresh, Refreshes
from bot.courier.troubles import Troubles
from bot.journal import campaigns, fights, rulings, settings
from bot.journal.book import Journal
from bot.journal.sitting import Caller
from bot.records import Entry
from bot.records.events import Screen
from bot.store import cards, set_aside
from bot.store.cards import BOARDS, Lane, Shown
from bot.store.file import StorageError
from bot.store.table import Table
from bot.upkeep.chores import Chores

log = logging.getLogger(__name__)

FOLD = 0.25  # Seconds for which a live card waits, so that a burst of changes is one edit.
TIMEOUT = 15
FIRST_RETRY, LAST_RETRY = 10, 320

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


@dataclass
class _Round:
    again: bool = True
    urgent: bool = False
    running: bool = False
    campaign: int = 0
    delay: float = 0
    retry: asyncio.TimerHandle | None = None

    def begin(self) -> None:
        """Whatever has changed until now is in the reading that is about to be made."""
        self.again = self.urgent = False


class Courier:
    def __init__(self, client: discord.Client, journal: Journal, chores: Chores, troubles: Troubles) -> None:
        self._client, self._journal, self._chores, self._troubles = client, journal, chores, troubles
        self.messages = Messages(client, TIMEOUT)
        self._refreshes = Refreshes(journal)
        self._rounds: dict[tuple[int, Lane], _Round] = {}
        self._stuck: set[tuple[int, Lane]] = set()
        self._held: dict[tuple[int, int], bool] = {}  # True once a round has had to pass it over.

    def deliver(self, table: Table) -> None:
        for entry in table.revised.values():
            if entry.posted and entry.delivery.shown < entry.delivery.revision:
                self._wake_for(table.guild, entry)
        for channel in set(table.touched.values()):
            self._wake(table.guild, channel, "board", urgent=False)
            self._wake(table.guild, channel, "edit", urgent=False)

    def wake(self, guild: int, channel: int) -> None:
        for lane in get_args(Lane):
            self._wake(guild, channel, lane)

    def _wake_for(self, guild: int, entry: Entry) -> None:
        lane: Lane = "post" if not entry.delivery.message else "board" if entry.kind in BOARDS else "edit"
        self._wake(guild, entry.channel, lane, urgent=lane != "board")

    def _wake(self, guild: int, channel: int, lane: Lane, *, urgent: bool = True) -> None:
        round_ = self._rounds.setdefault((channel, lane), _Round())
        round_.again, round_.urgent = True, round_.urgent or urgent
        if round_.retry:
            round_.retry.cancel()
            round_.retry = None
        if not round_.running:
            round_.running = True
            self._chores.start(self._run(guild, channel, lane, round_))

    def stop(self) -> None:
        for round_ in self._rounds.values():
            if round_.retry:
                round_.retry.cancel()

    @contextmanager
    def holding(self, guild: int, entry: Entry) -> Iterator[None]:
        """Keep away from a card while it goes out as a reply."""
        self._held[guild, entry.number] = False
        try:
            yield
        finally:
            if self._held.pop((guild, entry.number), False):
                self.wake(guild, entry.channel)

    async def answered(self, table: Table, entry: Entry, card: Card, message: int | None) -> None:
        """Record a card that went out as a reply. If the entry had another, as a moved board does, delete that."""
        if not message:
            return
        old, revision, digest = entry.delivery.message, entry.delivery.revision, render.digest(card)
        # A round under way may land an older edit after this one, so it is left to make the last.
        racing = card.in_place and any((entry.channel, lane) in self._rounds for lane in ("edit", "board"))
        with suppress(StorageError):
            await self._record(
                table.guild, entry, message, *((entry.delivery.shown, None) if racing else (revision, digest))
            )
        if old and old != message:
            with suppress(*FAILURES):
                await self.messages.delete(entry.channel, old)
        if not card.in_place:
            await self.offer(table, entry, message)

    async def offer(self, table: Table, entry: Entry, message: int) -> None:
        """Put ✅ and ❌ on a waiting card or, failing that, buttons."""
        if not entry.waiting or entry.delivery.buttons:
            return
        try:
            await self.messages.react(entry.channel, message, entry_card.CONFIRM, entry_card.REJECT)
        except FAILURES as error:
            log.warning("Using buttons in channel %s, where a reaction failed: %r", entry.channel, error)
            async with self._journal.sitting(table.guild, campaign=table.id) as sitting:
                rulings.use_buttons(sitting, entry.number)
            self.deliver(sitting.table)

    async def lose(self, guild: int, entry: Entry) -> None:
        """Its message is gone. One that people still need is posted again."""
        asking = any(prompt.asking and (entry.kind == "prompt" or not prompt.owed.of_gm) for prompt in entry.prompts)
        revision = entry.delivery.revision
        # Negative, so that the new message has a nonce of its own.
        await self._record(
            guild, entry, None, -revision if entry.pending or entry.kind in BOARDS or asking else revision
        )
        self._wake(guild, entry.channel, "post")

    async def channel_gone(self, guild: int, channel: int) -> None:
        """Its fight ends, or the characters in it could never rest."""
        async with self._journal.looking(guild, Caller(0, "", channel)) as sitting:
            campaign = sitting.table.id
        async with self._journal.sitting(guild, campaign=campaign) as sitting:
            if fight := sitting.table.fights.get(channel):
                fights.close(sitting, fight)
        await cards.give_up_on(self._journal.database, guild, channel)
        if fight or any(entry.channel == channel for entry in sitting.table.inbox()):
            self._troubles.note(guild, campaign, channel, "that channel was deleted, which ended any fight in it.")
        self.deliver(sitting.table)

    async def guard_screens(self, guild_id: int) -> None:
        """A GM's screen stops once everyone can see its channel."""
        guild = self._client.get_guild(guild_id)
        async with self._journal.looking(guild_id) as sitting:
            known = await campaigns.known(sitting)
        for id_, campaign in known.items():
            if guild and (channel := campaign.settings.screen) and permissions.open_to_all(guild, channel):
                async with self._journal.sitting(guild_id, campaign=id_) as sitting:
                    settings.close_screen(sitting)
                advice = "your screen has stopped, since everyone can see that channel now, or it is gone."
                self._troubles.note(guild_id, id_, channel, advice)
                self.deliver(sitting.table)

    async def _record(
        self, guild: int, entry: Entry, message: int | None, revision: int, digest: int | None = None
    ) -> None:
        card = entry.delivery
        await cards.mark(self._journal.database, Shown(message, revision, digest, guild, entry.number, card.message))
        card.message, card.shown, card.digest = message, revision, digest

    async def _run(self, guild: int, channel: int, lane: Lane, round_: _Round) -> None:
        try:
            while round_.again:
                delay = 0 if round_.urgent else FOLD
                refresh = await self._refreshes.read(guild, channel, lane, delay, round_.begin)
                await self._catch_up(refresh, channel, lane, round_)
            if (channel, lane) in self._stuck:
                self._stuck.discard((channel, lane))
                if not any((channel, other) in self._stuck for other in get_args(Lane)):
                    self._troubles.clear(guild, channel)
        except Stuck as stuck:
            log.warning("Cannot show cards in channel %s: %s", channel, stuck)
            self._stuck.add((channel, lane))
            self._troubles.note(guild, round_.campaign, channel, str(stuck))
        except discord.NotFound:
            await self.channel_gone(guild, channel)
        except (*FAILURES, StorageError) as error:
            round_.delay = min(round_.delay * 2 or FIRST_RETRY, LAST_RETRY)
            log.warning("Channel %s will be tried again in %s s: %r", channel, round_.delay, error)
            round_.retry = asyncio.get_running_loop().call_later(round_.delay, self._wake, guild, channel, lane)
        finally:
            round_.running = False
            if not round_.retry:
                del self._rounds[channel, lane]

    async def _catch_up(self, refresh: Refresh, channel: int, lane: Lane, round_: _Round) -> None:
        behind = refresh.behind[lane]
        for card in behind:
            table = refresh.tables[card.campaign]
            round_.campaign = card.campaign
            if (table.guild, card.number) in self._held:
                self._held[table.guild, card.number] = True
                continue
            entry = await table.entry(card.number)
            if not entry:
                await cards.give_up_on(self._journal.database, table.guild, channel, card.number)
            elif bool(entry.delivery.message) != (lane == "post") and entry.delivery.shown < card.revision:
                entry.delivery.revision = card.revision
                await self._show(table, entry)
            await set_aside.unreadable(table)
            if len(behind) == BATCH:
                round_.again = round_.urgent = True

    async def _show(self, table: Table, entry: Entry) -> None:
        guild, delivery = table.guild, entry.delivery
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
        try:
            if (digest := render.digest(card)) != delivery.digest:
                await self.messages.edit(guild, entry.channel, delivery.message, card)
        except Gone:
            await self.lose(guild, entry)
        else:
            await self._record(guild, entry, delivery.message, delivery.revision, digest)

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
            await self.offer(table, entry, message)
