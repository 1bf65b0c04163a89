"""A player character of Classic 5E, who has classes and carries weapons."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field, model_validator

from rules.classic import classes, weapons
from rules.classic.classes import MOST_CLASSES, ClassLevel
from rules.classic.sheet import EDIT_OPTIONS, ClassicSheet, Slots
from rules.classic.weapons import Weapon, Wielder
from rules.core import limits, names
from rules.core.counters import following_class
from rules.core.rolling.d20 import Ability
from rules.core.values import Count, sparse
from rules.fifth.activity import Activity, Means
from rules.fifth.skills import Skills


class Hero(ClassicSheet):
    classes: tuple[ClassLevel, ...] = Field(min_length=1, max_length=MOST_CLASSES)
    saves: tuple[Ability, ...] = ()  # These are the saves in which the hero is proficient.
    skills: Skills = ()
    expertise: Skills = ()
    ac_follows_dex: bool = False
    own_pact_slots: Slots = sparse({}, max_length=1)

    dice_left: dict[int, Count]  # These are the Hit Dice of each size, and `hit_dice` is their sum.
    weapons: tuple[Weapon, ...] = Field((), max_length=limits.WEAPONS)

    editable = (
        "level", "class", "str", "int", "saves", "skills", "expertise", "slots", "spells", "spell_dc", "immune",
        "vulnerable", "raised", "drained", *EDIT_OPTIONS,
    )  # fmt: skip
    offers_rests = True

    @model_validator(mode="before")
    @classmethod
    def _keep_hit_dice_in_step(cls, data: Any) -> Any:
        """Bring `dice_left` into line with the count in `hit_dice`.

        The shared rules change only the count. The largest dice are spent first, and come back first.
        """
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

    @property
    def class_levels(self) -> tuple[tuple[str, int], ...]:
        return tuple([(one.name, one.level) for one in self.classes])

    @property
    def casting_ability(self) -> Ability | None:
        """The hero's spellcasting ability, if they have one.

        Of several classes that cast, the one with the most levels decides.
        """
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

    def refreshed(self, before: ClassicSheet) -> Self:
        return (
            super()
            .refreshed(before)
            .but(
                ac=max(10 + self.ability_modifier("dex"), 0) if self.ac_follows_dex else self.ac,
                weapons=[self.in_hand(weapon) for weapon in self.weapons],
                counters=following_class(self.counters, before.feature_counters, self.feature_counters),
            )
        )

    @property
    def hit_die(self) -> int:
        return max((size for size, left in self.dice_left.items() if left), default=self.classes[0].hit_die)

    # Weapons and attacks.

    def armoury(self) -> dict[str, Weapon]:
        unarmed = [] if names.among(self.weapons, weapons.UNARMED.name) else [self.in_hand(weapons.UNARMED)]
        return {weapon.name: weapon for weapon in (*self.weapons, *unarmed)}

    def activities(self) -> Mapping[str, Activity]:
        return {name: weapon.activity for name, weapon in self.armoury().items()}

    def attacks_with(self, name: str) -> bool:
        return super().attacks_with(name) or any(names.key(name) == names.key(one.kind) for one in self.weapons)

    def means_of(self, weapon: str) -> Means:
        return weapons.means(self.wielder, self.armoury()[weapon])


def _counted_to(count: int, left: Counter[int], everything: Counter[int]) -> dict[int, int]:
    left &= everything
    spend = sorted(left.elements(), reverse=True)[: max(left.total() - count, 0)]
    regain = sorted((everything - left).elements(), reverse=True)[: max(count - left.total(), 0)]
    left = left - Counter(spend) + Counter(regain)
    return {size: left[size] for size in sorted(everything, reverse=True)}
