"""What was read of a save and its damage, in the notation, so that a trait can have it at its moment."""

from rules.core.conditions import ROUNDS_A_MINUTE
from rules.core.rolling.amount import Amount
from rules.fifth.activity import Activity, Affects, Infliction


def damage(amount: Amount, ending: str = "", lead: str = "") -> list[str]:
    return [f"{lead}{part.written} damage{ending}" for part in amount.parts()]


def effects(activity: Activity, ending: str = "") -> list[str]:
    """The effects of an activity that is one save. There are none if it is anything more."""
    save = activity.save
    if not save or activity.attack or activity.then or activity.drains:
        return []
    throw = f"{save.ability.upper()} save DC {save.dc}"
    conditions = [condition(one) for one in activity.conditions]
    if save.for_half and activity.damage:
        return [f"{throw} for half", *damage(activity.damage, ending), *(f"the target is {one}" for one in conditions)]
    penalties = [*(damage(activity.damage) if activity.damage else ()), *conditions]
    return [f"{throw} or {' and '.join(penalties)}"] if penalties else []


def condition(given: Infliction) -> str:
    length = ""
    if given.minutes or given.rounds == ROUNDS_A_MINUTE:
        length = f" for {given.minutes or 1} minutes"
    elif given.rounds:
        length = f" for {given.rounds} rounds"
    if given.ends and given.ends.save:
        return f"{given.name}{length} until it saves"
    if given.ends:
        return f"{given.name} until {'my' if given.ends.of == 'source' else 'its'} next turn {given.ends.at}s"
    return f"{given.name}{length}{' until hurt' if given.until_hurt else ''}"


def facts(affects: Affects | None) -> list[str]:
    found = [f"the target is {affects.largest} or smaller"] if affects and affects.largest else []
    found += [f"the target is {' or '.join(affects.only)}"] if affects and affects.only else []
    return found + ([f"the target is not {' or '.join(affects.never)}"] if affects and affects.never else [])


def rule(heading: str, what: list[str], provisos: list[str] | None = None) -> list[str]:
    """One rule, or none if it would do nothing."""
    return [f"{heading}: {', '.join(what)}{only_if(provisos)}"] if what else []


def only_if(provisos: list[str] | None) -> str:
    return f" if {' and '.join(provisos)}" if provisos else ""
