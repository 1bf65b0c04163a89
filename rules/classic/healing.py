"""Potions, a Healer's Kit, and plain healing."""

from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import names
from rules.core.actions import Heal
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation
from rules.core.wording import did_you_mean, quoted, series
from rules.fifth import dying, offering, routine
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


def _source(sheet: ClassicSheet, typed: str) -> str:
    id_ = names.identifier(typed.replace("'", "").replace("’", ""))
    words = set(id_.split("_"))
    if id_ in _PLAIN:
        return ""
    if id_ in ("temp", "temp_hp", "temporary_hp"):
        return "temp"
    if id_ in (KIT, "kit"):
        return KIT
    strengths = words & {"greater", "superior", "supreme"}
    if len(strengths) < 2 and words - strengths <= {"potion", "of", "healing"}:
        return "_".join(["potion_of", *strengths, "healing"])
    raise Unable(
        f"Classic 5E has no {quoted(typed)} to heal with.{did_you_mean(id_, labels(sheet))} "
        f"Give just an amount, or pick {series(labels(sheet), 'or')}."
    )


def heal(sheet: AnyClassicSheet, action: Heal, situation: Situation, report: Report) -> AnyClassicSheet:
    sheet.require_alive()
    source = _source(sheet, action.source or "")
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
