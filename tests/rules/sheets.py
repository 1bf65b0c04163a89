"""Characters with round numbers."""

from rules.core.actions import AddCondition
from rules.triage.sheet import TriageSheet
from rules.wounds.sheet import WoundsSheet
from tests.rules.play import play

WINDED = ("rest: Second Wind",)  # An operator who has used Second Wind has this in `used`.


def operator(hp=100, **fields):
    """Scores of 10, at level 1. Yellow begins at 75 HP, Orange at 50 and Red at 25."""
    return TriageSheet(**{"name": "Falke", "hp": hp, "max_hp": 100, "state": "conscious" if hp else "dying", **fields})


def stable(**fields):
    return operator(0, state="stable", wakes_in=3, **fields)


def dead():
    return operator(0, state="dead")


def mark(**fields):
    """A hostile with AC 14, whom no test hurts enough to change its Code."""
    defaults = {"name": "Mark", "hp": 999, "max_hp": 999, "ac": 14, "hostile": True, "death_saves": False}
    return TriageSheet(**{**defaults, **fields})


def adventurer(hp=12, **fields):
    return WoundsSheet(**{"name": "Bob", "hp": hp, "max_hp": 12, **fields})


def having(sheet, *names, rounds=None):
    for name in names:
        sheet = play(sheet, AddCondition(name=name, rounds=rounds))
    return sheet


def conditions(sheet):
    return {condition.name: condition.rounds for condition in sheet.conditions}
