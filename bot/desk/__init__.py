"""Serves every command and button: one transaction, then the reply, then whatever else the caller should hear."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.access import permissions
from bot.access.presence import Presence
from bot.cards import entry as entry_card
from bot.cards.card import Card, Offer
from bot.cards.text import aside
from bot.courier import FAILURES, Courier, render
from bot.courier.troubles import Troubles
from bot.desk import secret_options
from bot.desk.flood import FloodGate
from bot.desk.reply import Reply
from bot.journal.book import Journal
from bot.journal.settle import settle
from bot.journal.sitting import Caller, Sitting
from bot.records import Entry
from bot.store import servers, set_aside
from bot.store.file import StorageError
from bot.store.table import Table
from rules.refusal import Refused
from rules.wording import series

log = logging.getLogger(__name__)

Work = Callable[[Sitting], Entry | Card | Awaitable[Entry | Card]]

FAULT = "Something went wrong on the bot's side, and nothing was changed. Try again, or tell whoever hosts it."
UNJOINED = "I am not in this private thread, so I cannot post, edit or see reactions here. Mention me once to add me."


class _Repeated(Exception):
    """Discord sent an event again that is already in the journal."""


@dataclass(frozen=True)
class Steps:
    """`first` and `last` run outside the transaction, so they may take their time or call Discord."""

    first: Callable[[], Awaitable[object]] | None = None
    last: Callable[[], Awaitable[Card]] | None = None  # Gives the reply.
    then: Sequence[Card] = ()  # Follow-ups, which the work may still add to.
    saves: bool = True


class Desk:
    def __init__(
        self, journal: Journal, courier: Courier, troubles: Troubles, presence: Presence, publish: Callable[..., None]
    ) -> None:
        self._journal, self._courier, self._troubles = journal, courier, troubles
        self._presence, self._publish = presence, publish
        self.gate = FloodGate(journal.now)
        self._serving: dict[int, asyncio.Task[object] | None] = {}

    async def look(self, interaction: discord.Interaction, work: Work) -> None:
        """For work that changes nothing, and so need hold nobody up."""
        await self.serve(interaction, work, saves=False)

    async def serve(self, interaction: discord.Interaction, work: Work, **steps: Any) -> None:
        if interaction.id in self._serving:
            return
        self._serving[interaction.id] = asyncio.current_task()
        reply = Reply(interaction)
        try:
            await self._serve(interaction, reply, work, Steps(**steps))
            if (guild := interaction.guild_id) and self._presence.absent_from(guild):
                await self._invite(guild, reply)
        except (*FAILURES, StorageError) as error:
            log.warning("Could not answer interaction %s: %r", interaction.id, error)
        finally:
            del self._serving[interaction.id]
            await reply.late()

    async def finish(self, patience: float) -> None:
        if tasks := set(filter(None, self._serving.values())):
            await asyncio.wait(tasks, timeout=patience)

    async def _invite(self, guild: int, reply: Reply) -> None:
        """A server that is being played is never purged."""
        await servers.set_left(self._journal.database, guild, self._journal.now())
        if not reply.opened_form:
            words = "Only my commands are in this server, so I cannot see GM roles, post turns or read reactions."
            await reply.send(Card(content=f"⚠️ {words} An admin can add me: {self._presence.invitation}", private=True))

    async def _serve(self, interaction: discord.Interaction, reply: Reply, work: Work, steps: Steps) -> None:
        with ExitStack() as after_reply:
            try:
                guild, caller, campaign = identify(interaction)
                missing = permissions.missing(interaction.app_permissions, interaction.channel)
                shut_out = permissions.shut_out(interaction)
                may_post = permissions.TO_POST.isdisjoint(missing) and not shut_out
                if steps.first:
                    await steps.first()
                opening = self._journal.sitting if steps.saves else self._journal.looking
                async with opening(guild, caller, campaign) as sitting:
                    entry, card = await self._work(interaction, sitting, work)
                    table = sitting.table
                    # Where the bot may not post, the other cards that this action caused go out as follow-ups.
                    caused = [e for e in table.added if e is not entry and e.posted and e.channel == caller.channel]
                    replies = [entry, *([] if may_post else caused)] if entry and entry.posted else []
                    for held in replies:
                        after_reply.enter_context(self._courier.holding(guild, held))
            except _Repeated:
                return
            except Exception as error:
                await reply.send(_explain(error))
                return
            for each in (sitting, *sitting.others):
                after_reply.callback(self._publish, each.table, visited=caller.channel)
            if steps.last:
                card = await _finished(steps.last)
            if not card.private and secret_options.tell_a_secret(interaction, sitting, entry):
                reply.secret_options = True
            await (self._show(reply, table, replies, card, may_post=may_post) if replies else self._tell(reply, card))
        if reply.opened_form:
            return
        unjoined = shut_out and bool(replies) and not self._presence.absent_from(guild)
        for more in (*self._asides(sitting, entry, missing, unjoined=unjoined), *steps.then):
            await reply.send(replace(more, campaign=table.id))
        if sitting.gm and table.untold:
            await set_aside.told(table)

    def _asides(self, sitting: Sitting, entry: Entry | None, missing: list[str], *, unjoined: bool) -> Iterator[Card]:
        table = sitting.table
        if unjoined:
            yield aside(UNJOINED)
        if sitting.gm and (advice := self._troubles.news(table.guild, sitting.channel, missing, table.id)):
            yield Card(content=advice, private=True)
        if sitting.gm and table.untold:
            lost = series(table.untold[:20])
            yield aside(f"⚠️ I could not read {lost}. That is set aside, not deleted: tell whoever hosts the bot.")
        for told in sitting.written or filter(None, [entry]):
            if secrets := entry_card.for_the_caller(told, sitting.view):
                yield secrets

    async def _work(self, interaction: discord.Interaction, sitting: Sitting, work: Work) -> tuple[Entry | None, Card]:
        if sitting.table.repeated:
            raise _Repeated
        if not sitting.gm:
            self.gate.admit(sitting.actor.id)
        result = await sitting.table.run(work, sitting)
        if inspect.isawaitable(result):
            result = await result
        await settle(sitting)
        if added := sitting.table.added:
            next((entry for entry in added if entry is result), added[0]).interaction = interaction.id
        if isinstance(result, Card):
            result.campaign = sitting.table.id
            return None, result
        # Drawn before the commit, so that a card that cannot be drawn changes nothing.
        card = await entry_card.card(result, sitting.table)
        card.in_place = interaction.message is not None and result.interaction != interaction.id
        return result, card

    async def _tell(self, reply: Reply, card: Card) -> None:
        if card.form and await reply.late():
            card = aside("That took too long to open. Tap it again.")
        elif not card.private and not card.form and (excuse := await reply.why_private()):
            await reply.send(aside(excuse))
        await reply.send(card)
        if card.then:
            await reply.send(replace(card.then, campaign=card.campaign))

    async def _show(self, reply: Reply, table: Table, entries: list[Entry], card: Card, *, may_post: bool) -> None:
        entry, *others = entries
        if excuse := await reply.why_private():
            await reply.send(aside(f"Done, as #{entry.number}. {excuse}"))
            if card.in_place or (may_post and not entry.delivery.message):
                return
        await self._courier.answered(table, entry, card, await reply.send(card))
        for other in others:
            card = await entry_card.card(other, table)
            await self._courier.answered(table, other, card, await reply.send(card))


def campaign_of(interaction: discord.Interaction) -> int | None:
    """A button belongs to its card's campaign, and a command to its channel's."""
    data: Any = interaction.data
    return render.route(data["custom_id"])[2] if "custom_id" in data else None


def identify(interaction: discord.Interaction) -> tuple[int, Caller, int | None]:
    if not interaction.guild_id or not interaction.channel_id or not isinstance(interaction.user, discord.Member):
        raise Refused("Sheets belong to a server, so this does not work in a DM. Use it in your game's channel.")
    caller = permissions.caller(interaction.user, interaction.channel_id, interaction)
    return interaction.guild_id, caller, campaign_of(interaction)


async def _finished(last: Callable[[], Awaitable[Card]]) -> Card:
    try:
        return await last()
    except StorageError as error:
        return aside(
            f"That is begun, and will be finished later. Tell whoever hosts the bot that its database {error.cause}."
        )


def _explain(error: Exception) -> Card:
    if isinstance(error, Offer):
        return replace(aside(str(error)), rows=[[error.button]], campaign=error.campaign)
    if isinstance(error, Refused):
        return aside(str(error))
    if isinstance(error, StorageError):
        log.error("%s", error)
        return aside(f"Nothing was changed. Tell whoever hosts the bot that its database {error.cause}.")
    log.error("A command failed and was rolled back", exc_info=error)
    return aside(FAULT)
