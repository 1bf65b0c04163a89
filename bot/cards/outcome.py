"""What an entry did, or would do, to its sheets."""

from collections.abc import Iterator

from bot.cards import text
from bot.cards.card import NEUTRAL, Embed
from bot.cards.state import one_line, seen, state_lines
from bot.cards.text import plain
from bot.records import Effect, Entry
from rules.sheet import Sheet
from rules.status import Shade

ROLL = 2500  # Room for every face of the largest critical hit.
_HEADLINE_IN_TITLE = ("rest", "import", "create")
BODY = 3800  # Leaves room for a line about the entry's own state.


def _withheld(entry: Entry, effect: Effect, *, gm: bool) -> bool:
    """A result that would tell players something is not shown until it is real."""
    return (effect.character.hidden or effect.report.surprise) and not gm and not entry.happened


def steps(entry: Entry, effect: Effect, *, gm: bool) -> list[str]:
    if _withheld(entry, effect, gm=gm) or entry.state not in ("applied", "waiting"):
        return []
    if effect.character.hidden and not gm:
        return [step.veiled for step in effect.report.steps if step.veiled]
    return [step.text for step in effect.report.steps if gm or not step.gm_only]


def working(effect: Effect, *, gm: bool) -> str:
    line = effect.report.roll + ("" if effect.character.hidden and not gm else effect.report.working)
    return "" if line.isdigit() else line


def shown_sheet(entry: Entry, effect: Effect, *, gm: bool) -> Sheet:
    return effect.before.sheet if effect.before and _withheld(entry, effect, gm=gm) else effect.character.sheet


def shade(entry: Entry, *, gm: bool) -> Shade | None:
    shades = (seen(shown_sheet(entry, effect, gm=gm), gm=gm)[0].shade for effect in entry.subjects if effect.after)
    return max(shades, key=lambda shade: shade.severity, default=None)


def embed(entry: Entry) -> Embed:
    gm = entry.private
    worst = shade(entry, gm=gm)
    mark = "⏳ " if entry.waiting else f"{worst.emoji} " if worst else ""
    lines = [plain(text.clip(line, ROLL)) for line in entry.lines]
    lines += [plain(step) for effect in entry.effects if effect.aside for step in steps(entry, effect, gm=gm)]
    if len(entry.subjects) > 1:
        body = text.fullest(([*version, *lines] for version in _group(entry, gm=gm)), BODY)
    else:
        own = [line for effect in entry.subjects for line in _single(entry, effect, gm=gm)]
        body = text.fit([*own, *lines], BODY)
    return Embed(text.title(mark + entry.summary(gm=gm)), body, worst.colour if worst else NEUTRAL)


def _single(entry: Entry, effect: Effect, *, gm: bool) -> list[str]:
    lines = [plain(text.clip(working(effect, gm=gm), ROLL)), *map(plain, steps(entry, effect, gm=gm))]
    if entry.kind == "undo":
        lines.append(f"{text.bold(effect.character.name)} {effect.report.headline}.")
    if not effect.after or entry.state not in ("applied", "waiting"):
        return lines
    before = effect.before.sheet if effect.before else None
    state = state_lines(shown_sheet(entry, effect, gm=gm), before, gm=gm, explain=entry.turn is not None)
    if entry.waiting:
        state[0] = f"{'Now' if _withheld(entry, effect, gm=gm) else 'Would be'}: {state[0]}"
    return lines + state


def _group(entry: Entry, *, gm: bool) -> Iterator[list[str]]:
    """The same card in less and less detail."""
    rolls = list(dict.fromkeys(effect.report.roll for effect in entry.subjects if effect.report.roll))
    each_rolled = len(rolls) > 2 or entry.kind == "import"
    shared = [] if each_rolled else [plain(text.clip(roll, ROLL // 2)) for roll in rolls if not roll.isdigit()]
    standing = entry.state in ("applied", "waiting")
    offers = {prompt.character: prompt for prompt in entry.prompts if prompt.owed.optional and standing}
    rows = []
    for effect in entry.subjects:
        offer = offers.get(effect.character.id)
        sheet = offer.sheet if offer else shown_sheet(entry, effect, gm=gm)
        headline = effect.report.veiled if sheet.hidden and not gm else effect.report.headline
        details = list(_details(entry, effect, sheet, gm=gm, rolled=each_rolled)) if standing else []
        asked = list(offer.owed.lines) if offer and not offer.closed else []
        rows.append((sheet, plain(headline), standing and effect.after is not None, details, asked))
    of_all = [note for note in rows[0][3] if all(note in details for *_, details, _ in rows)]
    for detail, marks, name in ((True, 120, 32), (False, 60, 32), (False, 0, 32), (False, 0, 16)):
        lines = list(shared)
        for sheet, headline, present, details, asked in rows:
            between = "" if entry.kind in _HEADLINE_IN_TITLE else f"{headline} · "
            full = one_line(sheet, gm=gm, marks=marks, name=name, between=between)
            lines.append(full if present else f"{text.bold(sheet.name)} {headline}")
            own = [note for note in details if detail and note not in of_all]
            lines += [text.under(plain(note)) for note in (*own, *asked)]
        yield lines + [plain(f"Each: {note}") for note in of_all if detail]


def _details(entry: Entry, effect: Effect, sheet: Sheet, *, gm: bool, rolled: bool) -> Iterator[str]:
    status, veiled = seen(sheet, gm=gm)
    if rolled and effect.report.roll:
        yield working(effect, gm=gm).replace("\n", " ")
    elif effect.report.working and not veiled:
        yield effect.report.roll.rsplit(" ", 1)[-1] + effect.report.working
    yield from steps(entry, effect, gm=gm)
    was = seen(effect.before.sheet, gm=gm)[0] if effect.before else status
    if was.word != status.word and status.meaning:
        yield f"{was.word} → {status.word} · {status.meaning}"
    yield from (f"⚠️ {warning}" for warning in status.warnings)
