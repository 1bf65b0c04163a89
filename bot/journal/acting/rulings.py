"""The GM's yes or no to a waiting entry, and what keeps one current meanwhile."""

import asyncio
from typing import Literal

from bot.journal.acting import actions, fixes, late_rolls, responding
from bot.journal.transaction import Transaction
from bot.play.requests import Impossible
from bot.records.entry import Entry
from bot.records.events import Fix
from bot.store import workload
from rules.core.attacks import HIT, MISS
from rules.core.refusal import Refused
from rules.core.report import Response


async def rule(transaction: Transaction, number: int, *, confirm: bool) -> Entry:
    transaction.require_gm("confirm or reject a roll")
    entry = await transaction.table.log.entry(number)
    if not entry or not entry.waiting:
        reason = f": it is {entry.state}" if entry else ""
        raise Refused(f"#{number} is no longer waiting{reason}.")
    if confirm and isinstance(entry.event, Fix):
        await _confirm_answer(transaction, entry)
    elif entry.needs_a_verdict and not entry.responses:
        verdict = HIT if confirm else MISS
        entry.responses = (Response(key=verdict, name=verdict),)
        _confirm(transaction, entry)
    elif confirm:
        _confirm(transaction, entry)
    else:
        transaction.acted.append(entry)
        close(transaction, entry, "rejected")
        _make_news(transaction, entry)
    await _redraw_correction(transaction, entry)
    return entry


async def _redraw_correction(transaction: Transaction, entry: Entry) -> None:
    """Have the card redrawn of the fix that put this entry in order, if there is one.

    The card that turned a miss into a hit has buttons for that hit, for as long as it waits.
    """
    correction = await transaction.table.log.entry(entry.ruling.fixed_by)
    if correction and correction.reorders and correction.posted:
        transaction.table.changes.revise(correction)


def _make_news(transaction: Transaction, entry: Entry) -> None:
    """Give an entry that comes to nothing a new moment, as a confirmed one gets, so that its roller hears of it."""
    entry.moment = transaction.next_moment()


async def confirm_all(transaction: Transaction, newest: int) -> tuple[list[Entry], list[Entry]]:
    """Confirm each roll made up to a moment, oldest first. Return those confirmed, and those left as too grave.

    An attack of which the GM has to say whether it hit is left alone.
    """
    transaction.require_gm("confirm or reject a roll")
    confirmed, fatal = [], []
    for entry in transaction.table.log.waiting():
        if (
            entry.made > newest
            or not entry.needs_gm
            or entry.needs_a_verdict
            or not await workload.run(transaction.table, refresh, transaction, entry)
        ):
            continue
        if any(effect.kills and not effect.character.npc for effect in entry.effects):
            fatal.append(entry)
        elif isinstance(entry.event, Fix):
            await _confirm_answer(transaction, entry)
            confirmed.append(entry)
        else:
            await workload.run(transaction.table, _confirm, transaction, entry)
            await late_rolls.put_in_order(transaction)
            await _redraw_correction(transaction, entry)
            confirmed.append(entry)
        await asyncio.sleep(0)  # There can be hundreds, so other servers get a turn in between.
    return confirmed, fatal


def _confirm(transaction: Transaction, entry: Entry) -> None:
    transaction.acted.append(entry)
    entry.ruling.confirmed_by = entry.ruling.confirmed_by or transaction.member
    if refresh(transaction, entry):
        actions.approve(transaction, entry)


async def _confirm_answer(transaction: Transaction, answer: Entry) -> None:
    transaction.acted.append(answer)
    answer.ruling.confirmed_by = transaction.member
    try:
        trial, past = await responding.preview(transaction, answer)
    except Refused as refusal:
        _void(transaction, answer, refusal.reason_for(answer) if isinstance(refusal, Impossible) else str(refusal))
    else:
        await fixes.write(transaction, answer, past, trial)


def _void(transaction: Transaction, entry: Entry, why: str) -> None:
    if entry.pending and transaction.written:
        cause = transaction.written[-1]
        cause.ruling.voided.append(entry.number)
        cause.ruling.voided_a_roll |= entry.rolled
    entry.ruling.why = why
    entry.ruling.state = "void"
    # Only an entry that a fix has made void can be brought back by another.
    entry.ruling.fixed_by = 0
    actions.release_what_was_used(transaction, entry)
    _make_news(transaction, entry)
    transaction.table.changes.revise(entry)


def refresh(transaction: Transaction, entry: Entry) -> bool:
    """Bring a waiting entry up to date with the sheets. If the rules now refuse it, void it and return False."""
    if isinstance(entry.event, Fix):
        if why := responding.why_void(transaction.table, entry.event):
            _void(transaction, entry, why)
        return not why
    old_result = entry.result
    old_dice_count = _dice_count(entry)
    try:
        actions.run(transaction, entry)
    except Impossible as refusal:
        _void(transaction, entry, refusal.reason_for(entry))
        return False
    if entry.result != old_result or _dice_count(entry) != old_dice_count:
        transaction.table.changes.revise(entry)
    return True


def _dice_count(entry: Entry) -> int:
    return sum(len(faces) for faces in entry.dice.values())


def close(transaction: Transaction, entry: Entry, state: Literal["rejected", "withdrawn", "undone"]) -> None:
    entry.ruling.state = state
    entry.ruling.closed_by = transaction.member
    actions.release_what_was_used(transaction, entry)
    transaction.table.changes.revise(entry)


def use_buttons(transaction: Transaction, number: int) -> None:
    entry = transaction.table.log.entries.get(number)
    if entry and entry.waiting and not entry.delivery.buttons:
        entry.delivery.buttons = True
        transaction.table.changes.revise(entry)
