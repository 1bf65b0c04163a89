"""Potions, the features that heal, and other healing."""

from rules.classic import costs
from rules.classic.features import LAY_ON_HANDS, SECOND_WIND
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import names
from rules.core.actions import Heal
from rules.core.refusal import Refused, Unable
from rules.core.report import Report, add_costs
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation
from rules.core.wording import did_you_mean, quoted, series
from rules.fifth import dying, routine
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
    "second_wind": f"{SECOND_WIND} · a fighter's own",
    "lay_on_hands": f"{LAY_ON_HANDS} · the amount you type, or all that is needed",
}

_PLAIN = ("", "medical", "magic", "natural")


def _source(typed: str) -> str:
    id_ = names.identifier(typed.replace("'", "").replace("’", ""))
    words = set(id_.split("_"))
    if id_ in _PLAIN:
        return ""
    if id_ in ("temp", "temp_hp", "temporary_hp"):
        return "temp"
    if id_ in ("second_wind", "lay_on_hands"):
        return id_
    if id_ in (KIT, "kit"):
        return KIT
    strengths = words & {"greater", "superior", "supreme"}
    if len(strengths) < 2 and words - strengths <= {"potion", "of", "healing"}:
        return "_".join(["potion_of", *strengths, "healing"])
    raise Unable(
        f"Classic 5E has no {quoted(typed)} to heal with.{did_you_mean(id_, LABELS)} "
        f"Give just an amount, or pick {series(LABELS, 'or')}."
    )


def heal(sheet: AnyClassicSheet, action: Heal, situation: Situation, report: Report) -> AnyClassicSheet:
    sheet.require_alive()
    source = _source(action.source or "")
    if action.cures and situation.targets.count == 1:
        raise Unable("Classic 5E has no Lasting Wounds to cure. Leave out cures.")
    if action.roll is not None:
        raise Refused("That has no check or single die to roll. Give real dice as their total, in amount.")
    if source == KIT:
        dying.require_dying(sheet, "needs no stabilizing")
        report.head("is stabilized with a Healer's Kit")
        if action.amount:
            report.remind("A Healer's Kit restores no HP, so the amount was not used.")
        return dying.stabilized(sheet, situation, report)
    if source == "second_wind":
        return _second_wind(sheet, action, situation, report)
    if source == "lay_on_hands":
        return _lay_on_hands(sheet, action, situation, report)

    name, dice = POTIONS.get(source, ("", None))
    amount = action.amount or dice
    if not amount:
        raise Refused("That needs an amount, like 7 or 1d8+3. Give one, or pick a potion as the source.")
    if source == "temp":
        return routine.play(Activity(temp_hp=amount), sheet, situation, report).sheet
    report.head(f"drinks a {name}" if name else "is healed")
    report.own_roll = not action.amount
    healing = Healing(amount=amount, rolled_for_each=report.own_roll)
    return routine.play(Activity(name=name, healing=healing), sheet, situation, report).sheet


def is_second_wind(action: Heal) -> bool:
    return names.identifier(action.source or "") == "second_wind"


def feature_labels(sheet: ClassicSheet) -> dict[str, str]:
    held = [names.among(sheet.counters, name) for name in (SECOND_WIND, LAY_ON_HANDS)]
    return {names.identifier(one.name): f"{one.name} · {one.left}/{one.max}" for one in held if one and one.left}


def _require_use(sheet: ClassicSheet, feature: str) -> int:
    counter = names.among(sheet.counters, feature)
    if not counter or not counter.left:
        raise Unable(f"{sheet.name} has no {feature}{' left' if counter else ''}.")
    return counter.left


def _second_wind(sheet: AnyClassicSheet, action: Heal, situation: Situation, report: Report) -> AnyClassicSheet:
    _require_use(sheet, SECOND_WIND)
    report.head(f"uses {SECOND_WIND}")
    healing = Healing(amount=action.amount or Amount.of(1, 10, sheet.class_level("Fighter")))
    after = routine.play(Activity(name=SECOND_WIND, healing=healing), sheet, situation, report).sheet
    return costs.paid(after, {SECOND_WIND: 1}, report)


def _lay_on_hands(sheet: AnyClassicSheet, action: Heal, situation: Situation, report: Report) -> AnyClassicSheet:
    """Heal the sheet from a paladin's pool. With no actor, the paladin is healing themselves."""
    paladin = situation.actor or sheet
    if not isinstance(paladin, ClassicSheet):
        raise Unable(f"{paladin.name} has no {LAY_ON_HANDS}.")
    spent = sum(earlier.for_actor.costs.get(LAY_ON_HANDS, 0) for earlier in situation.targets.earlier)
    left = _require_use(paladin, LAY_ON_HANDS) - spent
    if (action.amount and action.amount.dice) or (sheet.npc and not action.amount):
        raise Refused(f"{LAY_ON_HANDS} heals a plain number of hit points. Give one in amount.")
    hp = action.amount.roll(situation.dice, "healing").total if action.amount else min(sheet.max_hp - sheet.hp, left)
    if hp > left or not left:
        raise Unable(f"{paladin.name} has only {left} {LAY_ON_HANDS} left.")
    if not hp:
        raise Unable(f"{sheet.name} needs no healing.")
    report.head("is healed")
    add_costs(report.for_actor.costs if situation.actor else report.costs, {LAY_ON_HANDS: hp})
    return routine.play(
        Activity(name=LAY_ON_HANDS, healing=Healing(amount=Amount.of(hp, 0))), sheet, situation, report
    ).sheet
