"""Taking in a file's characters, encounters and settings, as one entry."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.journal import effects
from bot.journal.characters import roster
from bot.journal.characters.roster import Arrival
from bot.journal.library import armoury, encounters, features, shelves, templates
from bot.journal.transaction import Transaction
from bot.play import arrivals
from bot.records.entry import Entry
from bot.records.events import Admit, Newcomer
from bot.records.table import Character, Settings, Template
from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.wording import counted, series
from rules.games import FORMS


@dataclass
class Parcel:
    """What was read from a file."""

    arrivals: list[Arrival]
    settings: Settings | None = None
    notes: list[str] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)
    could_be: tuple[str, ...] = ()  # If the GM has to be asked what its rows are, these are the nouns of the forms.


async def take_in(transaction: Transaction, parcel: Parcel) -> Entry:
    transaction.require_gm("import")
    try:
        return await _take_in(transaction, parcel)
    except Refused as refusal:
        raise Refused(f"Nothing was imported. {refusal}") from refusal


async def _take_in(transaction: Transaction, parcel: Parcel) -> Entry:
    if not parcel.arrivals:
        parcel.templates = await features.with_secrets_kept(transaction, parcel.templates, parcel.notes)
    parcel.arrivals = await armoury.all_armed(transaction, parcel.arrivals)
    parcel.arrivals = await features.for_arrivals(transaction, parcel.arrivals, parcel.templates)
    for_campaign = [arrival for arrival in parcel.arrivals if not arrival.encounter]
    for_library = [arrival for arrival in parcel.arrivals if arrival.encounter]
    newcomers = await asyncio.to_thread(roster.newcomers, transaction, for_campaign, transaction.table.names.values())
    entry = await effects.happen_apart(transaction, Admit(type="import", newcomers=newcomers), private=True)
    chosen_rows = {arrival.where for arrival in for_campaign if arrival.current and arrival.player}
    for newcomer, effect in zip(newcomers, entry.effects, strict=True):
        if newcomer.where in chosen_rows and newcomer.owner:
            roster.choose(transaction, effect.character)
    await _add_to_library(transaction, entry, for_library)
    await templates.store(transaction, entry, parcel.templates)
    if entry.library:
        await shelves.require_room(transaction, entry)
    notes = [*_what_they_became(newcomers, for_campaign), *entry.result.lines, *parcel.notes]
    # The screen's channel belongs to this server, so it is never imported.
    settings = parcel.settings.but(screen=transaction.settings.screen) if parcel.settings else None
    if settings and settings != transaction.settings:
        entry.settings = (transaction.settings, settings)
        changed = [f"{key} {value}" for key, value in settings if value != getattr(transaction.settings, key)]
        notes.append(f"Settings changed: {', '.join(changed)}.")
        transaction.update(settings=settings)
    if not (entry.effects or entry.settings or entry.library):
        raise Refused("The file has no characters.")
    entry.result.title = _title(entry)
    entry.result.lines = notes
    return entry


def _title(entry: Entry) -> str:
    counts = []
    if entry.effects or not entry.library:
        counts.append(counted(len(entry.effects), "character"))
    for shelf, count in Counter(change.shelf for change in entry.library).items():
        counts.append(counted(count, shelf))
    return f"Imported {series(counts)}"


async def _add_to_library(transaction: Transaction, entry: Entry, for_library: list[Arrival]) -> None:
    by_encounter = defaultdict(list)
    for arrival in for_library:
        by_encounter[names.key(arrival.encounter)].append(arrival)
    for members in by_encounter.values():
        if sum(member.count for member in members) > limits.COMBATANTS:
            raise Refused(f"{members[0].where}: an encounter holds at most {limits.COMBATANTS} characters.")
        newcomers = roster.newcomers(transaction, members, ())
        characters = []
        for newcomer in newcomers:
            sheet = arrivals.made(newcomer, transaction.dice(entry).of(newcomer.id), Report(), transaction.settings)
            characters.append(Character.model_validate({"id": 0, "sheet": sheet, "hidden": newcomer.hidden}))
        try:
            await encounters.store(transaction, entry, members[0].encounter, characters, adding=False)
        except Refused as refusal:
            raise Refused(f"{members[0].where}: {refusal}") from refusal


def _what_they_became(newcomers: tuple[Newcomer, ...], for_campaign: list[Arrival]) -> Iterator[str]:
    owned = [newcomer for newcomer in newcomers if newcomer.owner]
    summoned = sum(bool(newcomer.sheet and newcomer.sheet.is_summoned) for newcomer in owned)
    if newcomers:
        players = counted(len(owned) - summoned, "player character")
        with_them = f", {counted(summoned, 'summoned creature')}" if summoned else ""
        yield f"{players}{with_them} and {len(newcomers) - len(owned)} of the GM's."
    for noun, form in FORMS.items():
        made = [newcomer.name for newcomer in newcomers if newcomer.form == noun]
        if made:
            secrecy = ", whose numbers players never see" if form.for_gm else ""
            plural = form.plural or f"{noun}s"
            yield f"Made as {plural}{secrecy}: {names.roll_call(made)}."
    if any(newcomer.form for newcomer in newcomers):
        yield "If that is wrong, use /undo, then /gm import with make."
    owned_rows = {newcomer.where for newcomer in owned}
    without_player = [arrival for arrival in for_campaign if not arrival.player and arrival.where in owned_rows]
    if without_player:
        yield (
            f"{counted(len(without_player), 'player character')} had no player in this server, so you own them. "
            "Hand them over with /character edit player."
        )
