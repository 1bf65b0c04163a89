"""A hero in an export, whose keys are those that people expect, and not all as they are stored."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rules.classic import classes, weapons
from rules.classic import export as classic_export
from rules.classic.classes import MOST_CLASSES, ClassLevel
from rules.classic.heroes import background
from rules.classic.heroes.hero import Hero
from rules.core import export
from rules.core.rolling.d20 import Ability
from rules.core.values import Count, Value
from rules.fifth import export as fifth_export
from rules.fifth.abilities import Level, Score, modifier
from rules.fifth.notation.effects import GainSlot
from rules.fifth.notation.words import Moment

_USUAL_HIT_DIE = 8


@export.export_keys.register(Hero)
def export_keys(sheet_class: type[Hero]) -> list[str]:
    return [key for key in classic_export.export_keys(sheet_class) if key != "dice_left"] + ["subclass"]


@export.exported.register(Hero)
def exported(hero: Hero) -> dict[str, Any]:
    if hero.shape:
        return classic_export.with_its_shape(hero)
    values = classic_export.exported(hero)
    values["hit_dice"] = values.pop("dice_left")
    for shown, weapon in zip(values["weapons"], hero.weapons, strict=True):
        whole = hero.but(conditions=()).whole(weapon)
        shown |= {"to_hit": whole.to_hit, "damage": whole.damage}
    return values | {"species": hero.species, "subclass": background.subclasses(hero)}


@export.imported.register(Hero)
def imported(sheet_class: type[Hero], values: Mapping[str, Any]) -> Hero:
    """Make a hero from an export's values. Whatever a file leaves out is as it would be for a new hero."""
    if values.get("shape") or values.get("own_form"):
        return classic_export.from_its_shape(sheet_class, values)
    given = classic_export.as_stored(sheet_class, values)
    scores = classic_export.scores_in(given)
    dice_left = given.pop("hit_dice", None)
    level = given.pop("level", None)
    outline = _Outline.checked(
        {"classes": given.get("classes", ()), "scores": scores, "hit_dice": dice_left, "level": level}
    )
    held = outline.classes or outline.unnamed_classes()
    subclass = str(given.pop("subclass", ""))
    if subclass and not any(one.subclass for one in held):
        held = background.with_subclasses(held, subclass)
    given["classes"] = held
    all_dice = classes.hit_dice(held)
    left = dict(all_dice) if outline.hit_dice is None else outline.hit_dice
    defaults = {
        "ac": 10 + modifier(outline.scores["dex"]),
        "ac_follows_dex": "ac" not in given,
        "full_max_hp": given.get("max_hp"),
        "saves": held[0].rules.saves,
    }
    counts = {"level": level or all_dice.total(), "hit_dice": sum(left.values()), "dice_left": left}
    sheet = fifth_export.with_features(sheet_class, {**defaults, **given, **counts, "scores": scores})
    return _believing(background.following(sheet), values).without_bonuses()


def _believing(hero: Hero, given: Mapping[str, Any]) -> Hero:
    """Make an imported hero's maximum, slots and weapons agree with the rest of the sheet.

    Where a file's numbers in force disagree with those that they would follow from, those in force win.
    """
    changes: dict[str, object] = {}
    if max(hero.maximum_in_force, 1) != hero.max_hp:
        changes |= hero.changes_for_maximum(hero.max_hp)
    if given.get("slots") is None:
        changes["slots"] = hero.all_slots
    elif Counter(hero.slots) - Counter(hero.all_slots) and not _makes_slots(hero):
        changes["own_slots"] = dict(Counter(hero.slots) | Counter(hero.all_slots))
    if given.get("pact_slots") is None:
        changes["pact_slots"] = hero.all_pact_slots
    changes["weapons"] = [hero.in_hand(weapons.recognised(weapon)) for weapon in hero.weapons]
    return hero.but(**changes)


def _makes_slots(hero: Hero) -> bool:
    return any(active.rule.has(GainSlot) for active in hero.rules_at(Moment.ACTION))


class _Outline(Value):
    """The parts of an imported sheet from which the defaults of the others follow."""

    classes: tuple[ClassLevel, ...] = Field(max_length=MOST_CLASSES)
    scores: dict[Ability, Score]
    hit_dice: dict[int, Count] | None
    level: Level | None

    def unnamed_classes(self) -> tuple[ClassLevel, ...]:
        """Make up classes for a file that names none, one for each size of Hit Die.

        Levels with spent dice go to the first.
        """
        levels = {size: count for size, count in (self.hit_dice or {}).items() if count}
        first = next(iter(self.hit_dice or ()), _USUAL_HIT_DIE)
        levels[first] = levels.get(first, 0) + max((self.level or 1) - sum(levels.values()), 0)
        return tuple(
            ClassLevel.checked({"name": f"Adventurer (d{size})", "level": count, "hit_die": size})
            for size, count in levels.items()
            if count
        )
