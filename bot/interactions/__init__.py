"""Serves every command and button: one transaction, then the reply, then whatever else the caller should hear."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.access import permissions, screens
from bot.access.presence import Presence
from bot.cards import controls
from bot.cards import entry as entry_card
from bot.cards.card import Card, Offer
from bot.cards.text import aside, plain
from bot.interactions import lost_cards, secret_options
from bot.interactions.flood import FloodGate
from bot.interactions.hidden_turns import HiddenTurnNotes
from bot.interactions.openings import OpeningNotes
from bot.interactions.reply import Reply
from bot.interactions.undecided import Either, Undecided
from bot.interactions.untold import UntoldSecrets
from bot.journal.combat.turns import hold_on
from bot.journal.opening import Journal
from bot.journal.settle import settle
from bot.journal.transaction import Caller, Transaction
from bot.posting import Poster, render
from bot.posting.messages import FAILURES
from bot.posting.problems import Problems
from bot.records.entry import Entry
from bot.store import servers, set_aside, workload
from bot.store.file import StorageError
from bot.store.table import Table
from bot.upkeep.channels import ChannelWatch
from bot.view import PUBLIC
from rules.core.refusal import Refused
from rules.core.wording import series

log = logging.getLogger(__name__)

Work = Callable[[Transaction], Entry | Card | Awaitable[Entry | Card]]

FAULT = "Something went wrong on the bot's side, and nothing was changed. Try again, or tell whoever hosts it."
UNJOINED = "I am not in this private thread, so I cannot post, edit or see reactions here. Mention me once to add me."
_MOST_UNREADABLE_NAMED = 20


class _Repeated(Exception):
    """Discord sent an event again that is already in the journal."""


class _WhichCampaign(Exception):
    """The channel serves several campaigns. The argument has the name of each by its id."""


@dataclass(frozen=True)
class Steps:
    """What to do around a command's work.

    `first` and `last` run outside the transaction, so they may take their time or call Discord.
    """

    first: Callable[[], Awaitable[object]] | None = None
    last: Callable[[], Awaitable[Card]] | None = None  # The card that this returns is the reply.
    then: Sequence[Card] = ()  # These follow the reply, and the work may still add to them.
    saves: bool = True
    campaign: int | None = None  # The caller has said that the work is for this campaign.
    closes: bool = False  # If the work makes an entry, its title replaces the private message that was pressed.


class Dispatcher:
    def __init__(
        self,
        journal: Journal,
        poster: Poster,
        channels: ChannelWatch,
        problems: Problems,
        presence: Presence,
        publish: Callable[..., None],
    ) -> None:
        self._journal = journal
        self._poster = poster
        self._channels = channels
        self._problems = problems
        self._presence = presence
        self._publish = publish
        self.gate = FloodGate(journal.now)
        self.undecided = Undecided()
        self.untold = UntoldSecrets()
        self._hidden_turns = HiddenTurnNotes()
        self._openings = OpeningNotes()
        self._serving: dict[int, asyncio.Task[object] | None] = {}

    async def look(self, interaction: discord.Interaction, work: Work) -> None:
        """Serve work that changes nothing, and so need not take the server's lock."""
        await self.serve(interaction, work, saves=False)

    async def serve(self, interaction: discord.Interaction, work: Work, **steps: Any) -> None:
        if interaction.id in self._serving:
            return
        self._serving[interaction.id] = asyncio.current_task()
        reply = Reply(interaction, self._poster, self._problems)
        try:
            await self._serve(interaction, reply, work, Steps(**steps))
            guild = interaction.guild_id
            if guild and self._presence.absent_from(guild):
                await self._invite(guild, reply)
        except (*FAILURES, StorageError) as error:
            # An error from the network can quote the address, which holds the interaction's token.
            log.warning("Could not answer interaction %s: %s", interaction.id, repr(error).replace(reply.token, "…"))
        finally:
            del self._serving[interaction.id]
            await reply.late()

    async def finish(self, patience: float) -> None:
        tasks = {task for task in self._serving.values() if task}
        if tasks:
            await asyncio.wait(tasks, timeout=patience)

    async def _invite(self, guild: int, reply: Reply) -> None:
        """Ask a server that has only the bot's commands to add the bot itself."""
        # This restarts the wait before a purge, so that a server that is being played is never purged.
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
                opened = self._journal.transaction if steps.saves else self._journal.read_only
                campaign = campaign if steps.campaign is None else steps.campaign
                async with opened(guild, caller, campaign) as transaction:
                    if not transaction.gm and screens.is_seen_by_caller(transaction.table, interaction):
                        after_reply.callback(self._channels.close_exposed_screen, guild, transaction.table.id)
                    if transaction.rivals:
                        raise _WhichCampaign(transaction.rivals)
                    entry, card = await self._work(interaction, transaction, work)
                    table = transaction.table
                    replies = _entries_in_reply(entry, table, caller.channel, may_post=may_post)
                    for replied in replies:
                        after_reply.enter_context(self._poster.holding(guild, replied))
            except _Repeated:
                return
            except _WhichCampaign as question:
                await reply.send(self._ask_which(interaction, question.args[0], work, steps))
                return
            except Either as either:
                await reply.send(self.undecided.offer(interaction.id, either))
                return
            except Exception as error:
                await reply.send(_explain(error))
                return
            for committed in (transaction, *transaction.others):
                after_reply.callback(self._publish, committed.table, visited=caller.channel)
            if steps.last:
                card = await _run_last_step(steps.last)
            if not card.private and secret_options.tell_a_secret(interaction, transaction, entry):
                reply.secret_options = True
            if entry and steps.closes:
                await reply.send(replace(aside(f"Done. {entry.result.title}"), in_place=True))
            if entry and entry.posted and entry.channel != caller.channel:
                await self._send_card(reply, await _told_elsewhere(interaction, transaction, entry, card))
            elif replies:
                await self._send_entries(reply, table, replies, card, may_post=may_post)
            else:
                await self._send_card(reply, card)
        if reply.opened_form:
            return
        unjoined = shut_out and bool(replies) and not self._presence.absent_from(guild)
        follow_ups = [*self._asides(transaction, entry, missing, unjoined=unjoined), *steps.then]
        if table.fights:
            follow_ups += self._hidden_turns.news(transaction, card)
        follow_ups += await self._openings.news(transaction, [card, *follow_ups])
        for follow_up in follow_ups:
            await reply.send(replace(follow_up, campaign=table.id, last_number=table.numbering.last_number))
        if transaction.gm and table.untold:
            await set_aside.told(table)

    def _ask_which(self, interaction: discord.Interaction, campaigns: dict[int, str], work: Work, steps: Steps) -> Card:
        async def resume(answer: discord.Interaction, campaign: int) -> None:
            await self.serve(answer, work, **{**vars(steps), "campaign": campaign})

        return self.undecided.ask(interaction.id, campaigns, resume)

    def _asides(
        self, transaction: Transaction, entry: Entry | None, missing: list[str], *, unjoined: bool
    ) -> Iterator[Card]:
        """Yield the private notes that follow the reply: warnings, then what only the caller may know."""
        table = transaction.table
        if unjoined:
            yield aside(UNJOINED)
        if transaction.gm:
            advice = self._problems.news(table.guild, transaction.channel, missing, table.id)
            if advice:
                yield Card(content=advice, private=True)
            if untold := self.untold.take(table.guild, table.id):
                yield entry_card.secrets([plain(line) for line in untold])
        if transaction.gm and table.untold:
            lost = series(table.untold[:_MOST_UNREADABLE_NAMED])
            yield aside(f"⚠️ I could not read {lost}. That is set aside, not deleted: tell whoever hosts the bot.")
        entries = transaction.written
        # An older entry, such as a board that is being moved, has had its secrets told.
        if not entries and any(entry is added for added in table.changes.added):
            assert entry
            entries = [entry]
        for written in entries:
            if secrets := entry_card.for_the_caller(written, transaction.view):
                yield secrets

    async def _work(
        self, interaction: discord.Interaction, transaction: Transaction, work: Work
    ) -> tuple[Entry | None, Card]:
        if transaction.table.repeated:
            raise _Repeated
        if interaction.message:
            await lost_cards.require_known(interaction, transaction.table, self._poster.messages.up_since)
        if not transaction.gm:
            self.gate.admit(transaction.member.id)
        await workload.end_stage()
        result = await workload.run(transaction.table, work, transaction)
        if inspect.isawaitable(result):
            result = await result
        await settle(transaction)
        if added := transaction.table.changes.added:
            # One new entry carries the interaction's id, so that a repeat of the interaction is recognised.
            main_entry = next((entry for entry in added if entry is result), added[0])
            main_entry.interaction = interaction.id
        if isinstance(result, Card):
            result.campaign, result.last_number = transaction.table.id, transaction.table.numbering.last_number
            fight = transaction.table.fights.get(transaction.channel)
            if fight and result.embeds and not result.private and not hold_on(transaction.table, fight):
                # A public card such as the party's is now the newest message, so it needs the turn's controls.
                result.rows = (await controls.of(fight, transaction.table, PUBLIC)).rows(result.rows, [], [])
            return None, result
        await workload.end_stage()
        # The card is drawn before the commit, so that a card that cannot be drawn changes nothing.
        card = await entry_card.card(result, transaction.table)
        card.in_place = interaction.message is not None and result.interaction != interaction.id
        return result, card

    async def _send_card(self, reply: Reply, card: Card) -> None:
        if card.form and await reply.late():
            card = aside("That took too long to open. Tap it again.")
        elif not card.private and not card.form:
            excuse = await reply.why_private()
            if excuse:
                await reply.send(aside(excuse))
        await reply.send(card)
        if card.then:
            await reply.send(replace(card.then, campaign=card.campaign, last_number=card.last_number))

    async def _send_entries(
        self, reply: Reply, table: Table, entries: list[Entry], card: Card, *, may_post: bool
    ) -> None:
        """Send `card`, which is the first entry's, and then the cards of the others."""
        entry, *others = entries
        if excuse := await reply.why_private():
            await reply.send(aside(f"Done, as #{entry.number}. {excuse}"))
            left_to_poster = card.in_place or (may_post and not entry.delivery.message)
            if left_to_poster:
                return
        message = await reply.send(card)
        await self._poster.answered(table, entry, card, message, reply.token)
        for other in others:
            card = await entry_card.card(other, table)
            message = await reply.send(card)
            await self._poster.answered(table, other, card, message, reply.token)


def _entries_in_reply(entry: Entry | None, table: Table, channel: int, *, may_post: bool) -> list[Entry]:
    """Return the entries whose cards go out through the interaction, and not through the poster."""
    if not entry or not entry.posted or entry.channel != channel:
        return []
    if may_post:
        return [entry]
    # Where the bot may not post, the other cards that this action caused go out as follow-ups.
    caused = [
        other for other in table.changes.added if other is not entry and other.posted and other.channel == channel
    ]
    return [entry, *caused]


async def _told_elsewhere(interaction: discord.Interaction, transaction: Transaction, entry: Entry, card: Card) -> Card:
    """The reply for an entry whose card the poster posts in its fight's channel: a private copy of that card."""
    table = transaction.table
    screen = await table.log.entry(table.campaign.screen_card) if interaction.message else None
    if screen and interaction.message and interaction.message.id == screen.delivery.message:
        # The screen shows the result itself, and so stays the newest message in the GM's channel.
        return replace(await entry_card.card(screen, table), in_place=True, private=True)
    was_private = bool(interaction.message and interaction.message.flags.ephemeral)
    where = f"Told in <#{entry.channel}>."
    return replace(card, content=where, pings=(), private=True, in_place=card.in_place and was_private)


def campaign_of(interaction: discord.Interaction) -> int | None:
    """Return the campaign in a button's, menu's or form's id. It is None for a command, which uses its channel's."""
    data: Any = interaction.data
    return render.route(data["custom_id"]).campaign if "custom_id" in data else None


def identify(interaction: discord.Interaction) -> tuple[int, Caller, int | None]:
    """Return the server, the caller and, for a button or a form, the campaign that it belongs to."""
    if not interaction.guild_id or not interaction.channel_id or not isinstance(interaction.user, discord.Member):
        raise Refused("Sheets belong to a server, so this does not work in a DM. Use it in your game's channel.")
    caller = permissions.caller(interaction.user, interaction.channel_id, interaction)
    return interaction.guild_id, caller, campaign_of(interaction)


async def _run_last_step(last: Callable[[], Awaitable[Card]]) -> Card:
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
