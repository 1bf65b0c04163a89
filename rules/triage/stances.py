"""Conditions as this game gives and takes them, and what the turn card offers."""

import re

from rules.core import names
from rules.core.actions import AddCondition, RemoveCondition
from rules.core.attacks import ATTACK_BUTTON
from rules.core.conditions import Condition, without
from rules.core.report import Report
from rules.core.status import Answer, Moves
from rules.fifth import stances
from rules.fifth.conditions import PRONE
from rules.fifth.offering import STAND_BUTTON
from rules.triage import arms, hindrances
from rules.triage.hindrances import BURNING, COVERS, STANCES
from rules.triage.sheet import TriageSheet

_STANCES_AND_BURNING = (*STANCES, BURNING)  # A character can end these by their own effort.
_AIMING_AT = re.compile(r"aiming\b(?: at\b)?[ :(]+([^()]+)\)?", re.IGNORECASE)


def is_by_own_effort(sheet: TriageSheet, action: AddCondition | RemoveCondition) -> bool:
    if isinstance(action, AddCondition):
        return sheet.known_as(action.name) in STANCES and not action.does
    return sheet.known_as(action.name) in _STANCES_AND_BURNING


def aiming_at(sheet: TriageSheet, action: AddCondition, report: Report) -> TriageSheet | None:
    """The sheet after a condition such as Aiming at Guard 1, if this is one."""
    target = _AIMING_AT.fullmatch(action.name.strip())
    if not target or not sheet.designation or action.does:
        return None
    sheet.require_alive()
    aiming = Condition(name=hindrances.AIMING, detail=f"at {names.label(target[1])}", rounds=action.rounds)
    report.head(f"is {aiming}")
    return sheet.but(conditions=(*without(sheet.conditions, aiming.name), aiming))


def before_adding(sheet: TriageSheet, action: AddCondition) -> TriageSheet:
    return sheet.but(conditions=stances.leaving_other_cover(sheet.conditions, action.name, COVERS))


def moves(sheet: TriageSheet, *, for_players: bool) -> Moves:
    """What the turn card offers. It stays plain for a table that tracks neither weapons nor stock."""
    if sheet.incapacity:
        return Moves()
    buttons = _buttons(sheet, for_players=for_players)
    if not sheet.weapons:
        return Moves(buttons)
    return Moves(buttons, Answer(id="stance", label="Take cover, aim or dodge"), _stance_choices(sheet))


def _buttons(sheet: TriageSheet, *, for_players: bool) -> tuple[Answer, ...]:
    buttons = []
    if sheet.weapons:
        buttons.append(ATTACK_BUTTON)
    shows_stock = not for_players and any(sheet.stock.values())
    if sheet.weapons or shows_stock:
        buttons.append(Answer(id="aid", label="Heal"))
    if arms.jammed(sheet):
        buttons.append(Answer(id="clear-jam", label="Clear jam"))
    elif _offers_reload(sheet, for_players=for_players):
        buttons.append(Answer(id="reload", label="Reload"))
    if sheet.has(PRONE):
        buttons.append(STAND_BUTTON)
    return tuple(buttons)


def _offers_reload(sheet: TriageSheet, *, for_players: bool) -> bool:
    if for_players:
        # Players must not learn that an enemy is running low, so the button does not depend on the rounds left.
        return any(weapon.magazine and not weapon.thrown for weapon in sheet.weapons)
    return any(weapon.low for weapon in sheet.weapons)


def _stance_choices(sheet: TriageSheet) -> tuple[Answer, ...]:
    """The turn card's menu of stances, with putting out a fire.

    An id is a condition's name, after "-" to end it or "+" to take it.
    """
    burning = [Answer(id=f"-{BURNING}", label="Put out the fire")] if sheet.has(BURNING) else []
    return (*burning, *stances.choices(sheet, STANCES))
