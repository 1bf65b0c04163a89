"""Lists of entries: the log, the GM's inbox and a player's catch-up."""

from math import ceil

from bot import view
from bot.cards import outcome, prompt, sheet, text
from bot.cards.card import DESCRIPTION, Button, Card, Embed, Row, button_id
from bot.cards.credit import credit, ruling_buttons
from bot.cards.state import brief
from bot.cards.text import plain
from bot.journal.prompts import Debts
from bot.records import Character, Entry
from bot.view import Account, Figure, Outcome, View
from rules.wording import counted, series

PAGE = 10
INBOX_PAGE = 4  # Each entry has a row of buttons, and the fifth and last row turns the page.
CATCH_UP = 20

SUMMARY_LENGTH = 110
HEADING_LENGTH = 180  # This allows for an entry's number, summary, state and channel.
NAMES_LENGTH = 300
LOG_DETAIL_LENGTH = 260
INBOX_DETAIL_LENGTH = 600

# The three embeds of a catch-up share one message's 6,000 characters.
STORY_LENGTH = 3000
PARTY_LENGTH = 2000
DEBTS_LENGTH = 800


def _describe(entry: Entry, audience: View, detail_length: int) -> str:
    entry = audience.version(entry)
    account = audience.account(entry)
    state = "" if entry.state == "applied" else f" ({entry.state})"
    heading = f"**#{entry.number}** {text.escaped_within(account.summary, SUMMARY_LENGTH)}{state}"
    parts = [*_details(entry, account), *credit(entry, account)]
    detail = text.escaped_within(" · ".join(parts), detail_length)
    return f"{heading}\n{text.under(detail)}" if detail else heading


def _details(entry: Entry, account: Account) -> list[str]:
    rolls = [subject.roll if account.listed else outcome.working(subject) for subject in account.outcomes]
    distinct_rolls = dict.fromkeys(rolls)
    parts = [roll.replace("\n", " · ") for roll in distinct_rolls if not roll.isdigit()]
    for subject in account.outcomes:
        results = _results(entry, subject)
        needs_name = account.listed or subject.figure.unseen
        if results and needs_name:
            parts.append(f"{subject.figure.name}: {', '.join(results)}")
        else:
            parts += results
    if account.more:
        parts.append(f"and {account.more} more")
    parts += account.lines
    return [part.rstrip(".") for part in parts if part]


def _results(entry: Entry, subject: Outcome) -> list[str]:
    results = [step.rstrip(".") for step in subject.steps]
    if subject.present and entry.state == "applied":
        results.append(f"now {brief(subject.figure)}")
    elif subject.present and entry.waiting and not subject.withheld:
        results.append(f"would be {brief(subject.figure)}")
    return results


def _describe_prompts(entry: Entry) -> str:
    asking = [prompt for prompt in entry.prompts if prompt.asking]
    whom = text.escaped_within(series([prompt.sheet.name for prompt in asking]), NAMES_LENGTH)
    return f"**#{entry.number}** {asking[0].owed.title} for {whom}"


def log(entries: list[Entry], subject: Character | None, seen: View, *, older: bool, newer: bool) -> Card:
    """`entries` are newest first."""
    heading = f"Log of {subject.name}" if subject else "Log"
    body = text.fit(_describe(entry, seen, LOG_DETAIL_LENGTH) for entry in entries) or "Nothing has happened yet."
    subject_id = subject.id if subject else 0
    buttons = []
    if newer and entries:
        buttons.append(Button(button_id("log-newer", subject_id, entries[0].number), "Newer"))
    if older and entries:
        buttons.append(Button(button_id("log-older", subject_id, entries[-1].number), "Older"))
    return Card([Embed(text.title(heading), body)], [buttons] if buttons else [], private=True)


def decisions(entries: list[Entry], here: int, limit: int = DESCRIPTION) -> str:
    """Describe what waits for the GM, with the results that players cannot see yet."""
    detail_length = min(limit // INBOX_PAGE - HEADING_LENGTH, INBOX_DETAIL_LENGTH)
    descriptions = []
    for entry in entries:
        description = _describe(entry, view.GM, detail_length) if entry.waiting else _describe_prompts(entry)
        if entry.channel != here:
            description += f" · in <#{entry.channel}>"
        descriptions.append(description)
    return text.fit(descriptions, limit) or "Nothing is waiting for you."


def inbox(entries: list[Entry], page: int, here: int) -> Card:
    pages = max(ceil(len(entries) / INBOX_PAGE), 1)
    page = min(page, pages - 1)
    shown = entries[page * INBOX_PAGE : (page + 1) * INBOX_PAGE]
    page_buttons = []
    if page:
        page_buttons.append(Button(button_id("inbox", page - 1), "Earlier"))
    if page + 1 < pages:
        page_buttons.append(Button(button_id("inbox", page + 1), "Later"))
    rows = decision_rows(shown, "inbox-")
    if page_buttons:
        rows.append(page_buttons)
    footer = f"{len(entries)} waiting · page {page + 1} of {pages}" if entries else ""
    return Card([Embed("GM's inbox", decisions(shown, here), footer=footer)], rows, private=True)


def decision_rows(entries: list[Entry], prefix: str, *on_card: int) -> list[Row]:
    """`on_card` is the number of the card that carries the buttons, if it has one."""
    rows: list[Row] = []
    for entry in entries:
        if entry.waiting:
            rows.append(ruling_buttons(f"{prefix}confirm", f"{prefix}reject", entry.number, *on_card, numbered=True))
        else:
            rows.append([Button(button_id("inbox-answer", entry.number), f"Answer #{entry.number}", "primary")])
    return rows


def catch_up(own: list[Entry], others: list[Entry], turns: int, party: list[Figure], debts: Debts, seen: View) -> Card:
    """`own` is about the reader's characters, and is the last to be cut. Both lists are newest first."""
    own_numbers = {entry.number for entry in own}
    entries = own + [entry for entry in others if entry.number not in own_numbers]
    story = _story(entries, turns, seen) or "Nothing has happened."
    owed = text.fit(map(plain, debts.lines), DEBTS_LENGTH) or "Nothing. You are not holding anyone up."
    embeds = [
        Embed("Since you last acted", story),
        sheet.listing("The party", party, PARTY_LENGTH),
        Embed("What you owe", owed),
    ]
    buttons = []
    if debts.may_join:
        buttons.append(Button(button_id("join"), "Join", "primary"))
    if debts.turn:
        buttons.append(Button(button_id("next", debts.turn), "End turn"))
    rows = prompt.rows(debts.questions)
    if buttons:
        rows.append(buttons)
    return Card(embeds, rows, private=True)


def _story(entries: list[Entry], quiet_turns: int, audience: View) -> str:
    """Tell the entries in the order in which they happened. Those last in the list are the first to be cut."""

    def version(count: int, detail_length: int) -> list[str]:
        lines = []
        if len(entries) > count:
            lines.append("*More is in /log.*")
        for entry in sorted(entries[:count], key=lambda entry: entry.moment):
            lines.append(_describe(entry, audience, detail_length))
        if quiet_turns:
            lines.append(f"*{counted(quiet_turns, 'turn')} began with nothing to tell.*")
        return lines

    sizes = ((CATCH_UP, 200), (CATCH_UP, 80), (12, 80))
    return text.fullest((version(count, detail_length) for count, detail_length in sizes), STORY_LENGTH)
