"""The GM's yes or no to a waiting entry."""

from typing import Literal

from bot.journal import actions
from bot.journal.sitting import Sitting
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
    entry.confirmed_by = entry.confirmed_by or sitting.actor
    if refresh(sitting, entry):
        actions.approve(sitting, entry)
    return entry


def refresh(sitting: Sitting, entry: Entry) -> bool:
    """Bring a waiting entry up to date with the sheets. It is voided, and this is False, if the rules now refuse it."""
    shown = _gist(entry)
    try:
        actions.run(sitting, entry)
    except Refused as refusal:
        entry.state, entry.why = "void", str(refusal)
        sitting.table.revise(entry)
        for cause in sitting.acted if entry.rolled else ():
            cause.voided_a_roll = True
        return False
    sitting.table.keep(entry)
    if _gist(entry) != shown:
        sitting.table.revise(entry)
    return True


def _gist(entry: Entry) -> object:
    return entry.lines, [
        (effect.before and effect.before.sheet, effect.after and effect.after.sheet, effect.report)
        for effect in entry.subjects
    ]


def close(sitting: Sitting, entry: Entry, state: Literal["rejected", "withdrawn", "undone"]) -> None:
    entry.state, entry.closed_by = state, sitting.actor
    sitting.table.revise(entry)


def use_buttons(sitting: Sitting, number: int) -> None:
    if (entry := sitting.table.entries.get(number)) and entry.waiting and not entry.buttons:
        entry.buttons = True
        sitting.table.revise(entry)
