"""The log: a page of entries in brief, or one entry whole."""

from collections.abc import Collection

from bot.cards import outcome, text
from bot.cards.card import CHOICE, Button, Card, Embed, Menu, Row, button_id
from bot.cards.credit import credit, footer
from bot.cards.state import brief
from bot.records.entry import Entry
from bot.records.events import StartFight
from bot.records.table import Character
from bot.view import Account, Outcome, View
from rules.core.wording import counted

PAGE = 10
SUMMARY_LENGTH = 110
DETAIL_LENGTH = 260
WHOLE_PAGE_LENGTH = 3900


def describe(entry: Entry, audience: View, detail_length: int, about: Collection[int] = ()) -> str:
    """An entry in two lines. What does not fit is left out whole, and counted.

    With `about`, the second line tells only what became of those characters.
    """
    entry = audience.version(entry)
    account = audience.account(entry)
    state = "" if entry.state == "applied" else f" ({entry.state})"
    heading = f"**#{entry.number}** {text.escaped_within(account.summary, SUMMARY_LENGTH)}{state}"
    hands = text.plain(" · ".join(credit(entry, account)))
    # The state of everyone who joined would say nothing about the start of a fight.
    is_start = isinstance(entry.event, StartFight)
    room = detail_length - text.size(hands)
    if is_start:
        details = ""
    elif about:
        details = text.whole_parts(_what_befell(about, entry, account, audience), room)
    else:
        details = _details(entry, account, room)
    detail = " · ".join(filter(None, [details, hands]))
    return f"{heading}\n{text.under(detail)}" if detail else heading


def _what_befell(ids: Collection[int], entry: Entry, account: Account, audience: View) -> list[str]:
    """Return the phrases that tell what an entry did to these characters.

    What it cost each of them and how they were left come first, since the last parts may not fit.
    """
    own = [subject for subject in account.outcomes if subject.figure.id in ids]
    parts = []
    for subject in own:
        if account.listed or subject.headline not in account.summary:
            parts.append(f"{subject.figure.name} {subject.headline}")
        if state := _state(entry, subject):
            parts += [*state, *subject.figure.status.marks]
    events = [step for subject in own for step in subject.steps if step not in subject.standing]
    for effect in entry.effects:
        if effect.aside and effect.character.id in ids:
            events += audience.asides(entry, effect)
    return parts + [line.rstrip(".") for line in dict.fromkeys([*events, *account.lines])]


def _details(entry: Entry, account: Account, limit: int) -> str:
    rolls, notes = _rolls(account), [line.rstrip(".") for line in account.lines]
    everything = [*rolls, *_results(entry, account, steps=True), *notes]
    if account.more:
        everything.append(f"and {account.more} more")
    whole = text.plain(" · ".join(everything))
    if text.size(whole) <= limit:
        return whole
    if account.listed:
        states = _results(entry, account, steps=False)
        return text.whole_parts([*states, *notes], limit, left_out=account.more)
    # The result matters more than the dice, so it is the last thing to be left out.
    *steps, last = _results(entry, account, steps=True) or [""]
    return text.whole_parts([last, *notes, *steps, *rolls], limit)


def _rolls(account: Account) -> list[str]:
    rolls = [subject.roll if account.listed else outcome.working(subject) for subject in account.outcomes]
    return [roll.replace("\n", " · ").rstrip(".") for roll in dict.fromkeys(rolls) if roll and not roll.isdigit()]


def _results(entry: Entry, account: Account, *, steps: bool) -> list[str]:
    """Return the phrases that tell an entry's results.

    In a group's entry there is one part for each character, which begins with their name.
    """
    parts = []
    for subject in account.outcomes:
        told = [step.rstrip(".") for step in subject.steps] if steps else []
        told += _state(entry, subject)
        if told and (account.listed or subject.figure.hidden):
            parts.append(f"{subject.figure.name}: {', '.join(told)}")
        else:
            parts += told
    return parts


def _state(entry: Entry, subject: Outcome) -> list[str]:
    if subject.present and entry.state == "applied":
        return [f"now {brief(subject.figure)}"]
    if subject.present and entry.waiting and not subject.withheld:
        return [f"would be {brief(subject.figure)}"]
    return []


def log(entries: list[Entry], subject: Character | None, audience: View, *, older: bool, newer: bool) -> Card:
    """Draw a page of the log. `entries` are newest first."""
    heading = f"Log of {subject.name}" if subject else "Log"
    body = text.fit(describe(entry, audience, DETAIL_LENGTH) for entry in entries) or "Nothing has happened yet."
    subject_id = subject.id if subject else 0
    buttons = []
    if newer and entries:
        buttons.append(Button(button_id("log-newer", subject_id, entries[0].number), "Newer"))
    if older and entries:
        buttons.append(Button(button_id("log-older", subject_id, entries[-1].number), "Older"))
    rows = opener(entries, audience)
    if buttons:
        rows.append(buttons)
    return Card([Embed(text.title(heading), body)], rows, private=True)


def opener(entries: list[Entry], audience: View) -> list[Row]:
    """A menu that opens any of these entries whole."""
    labels = {}
    for entry in entries:
        summary = audience.account(audience.version(entry)).summary
        labels[str(entry.number)] = text.cut(f"#{entry.number} {summary}", CHOICE)
    return [Menu("log-open", "Open an entry whole", labels)] if labels else []


def whole(entry: Entry, audience: View, page: int) -> Card:
    """All that this audience may know of an entry, on as many pages as that takes."""
    entry = audience.version(entry)
    account = audience.account(entry)
    lines = []
    for subject in account.outcomes:
        told = [*outcome.working(subject).splitlines(), *subject.steps, *_state(entry, subject)]
        lines.append(f"{text.bold(subject.figure.name)} {text.plain(subject.headline)}")
        lines += [text.under(text.escaped_within(line, outcome.ROLL_LENGTH)) for line in told]
    lines += [text.escaped_within(line, outcome.ROLL_LENGTH) for line in (*account.lines, *account.asides)]
    pages = text.pages(lines, WHOLE_PAGE_LENGTH)
    page = min(page, len(pages) - 1)

    state = "" if entry.state == "applied" else f" ({entry.state})"
    foot = footer(entry, account)
    buttons = []
    if page:
        buttons.append(Button(button_id("log-entry", entry.number, page - 1), "Back"))
    if page + 1 < len(pages):
        buttons.append(Button(button_id("log-entry", entry.number, page + 1), "More"))
        foot += f" · {counted(len(pages) - page - 1, 'more page')}"
    embed = Embed(text.title(account.summary + state), pages[page], footer=foot)
    return Card([embed], [buttons] if buttons else [], private=True)
