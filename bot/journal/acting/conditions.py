"""A condition that the table types, which may say who holds its targets."""

import re

from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.core import names
from rules.core.actions import AddCondition
from rules.core.conditions import GRAPPLED
from rules.core.refusal import Refused

_GRAPPLED_BY = re.compile(rf"{GRAPPLED}[ (]+by ([^()]+)\)?", re.IGNORECASE)


def add(transaction: Transaction, action: AddCondition, targets: list[Character]) -> Entry:
    grappler = _grappler_in(transaction, action.name) if all(one.sheet.has_rules for one in targets) else None
    if grappler:
        if any(one.id == grappler.id for one in targets):
            raise Refused(f"{grappler.name} cannot grapple themselves. Name whom they hold in target.")
        grappler.sheet.require_able("grapple")
        action = action.but(name=GRAPPLED, source=grappler.id)
    # An enemy's rules are secret, but not those that a player has just typed for the GM to confirm.
    is_a_players_own = action.does and not transaction.gm and all(one.npc for one in targets)
    notes = [f"{action.name}: {action.does}."] if is_a_players_own else []
    return actions.perform(transaction, action, targets, notes=notes)


def _grappler_in(transaction: Transaction, name: str) -> Character | None:
    """Whom a name such as Grappled by Tor means. Grappled by vines is a label like any other."""
    match = _GRAPPLED_BY.fullmatch(name.strip())
    if not match:
        return None
    known = transaction.view.names(transaction.table).values()
    is_someone = names.key(match[1]) == "me" or any(names.key(one).startswith(names.key(match[1])) for one in known)
    return lookup.one(transaction, match[1]) if is_someone else None
