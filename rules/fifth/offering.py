"""The buttons, the Attack form and the suggestions of any 5E game."""

from rules.core import offering
from rules.core.actions import (
    Action,
)
from rules.core.status import Answer, AttackChoices, Moves
from rules.fifth import attacks, conditions
from rules.fifth.actions import Attack
from rules.fifth.sheet import FifthSheet

ATTACK_BUTTON = Answer(id="attack", label="Attack", harms=True)


STAND_BUTTON = Answer(id="stand", label="Stand up")


@offering.attack_choices.register(FifthSheet)
def attack_choices(sheet: FifthSheet) -> AttackChoices:
    return attacks.CHOICES


@offering.attack_from_form.register(FifthSheet)
def attack_from_form(sheet: FifthSheet, weapon: str, mode: str, extras: set[str]) -> Action:
    return attacks.from_form(weapon, extras)


@offering.form_of_attack.register(FifthSheet)
def form_of_attack(sheet: FifthSheet, action: Action | None) -> tuple[str, set[str]]:
    return "", attacks.to_form(action) if isinstance(action, Attack) else set()


@offering.moves.register(FifthSheet)
def moves(sheet: FifthSheet, *, for_players: bool) -> Moves:
    if sheet.incapacity:
        return Moves()
    buttons = []
    if sheet.activities():
        buttons.append(ATTACK_BUTTON)
    if sheet.has(conditions.PRONE):
        buttons.append(STAND_BUTTON)
    return Moves(tuple(buttons))


@offering.suggestions.register(FifthSheet)
def suggestions(sheet: FifthSheet, option: str) -> dict[str, str]:
    match option:
        case "weapon":
            return {name: name for name in sheet.activities()}
        case "type":
            return {name: name for name in sheet.damage_types.names}
        case "condition":
            return {name: f"{name} · {rule.summary}" for name, rule in sheet.condition_rules.items()}
    return {}
