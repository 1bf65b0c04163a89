"""What an entry did, or would do, to its sheets."""

from collections.abc import Iterator

from bot.cards import text
from bot.cards.card import NEUTRAL, Embed
from bot.cards.state import one_line, state_lines, worst
from bot.cards.text import plain
from bot.records import Entry
from bot.records.events import Admit
from bot.view import Account, Outcome

ROLL = 2500  # Room for every face of the largest critical hit.
BODY = 3800  # Leaves room for a line about the entry's own state.


def working(outcome: Outcome) -> str:
    line = outcome.roll + outcome.working
    return "" if line.isdigit() else line


def embed(entry: Entry, account: Account) -> Embed:
    shade = worst(outcome.figure for outcome in account.outcomes if outcome.present)
    mark = "⏳ " if entry.waiting else f"{shade.emoji} " if shade else ""
    lines = [plain(text.clip(line, ROLL)) for line in (*account.lines, *account.asides)]
    if account.listed and account.outcomes:
        notes = text.fit(lines, BODY // 2)
        body = "\n".join(filter(None, [text.fullest(_group(entry, account), BODY - text.size(notes)), notes]))
    else:
        body = text.fit([*(line for outcome in account.outcomes for line in _single(entry, outcome)), *lines], BODY)
    return Embed(text.title(mark + account.summary), body, shade.colour if shade else NEUTRAL)


def _single(entry: Entry, outcome: Outcome) -> list[str]:
    lines = [plain(text.clip(working(outcome), ROLL)), *map(plain, outcome.steps)]
    if entry.event.rewrites:
        lines.append(f"{text.bold(outcome.figure.name)} {outcome.headline}.")
    if not outcome.present or not entry.stands:
        return lines
    state = state_lines(outcome.figure, outcome.was, explain=entry.result.turn is not None)
    if entry.waiting:
        state[0] = f"{'Now' if outcome.withheld else 'Would be'}: {state[0]}"
    return lines + state


def _group(entry: Entry, account: Account) -> Iterator[list[str]]:
    """The same card in less and less detail."""
    rolls = list(dict.fromkeys(outcome.roll for outcome in account.outcomes if outcome.roll and not outcome.own_roll))
    each_rolled = len(rolls) > 2
    shared = [] if each_rolled else [plain(text.clip(roll, ROLL // 2)) for roll in rolls if not roll.isdigit()]
    offers = {one.figure.id: one for one in account.questions if one.owed.optional and entry.stands}
    heading_says_all = isinstance(entry.event, Admit) or bool(entry.request and entry.request.action.heading_says_all)
    rows = []
    for outcome in account.outcomes:
        offer = offers.get(outcome.figure.id)
        details = list(_details(outcome, rolled=each_rolled or outcome.own_roll)) if entry.stands else []
        asked = list(offer.owed.lines) if offer and not offer.closed else []
        figure = offer.figure if offer else outcome.figure
        rows.append((figure, plain(outcome.headline), entry.stands and outcome.present, details, asked))
    of_all = [note for note in rows[0][3] if len(rows) > 1 and all(note in details for *_, details, _ in rows)]
    for detail, marks, name in ((True, 120, 40), (False, 60, 40), (False, 0, 32), (False, 0, 16)):
        lines = list(shared)
        for figure, headline, present, details, asked in rows:
            between = "" if heading_says_all or not headline else f"{headline} · "
            full = one_line(figure, marks=marks, name=name, between=between)
            lines.append(full if present else f"{text.bold(figure.name)} {headline}")
            own = [note for note in details if detail and note not in of_all]
            lines += [text.under(plain(note)) for note in (*own, *asked)]
        yield lines + [plain(f"Each: {note}") for note in of_all if detail]


def _details(outcome: Outcome, *, rolled: bool) -> Iterator[str]:
    status, was = outcome.figure.status, (outcome.was or outcome.figure).status
    if rolled and outcome.roll:
        yield from working(outcome).splitlines()
    elif outcome.working:
        yield (outcome.basis + outcome.working).strip()
    yield from outcome.steps
    if was.word != status.word and status.meaning:
        yield f"{was.word} → {status.word} · {status.meaning}"
    yield from (f"⚠️ {warning}" for warning in status.warnings)
