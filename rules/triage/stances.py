"""Conditions as this game gives and takes them, and what the turn card offers."""

from rules import conditions
from rules.actions import AddCondition, RemoveCondition, Terms
from rules.status import Answer, Moves
from rules.triage import hindrances
from rules.triage.hindrances import BURNING, COVERS, PRONE, STANCES, known_as
from rules.triage.vitals import Vitals

_LEAVING = {PRONE: "Stand up", BURNING: "Put out the fire", **dict.fromkeys(COVERS, "Leave cover")}


def adding_terms(action: AddCondition) -> Terms:
    name = known_as(action.name)
    return Terms("anyone", imposes=name in hindrances.TABLE, effort=name in STANCES)


def removal_terms(action: RemoveCondition) -> Terms:
    return Terms("owner", effort=True) if known_as(action.name) in (*STANCES, BURNING) else action.terms()


def before_adding(casualty: Vitals, action: AddCondition) -> Vitals:
    """A character has one grade of cover at a time."""
    others = [cover for cover in COVERS if cover != action.name] if action.name in COVERS else []
    return casualty.but(conditions=conditions.without(casualty.conditions, *others)) if others else casualty


def moves(casualty: Vitals, *, veiled: bool) -> Moves:
    """A table with no weapons and no stock is offered nothing new."""
    if casualty.incapacity:
        return Moves()
    # Whether an enemy is running low is not for players to see.
    low = any(weapon.low or (veiled and weapon.magazine and not weapon.thrown) for weapon in casualty.weapons)
    offered = {
        Answer(id="attack", label="Attack", harms=True): casualty.weapons,
        Answer(id="aid", label="Heal"): casualty.weapons or (any(casualty.stock.values()) and not veiled),
        Answer(id="reload", label="Reload"): low,
        Answer(id="stand", label=_LEAVING[PRONE]): casualty.has(PRONE),
    }
    buttons = tuple(answer for answer, held in offered.items() if held)
    if not casualty.weapons:
        return Moves(buttons)
    held = [name for name in (*STANCES, BURNING) if casualty.has(name)]
    choices = [Answer(id=f"-{name}", label=_LEAVING.get(name, f"No longer {name}")) for name in held]
    choices += [Answer(id=f"+{n}", label=f"{n} · {hindrances.TABLE[n].summary}") for n in STANCES if n not in held]
    return Moves(buttons, Answer(id="stance", label="Take cover, aim or dodge"), tuple(choices))
