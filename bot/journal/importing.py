"""Taking in a file's characters, encounters and settings, as one entry."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.journal import effects, encounters, roster
from bot.journal.roster import Arrival
from bot.journal.sitting import Sitting
from bot.play import arrivals
from bot.records import Character, Entry, Settings
from bot.records.events import Admit, Newcomer
from rules import limits, names
from rules.games import FORMS
from rules.refusal import Refused
from rules.report import Report
from rules.wording import counted, series


@dataclass
class Parcel:
    arrivals: list[Arrival]
    settings: Settings | None = None
    notes: list[str] = field(default_factory=list)


async def take_in(sitting: Sitting, parcel: Parcel) -> Entry:
    sitting.require_gm("import")
    try:
        return await _take_in(sitting, parcel)
    except Refused as refusal:
        raise Refused(f"Nothing was imported. {refusal}") from refusal


async def _take_in(sitting: Sitting, parcel: Parcel) -> Entry:
    loose = [arrival for arrival in parcel.arrivals if not arrival.encounter]
    newcomers = await asyncio.to_thread(roster.newcomers, sitting, loose, sitting.table.names.values())
    entry = await effects.happen_apart(sitting, Admit(type="import", newcomers=newcomers), private=True)
    chosen = {arrival.where for arrival in loose if arrival.current and arrival.player}
    for newcomer, effect in zip(newcomers, entry.effects, strict=True):
        if newcomer.where in chosen and newcomer.owner:
            roster.choose(sitting, effect.character)
    await _shelve(sitting, entry, [arrival for arrival in parcel.arrivals if arrival.encounter])
    notes = [*_what_they_became(newcomers, loose), *entry.result.lines, *parcel.notes]
    settings = parcel.settings and parcel.settings.but(screen=sitting.settings.screen)
    if settings and settings != sitting.settings:
        entry.settings = (sitting.settings, settings)
        changed = [f"{key} {value}" for key, value in settings if value != getattr(sitting.settings, key)]
        notes.append(f"Settings changed: {', '.join(changed)}.")
        sitting.update(settings=settings)
    if not (entry.effects or entry.settings or entry.library):
        raise Refused("The file has no characters.")
    counts = [counted(len(entry.effects), "character")] if entry.effects or not entry.library else []
    counts += [counted(len(entry.library), "encounter")] if entry.library else []
    entry.result.title, entry.result.lines = f"Imported {series(counts)}", notes
    return entry


async def _shelve(sitting: Sitting, entry: Entry, shelved: list[Arrival]) -> None:
    by_encounter = defaultdict(list)
    for arrival in shelved:
        by_encounter[names.key(arrival.encounter)].append(arrival)
    for members in by_encounter.values():
        if sum(member.count for member in members) > limits.COMBATANTS:
            raise Refused(f"{members[0].where}: an encounter holds at most {limits.COMBATANTS} characters.")
        made = roster.newcomers(sitting, members, ())
        characters = []
        for newcomer in made:
            sheet = arrivals.made(newcomer, sitting.dice(entry).of(newcomer.id), Report())
            characters.append(Character.model_validate({"id": 0, "sheet": sheet, "unseen": newcomer.unseen}))
        try:
            await encounters.store(sitting, entry, members[0].encounter, characters, adding=False)
        except Refused as refusal:
            raise Refused(f"{members[0].where}: {refusal}") from refusal
    if shelved:
        await encounters.require_room(sitting, entry)


def _what_they_became(newcomers: tuple[Newcomer, ...], loose: list[Arrival]) -> Iterator[str]:
    if newcomers:
        party = sum(bool(one.owner) for one in newcomers)
        yield f"{counted(party, 'player character')} and {len(newcomers) - party} of the GM's."
    for noun, form in FORMS.items():
        if made := [one.name for one in newcomers if one.form == noun]:
            some = names.roll_call(made)
            yield f"Made as {noun}s{', whose numbers players never see' if form.for_gm else ''}: {some}."
    if any(one.form for one in newcomers):
        yield "If that is wrong, use /undo, then /gm import with make."
    places = {one.where for one in newcomers if one.owner}
    if unowned := sum(not arrival.player and arrival.where in places for arrival in loose):
        yield (
            f"{counted(unowned, 'player character')} had no player in this server, so you own them. "
            "Hand them over with /character edit player."
        )
