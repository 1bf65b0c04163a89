"""Lists of entries: the log, the GM's inbox and a player's catch-up."""

from bot import view
from bot.cards import outcome, prompt, sheet, text
from bot.cards.card import DESCRIPTION, Button, Card, Embed, Row, button_id
from bot.cards.credit import credit, ruling_buttons
from bot.cards.state import brief
from bot.cards.text import plain
from bot.journal.prompts import Debts
from bot.records import Character, Entry
from bot.view import Account, Figure, View
from rules.wording import counted, series

PAGE = 10
INBOX_PAGE = 4  # One row of buttons each, and one row to turn the page.
CATCH_UP = 20


def _detail(entry: Entry, account: Account) -> list[str]:
    several = account.listed
    rolls = [one.roll if several else outcome.working(one) for one in account.outcomes]
    parts = [roll.replace("\n", " · ") for roll in dict.fromkeys(rolls) if not roll.isdigit()]
    for one in account.outcomes:
        own = [step.rstrip(".") for step in one.steps]
        if one.present and entry.state == "applied":
            own.append(f"now {brief(one.figure)}")
        elif one.present and entry.waiting and not one.withheld:
            own.append(f"would be {brief(one.figure)}")
        parts += [f"{one.figure.name}: {', '.join(own)}"] if own and (several or one.figure.unseen) else own
    parts += [f"and {account.more} more"] if account.more else []
    return [part.rstrip(".") for part in (*parts, *account.lines) if part]


def lines(entry: Entry, seen: View, room: int) -> str:
    entry = seen.version(entry)
    account = seen.account(entry)
    state = "" if entry.state == "applied" else f" ({entry.state})"
    head = f"**#{entry.number}** {text.escaped_within(account.summary, 110)}{state}"
    detail = text.escaped_within(" · ".join([*_detail(entry, account), *credit(entry, account)]), room)
    return f"{head}\n{text.under(detail)}" if detail else head


def _owed(entry: Entry) -> str:
    asking = [prompt for prompt in entry.prompts if prompt.asking]
    whom = text.escaped_within(series([prompt.sheet.name for prompt in asking]), 300)
    return f"**#{entry.number}** {asking[0].owed.title} for {whom}"


def log(entries: list[Entry], subject: Character | None, seen: View, *, older: bool, newer: bool) -> Card:
    """`entries` are newest first."""
    heading = f"Log of {subject.name}" if subject else "Log"
    body = text.fit(lines(entry, seen, 260) for entry in entries) or "Nothing has happened yet."
    id_ = subject.id if subject else 0
    buttons = [Button(button_id("log-newer", id_, entries[0].number), "Newer")] if newer and entries else []
    buttons += [Button(button_id("log-older", id_, entries[-1].number), "Older")] if older and entries else []
    return Card([Embed(text.title(heading), body)], [buttons] if buttons else [], private=True)


def decisions(entries: list[Entry], here: int, limit: int = DESCRIPTION) -> str:
    """Each with its true result."""
    room = min(limit // INBOX_PAGE - 180, 600)
    described = (
        (lines(entry, view.GM, room) if entry.waiting else _owed(entry))
        + ("" if entry.channel == here else f" · in <#{entry.channel}>")
        for entry in entries
    )
    return text.fit(described, limit) or "Nothing is waiting for you."


def inbox(entries: list[Entry], page: int, here: int) -> Card:
    pages = max(-(-len(entries) // INBOX_PAGE), 1)
    page = min(page, pages - 1)
    shown = entries[page * INBOX_PAGE : (page + 1) * INBOX_PAGE]
    turning = [Button(button_id("inbox", page - 1), "Earlier")] if page else []
    turning += [Button(button_id("inbox", page + 1), "Later")] if page + 1 < pages else []
    footer = f"{len(entries)} waiting · page {page + 1} of {pages}" if entries else ""
    rows = decision_rows(shown, "inbox-")
    embed = Embed("GM's inbox", decisions(shown, here), footer=footer)
    return Card([embed], [*rows, turning] if turning else rows, private=True)


def decision_rows(entries: list[Entry], prefix: str, *on: int) -> list[Row]:
    return [
        ruling_buttons(f"{prefix}confirm", f"{prefix}reject", entry.number, *on, numbered=True)
        if entry.waiting
        else [Button(button_id("inbox-answer", entry.number), f"Answer #{entry.number}", "primary")]
        for entry in entries
    ]


def catch_up(own: list[Entry], others: list[Entry], turns: int, party: list[Figure], debts: Debts, seen: View) -> Card:
    """`own` is about the reader's characters, and is the last to be cut. Both lists are newest first."""
    mine = {entry.number for entry in own}
    others = [entry for entry in others if entry.number not in mine]

    def version(count: int, room: int) -> list[str]:
        kept = [*own, *others][:count]
        cut = ["*More is in /log.*"] if len(kept) < len(own) + len(others) else []
        told = [lines(entry, seen, room) for entry in sorted(kept, key=lambda entry: entry.moment)]
        return cut + told + ([f"*{counted(turns, 'turn')} began with nothing to tell.*"] if turns else [])

    story = text.fullest((version(*size) for size in ((CATCH_UP, 200), (CATCH_UP, 80), (12, 80))), 3000)
    owed = text.fit(map(plain, debts.lines), 800) or "Nothing. You are not holding anyone up."
    buttons = [Button(button_id("join"), "Join", "primary")] if debts.may_join else []
    buttons += [Button(button_id("next", debts.turn), "End turn")] if debts.turn else []
    embeds = [Embed("Since you last acted", story or "Nothing has happened."), sheet.listing("The party", party, 2000)]
    rows = [*prompt.rows(debts.questions), *([buttons] if buttons else [])]
    return Card([*embeds, Embed("What you owe", owed)], rows, private=True)
