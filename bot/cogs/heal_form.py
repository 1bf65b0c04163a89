"""The turn card's Heal form. It lists what can be used now, and opens on the ally who needs it most."""

from bot.cards import picker
from bot.cards.card import RADIO, Box, Card, Choice, Modal, button_id
from bot.cogs import parsing
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.table import Character
from rules.core import describing, offering, steps
from rules.core.actions import Heal
from rules.core.refusal import Refused
from rules.core.rolling.amount import parse
from rules.games import read_amount

_ANY_AMOUNT = parse("1")


def opened(transaction: Transaction, healer: Character) -> Card:
    carried = transaction.view.suggestions(healer, "carried", from_sheet=True)
    if not carried:
        raise Refused(f"{healer.name} has no item or ability to heal with from here. Use /heal or /treat.")
    fight = transaction.table.fight_of(healer.id)
    fighting = transaction.view.characters(transaction.table, fight.order.ids) if fight else [healer]
    raisable = [one for one in fighting if one.sheet.dead and _usable(transaction, healer, one, list(carried))]
    allies = [one for one in fighting if one.npc == healer.npc and (not one.sheet.dead or one in raisable)]
    worst_first = sorted(allies, key=lambda one: one.sheet.hp / one.sheet.max_hp)
    neediest = worst_first[:RADIO]

    usable = {patient.id: _usable(transaction, healer, patient, list(carried)) for patient in neediest}
    patient = next((one for one in neediest if usable[one.id]), neediest[0])

    def worth(source: str) -> tuple[bool, int, float]:
        """It should do the neediest good, and still work if someone else is picked. Then the most good comes first."""
        good = offering.worth(healer.sheet, source, patient.sheet)
        return good > 0, sum(source in own for own in usable.values()), good

    for_patient = sorted(usable[patient.id], key=worth, reverse=True)
    sources = [*for_patient, *(source for one in neediest for source in usable[one.id])]
    # These work only with an amount, so they come last, and the form never opens on one if it can help it.
    sources += [
        source
        for source in carried
        if _needs_amount(transaction, healer, patient, source) and patient.sheet.hp < patient.sheet.max_hp
    ]
    if not sources:
        raise Refused(f"Nothing that {healer.name} carries would help anyone on their side now.")

    others_hurt = [one for one in worst_first[RADIO:] if one.sheet.hp < one.sheet.max_hp]
    in_need = [one for one in allies if one is patient or usable.get(one.id)] + others_hurt
    listed = [transaction.view.figure(one) for one in in_need]
    fields: list[Box | Choice] = [
        picker.one_of("target", "Who", picker.options(listed), patient.name),
        picker.one_of("source", "With", {source: carried[source] for source in sources}),
        Box("amount", "Amount", "For real dice, or an item with none of its own", required=not usable[patient.id]),
        *picker.for_the_unlisted(len(listed)),
    ]
    return Card(form=Modal(button_id("give-aid", healer.id), f"{healer.name} heals", fields))


def _only_for_its_user(healer: Character, source: str) -> bool:
    return steps.terms(healer.sheet, offering.healing_with(healer.sheet, source)).who == "owner"


def _usable(transaction: Transaction, healer: Character, patient: Character, sources: list[str]) -> list[str]:
    """The sources that would do this patient some good with nothing typed."""
    offered = [source for source in sources if patient.id == healer.id or not _only_for_its_user(healer, source)]
    uses = {source: offering.healing_with(healer.sheet, source) for source in offered}
    is_unhurt = patient.sheet.hp == patient.sheet.max_hp and not describing.status(patient.sheet).danger
    if is_unhurt or patient.sheet.dead:
        # Only a spell can do anything for them.
        uses = {source: use for source, use in uses.items() if not isinstance(use, Heal)}
    helpful = [source for source, use in uses.items() if offering.is_of_help(healer.sheet, use, patient.sheet)]
    return [source for source in helpful if actions.would_work(transaction, uses[source], [patient], healer)]


def _needs_amount(transaction: Transaction, healer: Character, patient: Character, source: str) -> bool:
    if not offering.needs_amount(healer.sheet, source):
        return False
    return actions.would_work(transaction, Heal(source=source, amount=_ANY_AMOUNT), [patient], healer)


def sent(transaction: Transaction, id_: int, form: dict[str, str]) -> Entry:
    healer = lookup.by_id(transaction, id_)
    patient = healer.name if _only_for_its_user(healer, form["source"]) else form.get("named") or form["target"]
    use = offering.healing_with(healer.sheet, form["source"])
    if not isinstance(use, Heal):
        transaction.require_owner(healer, "act for them")
        use = use.with_amount(read_amount(form["amount"])) if form.get("amount") else use
        return actions.perform(transaction, use, lookup.several(transaction, patient), healer)
    return parsing.heal(transaction, patient, form.get("amount"), form["source"], healer.name)
