"""Kinds of monster: pasting them into the library, finding one by name, and making characters of it."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.journal import effects
from bot.journal.characters import roster
from bot.journal.characters.roster import Arrival
from bot.journal.library import armoury, features, shelves
from bot.journal.transaction import Transaction
from bot.records.entry import Entry, LibraryChange
from bot.records.events import Admit, Depart
from bot.records.table import Template
from bot.store import library
from rules import games
from rules.core import limits, names
from rules.core.game import Kind
from rules.core.house import House
from rules.core.refusal import Refused
from rules.core.rolling.amount import parse
from rules.core.wording import counted, did_you_mean, quoted, series

_NAMES_LISTED = 10


def read(text: str, house: House) -> tuple[list[Template], list[str]]:
    """The features, the weapons or the monsters in some text, and notes on what was left out."""
    if found := features.read(text, house):
        return found, []
    return armoury.read(armoury.rows_of(text)) or (_monsters(text), [])


def _monsters(text: str) -> list[Template]:
    return [
        Template(shelf="monster", name=one.sheet.template, summary=one.summary, sheet=one.sheet, texts=dict(one.texts))
        for one in games.bestiary().read(text)
    ]


def checked(template: Template) -> Template:
    """A template that a file brings in, if it is one that a paste could have made."""
    if template.shelf == "weapon":
        return armoury.checked(template)
    if template.shelf in (features.KNOWN, features.HIDDEN):
        return features.checked(template)
    sheet = template.sheet
    if template.shelf != "monster" or not sheet or not sheet.template or not sheet.npc:
        raise Refused("it is not a monster as /gm export wrote it. Correct or remove it.")
    text_length = sum(len(name) + len(words) for name, words in template.texts.items())
    if text_length > limits.STAT_BLOCK or len(template.summary) > limits.DETAIL_LENGTH:
        raise Refused(f"its text is longer than {limits.STAT_BLOCK:,} characters. Shorten it.")
    return template.but(name=names.unlabelled(sheet.template), sheet=sheet.renewed())


async def store(transaction: Transaction, entry: Entry, templates: Sequence[Template]) -> None:
    """Put templates in the library. Each takes the place of any with its name."""
    table = transaction.table
    latest = {(template.shelf, names.key(template.name)): template for template in templates}
    for shelf in {shelf for shelf, _ in latest}:
        held = set(map(names.key, await library.summaries(table, shelf)))
        if len(held | {key for own_shelf, key in latest if own_shelf == shelf}) > limits.SHELF:
            raise Refused(f"A library holds at most {limits.SHELF} {shelf}s. Make room with /encounter delete.")
    replaced = []
    for template in latest.values():
        before = await library.template(table, template.shelf, template.name)
        shelves.change(transaction, entry, LibraryChange(name=template.name, before=before, after=template))
        replaced += [before.name] if before else []
    if len(latest) > 1 or any(shelf != "monster" for shelf, _ in latest):
        entry.result.lines.append(f"In the library: {_listed(template.name for template in latest.values())}.")
    if replaced:
        are_copies = any(shelf in ("monster", "weapon") for shelf, _ in latest)
        rest = " Characters already made stay as they are." if are_copies else ""
        entry.result.lines.append(f"This replaces {_listed(replaced)}.{rest}")


def _listed(every_name: Iterable[str]) -> str:
    listed = list(every_name)
    if len(listed) > _NAMES_LISTED:
        listed[_NAMES_LISTED:] = [f"{len(listed) - _NAMES_LISTED} more"]
    return series(listed)


async def paste(transaction: Transaction, text: str) -> Entry:
    transaction.require_gm("add to the library")
    try:
        templates, notes = await asyncio.to_thread(read, text, transaction.settings)
    except Refused as refusal:
        raise Refused(f"Nothing was added. {refusal}") from refusal
    what = templates[0].name if len(templates) == 1 else counted(len(templates), templates[0].shelf)
    entry = effects.happen(transaction, Depart(type="shelve"), secret=True, title=f"Added {what} to the library")
    await store(transaction, entry, templates)
    entry.result.lines += notes
    await shelves.require_room(transaction, entry)
    return entry


async def summaries(transaction: Transaction) -> dict[str, str]:
    """What to say of each kind that can be made here, the library's first."""
    own = await library.summaries(transaction.table, "monster")
    keys = set(map(names.key, own))
    bundled = games.bestiary().summaries(transaction.settings)
    labelled = {name: f"{summary}, yours" for name, summary in own.items()}
    return labelled | {name: summary for name, summary in bundled.items() if names.key(name) not in keys}


@dataclass(frozen=True)
class Kinds:
    """Finds a kind of monster without the database, so that a file can be read outside any transaction."""

    house: House
    own: dict[str, Template]  # These are the library's, by the key of each name.
    own_names: Sequence[str] = ()

    @classmethod
    async def of(cls, transaction: Transaction) -> "Kinds":
        kept = await library.templates(transaction.table, "monster")
        return cls(transaction.settings, {names.key(one.name): one for one in kept}, [one.name for one in kept])

    def find(self, typed: str) -> Kind:
        name = _whole_name(typed, [*self.own_names, *games.bestiary().summaries(self.house)])
        own = self.own.get(names.key(name))
        if own and own.sheet:
            return Kind(own.sheet, own.summary)
        if bundled := games.bestiary().find(name, self.house):
            return bundled
        raise Refused(f"The library's {name} cannot be read. Paste it again.")


def _whole_name(typed: str, known: list[str]) -> str:
    """Return the known name that was typed, or refuse.

    A kind answers to its name, to its plural, and to any part of its name that no other has.
    """
    wanted = names.key(names.unlabelled(typed))
    by_key = {names.key(name): name for name in reversed(known)}
    for spelling in (wanted, wanted.removesuffix("s"), wanted.removesuffix("es"), wanted.removesuffix("ves") + "f"):
        if spelling in by_key:
            return by_key[spelling]
    containing = sorted(name for key, name in by_key.items() if wanted and wanted in key)
    if len(containing) == 1:
        return containing[0]
    if containing:
        raise Refused(f"{quoted(typed)} could be {_listed(containing).replace(' and ', ' or ')}. Type more of it.")
    raise Refused(f"I know no kind named {quoted(typed)}.{did_you_mean(typed, known)} Add your own with /gm paste.")


async def kind_named(transaction: Transaction, typed: str) -> Kind:
    transaction.require_gm("create a monster")
    known = list(await summaries(transaction))
    name = _whole_name(typed, known)
    own = await library.template(transaction.table, "monster", name)
    return Kinds(transaction.settings, {names.key(name): own} if own else {}, known).find(name)


def arrival(kind: Kind, name: str, count: int, hp: str, *, hidden: bool) -> Arrival:
    """Return an arrival of `count` monsters of one kind.

    `hp` is a number, dice, "roll" for the kind's own dice, or empty for its average.
    """
    sheet = kind.sheet.but(name=name or kind.sheet.name)
    hp = hp.strip().lower()
    if hp in ("", "average"):
        return Arrival(sheet, copies=count, hidden=hidden)
    if hp == "roll" and not sheet.hit_point_dice:
        raise Refused(f"The stat block of {sheet.template} has no dice for its HP. Give hp a number, or leave it out.")
    if hp.isascii() and hp.isdigit() and len(hp) < 5 and int(hp):
        return Arrival(sheet.with_hit_points(int(hp)), copies=count, hidden=hidden)
    try:
        dice = sheet.hit_point_dice if hp == "roll" else parse(hp)
    except Refused:
        dice = None
    if not dice or not dice.dice:
        raise Refused(f"hp must be a number from 1 to {limits.NUMBER:,}, dice, or roll, and not {quoted(hp)}.")
    return Arrival(sheet, copies=count, hp=dice, hidden=hidden)


def create(transaction: Transaction, kind: Kind, arriving: Arrival, player: int | None = None) -> Entry:
    if player and arriving.hidden:
        raise Refused("A monster that a player runs is always seen. Give player or hidden, not both.")
    if player:
        sheet = kind.sheet.model_validate(arriving.source).given_to_a_player()
        arriving = replace(arriving, source=sheet, player=player)
        transaction.typed_a_secret = True
    made = roster.newcomers(transaction, [arriving], transaction.table.names.values())
    lines = [] if player else [f"{kind.sheet.template} · {kind.summary}. /sheet has its numbers.", kind.note]
    event = Admit(newcomers=made)
    return effects.happen(transaction, event, private=not player, secret=made[0].hidden, lines=filter(None, lines))
