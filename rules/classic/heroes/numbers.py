"""A hero's numbers, and those that follow from them. This game's rules import this, and `Hero` joins the two."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Self, TypeVar

from pydantic import Field, model_validator

from rules.classic import classes, features, weapons
from rules.classic.body import ABILITIES, Body, Slots
from rules.classic.caster import Caster
from rules.classic.classes import MOST_CLASSES, ClassLevel
from rules.classic.weapons import Weapon, Wielder
from rules.core import limits
from rules.core.counters import Counters, following_class
from rules.core.rolling.d20 import Ability
from rules.core.values import Count, Value, sparse
from rules.fifth.abilities import Level, Score, modifier
from rules.fifth.skills import Skills

_USUAL_HIT_DIE = 8


class Numbers(Caster):
    classes: tuple[ClassLevel, ...] = Field(min_length=1, max_length=MOST_CLASSES)
    saves: tuple[Ability, ...] = ()  # These are the saves in which the hero is proficient.
    skills: Skills = ()
    expertise: Skills = ()
    ac_follows_dex: bool = False
    own_pact_slots: Slots = sparse({}, max_length=1)

    dice_left: dict[int, Count]  # These are the Hit Dice of each size, and `hit_dice` is their sum.
    weapons: tuple[Weapon, ...] = Field((), max_length=limits.WEAPONS)

    @model_validator(mode="before")
    @classmethod
    def _keep_hit_dice_in_step(cls, data: Any) -> Any:
        """The shared rules change only the count. The largest dice are spent first, and come back first."""
        if not isinstance(data, dict) or not isinstance(count := data.get("hit_dice"), int):
            return data
        left, held = data.get("dice_left"), data.get("classes", ())
        changed_in_play = isinstance(left, dict) and all(isinstance(one, ClassLevel) for one in held)
        if not changed_in_play:
            return data
        return {**data, "dice_left": _counted_to(count, Counter(left), classes.hit_dice(held))}

    @model_validator(mode="after")
    def _follows_from_classes(self) -> Self:
        if self.level != sum(one.level for one in self.classes):
            raise ValueError("level is not the sum of the classes' levels")
        if Counter(self.dice_left) - classes.hit_dice(self.classes) or sum(self.dice_left.values()) != self.hit_dice:
            raise ValueError("hit_dice has dice that the classes do not give")
        return self

    @property
    def npc(self) -> bool:
        return False

    def save_bonus(self, ability: Ability) -> int:
        usual = self.ability_modifier(ability) + (self.proficiency if ability in self.saves else 0)
        return self.save_bonuses.get(ability, usual)

    def skill_bonus(self, skill: str) -> int:
        times = 2 if skill in self.expertise else int(skill in self.skills)
        return self.skill_bonuses.get(skill, super().skill_bonus(skill) + times * self.proficiency)

    def class_level(self, name: str) -> int:
        return features.level_in(self.classes, name)

    def has_feature(self, feature: str) -> bool:
        return features.has(self.classes, feature)

    @property
    def class_counters(self) -> Counters:
        return features.counters(self.classes, self.edition, self.ability_modifier("cha"))

    @property
    def casting_ability(self) -> Ability | None:
        """Of several classes that cast, the one with the most levels decides."""
        if self.casts_with:
            return self.casts_with
        casters = [one for one in self.classes if one.rules.casts_with]
        return max(casters, key=lambda one: one.level).rules.casts_with if casters else None

    @property
    def all_slots(self) -> dict[int, int]:
        return classes.slots(self.classes, self.edition) if self.own_slots is None else self.own_slots

    @property
    def pact_magic(self) -> dict[int, int]:
        return self.own_pact_slots or classes.pact_slots(self.classes)

    @property
    def wielder(self) -> Wielder:
        strength, dexterity = self.ability_modifier("str"), self.ability_modifier("dex")
        return Wielder(self.classes, self.edition, self.proficiency, strength, dexterity)

    def in_hand(self, weapon: Weapon) -> Weapon:
        return weapons.in_the_hands_of(self.wielder, weapon)

    def refreshed(self, before: Body) -> Self:
        given_before = before.class_counters if isinstance(before, Numbers) else ()
        return (
            super()
            .refreshed(before)
            .but(
                ac=max(10 + self.ability_modifier("dex"), 0) if self.ac_follows_dex else self.ac,
                weapons=[self.in_hand(weapon) for weapon in self.weapons],
                counters=following_class(self.counters, given_before, self.class_counters),
            )
        )

    # An export has the keys that people expect of a 5E sheet, which are not all as they are stored.

    @classmethod
    def export_keys(cls) -> list[str]:
        return [key for key in super().export_keys() if key != "dice_left"]

    def exported(self) -> dict[str, Any]:
        values = super().exported()
        values["hit_dice"] = values.pop("dice_left")
        return values

    @classmethod
    def imported(cls, values: Mapping[str, Any]) -> Self:
        """Whatever a file leaves out is as it would be for a new hero."""
        given = cls.as_stored(values)
        scores = {ability: given.pop(ability, 10) for ability in ABILITIES}
        dice_left = given.pop("hit_dice", None)
        level = given.pop("level", None)
        outline = _Outline.checked(
            {"classes": given.get("classes", ()), "scores": scores, "hit_dice": dice_left, "level": level}
        )
        given["classes"] = held = outline.classes or outline.unnamed_classes()
        all_dice = classes.hit_dice(held)
        left = dict(all_dice) if outline.hit_dice is None else outline.hit_dice
        defaults = {
            "ac": 10 + modifier(outline.scores["dex"]),
            "ac_follows_dex": "ac" not in given,
            "full_max_hp": given.get("max_hp"),
            "saves": held[0].rules.saves,
        }
        counts = {"level": level or all_dice.total(), "hit_dice": sum(left.values()), "dice_left": left}
        sheet = cls.checked({**defaults, **given, **counts, "scores": scores})
        return sheet._believing(given)

    def _believing(self, given: Mapping[str, Any]) -> Self:
        """Where a file's numbers in force disagree with those that they would follow from, those in force win."""
        changes: dict[str, object] = {}
        if max(self.maximum_in_force, 1) != self.max_hp:
            changes |= self.changes_for_maximum(self.max_hp)
        if "slots" not in given:
            changes["slots"] = self.all_slots
        elif Counter(self.slots) - Counter(self.all_slots):
            changes["own_slots"] = dict(Counter(self.slots) | Counter(self.all_slots))
        if "pact_slots" not in given:
            changes["pact_slots"] = self.all_pact_slots
        changes["weapons"] = [self.in_hand(weapons.recognised(weapon)) for weapon in self.weapons]
        return self.but(**changes)


class _Outline(Value):
    """The parts of an imported sheet from which the defaults of the others follow."""

    classes: tuple[ClassLevel, ...] = Field(max_length=MOST_CLASSES)
    scores: dict[Ability, Score]
    hit_dice: dict[int, Count] | None
    level: Level | None

    def unnamed_classes(self) -> tuple[ClassLevel, ...]:
        """One for each size of Hit Die. Any levels whose dice are spent go to the first."""
        levels = {size: count for size, count in (self.hit_dice or {}).items() if count}
        first = next(iter(self.hit_dice or ()), _USUAL_HIT_DIE)
        levels[first] = levels.get(first, 0) + max((self.level or 1) - sum(levels.values()), 0)
        return tuple(
            ClassLevel.checked({"name": f"Adventurer (d{size})", "level": count, "hit_die": size})
            for size, count in levels.items()
            if count
        )


def _counted_to(count: int, left: Counter[int], everything: Counter[int]) -> dict[int, int]:
    left &= everything
    spend = sorted(left.elements(), reverse=True)[: max(left.total() - count, 0)]
    regain = sorted((everything - left).elements(), reverse=True)[: max(count - left.total(), 0)]
    left = left - Counter(spend) + Counter(regain)
    return {size: left[size] for size in sorted(everything, reverse=True)}


AnyNumbers = TypeVar("AnyNumbers", bound=Numbers)
