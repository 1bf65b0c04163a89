"""/feature add, and keeping the sheets' copies of a feature the same as the library's."""

from collections.abc import Iterable

from bot.journal.acting import actions
from bot.journal.library import shelves
from bot.journal.library.features import HIDDEN, KNOWN, definition_in, find, template
from bot.journal.transaction import Transaction
from bot.records.entry import Entry, LibraryChange
from bot.records.table import Character, Template
from bot.store import library
from rules.core import limits
from rules.core.actions import Refill
from rules.core.features import Definition, GivenFeature
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.fifth import giving
from rules.fifth.actions import AddFeature, Redefine
from rules.fifth.features import tables
from rules.fifth.sheet import FifthSheet


async def add(
    transaction: Transaction, targets: list[Character], typed: str, does: str, uses: int | None, refill: Refill | None
) -> Entry:
    name = giving.checked_name(typed)
    for_an_enemy = all(target.npc for target in targets)
    kept = await find(transaction, name, for_an_enemy=for_an_enemy)
    if does:
        # A hidden feature and a known one of the same name are two things, or a player would learn of the first.
        earlier = kept if kept and kept.hidden == for_an_enemy else None
        feature = GivenFeature(name=name, does=giving.understood(does, targets[0].sheet), hidden=for_an_enemy)
    else:
        earlier = kept
        feature = kept.feature.but(hidden=kept.hidden and for_an_enemy) if kept else GivenFeature(name=name)
    defines = bool(does) or bool(kept and kept.hidden != feature.hidden)
    if defines and not await _has_room(transaction, feature):
        raise Refused(f"A library holds at most {limits.SHELF} features. The GM makes room with /encounter delete.")
    usual = {"usual_uses": earlier.uses, "usual_refill": earlier.refill} if earlier else {}
    action = AddFeature.checked({"feature": feature, "uses": uses, "refill": refill, "defines": defines, **usual})
    return actions.perform(transaction, action, targets)


def pick(transaction: Transaction, character: Character, name: str) -> Entry:
    """Answer a question that a card has asked."""
    return actions.perform(transaction, AddFeature(feature=GivenFeature(name=name), is_an_answer=True), [character])


async def _has_room(transaction: Transaction, feature: GivenFeature) -> bool:
    held = await library.summaries(transaction.table, HIDDEN if feature.hidden else KNOWN)
    return len(held) < limits.SHELF or tables.key(feature.name) in map(tables.key, held)


async def keep_in_step(transaction: Transaction) -> None:
    """Shelve each definition that has just been applied, and give sheets any that the library has just gained."""
    for entry in list(transaction.written):
        action = entry.request.action if entry.request else None
        if isinstance(action, AddFeature) and action.defines:
            await _shelve(transaction, entry, action.definition)
        elif isinstance(action, AddFeature):
            # It may have been defined, or changed, while this waited for the GM.
            shelf = HIDDEN if action.feature.hidden else KNOWN
            _redefine(transaction, entry, [await library.template(transaction.table, shelf, action.feature.name)])
        elif entry.library:
            _redefine(transaction, entry, [one.after for one in entry.library if isinstance(one.after, Template)])


async def _shelve(transaction: Transaction, entry: Entry, definition: Definition) -> None:
    new = template(definition)
    before = await library.template(transaction.table, new.shelf, new.name)
    if not await _has_room(transaction, definition.feature):
        entry.result.lines.append("⚠️ The library is full, so nobody else can take it by name.")
    elif before != new:
        shelves.change(transaction, entry, LibraryChange(name=new.name, before=before, after=new))
    revealed = None if definition.hidden else await library.template(transaction.table, HIDDEN, new.name)
    if revealed and definition_in(revealed).does == definition.does and entry.member.gm:
        shelves.change(transaction, entry, LibraryChange(name=new.name, before=revealed, after=None))


def _redefine(transaction: Transaction, cause: Entry, kept: Iterable[Template | None]) -> None:
    definitions = [definition_in(one) for one in kept if one and one.shelf in (KNOWN, HIDDEN)]
    holders = [one for one in transaction.table.characters() if one.sheet.given_features] if definitions else []
    changed = [one for one in holders if _would_change(one, definitions)]
    if not changed:
        return
    named = {tables.key(name) for one in changed for name in one.sheet.given_features}
    action = Redefine(definitions=tuple(one for one in definitions if tables.key(one.name) in named))
    try:
        entry = actions.perform(transaction, action, changed)
    except Unable:
        return
    entry.parent = cause.number
    cause.caused.append(entry.number)


def _would_change(character: Character, definitions: list[Definition]) -> bool:
    sheet = character.sheet
    return isinstance(sheet, FifthSheet) and giving.redefined(sheet, definitions, Report()) != sheet
