"""Asking which kind of creature a shape or a summons is to be."""

from collections.abc import Sequence
from typing import cast

import discord

from bot.cards.card import CHOICES, ROWS
from bot.client import Corpsman
from bot.interactions.undecided import Either
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.core import doing, offering
from rules.core.actions import Action

HELP = "For a shape or a summons: the kind of creature"


def offered(transaction: Transaction, action: Action, targets: list[Character], actor: Character) -> dict[str, str]:
    known = [target.sheet.under(transaction.settings) for target in targets if transaction.view.opens(target.sheet)]
    return offering.kinds_for(actor.sheet.under(transaction.settings), action, known)


def perform_or_ask(
    transaction: Transaction, action: Action, targets: list[Character], actor: Character, notes: Sequence[str] = ()
) -> Entry:
    """Perform an action, after a private menu if it takes a kind of creature."""
    kinds = offered(transaction, action, targets, actor)
    if not kinds:
        return actions.perform(transaction, action, targets, actor, notes=notes)
    # Whatever would refuse it with any kind does so before the question.
    doing.prepared(actor.sheet.under(transaction.settings), action)

    async def answered(press: discord.Interaction, place: int) -> None:
        def perform(later: Transaction) -> Entry:
            user = lookup.by_id(later, actor.id)
            later.require_owner(user, "act for them")
            chosen = action.but(creature=list(kinds)[place])
            return actions.perform(later, chosen, [lookup.by_id(later, one.id) for one in targets], user, notes=notes)

        await cast(Corpsman, press.client).dispatcher.serve(press, perform)

    more = " For one that is not listed, type the command, with kind." if len(kinds) > CHOICES * ROWS else ""
    raise Either(f"Which kind?{more}", list(kinds.values()), answered, transaction.table.id)
