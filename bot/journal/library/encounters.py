"""The library of prepared encounters."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from bot.journal import effects, lookup
from bot.journal.characters import roster
from bot.journal.characters.roster import Arrival
from bot.journal.library import features, shelves
from bot.journal.transaction import Transaction
from bot.records.entry import Entry, LibraryChange
from bot.records.events import Admit, Depart, Newcomer
from bot.records.table import Character, Encounter, Template
from bot.store import history, library
from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.sheet import Sheet
from rules.core.wording import counted, quoted, series

_NAMES_SUGGESTED = 8
_ENCOUNTERS_LISTED = 10
_ORIGINS_SEARCHED = 3


async def find(transaction: Transaction, typed: str) -> Encounter:
    transaction.require_gm("use the library of encounters")
    known = list(await library.sizes(transaction.table))
    wanted = names.key(names.unlabelled(typed))
    found = [name for name in known if names.key(name) == wanted]
    if not found:
        found = [name for name in known if names.key(name).startswith(wanted)]
    if len(found) == 1 and (encounter := await library.encounter(transaction.table, found[0])):
        return encounter
    suggested = (found or known)[:_NAMES_SUGGESTED]
    advice = f"Try {series(suggested, 'or')}." if known else "Save one with /encounter save."
    raise Refused(f"No one encounter is named {quoted(typed)}. {advice}")


async def store(
    transaction: Transaction,
    entry: Entry,
    name: str,
    members: Sequence[Character],
    *,
    adding: bool,
    replacing: bool = False,
) -> None:
    table = transaction.table
    name = names.label(names.unlabelled(name))
    before = await library.encounter(table, name)
    for member in members:
        if not member.npc:
            raise Refused(f"{member.name} is a player character. An encounter holds only the GM's characters.")
    if before and not (adding or replacing):
        raise Refused(f"There is already an encounter named {before.name}. Rename this one, or delete that.")
    added = sum(change.shelf == "encounter" for change in entry.library)
    if not before and len(await library.sizes(table)) + added >= limits.ENCOUNTERS:
        raise Refused(f"A campaign holds at most {limits.ENCOUNTERS} encounters. Make room with /encounter delete.")
    old_members = before.members if before and not replacing else []
    all_members = [*old_members, *members]
    if len(all_members) > limits.COMBATANTS:
        raise Refused(f"An encounter holds at most {limits.COMBATANTS} characters. Split it in two.")
    after = Encounter(
        name=before.name if before else name,
        sheets=tuple(member.sheet for member in all_members),
        hidden=tuple(index for index, member in enumerate(all_members) if member.hidden),
    )
    shelves.change(transaction, entry, LibraryChange(name=name, before=before, after=after))
    if len(entry.library) <= _ENCOUNTERS_LISTED:
        listed = names.roll_call(member.name for member in all_members)
        entry.result.lines.append(f"The encounter {after.name} holds {listed}.")


async def would_double(transaction: Transaction, name: str, typed: str) -> bool:
    """Whether saving these characters would add to an encounter copies that were loaded from it."""
    transaction.require_gm("save an encounter")
    encounter = await library.encounter(transaction.table, names.unlabelled(name))
    kinds = {_kind(sheet.name) for sheet in encounter.sheets} if encounter else set()
    alike = [one for one in lookup.several(transaction, typed, limits.COMBATANTS) if _kind(one.name) in kinds]
    for character in alike[:_ORIGINS_SEARCHED]:
        origin = await history.first_to_concern(transaction.table, character.id)
        if origin and origin.kind in ("load", "fight_start"):
            return True
    return False


async def save(transaction: Transaction, name: str, typed: str, replace: bool = False) -> Entry:
    transaction.require_gm("save an encounter")
    targets = lookup.several(transaction, typed, limits.COMBATANTS)
    entry = effects.happen(
        transaction, Depart(type="shelve", targets=tuple(target.id for target in targets)), secret=True
    )
    renewed = [target.but(sheet=target.sheet.renewed()) for target in targets]
    await store(transaction, entry, name, renewed, adding=True, replacing=replace)
    await shelves.require_room(transaction, entry)
    entry.result.title = f"Saved {counted(len(targets), 'character')} as {entry.library[0].name}"
    entry.result.lines.append(
        "/fight start with encounter brings in fresh copies: unhurt, loaded, and with no conditions."
    )
    return entry


async def copies(transaction: Transaction, name: str, count: int, hide: str) -> list[Newcomer]:
    """Return `count` copies of everyone in an encounter, under names that are free."""
    encounter = await find(transaction, name)
    if len(encounter.sheets) * count > limits.CHARACTERS:
        raise Refused(f"A campaign holds at most {limits.CHARACTERS} characters. Load fewer.")
    hidden_indexes = _to_hide(encounter, hide).union(encounter.hidden)
    visible = [sheet for index, sheet in enumerate(encounter.sheets) if index not in hidden_indexes] * count
    hidden = [sheet for index, sheet in enumerate(encounter.sheets) if index in hidden_indexes] * count
    taken = list(transaction.table.names.values())
    renumbered = _kinds_to_renumber(visible, hidden, taken)
    arrivals = []
    # The visible ones are numbered first, so that players find no gap.
    for index, sheet in enumerate(visible + hidden):
        new_name = names.next_free(sheet.name, taken) if _kind(sheet.name) in renumbered else sheet.name
        taken.append(new_name)
        arrivals.append(Arrival(sheet.but(name=new_name), hidden=index >= len(visible)))
        await asyncio.sleep(0)  # Each name is checked against every other, so other servers get a turn in between.
    return list(roster.newcomers(transaction, await features.for_arrivals(transaction, arrivals), ()))


def _kind(name: str) -> str:
    """Return a name's key without its number, so that Goblin 1 and Goblin 2 are of one kind."""
    return names.key(names.stem(name))


def _kinds_to_renumber(visible: Sequence[Sheet], hidden: Sequence[Sheet], taken: list[str]) -> set[str]:
    """Return the kinds whose copies need new numbers.

    A kind keeps its saved names, unless any could clash, or hiding some would leave a gap.
    """
    sheets = [*visible, *hidden]
    uses = Counter(names.key(sheet.name) for sheet in sheets)
    in_campaign = {_kind(name) for name in taken}
    repeated = {_kind(sheet.name) for sheet in sheets if uses[names.key(sheet.name)] > 1}
    partly_hidden = {_kind(sheet.name) for sheet in visible} & {_kind(sheet.name) for sheet in hidden}
    return in_campaign | repeated | partly_hidden


def _to_hide(encounter: Encounter, typed: str) -> set[int]:
    """Return the indexes of the sheets that were named, whether singly, by kind or as "all"."""
    if not typed:
        return set()
    known = {index: sheet.name for index, sheet in enumerate(encounter.sheets)}
    hidden: set[int] = set()
    for part in names.split(lookup.unlabelled(typed)):
        of_that_kind = [index for index, name in known.items() if names.key(part) in ("all", _kind(name))]
        hidden.update(of_that_kind or names.find_all(part, known))
    return hidden


async def load(transaction: Transaction, name: str, count: int, hide: str) -> Entry:
    newcomers = await copies(transaction, name, count, hide)
    return await effects.happen_apart(transaction, Admit(type="load", newcomers=tuple(newcomers)), secret=True)


async def find_any(transaction: Transaction, typed: str) -> Encounter | Template:
    """An encounter, or else whatever else in the library has this name. A suggestion's label says which is meant."""
    transaction.require_gm("use the library of encounters")
    name, shelf = shelves.named(typed)
    if not shelf and (encounter := await library.encounter(transaction.table, name)):
        return encounter
    for candidate in [shelf] if shelf else shelves.OF_TEMPLATES:
        if template := await library.template(transaction.table, candidate, name):
            return template
    return await find(transaction, typed)


async def delete(transaction: Transaction, name: str) -> Entry:
    item = await find_any(transaction, name)
    entry = effects.happen(
        transaction, Depart(type="shelve"), secret=True, title=f"Deleted the {item.shelf} {item.name}"
    )
    shelves.change(transaction, entry, LibraryChange(name=item.name, before=item, after=None))
    return entry
