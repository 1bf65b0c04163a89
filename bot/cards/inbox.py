"""What waits for a GM's ruling, with the buttons to give it."""

from math import ceil

from bot import view
from bot.cards import log, text
from bot.cards.card import DESCRIPTION, Button, Card, Embed, Row, button_id
from bot.cards.credit import ruling_buttons
from bot.records.entry import Entry
from rules.core.wording import series

PAGE = 4  # Each entry has a row of buttons, and the fifth and last row turns the page.
HEADING_LENGTH = 180  # This allows for an entry's number, summary, state and channel.
DETAIL_LENGTH = 600
NAMES_LENGTH = 300

# A button says where it is, so that its answer can draw that again. A screen gives its card's number, below 0.
IN_INBOX = 0
IN_GLANCE = 1


def card(entries: list[Entry], page: int, here: int) -> Card:
    pages = max(ceil(len(entries) / PAGE), 1)
    page = min(page, pages - 1)
    shown = entries[page * PAGE : (page + 1) * PAGE]
    last_row = _confirm_all(entries, IN_INBOX)
    if page:
        last_row.append(Button(button_id("inbox", page - 1), "Earlier"))
    if page + 1 < pages:
        last_row.append(Button(button_id("inbox", page + 1), "Later"))
    rows: list[Row] = [_buttons(entry, "inbox-") for entry in shown]
    if last_row:
        rows.append(last_row)
    footer = f"{len(entries)} waiting · page {page + 1} of {pages}" if entries else ""
    return Card([Embed("GM's inbox", decisions(shown, here), footer=footer)], rows, private=True)


def compact_rows(entries: list[Entry], prefix: str, where: int) -> list[Row]:
    """The first page's buttons in two rows, which leaves a card room for the controls of a fight."""
    rows = []
    for start in range(0, min(len(entries), PAGE), 2):
        rows.append([button for entry in entries[start : start + 2] for button in _buttons(entry, prefix, where)])
    if rows:
        rows[-1] += _confirm_all(entries, where)
    return list(rows)


def _buttons(entry: Entry, prefix: str, *where: int) -> list[Button]:
    if entry.waiting:
        return ruling_buttons(f"{prefix}confirm", f"{prefix}reject", entry.number, *where, numbered=True)
    return [Button(button_id("inbox-answer", entry.number), f"Answer #{entry.number}", "primary")]


def _confirm_all(entries: list[Entry], where: int) -> list[Button]:
    """Return the Confirm all button, if two or more rolls wait.

    It names the newest roll that it is for, so it never confirms one that was made after it was drawn.
    """
    rolls = [entry for entry in entries if entry.waiting]
    if len(rolls) < 2:
        return []
    newest = max(roll.made for roll in rolls)
    return [Button(button_id("confirm-all", newest, where), "Confirm all", "success")]


def decisions(entries: list[Entry], here: int, limit: int = DESCRIPTION) -> str:
    """Describe what waits for the GM, with the results that players cannot see yet."""
    detail_length = min(limit // PAGE - HEADING_LENGTH, DETAIL_LENGTH)
    descriptions = []
    for entry in entries:
        description = log.describe(entry, view.GM, detail_length) if entry.waiting else _describe_prompts(entry)
        if entry.channel != here:
            description += f" · in <#{entry.channel}>"
        descriptions.append(description)
    return text.fit(descriptions, limit) or "Nothing is waiting for you."


def _describe_prompts(entry: Entry) -> str:
    asking = [prompt for prompt in entry.prompts if prompt.asking]
    whom = text.escaped_within(series([prompt.sheet.name for prompt in asking]), NAMES_LENGTH)
    return f"**#{entry.number}** {asking[0].owed.title} for {whom}"
