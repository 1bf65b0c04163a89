"""What an entry did, or would do, to its sheets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.cards import text
from bot.cards.card import NEUTRAL, Embed
from bot.cards.state import one_line, state_lines, worst
from bot.cards.text import plain
from bot.records.entry import Entry
from bot.records.events import Admit
from bot.view import Account, Figure, Outcome

ROLL_LENGTH = 2500  # This is room for every face of the largest critical hit.
ROLLS_LENGTH = 2600
STEPS_LENGTH = 1500
BODY_LENGTH = 3700  # This leaves room for a line about the entry's own state.
MOST_ATTACKS_IN_FULL = 2
MOST_SHARED_ROLLS = 2  # With more different rolls than this, each is shown under its own character.


class _GroupMember(NamedTuple):
    """This is what a group's card says about one of its characters."""

    figure: Figure
    headline: str
    shows_state: bool
    details: list[str]
    offer_lines: list[str]


class _Layout(NamedTuple):
    shows_details: bool
    marks_length: int
    name_length: int


_LAYOUTS = (
    _Layout(shows_details=True, marks_length=120, name_length=40),
    _Layout(shows_details=False, marks_length=60, name_length=40),
    _Layout(shows_details=False, marks_length=0, name_length=32),
    _Layout(shows_details=False, marks_length=0, name_length=16),
)


def working(outcome: Outcome) -> str:
    """Return the roll and its arithmetic, or nothing if that is only a bare number."""
    line = outcome.roll + outcome.working
    return "" if line.isdigit() else line


def embed(entry: Entry, account: Account) -> Embed:
    shade = worst(outcome.figure for outcome in account.outcomes if outcome.present)
    title = account.summary
    if entry.waiting:
        title = f"⏳ {title}"
    elif shade:
        title = f"{shade.emoji} {title}"
    return Embed(text.title(title), _body(entry, account), shade.colour if shade else NEUTRAL)


def leaves_out_dice(entry: Entry) -> bool:
    """Whether an entry's card leaves out its working.

    The working of a larger group would push its result and its buttons off a phone, so a button opens that.
    """
    return bool(entry.request and len(entry.request.group) > MOST_ATTACKS_IN_FULL)


def _without_working(account: Account) -> Account:
    outcomes = []
    for outcome in account.outcomes:
        events = [step for step in dict.fromkeys(outcome.steps) if step not in outcome.standing]
        outcomes.append(replace(outcome, roll="", working="", steps=events, was=None))
    return replace(account, outcomes=outcomes)


def _body(entry: Entry, account: Account) -> str:
    if leaves_out_dice(entry):
        account = _without_working(account)
    reminders = dict.fromkeys(line for outcome in account.outcomes for line in outcome.reminders)
    asides = [line if times == 1 else f"{line} (×{times})" for line, times in Counter(account.asides).items()]
    notes = [plain(text.clip(line, ROLL_LENGTH)) for line in (*reminders, *account.lines, *asides)]
    if account.listed and account.outcomes:
        notes_text = text.fit(notes, BODY_LENGTH // 2)
        group_text = text.fullest(_group_versions(entry, account), BODY_LENGTH - text.size(notes_text))
        return "\n".join(filter(None, [group_text, notes_text]))
    lines = []
    for outcome in account.outcomes:
        lines += _single_lines(entry, outcome)
    return text.fit(lines + notes, BODY_LENGTH)


def _single_lines(entry: Entry, outcome: Outcome) -> list[str]:
    rolls = [plain(text.clip(line, ROLL_LENGTH)) for line in working(outcome).splitlines()]
    lines = [text.fit(rolls, ROLLS_LENGTH), text.fit(map(plain, outcome.steps), STEPS_LENGTH)]
    if entry.event.rewrites:
        lines.append(f"{text.bold(outcome.figure.name)} {outcome.headline}.")
    if not outcome.present or not entry.stands:
        return lines
    figure = outcome.figure
    starts_a_turn = entry.result.turn is not None
    is_down = figure.hp is not None and figure.hp.current == 0
    # Speed and Hit Dice mean nothing to someone who is down, and would push their death save off a phone's screen.
    hp_line, *other_lines = state_lines(
        figure, outcome.was, explain=starts_a_turn, without_meaning=starts_a_turn and is_down
    )
    if entry.waiting:
        tense = "Now" if outcome.withheld else "Would be"
        hp_line = f"{tense}: {hp_line}"
    return [*lines, hp_line, *other_lines]


def _group_versions(entry: Entry, account: Account) -> Iterator[list[str]]:
    """Yield the lines of a group's card in less and less detail."""
    rolls = dict.fromkeys(outcome.roll for outcome in account.outcomes if outcome.roll and not outcome.own_roll)
    each_rolled = len(rolls) > MOST_SHARED_ROLLS
    shared_rolls = []
    if not each_rolled:
        shared_rolls = [plain(text.clip(roll, ROLL_LENGTH // 2)) for roll in rolls if not roll.isdigit()]
    members = _group_members(entry, account, each_rolled=each_rolled)
    common_details = _common_details(members)
    shows_headlines = not _heading_says_all(entry)
    for layout in _LAYOUTS:
        lines = list(shared_rolls)
        for member in members:
            lines.append(_member_line(member, layout, shows_headline=shows_headlines))
            if layout.shows_details:
                lines += [text.under(plain(detail)) for detail in member.details if detail not in common_details]
            lines += [text.under(plain(line)) for line in member.offer_lines]
        if layout.shows_details:
            lines += [plain(f"Each: {detail}") for detail in common_details]
        yield lines


def _heading_says_all(entry: Entry) -> bool:
    if entry.request:
        return entry.request.action.heading_says_all
    return isinstance(entry.event, Admit)


def _group_members(entry: Entry, account: Account, *, each_rolled: bool) -> list[_GroupMember]:
    # An offer is an optional prompt, such as to spend a Hit Die.
    offers = {question.figure.id: question for question in account.questions if question.owed.optional}
    members = []
    for outcome in account.outcomes:
        offer = None
        details = []
        if entry.stands:
            offer = offers.get(outcome.figure.id)
            details = list(_details(outcome, shows_roll=each_rolled or outcome.own_roll))
        member = _GroupMember(
            figure=offer.figure if offer else outcome.figure,
            headline=plain(outcome.headline),
            shows_state=entry.stands and outcome.present,
            details=details,
            offer_lines=list(offer.owed.lines) if offer and not offer.closed else [],
        )
        members.append(member)
    return members


def _common_details(members: list[_GroupMember]) -> list[str]:
    first, *others = members
    if not others:
        return []
    once = [detail for detail in first.details if first.details.count(detail) == 1]
    return [detail for detail in once if all(other.details.count(detail) == 1 for other in others)]


def _member_line(member: _GroupMember, layout: _Layout, *, shows_headline: bool) -> str:
    if not member.shows_state:
        return f"{text.bold(member.figure.name)} {member.headline}"
    headline = f"{member.headline} · " if shows_headline and member.headline else ""
    return one_line(
        member.figure, marks_length=layout.marks_length, name_length=layout.name_length, after_name=headline
    )


def _details(outcome: Outcome, *, shows_roll: bool) -> Iterator[str]:
    status = outcome.figure.status
    old_status = (outcome.was or outcome.figure).status
    if shows_roll and outcome.roll:
        yield from working(outcome).splitlines()
    elif outcome.working:
        yield (outcome.basis + outcome.working).strip()
    yield from outcome.steps
    if old_status.word != status.word and status.meaning:
        yield f"{old_status.word} → {status.word} · {status.meaning}"
    for warning in status.warnings:
        yield f"⚠️ {warning}"
