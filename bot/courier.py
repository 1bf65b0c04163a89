"""Makes Discord show what the journal says: it posts or edits each card that is behind, channel by channel."""

import asyncio
import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot import permissions, render, troubles
from bot.cards import entry as entry_card
from bot.cards.card import Card
from bot.journal import fights
from bot.records import Entry
from bot.store import history, servers
from bot.store.file import StorageError
from bot.store.servers import Shown
from bot.store.table import Table

if TYPE_CHECKING:
    from bot.client import Corpsman

log = logging.getLogger(__name__)

FOLD = 0.25  # Seconds for which a board waits, so that a burst of changes is one edit.
FIRST_RETRY, LAST_RETRY = 10, 320
BATCH = 20

UNKNOWN_CHANNEL, TOO_OLD_TO_EDIT, ARCHIVED, LOCKED = 10003, 30046, 50083, 160005


class _Stuck(Exception):
    """Only a person can fix this, so there is no retry until one does something in the channel."""


@dataclass
class _Round:
    again: bool = True
    urgent: bool = False
    running: bool = False
    delay: float = FIRST_RETRY
    retry: asyncio.TimerHandle | None = None


class Courier:
    def __init__(self, bot: "Corpsman") -> None:
        self._bot = bot
        self._rounds: dict[int, _Round] = {}
        self._held: dict[tuple[int, int], bool] = {}  # True once a round has had to pass it over.
        self._marks: list[Shown] = []
        self._recording: asyncio.Future[None] | None = None
        self.up_since = 0.0

    def deliver(self, table: Table) -> None:
        for entry in table.revised.values():
            if not entry.private and entry.shown < entry.revision:
                self.wake(table.guild, entry.channel, urgent=entry.kind != "fight_start" or not entry.message)

    def wake(self, guild: int, channel: int, *, urgent: bool = True) -> None:
        round_ = self._rounds.setdefault(channel, _Round())
        round_.again, round_.urgent = True, round_.urgent or urgent
        if round_.retry:
            round_.retry.cancel()
            round_.retry = None
        if not round_.running:
            round_.running = True
            self._bot.chores.start(self._run(guild, channel, round_))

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

    async def answered(self, guild: int, entry: Entry, message: int | None, *, in_place: bool) -> None:
        """Record a card that went out as a reply. If the entry had another, as a moved board does, delete that."""
        # A round under way may land an older edit after this one, so it is left to make the last.
        if not message or (in_place and entry.channel in self._rounds):
            return
        old = entry.message
        with suppress(StorageError):
            await self._record(guild, entry, message, entry.revision)
        if old and old != message:
            with suppress(discord.HTTPException):
                await self._channel(entry.channel).get_partial_message(old).delete()
        if not in_place:
            await self._bot.reactions.offer(guild, entry, message)

    async def lose(self, guild: int, entry: Entry) -> None:
        """Its message is gone. One that people still need is posted again."""
        needed = entry.waiting or entry.kind == "fight_start" or any(p.asking for p in entry.shown_prompts)
        # Negative, so that the new message has a nonce of its own.
        await self._record(guild, entry, None, -entry.revision if needed else entry.revision)
        self.wake(guild, entry.channel)

    async def channel_gone(self, guild: int, channel: int) -> None:
        """Its fight ends, or the characters in it could never rest."""
        async with self._bot.journal.sitting(guild) as sitting:
            if fight := sitting.table.fights.get(channel):
                fights.close(sitting, fight)
        async with self._bot.journal.database.transaction() as db:
            await servers.give_up_on(db, guild, channel)
        if fight or any(entry.channel == channel for entry in sitting.table.inbox()):
            self._bot.troubles.note(guild, channel, "that channel was deleted, which ended any fight in it.")

    async def _record(self, guild: int, entry: Entry, message: int | None, revision: int) -> None:
        """Marks that arrive together share a transaction, and so one write to the disk."""
        self._marks.append(Shown(message, revision, guild, entry.number, entry.message))
        self._recording = self._recording or asyncio.ensure_future(self._write_marks())
        await asyncio.shield(self._recording)
        entry.message, entry.shown = message, revision

    async def _write_marks(self) -> None:
        mine = self._recording
        try:
            async with self._bot.journal.database.transaction() as db:
                marks, self._marks, self._recording = self._marks, [], None
                await servers.mark_shown(db, marks)
        finally:
            if self._recording is mine:
                self._recording = None

    def _channel(self, channel: int) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(channel)

    async def _run(self, guild: int, channel: int, round_: _Round) -> None:
        troubled = self._bot.troubles
        try:
            while round_.again:
                if not round_.urgent:
                    await asyncio.sleep(FOLD)
                round_.again = round_.urgent = False
                await self._catch_up(guild, channel, round_)
            troubled.clear(guild, channel)
        except _Stuck as stuck:
            log.warning("Cannot show cards in channel %s: %s", channel, stuck)
            troubled.note(guild, channel, str(stuck))
        except discord.NotFound:
            await self.channel_gone(guild, channel)
        except (discord.HTTPException, aiohttp.ClientError, OSError, StorageError) as error:
            log.warning("Channel %s will be tried again in %s s: %s", channel, round_.delay, error)
            round_.retry = asyncio.get_running_loop().call_later(round_.delay, self.wake, guild, channel)
            round_.delay = min(round_.delay * 2, LAST_RETRY)
        finally:
            round_.running = False
            if not round_.retry:
                del self._rounds[channel]

    async def _catch_up(self, guild: int, channel: int, round_: _Round) -> None:
        async with self._bot.journal.reading(guild) as table:
            behind = await history.behind(table, channel, BATCH)
            free = [entry for entry in behind if (guild, entry.number) not in self._held]
            for entry in behind:
                if (guild, entry.number) in self._held:
                    self._held[guild, entry.number] = True
            cards = [(entry, await entry_card.card(entry, table)) for entry in free]
        for entry, card in cards:
            await self._show(guild, entry, card)
        if len(behind) == BATCH and free:
            round_.again = round_.urgent = True

    async def _show(self, guild: int, entry: Entry, card: Card) -> None:
        missing = permissions.missing_in(self._bot, guild, entry.channel)
        # Checked first, because an edit without Embed Links succeeds and drops the embed.
        if (permissions.TO_EDIT if entry.message else permissions.TO_POST).intersection(missing):
            raise _Stuck(troubles.lacking(missing))
        try:
            if entry.message:
                await self._channel(entry.channel).get_partial_message(entry.message).edit(**render.for_edit(card))
                await self._record(guild, entry, entry.message, entry.revision)
            else:
                await self._post(guild, entry, card, missing)
        except discord.HTTPException as error:
            if error.code in (ARCHIVED, LOCKED):
                raise _Stuck("the thread is archived or locked. Reopen it, or post in it.") from error
            if error.status in (401, 403):
                raise _Stuck("Discord refused me. /gm settings there lists any missing permission.") from error
            if (
                entry.message
                and error.code != UNKNOWN_CHANNEL
                and (error.status == 404 or error.code == TOO_OLD_TO_EDIT)
            ):
                await self.lose(guild, entry)
            elif error.status == 404 and error.code != UNKNOWN_CHANNEL:
                raise _Stuck("Discord cannot find the channel.") from error
            elif error.status in (404, 429) or error.status >= 500:
                raise
            else:
                log.error("Discord will not take the card of entry %s in server %s: %s", entry.number, guild, error)
                await self._record(guild, entry, entry.message, entry.revision)

    async def _post(self, guild: int, entry: Entry, card: Card, missing: list[str]) -> None:
        message = await self._already_posted(entry) if "Read Message History" not in missing else None
        if not message:
            nonce = hashlib.blake2s(f"{guild} {entry.number} {entry.at} {entry.shown}".encode(), digest_size=12)
            arguments = await render.for_sending(card, attach="Attach Files" not in missing)
            message = (await self._channel(entry.channel).send(**arguments, nonce=nonce.hexdigest())).id
        # That may be an earlier try's message, with its old content, so a card that has changed is edited too.
        await self._record(guild, entry, message, max(entry.revision - 1, 1))
        if entry.shown < entry.revision:
            self.wake(guild, entry.channel)
        await self._bot.reactions.offer(guild, entry, message)

    async def _already_posted(self, entry: Entry) -> int | None:
        """A reply has no nonce and a nonce soon expires, so a card that may be out is looked for by its number."""
        if entry.shown or not (entry.interaction or entry.at < self.up_since):
            return None
        start = entry.interaction or discord.utils.time_snowflake(datetime.fromtimestamp(entry.at - 60, UTC))
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in self._channel(entry.channel).history(limit=100, after=discord.Object(start)):
                numbers = {(embed.footer.text or "").split(" ")[0] for embed in message.embeds}
                if message.author == self._bot.user and f"#{entry.number}" in numbers:
                    return message.id
        return None
