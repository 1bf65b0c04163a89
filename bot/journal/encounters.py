"""The library of prepared encounters."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from bot.journal import effects, lookup, roster
from bot.journal.roster import Arrival
from bot.journal.sitting import Sitting
from bot.records import Character, Encounter, Entry
from bot.records.entry import LibraryChange
from bot.records.events import Admit, Depart, Newcomer
from bot.store import library
from rules import limits, names
from rules.refusal import Refused
from rules.wording import counted, quoted, series

LIBRARY_FULL = (
    f"A campaign's encounters hold at most {limits.LIBRARY_CHARACTERS:,} characters in all, and "
    f"{limits.LIBRARY_BYTES >> 20} MB of sheets. Make room with /encounter delete."
)


async def find(sitting: Sitting, typed: str) -> Encounter:
    sitting.require_gm("use the library of encounters")
    known, wanted = list(await library.sizes(sitting.table)), names.key(names.unlabelled(typed))
    found = [name for name in known if names.key(name) == wanted]
    found = found or [name for name in known if names.key(name).startswith(wanted)]
    if len(found) == 1 and (encounter := await library.encounter(sitting.table, found[0])):
        return encounter
    advice = f"Try {series((found or known)[:8], 'or')}." if known else "Save one with /encounter save."
    raise Refused(f"No one encounter is named {quoted(typed)}. {advice}")


async def store(sitting: Sitting, entry: Entry, name: str, members: Sequence[Character], *, adding: bool) -> None:
    table, name = sitting.table, names.label(names.unlabelled(name))
    before = await library.encounter(table, name)
    if stray := next((member for member in members if not member.npc), None):
        raise Refused(f"{stray.name} is a player character. An encounter holds only the GM's characters.")
    if before and not adding:
        raise Refused(f"There is already an encounter named {before.name}. Rename this one, or delete that.")
    if not before and len(await library.sizes(table)) + len(entry.library) >= limits.ENCOUNTERS:
        raise Refused(f"A campaign holds at most {limits.ENCOUNTERS} encounters. Make room with /encounter delete.")
    held = [*(before.members if before else ()), *members]
    if len(held) > limits.COMBATANTS:
        raise Refused(f"An encounter holds at most {limits.COMBATANTS} characters. Split it in two.")
    after = Encounter(
        name=before.name if before else name,
        sheets=tuple(member.sheet for member in held),
        unseen=tuple(at for at, member in enumerate(held) if member.unseen),
    )
    _change(sitting, entry, LibraryChange(name=name, before=before, after=after))
    listed = names.roll_call(member.name for member in held)
    entry.result.lines += [f"The encounter {after.name} holds {listed}."] if len(entry.library) <= 10 else []


async def require_room(sitting: Sitting, entry: Entry) -> None:
    """The library must stay small enough for its export to be imported again."""
    gained = [change.after for change in entry.library if change.after]
    lost = [change.before for change in entry.library if change.before]
    count = sum((await library.sizes(sitting.table)).values())
    count += sum(len(one.sheets) for one in gained) - sum(len(one.sheets) for one in lost)
    if count > limits.LIBRARY_CHARACTERS:
        raise Refused(LIBRARY_FULL)
    size = await library.stored_bytes(sitting.table)
    size += await asyncio.to_thread(lambda: _bytes(gained) - _bytes(lost))
    if size > limits.LIBRARY_BYTES:
        raise Refused(LIBRARY_FULL)


def _bytes(encounters: list[Encounter]) -> int:
    return sum(len(encounter.model_dump_json().encode()) for encounter in encounters)


def _change(sitting: Sitting, entry: Entry, change: LibraryChange) -> None:
    entry.library.append(change)
    sitting.table.put_encounter(change.name, change.after)


async def save(sitting: Sitting, name: str, typed: str) -> Entry:
    sitting.require_gm("save an encounter")
    targets = lookup.several(sitting, typed, limits.COMBATANTS)
    entry = effects.happen(sitting, Depart(type="shelve", targets=tuple(one.id for one in targets)), secret=True)
    await store(sitting, entry, name, [one.but(sheet=one.sheet.renewed()) for one in targets], adding=True)
    await require_room(sitting, entry)
    entry.result.title = f"Saved {counted(len(targets), 'character')} as {entry.library[0].name}"
    entry.result.lines.append(
        "/fight start with encounter brings in fresh copies: unhurt, loaded, and with no conditions."
    )
    return entry


async def copies(sitting: Sitting, name: str, count: int, hide: str) -> list[Newcomer]:
    """Those who are seen are numbered first, so that players find no gap."""
    encounter = await find(sitting, name)
    if len(encounter.sheets) * count > limits.CHARACTERS:
        raise Refused(f"A campaign holds at most {limits.CHARACTERS} characters. Load fewer.")
    hidden = _to_hide(encounter, hide).union(encounter.unseen)
    members = sorted([*enumerate(encounter.sheets)] * count, key=lambda member: member[0] in hidden)
    taken = list(sitting.table.names.values())

    def kind(name: str) -> str:
        return names.key(names.stem(name))

    # A kind keeps its saved names, unless any would clash, or hiding some would leave a gap.
    repeated = Counter(names.key(sheet.name) for _, sheet in members)
    afresh = {*map(kind, taken), *(kind(sheet.name) for _, sheet in members if repeated[names.key(sheet.name)] > 1)}
    by_sight = [
        {kind(sheet.name) for place, sheet in members if (place in hidden) == unseen} for unseen in (True, False)
    ]
    afresh |= by_sight[0] & by_sight[1]
    arrivals = []
    for place, sheet in members:
        taken.append(names.next_free(sheet.name, taken) if kind(sheet.name) in afresh else sheet.name)
        arrivals.append(Arrival(sheet.but(name=taken[-1]), hidden=place in hidden))
        await asyncio.sleep(0)  # Each name is checked against every other, so other servers get a turn in between.
    return list(roster.newcomers(sitting, arrivals, ()))


def _to_hide(encounter: Encounter, typed: str) -> set[int]:
    known = {place: sheet.name for place, sheet in enumerate(encounter.sheets)}
    hidden: set[int] = set()
    for part in names.split(lookup.unlabelled(typed)) if typed else ():
        alike = [place for place, name in known.items() if names.key(part) in ("all", names.key(names.stem(name)))]
        hidden.update(alike or names.find_all(part, known))
    return hidden


async def load(sitting: Sitting, name: str, count: int, hide: str) -> Entry:
    newcomers = await copies(sitting, name, count, hide)
    return await effects.happen_apart(sitting, Admit(type="load", newcomers=tuple(newcomers)), secret=True)


async def delete(sitting: Sitting, name: str) -> Entry:
    encounter = await find(sitting, name)
    entry = effects.happen(sitting, Depart(type="shelve"), secret=True, title=f"Deleted the encounter {encounter.name}")
    _change(sitting, entry, LibraryChange(name=encounter.name, before=encounter, after=None))
    return entry
