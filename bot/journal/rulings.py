"""The GM's yes or no to a waiting entry, and what keeps one current meanwhile."""

from collections.abc import Iterable
from typing import Literal

from bot.journal import actions
from bot.journal.sitting import Sitting
from bot.play.requests import Impossible
from bot.records import Entry
from rules.refusal import Refused


async def rule(sitting: Sitting, number: int, *, confirm: bool) -> Entry:
    sitting.require_gm("confirm or reject a roll")
    entry = await sitting.table.entry(number)
    if not entry or not entry.waiting:
        reason = f": it is {entry.state}" if entry else ""
        raise Refused(f"#{number} is no longer waiting{reason}.")
    sitting.acted.append(entry)
    if not confirm:
        close(sitting, entry, "rejected")
        return entry
    entry.ruling.confirmed_by = entry.ruling.confirmed_by or sitting.actor
    if refresh(sitting, entry):
        actions.approve(sitting, entry)
    return entry


def refresh(sitting: Sitting, entry: Entry) -> bool:
    """Bring a waiting entry up to date with the sheets. If the rules now refuse it, void it and return False."""
    old_result = entry.result
    old_dice_count = _dice_count(entry)
    try:
        actions.run(sitting, entry)
    except Impossible as refusal:
        if entry.pending and sitting.written:
            cause = sitting.written[-1]
            cause.ruling.voided.append(entry.number)
            cause.ruling.voided_a_roll |= entry.rolled
        entry.ruling.why = refusal.reason_for(entry)
        entry.ruling.state = "void"
        sitting.table.revise(entry)
        return False
    if entry.result != old_result or _dice_count(entry) != old_dice_count:
        sitting.table.revise(entry)
    return True


def _dice_count(entry: Entry) -> int:
    return sum(len(faces) for faces in entry.dice.values())


async def revive(sitting: Sitting, numbers: Iterable[int]) -> list[Entry]:
    """Make voided rolls wait again, with the dice that they had. Return those rolls."""
    entries = [await sitting.table.entry(number) for number in numbers]
    revived = [entry for entry in entries if entry and entry.state == "void"]
    for entry in revived:
        entry.ruling.state = "waiting"
        entry.ruling.why = ""
        if not entry.ruling.queued:
            entry.ruling.confirmed_by = None
        sitting.table.revise(entry)
    return revived


def close(sitting: Sitting, entry: Entry, state: Literal["rejected", "withdrawn", "undone"]) -> None:
    entry.ruling.state = state
    entry.ruling.closed_by = sitting.actor
    sitting.table.revise(entry)


def use_buttons(sitting: Sitting, number: int) -> None:
    entry = sitting.table.entries.get(number)
    if entry and entry.waiting and not entry.delivery.buttons:
        entry.delivery.buttons = True
        sitting.table.revise(entry)
