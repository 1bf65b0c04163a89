"""The GM's yes or no to a waiting entry, and what keeps one current meanwhile."""

import asyncio
from typing import Literal

from bot.journal.acting import actions, fixes, late_rolls, responding
from bot.journal.sitting import Sitting
from bot.play.requests import Impossible
from bot.records import Entry
from bot.records.events import Fix
from rules.core.refusal import Refused


async def rule(sitting: Sitting, number: int, *, confirm: bool) -> Entry:
    sitting.require_gm("confirm or reject a roll")
    entry = await sitting.table.entry(number)
    if not entry or not entry.waiting:
        reason = f": it is {entry.state}" if entry else ""
        raise Refused(f"#{number} is no longer waiting{reason}.")
    if confirm and isinstance(entry.event, Fix):
        await _confirm_answer(sitting, entry)
    elif confirm:
        _confirm(sitting, entry)
    else:
        sitting.acted.append(entry)
        close(sitting, entry, "rejected")
        _make_news(sitting, entry)
    await _redraw_correction(sitting, entry)
    return entry


async def _redraw_correction(sitting: Sitting, entry: Entry) -> None:
    """The card that turned a miss into a hit has buttons for that hit, for as long as it waits."""
    correction = await sitting.table.entry(entry.ruling.fixed_by)
    if correction and correction.reorders and correction.posted:
        sitting.table.revise(correction)


def _make_news(sitting: Sitting, entry: Entry) -> None:
    """An entry that comes to nothing takes a new moment, as a confirmed one does, so that its roller hears of it."""
    entry.moment = sitting.next_moment()


async def confirm_all(sitting: Sitting, newest: int) -> tuple[list[Entry], list[Entry]]:
    """Confirm each roll made up to a moment, oldest first. Return those confirmed, and those left as too grave."""
    sitting.require_gm("confirm or reject a roll")
    confirmed, fatal = [], []
    for entry in sitting.table.waiting():
        if entry.made > newest or not entry.needs_gm or not await sitting.table.run(refresh, sitting, entry):
            continue
        if any(effect.kills and not effect.character.npc for effect in entry.effects):
            fatal.append(entry)
        elif isinstance(entry.event, Fix):
            await _confirm_answer(sitting, entry)
            confirmed.append(entry)
        else:
            await sitting.table.run(_confirm, sitting, entry)
            await late_rolls.put_in_order(sitting)
            await _redraw_correction(sitting, entry)
            confirmed.append(entry)
        await asyncio.sleep(0)  # There can be hundreds, so other servers get a turn in between.
    return confirmed, fatal


def _confirm(sitting: Sitting, entry: Entry) -> None:
    sitting.acted.append(entry)
    entry.ruling.confirmed_by = entry.ruling.confirmed_by or sitting.actor
    if refresh(sitting, entry):
        actions.approve(sitting, entry)


async def _confirm_answer(sitting: Sitting, answer: Entry) -> None:
    sitting.acted.append(answer)
    answer.ruling.confirmed_by = sitting.actor
    try:
        trial, past = await responding.preview(sitting, answer)
    except Refused as refusal:
        _void(sitting, answer, refusal.reason_for(answer) if isinstance(refusal, Impossible) else str(refusal))
    else:
        await fixes.write(sitting, answer, past, trial)


def _void(sitting: Sitting, entry: Entry, why: str) -> None:
    if entry.pending and sitting.written:
        cause = sitting.written[-1]
        cause.ruling.voided.append(entry.number)
        cause.ruling.voided_a_roll |= entry.rolled
    entry.ruling.why = why
    entry.ruling.state = "void"
    # Only an entry that a fix has made void can be brought back by another.
    entry.ruling.fixed_by = 0
    _make_news(sitting, entry)
    sitting.table.revise(entry)


def refresh(sitting: Sitting, entry: Entry) -> bool:
    """Bring a waiting entry up to date with the sheets. If the rules now refuse it, void it and return False."""
    if isinstance(entry.event, Fix):
        if why := responding.why_void(sitting.table, entry.event):
            _void(sitting, entry, why)
        return not why
    old_result = entry.result
    old_dice_count = _dice_count(entry)
    try:
        actions.run(sitting, entry)
    except Impossible as refusal:
        _void(sitting, entry, refusal.reason_for(entry))
        return False
    if entry.result != old_result or _dice_count(entry) != old_dice_count:
        sitting.table.revise(entry)
    return True


def _dice_count(entry: Entry) -> int:
    return sum(len(faces) for faces in entry.dice.values())


def close(sitting: Sitting, entry: Entry, state: Literal["rejected", "withdrawn", "undone"]) -> None:
    entry.ruling.state = state
    entry.ruling.closed_by = sitting.actor
    sitting.table.revise(entry)


def use_buttons(sitting: Sitting, number: int) -> None:
    entry = sitting.table.entries.get(number)
    if entry and entry.waiting and not entry.delivery.buttons:
        entry.delivery.buttons = True
        sitting.table.revise(entry)
