"""Every command and button passes through here: one transaction, then the reply, then the courier."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot import permissions
from bot.cards import entry as entry_card
from bot.cards.card import Card
from bot.cards.text import aside
from bot.flood import FloodGate
from bot.journal.settle import settle
from bot.journal.sitting import Caller, Sitting
from bot.records import Entry
from bot.reply import Reply
from bot.store.file import StorageError
from bot.store.table import Table
from rules.refusal import Refused

if TYPE_CHECKING:
    from bot.client import Corpsman

log = logging.getLogger(__name__)

Work = Callable[[Sitting], Entry | Card | Awaitable[Entry | Card]]
Step = Callable[[], Awaitable[object]]

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
FAULT = "Something went wrong on the bot's side, and nothing was changed. Try again, or tell whoever hosts it."


class _Repeated(Exception):
    """Discord sent an event again that is already in the journal."""


class Desk:
    def __init__(self, bot: "Corpsman") -> None:
        self._bot = bot
        self.gate = FloodGate(bot.journal.now)
        self._serving: dict[int, asyncio.Task[object] | None] = {}

    async def serve(
        self, interaction: discord.Interaction, work: Work, *, first: Step | None = None, last: Step | None = None
    ) -> None:
        """`first` and `last` run outside the transaction, so they may take their time or call Discord."""
        if interaction.id in self._serving:
            return
        self._serving[interaction.id] = asyncio.current_task()
        reply = Reply(interaction)
        try:
            await self._serve(interaction, reply, work, first, last)
        except UNREACHABLE as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, error)
        finally:
            del self._serving[interaction.id]
            await reply.late()

    async def finish(self, patience: float) -> None:
        if tasks := set(filter(None, self._serving.values())):
            await asyncio.wait(tasks, timeout=patience)

    async def _serve(
        self, interaction: discord.Interaction, reply: Reply, work: Work, first: Step | None, last: Step | None
    ) -> None:
        with ExitStack() as after_reply:
            try:
                guild, caller = identify(interaction)
                missing = permissions.missing(interaction.app_permissions, interaction.channel)
                may_post = permissions.TO_POST.isdisjoint(missing)
                if first:
                    await first()
                async with self._bot.journal.sitting(guild, caller) as sitting:
                    entry, card = await self._work(interaction, sitting, work)
                    table = sitting.table
                    # Where the bot may not post, the other cards that this action caused go out as follow-ups.
                    caused = [e for e in table.added if e is not entry and e.channel == caller.channel]
                    replies = [entry, *([] if may_post else caused)] if entry and not entry.private else []
                    for held in replies:
                        after_reply.enter_context(self._bot.courier.holding(guild, held))
            except _Repeated:
                return
            except Exception as error:
                await reply.send(aside(_explain(error)))
                return
            after_reply.callback(self._bot.publish, table, visited=caller.channel)
            if last:
                await last()
            await (self._show(reply, table, replies, card, may_post=may_post) if replies else self._tell(reply, card))
        if sitting.gm and (advice := self._bot.troubles.news(guild, caller.channel, missing)):
            await reply.send(Card(content=advice, private=True))

    async def _work(self, interaction: discord.Interaction, sitting: Sitting, work: Work) -> tuple[Entry | None, Card]:
        if sitting.table.repeated:
            raise _Repeated
        if not sitting.gm:
            self.gate.admit(sitting.actor.id)
        result = work(sitting)
        if inspect.isawaitable(result):
            result = await result
        await settle(sitting)
        if added := sitting.table.added:
            next((entry for entry in added if entry is result), added[0]).interaction = interaction.id
        if isinstance(result, Card):
            return None, result
        # Drawn before the commit, so that a card that cannot be drawn changes nothing.
        card = await entry_card.card(result, sitting.table)
        card.in_place = interaction.message is not None and result.interaction != interaction.id
        return result, card

    async def _tell(self, reply: Reply, card: Card) -> None:
        if not card.private and await reply.late():
            # The first message after a private deferral is private, whatever it asks for.
            await reply.send(aside("Sorry for the wait."))
        await reply.send(card)
        if card.then:
            await reply.send(card.then)

    async def _show(self, reply: Reply, table: Table, entries: list[Entry], card: Card, *, may_post: bool) -> None:
        courier = self._bot.courier
        entry, *others = entries
        if await reply.late():
            await reply.send(aside(f"Done, as #{entry.number}. Sorry for the wait."))
            if card.in_place or (may_post and not entry.message):
                return
        await courier.answered(table.guild, entry, await reply.send(card), in_place=card.in_place)
        for other in others:
            async with self._bot.journal.reading(table.guild) as now:
                card = await entry_card.card(other, now)
            await courier.answered(table.guild, other, await reply.send(card), in_place=False)


def identify(interaction: discord.Interaction) -> tuple[int, Caller]:
    if not interaction.guild_id or not interaction.channel_id or not isinstance(interaction.user, discord.Member):
        raise Refused("Sheets belong to a server, so this does not work in a DM. Use it in your game's channel.")
    return interaction.guild_id, permissions.caller(interaction.user, interaction.channel_id, interaction)


def _explain(error: Exception) -> str:
    if isinstance(error, Refused):
        return str(error)
    if isinstance(error, StorageError):
        log.error("%s", error)
        return f"Nothing was changed. Tell whoever hosts the bot that its database {error.cause}."
    log.error("A command failed and was rolled back", exc_info=error)
    return FAULT
