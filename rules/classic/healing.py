"""Potions, a Healer's Kit, and plain healing."""

import re

from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import names
from rules.core.actions import Heal
from rules.core.counters import Counter
from rules.core.refusal import Refused, Unable
from rules.core.report import Report, add_costs
from rules.core.rolling.amount import Amount
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.core.wording import did_you_mean, quoted, series
from rules.fifth import costs, dying, moments, offering, routine
from rules.fifth.activity import Activity, Healing

POTIONS = {
    "potion_of_healing": ("Potion of Healing", Amount.of(2, 4, 2)),
    "potion_of_greater_healing": ("Potion of Greater Healing", Amount.of(4, 4, 4)),
    "potion_of_superior_healing": ("Potion of Superior Healing", Amount.of(8, 4, 8)),
    "potion_of_supreme_healing": ("Potion of Supreme Healing", Amount.of(10, 4, 20)),
}
KIT = "healers_kit"
POTION_LABELS = {id_: f"{name} · {amount}" for id_, (name, amount) in POTIONS.items()}
KIT_LABEL = {KIT: "Healer's Kit · stabilizes, with no check"}
LABELS = {
    **POTION_LABELS,
    **KIT_LABEL,
    "temp": "Temporary HP · the amount you type",
}

_PLAIN = ("", "medical", "magic", "natural")


def labels(sheet: ClassicSheet) -> dict[str, str]:
    return LABELS | offering.healing_features_of_game(sheet)


def _counter(sheet: Sheet, id_: str) -> Counter | None:
    """The counter in which a character keeps count of a potion or a kit, if they do."""
    for counter in sheet.counters:
        if re.search("potion|kit", counter.name, re.IGNORECASE) and _id_of(counter.name) == id_:
            return counter
    return None


def at_hand(sheet: ClassicSheet) -> dict[str, str]:
    """The items that a character could use now. If they count no potion, any may be at hand."""
    counters = {id_: counter for id_ in (*POTIONS, KIT) if (counter := _counter(sheet, id_))}
    labels = ({} if counters.keys() & POTIONS.keys() else POTION_LABELS) | ({} if KIT in counters else KIT_LABEL)
    counted = {id_: LABELS[id_].replace(" · ", f" × {one.left} · ") for id_, one in counters.items() if one.left}
    return counted | labels


def _spend(id_: str, patient: ClassicSheet, situation: Situation, report: Report) -> None:
    """Have whoever gives an item pay for it, if they count those. A patient's own is used if the helper counts none."""
    helper = moments.actor_in(situation)
    party = helper if helper and _counter(helper.sheet, id_) else moments.Party(patient)
    counter = _counter(party.sheet, id_)
    if not counter or not patient.rules_version:
        return
    if not costs.has_use(party.sheet, counter.name, moments.spent_by(party, situation, report)):
        raise Unable(f"{party.sheet.name} has no {counter.name} left. Restock with /counter set.")
    add_costs(report.costs if party.role == "target" else report.for_actor.costs, {costs.of_counter(counter.name): 1})


def _source(sheet: ClassicSheet, typed: str) -> str:
    id_ = _id_of(typed)
    if id_ is None:
        raise Unable(
            f"Classic 5E has no {quoted(typed)} to heal with.{did_you_mean(names.identifier(typed), labels(sheet))} "
            f"Give just an amount, or pick {series(LABELS, 'or')}."
        )
    return id_


def _id_of(typed: str) -> str | None:
    id_ = names.identifier(re.sub("['’()]", "", typed))
    words = {word.removesuffix("s") for word in id_.split("_")}
    if id_ in _PLAIN:
        return ""
    if id_ in ("temp", "temp_hp", "temporary_hp"):
        return "temp"
    if id_ in (KIT, "kit"):
        return KIT
    strengths = words & {"greater", "superior", "supreme"}
    if len(strengths) < 2 and words - strengths <= {"potion", "of", "healing"}:
        return "_".join(["potion_of", *strengths, "healing"])
    return None


def heal(sheet: AnyClassicSheet, action: Heal, situation: Situation, report: Report) -> AnyClassicSheet:
    sheet.require_alive()
    source = _source(sheet, action.source or "")
    if action.cures and situation.targets.count == 1:
        raise Unable("Classic 5E has no Lasting Wounds to cure. Leave out cures.")
    if action.roll is not None:
        raise Refused("That has no check or single die to roll. Give real dice as their total, in amount.")
    if source in (*POTIONS, KIT):
        _spend(source, sheet, situation, report)
    if source == KIT:
        dying.require_dying(sheet, "needs no stabilizing")
        report.head("is stabilized with a Healer's Kit")
        if action.amount:
            report.remind("A Healer's Kit restores no HP, so the amount was not used.")
        return dying.stabilized(sheet, situation, report)

    name, dice = POTIONS.get(source, ("", None))
    amount = action.amount or dice
    if not amount:
        raise Refused("That needs an amount, like 7 or 1d8+3. Give one, or pick a potion as the source.")
    if source == "temp":
        return routine.play(Activity(temp_hp=amount), sheet, situation, report).sheet
    report.head(f"drinks a {name}" if name else "is healed")
    report.own_roll = not action.amount
    healing = Healing(amount=amount, rolled_for_each=report.own_roll, is_given=not name)
    return routine.play(Activity(name=name, healing=healing), sheet, situation, report).sheet
