"""Cover, lying prone and the like, which a character takes up and leaves by their own choice."""

from collections.abc import Collection, Iterable

from rules.core.actions import AddCondition, RemoveCondition, Terms
from rules.core.conditions import Conditions, without
from rules.core.status import Answer
from rules.fifth.conditions import PRONE
from rules.fifth.sheet import FifthSheet


def terms(action: AddCondition | RemoveCondition) -> Terms:
    if isinstance(action, AddCondition):
        return Terms("anyone", imposes=True, effort=True)
    return Terms("owner", effort=True)


def leaving_other_cover(held: Conditions, name: str, covers: Collection[str]) -> Conditions:
    """The conditions without any other grade of cover, if `name` is one. A character has one grade at a time."""
    if name not in covers:
        return held
    other_covers = [cover for cover in covers if cover != name]
    return without(held, *other_covers)


def choices(sheet: FifthSheet, stances: Iterable[str]) -> tuple[Answer, ...]:
    """The turn card's menu: leaving each stance that is held, and then taking each that is not."""
    leaving, taking = [], []
    for name in stances:
        if sheet.has(name):
            leaving.append(Answer(id=f"-{name}", label=_leaving(name)))
        else:
            taking.append(Answer(id=f"+{name}", label=f"{name} · {sheet.tables.summary_of(name)}"))
    return (*leaving, *taking)


def _leaving(name: str) -> str:
    if name == PRONE:
        return "Stand up"
    return "Leave cover" if name.endswith("cover") else f"No longer {name}"
