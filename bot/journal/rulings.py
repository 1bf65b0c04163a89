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
        raise Refused(f"#{number} is no longer waiting{f': it is {entry.state}' if entry else ''}.")
    sitting.acted.append(entry)
    if not confirm:
        close(sitting, entry, "rejected")
        return entry
    entry.ruling.confirmed_by = entry.ruling.confirmed_by or sitting.actor
    if refresh(sitting, entry):
        actions.approve(sitting, entry)
    return entry


def refresh(sitting: Sitting, entry: Entry) -> bool:
    """Bring a waiting entry up to date with the sheets. It is voided, and this is False, if the rules now refuse it."""
    result, dice = entry.result, sum(map(len, entry.dice.values()))
    try:
        actions.run(sitting, entry)
    except Impossible as refusal:
        for cause in sitting.written[-1:] if entry.waiting else ():
            cause.ruling.voided.append(entry.number)
            cause.ruling.voided_a_roll |= entry.rolled
        entry.ruling.state, entry.ruling.why = "void", refusal.reason_for(entry)
        sitting.table.revise(entry)
        return False
    if entry.result != result or sum(map(len, entry.dice.values())) != dice:
        sitting.table.revise(entry)
    return True


async def revive(sitting: Sitting, numbers: Iterable[int]) -> list[Entry]:
    """Rolls that were voided wait again, with their dice."""
    revived = [entry for number in numbers if (entry := await sitting.table.entry(number)) and entry.state == "void"]
    for entry in revived:
        ruling = entry.ruling
        ruling.state, ruling.why, ruling.confirmed_by = "waiting", "", ruling.confirmed_by if ruling.queued else None
        sitting.table.revise(entry)
    return revived


def close(sitting: Sitting, entry: Entry, state: Literal["rejected", "withdrawn", "undone"]) -> None:
    entry.ruling.state, entry.ruling.closed_by = state, sitting.actor
    sitting.table.revise(entry)


def use_buttons(sitting: Sitting, number: int) -> None:
    if (entry := sitting.table.entries.get(number)) and entry.waiting and not entry.delivery.buttons:
        entry.delivery.buttons = True
        sitting.table.revise(entry)
