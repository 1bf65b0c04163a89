"""Who had a hand in an entry, and the buttons for ruling on one."""

from bot.cards.card import Button, button_id
from bot.records.entry import Entry
from bot.records.events import PlainRoll
from bot.view import Account


def credit(entry: Entry, account: Account) -> list[str]:
    # Only dice that are shown count: whether an enemy had to roll would give away a waiting hit's result.
    rolled = isinstance(entry.event, PlainRoll) or any(outcome.shows_dice for outcome in account.outcomes)
    ruling, parts = entry.ruling, []
    if entry.event.logged and entry.automatic:
        parts.append("automatic")
    elif entry.event.logged:
        parts.append(f"rolled by {entry.member.name}" if rolled else f"by {entry.member.name}")
    if ruling.confirmed_by:
        parts.append(f"confirmed by {ruling.confirmed_by.name}")
    if ruling.closed_by:
        parts.append(f"{entry.state} by {ruling.closed_by.name}")
    if ruling.fixed_by and not ruling.only_moved:
        how = "updated" if ruling.only_answered else "corrected"
        parts.append(f"{how} by #{ruling.fixed_by}" if ruling.fixed_by > 0 else how)
    return parts


def footer(entry: Entry, account: Account) -> str:
    return " · ".join([f"#{entry.number}", *credit(entry, account)])


def ruling_buttons(yes: str, no: str, number: int, *on: int, numbered: bool = False) -> list[Button]:
    """Return an entry's Confirm and Reject buttons.

    `on` is the entry whose card has the buttons, if that is another's.
    """
    suffix = f" #{number}" if numbered or on else ""
    return [
        Button(button_id(yes, number, *on), f"Confirm{suffix}", "success", is_a_ruling=True),
        Button(button_id(no, number, *on), f"Reject{suffix}", "danger", is_a_ruling=True),
    ]
