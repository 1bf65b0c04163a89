"""This game's buttons, Attack form and suggestions."""

from collections.abc import Mapping

from rules.core import attacks, offering
from rules.core.actions import Action
from rules.core.sheet import Sheet
from rules.core.status import Answer, AttackChoices, Moves
from rules.wounds import description
from rules.wounds.actions import TakeWeapon
from rules.wounds.sheet import WoundsSheet
from rules.wounds.weapon import made

TREAT_BUTTON = Answer(id="treat", label="Treat", needs_a_patient=True)


@offering.suggestions.register(WoundsSheet)
def suggestions(sheet: WoundsSheet, option: str) -> dict[str, str]:
    return description.suggestions(sheet, option)


@offering.moves.register(WoundsSheet)
def moves(sheet: WoundsSheet, *, for_players: bool) -> Moves:
    if sheet.incapacity:
        return Moves()
    buttons = [attacks.ATTACK_BUTTON] if sheet.weapons else []
    # That a creature has the Healing skill is on its sheet, which players do not see.
    return Moves((*buttons, TREAT_BUTTON) if sheet.healing > 0 and not for_players else tuple(buttons))


@offering.worth.register(WoundsSheet)
def worth(sheet: WoundsSheet, source: str, patient: Sheet) -> float:
    """A daily loss is the most urgent. Someone who has been treated today gains nothing more from the night."""
    if not isinstance(patient, WoundsSheet) or patient.dead:
        return 0
    lasting = patient.daily_loss + sum(wound.max_lost for wound in patient.wounds)
    return lasting + (0 if patient.treated else 1 - patient.hp / patient.max_hp)


@offering.attack_choices.register(WoundsSheet)
def attack_choices(sheet: WoundsSheet) -> AttackChoices:
    return AttackChoices(modes={}, extras={})


@offering.attack_from_form.register(WoundsSheet)
def attack_from_form(sheet: WoundsSheet, weapon: str, mode: str, extras: set[str]) -> Action:
    return attacks.Attack(weapon=weapon)


@offering.arming.register(WoundsSheet)
def arming(sheet: WoundsSheet, options: Mapping[str, object]) -> Action:
    return TakeWeapon(weapon=made(options))
