"""This game's buttons, Attack form and suggestions."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core import offering
from rules.core.actions import (
    Action,
)
from rules.core.attacks import Attack
from rules.core.sheet import Sheet
from rules.core.status import AttackChoices, Moves
from rules.fifth import extras as fifth_extras
from rules.fifth import offering as fifth_offering
from rules.triage import (
    arms,
    attack,
    description,
    healing,
    stances,
)
from rules.triage.actions import AddWeapon
from rules.triage.sheet import TriageSheet
from rules.triage.sources import SOURCES
from rules.triage.weapon import made


@offering.attack_choices.register(TriageSheet)
def attack_choices(sheet: TriageSheet) -> AttackChoices:
    has_modes = any(weapon.traits.modes != ("single",) for weapon in sheet.weapons)
    can_aim = any(not weapon.blast for weapon in sheet.weapons)
    usual = replace(
        attack.CHOICES, modes=attack.CHOICES.modes if has_modes else {}, aims=attack.CHOICES.aims if can_aim else {}
    )
    return fifth_offering.with_features(sheet, usual)


@offering.attack_from_form.register(TriageSheet)
def attack_from_form(sheet: TriageSheet, weapon: str, mode: str, extras: set[str]) -> Action:
    return fifth_offering.with_ticked_features(sheet, attack.from_form(arms.find(sheet, weapon), mode, extras), extras)


@offering.aimed_at.register(TriageSheet)
def aimed_at(sheet: TriageSheet, attack: Action, targets: int) -> Action:
    """Full auto at several targets is one Spray."""
    is_a_spray = isinstance(attack, Attack) and attack.mode == "auto" and targets > 1
    return fifth_extras.without_more_attacks(sheet, attack) if is_a_spray and isinstance(attack, Attack) else attack


@offering.worth.register(TriageSheet)
def worth(sheet: TriageSheet, source: str, patient: Sheet) -> float:
    return healing.worth(source, sheet, patient) if isinstance(patient, TriageSheet) else 0


@offering.form_of_attack.register(TriageSheet)
def form_of_attack(sheet: TriageSheet, action: Action | None) -> tuple[str, set[str]]:
    mode, ticks = attack.to_form(action) if isinstance(action, Attack) else ("", set())
    return mode, ticks | fifth_offering.features_to_tick(sheet, action)


@offering.needs_amount.register(TriageSheet)
def needs_amount(sheet: TriageSheet, source: str) -> bool:
    return source in SOURCES and SOURCES[source].heals == "typed"


@offering.arming.register(TriageSheet)
def arming(sheet: TriageSheet, options: Mapping[str, object]) -> Action:
    return AddWeapon(weapon=made(options))


@offering.suggestions.register(TriageSheet)
def suggestions(sheet: TriageSheet, option: str) -> dict[str, str]:
    return description.suggestions(sheet, option) or fifth_offering.suggestions(sheet, option)


@offering.moves.register(TriageSheet)
def moves(sheet: TriageSheet, *, for_players: bool) -> Moves:
    usual = stances.moves(sheet, for_players=for_players)
    return fifth_offering.with_actions(sheet, usual, for_players=for_players, only_given=not sheet.weapons)
