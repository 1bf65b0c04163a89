"""/character import: a player's own character arrives, or takes the numbers of a newer sheet."""

from dataclasses import replace

from bot.journal import effects, lookup
from bot.journal.acting import actions
from bot.journal.characters import roster
from bot.journal.characters.roster import Arrival
from bot.journal.library import armoury, features
from bot.journal.transaction import Transaction
from bot.play import arrivals
from bot.records.entry import Entry
from bot.records.events import Admit
from bot.records.table import Character
from rules.core import describing, names
from rules.core.actions import Update
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import Dice


async def take_in(
    transaction: Transaction, arrival: Arrival, notes: list[str], target: str | None, player: int | None
) -> Entry:
    if player and player != transaction.member.id:
        transaction.require_gm("import a character for another player")
    owner = player or transaction.member.id
    arrival = replace(await armoury.armed(transaction, arrival), player=owner, hidden=False, where="")
    (arrival,) = await features.for_arrivals(transaction, [arrival])
    old = (
        lookup.one(transaction, target)
        if target
        else _namesake(transaction, arrival.source.name, owner, named=bool(player))
    )
    if old:
        return _update(transaction, old, arrival, notes)
    entry = effects.happen(transaction, Admit(newcomers=roster.newcomers(transaction, [arrival], ())))
    character = entry.subjects[0].character
    roster.choose(transaction, character)
    facts = describing.facts(character.sheet, gm=False)
    entry.result.lines += [*(f"{heading}: {' · '.join(text.splitlines())}" for heading, text in facts.items()), *notes]
    return entry


def _namesake(transaction: Transaction, name: str, owner: int, *, named: bool) -> Character | None:
    """Return the owner's character of this name, if there is one.

    A GM who names no player may be updating anyone's character.
    """
    for character in lookup.party(transaction) + lookup.own(transaction, owner):
        if names.key(character.name) == names.key(name) and (
            character.owner == owner or (transaction.gm and not named)
        ):
            return character
    return None


def _update(transaction: Transaction, old: Character, arrival: Arrival, notes: list[str]) -> Entry:
    transaction.require_owner(old, "update their sheet")
    dice = Dice(transaction.chance)
    new = arrivals.made(roster.unnumbered(arrival, old.name), dice, Report(), transaction.settings)
    if type(new) is not type(old.sheet) or old.npc:
        raise Refused(f"Nothing was imported. That file is not of {old.name}'s kind, which is {old.sheet.game}.")
    if dice.faces and "max_hp" not in arrival.unstated:
        raise Refused(f"Nothing was imported. To update {old.name}, the file needs their HP as a number.")
    update = Update(values=new.model_dump(mode="json"), unstated=tuple(sorted(arrival.unstated)), notes=tuple(notes))
    return actions.perform(transaction, update, [old])
