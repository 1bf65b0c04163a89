"""A feature's action from the turn card: at once if it is only for its user, or else after a form that asks whom."""

from dataclasses import replace

from bot.cards import picker
from bot.cards.card import RADIO, Box, Card, Choice, Modal, button_id
from bot.cogs import kinds
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.core import doing, limits
from rules.core.refusal import Refused
from rules.fifth import offering
from rules.fifth.actions import UseFeature
from rules.games import read_amount


def chosen(transaction: Transaction, user: Character, name: str) -> Entry | Card:
    action = doing.prepared(user.sheet.under(transaction.settings), UseFeature(name=name))
    if action.is_on_self:
        return kinds.perform_or_ask(transaction, action, [user], user)
    aiming = offering.aiming(user.sheet, name)
    around = lookup.around(transaction, user) or lookup.party(transaction)
    foes = [one for one in around if one.npc != user.npc]
    allies = [one for one in around if one.npc == user.npc]
    if aiming.is_for_enemies:
        listed = picker.from_both(foes, [one for one in allies if one.id != user.id]) or [user]
    else:
        neediest = sorted(allies, key=lambda one: (one.sheet.hp / one.sheet.max_hp, one.id == user.id))
        listed = picker.from_both(neediest, foes if len(around) <= RADIO else []) or [user]
    likeliest = next(
        (one for one in listed[: limits.GROUP] if actions.would_work(transaction, action, [one], user)), listed[0]
    )
    figures = picker.options([transaction.view.figure(one) for one in listed])
    by_name = picker.for_the_unlisted(len(around))
    whom = replace(picker.some_of("target", "On whom", figures, [likeliest.name]), required=not by_name)
    fields: list[Box | Choice] = [whom, *by_name]
    if aiming.takes_an_amount:
        fields.append(Box("amount", "Hit points", "All that they need, if left out", required=False))
    id_ = button_id("use-feature", aiming.code, user.id)
    return Card(form=Modal(id_, f"{user.name} uses {name}", fields))


def sent(transaction: Transaction, user: Character, name: str, form: dict[str, str]) -> Entry:
    if not (targets := picker.targets_in(form)):
        raise Refused("Tick at least one target.")
    action = UseFeature(name=name, amount=read_amount(form["amount"]) if form.get("amount") else None)
    return actions.perform(transaction, action, lookup.several(transaction, targets), user)
