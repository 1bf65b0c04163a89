"""Lists of entries: the log, the GM's inbox and a player's catch-up."""

from bot.cards import outcome, sheet, text
from bot.cards.card import Button, Card, Embed, Row, button_id
from bot.cards.entry import credit, ruling_buttons
from bot.cards.state import brief
from bot.cards.text import plain
from bot.records import Character, Entry
from rules.wording import series

PAGE = 10
INBOX_PAGE = 4  # One row of buttons each, and one row to turn the page.
CATCH_UP = 20


def _detail(entry: Entry, *, gm: bool) -> list[str]:
    rolls = [
        outcome.working(effect, gm=gm) if len(entry.subjects) == 1 else effect.report.roll for effect in entry.subjects
    ]
    parts = [roll.replace("\n", " · ") for roll in dict.fromkeys(rolls) if not roll.isdigit()]
    for effect in entry.subjects:
        own = [step.rstrip(".") for step in outcome.steps(entry, effect, gm=gm)]
        if effect.after and entry.state == "applied":
            own.append(f"now {brief(effect.after.sheet, gm=gm)}")
        parts += [f"{effect.character.name}: {', '.join(own)}"] if own and len(entry.subjects) > 1 else own
    return [part.rstrip(".") for part in (*parts, *entry.lines) if part]


def _lines(entry: Entry, *, gm: bool, room: int) -> str:
    state = "" if entry.state == "applied" else f" ({entry.state})"
    head = f"**#{entry.number}** {text.escaped_within(entry.summary(gm=gm), 110)}{state}"
    detail = text.escaped_within(" · ".join([*_detail(entry, gm=gm), *credit(entry)]), room)
    return f"{head}\n{text.under(detail)}" if detail else head


def _owed(entry: Entry) -> str:
    asking = [prompt for prompt in entry.prompts if prompt.asking]
    whom = text.escaped_within(series([prompt.sheet.name for prompt in asking]), 600)
    return f"**#{entry.number}** {asking[0].owed.title} for {whom}"


def log(entries: list[Entry], subject: Character | None, *, gm: bool, older: bool, newer: bool) -> Card:
    """`entries` are newest first."""
    heading = f"Log of {subject.name}" if subject else "Log"
    body = text.fit(_lines(entry, gm=gm, room=260) for entry in entries) or "Nothing has happened yet."
    id_ = subject.id if subject else 0
    buttons = [Button(button_id("log-newer", id_, entries[0].number), "Newer")] if newer and entries else []
    buttons += [Button(button_id("log-older", id_, entries[-1].number), "Older")] if older and entries else []
    return Card([Embed(text.title(heading), body)], [buttons] if buttons else [], private=True)


def inbox(entries: list[Entry], page: int, here: int) -> Card:
    pages = max(-(-len(entries) // INBOX_PAGE), 1)
    page = min(page, pages - 1)
    shown = entries[page * INBOX_PAGE : (page + 1) * INBOX_PAGE]
    rows: list[Row] = [
        ruling_buttons("inbox-", entry.number, f" #{entry.number}")
        if entry.waiting
        else [Button(button_id("inbox-answer", entry.number), f"Answer #{entry.number}", "primary")]
        for entry in shown
    ]
    turning = [Button(button_id("inbox", page - 1), "Earlier")] if page else []
    turning += [Button(button_id("inbox", page + 1), "Later")] if page + 1 < pages else []
    body = text.fit(
        (_lines(entry, gm=True, room=600) if entry.waiting else _owed(entry))
        + ("" if entry.channel == here else f" · in <#{entry.channel}>")
        for entry in shown
    )
    footer = f"{len(entries)} waiting · page {page + 1} of {pages}" if entries else ""
    embed = Embed("GM's inbox", body or "Nothing is waiting for you.", footer=footer)
    return Card([embed], [*rows, turning] if turning else rows, private=True)


def catch_up(entries: list[Entry], party: list[Character], owes: list[str], *, gm: bool) -> Card:
    """`entries` are oldest first, and one more than CATCH_UP if there were more."""

    def version(count: int, room: int) -> list[str]:
        cut = ["*Earlier entries are in /log.*"] if len(entries) > count else []
        return cut + [_lines(entry, gm=gm, room=room) for entry in entries[-count:]]

    versions = (version(count, room) for count, room in ((CATCH_UP, 200), (CATCH_UP, 80), (10, 80)))
    story = text.fullest(versions, 3000) or "Nothing has happened."
    owed = text.fit(map(plain, owes), 800) or "Nothing. You are not holding anyone up."
    state = sheet.listing("The party", party, gm=False, limit=2000)
    return Card([Embed("Since you last acted", story), state, Embed("What you owe", owed)], private=True)
