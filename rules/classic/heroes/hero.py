"""A player character of Classic 5E, who has classes and carries weapons."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self

from pydantic import Field, model_validator

from rules.classic import classes, origins, weapons, wielding
from rules.classic.classes import MOST_CLASSES, ClassLevel
from rules.classic.features import ARMORED, HEAVY_NEEDS, LOW_SCORES, SHAPED, SMALL, UNARMORED
from rules.classic.magic import sources
from rules.classic.sheet import EDIT_OPTIONS, ClassicSheet, Slots
from rules.classic.spells import tables as spell_tables
from rules.classic.spells.spell import Spell
from rules.classic.weapons import Weapon
from rules.classic.wielder import Wielder, in_the_hands_of, plain_means
from rules.core import limits, names
from rules.core.counters import following_class
from rules.core.rolling.d20 import Ability, D20Test
from rules.core.values import Count, sparse
from rules.fifth import skills as fifth_skills
from rules.fifth.abilities import SAVES, modifier
from rules.fifth.activity import Activity, Means, Size
from rules.fifth.features import stated
from rules.fifth.features.facts import name_tag
from rules.fifth.features.feature import Feature, Row
from rules.fifth.features.in_force import Origins
from rules.fifth.notation.standing import AttackWith, LeastScore, Magical, WeaponDice
from rules.fifth.notation.words import PROFICIENT
from rules.fifth.skills import Skills


class Hero(ClassicSheet):
    __slots__ = ("kept_activities", "kept_armoury", "kept_means")

    classes: tuple[ClassLevel, ...] = Field(min_length=1, max_length=MOST_CLASSES)
    species: str = sparse("", max_length=limits.NAME_LENGTH)
    saves: tuple[Ability, ...] = ()  # These are the saves in which the hero is proficient.
    skills: Skills = ()
    expertise: Skills = ()
    ac_follows_dex: bool = False
    ac_needs_no_armor: bool = sparse(False)  # When their AC was stated, their features or spells explained it.
    # These choices have opened since the sheet's numbers were stated, so those numbers lack what is picked.
    new_choices: tuple[str, ...] = sparse(())
    more_proficiency: int = sparse(0, ge=-9, le=9)  # A sheet stated a bonus that is not its level's.
    own_pact_slots: Slots = sparse({}, max_length=1)

    dice_left: dict[int, Count]  # These are the Hit Dice of each size, and `hit_dice` is their sum.
    weapons: tuple[Weapon, ...] = Field((), max_length=limits.WEAPONS)

    editable = (
        "level", "class", "species", "subclass", "features", "str", "int", "saves", "skills", "expertise", "slots",
        "spells", "spell_dc", "immune", "vulnerable", "raised", "drained", *EDIT_OPTIONS,
    )  # fmt: skip
    not_exported = ClassicSheet.not_exported | {"ac_needs_no_armor", "new_choices"}
    offers_rests = True
    unplayed_effects = ()

    @model_validator(mode="before")
    @classmethod
    def _keep_hit_dice_in_step(cls, data: Any) -> Any:
        """Bring `dice_left` into line with the count in `hit_dice`.

        The shared rules change only the count. The largest dice are spent first, and come back first.
        """
        if not isinstance(data, dict) or not isinstance(count := data.get("hit_dice"), int):
            return data
        left, held = data.get("dice_left"), data.get("classes", ())
        # Only a sheet that is changed in play has classes that have been read already.
        if not (isinstance(left, dict) and all(isinstance(one, ClassLevel) for one in held)):
            return data
        return {**data, "dice_left": _counted_to(count, tuple(left.items()), tuple(held))}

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

    @property
    def proficiency(self) -> int:
        return max(super().proficiency + self.more_proficiency, 0)

    def own_save(self, ability: Ability) -> int:
        usual = self.ability_modifier(ability) + (self.proficiency if ability in self.saves else 0)
        return self.save_bonuses.get(ability, usual)

    def own_skill(self, skill: str) -> int:
        usual = self.ability_modifier(fifth_skills.CHECKS[skill]) + self.times_trained(skill) * self.proficiency
        return self.skill_bonuses.get(skill, usual)

    def times_trained(self, skill: str) -> int:
        return 2 if skill in self.expertise else int(skill in self.skills)

    def own_training(self, test: D20Test, tags: frozenset[str]) -> int:
        if test == D20Test.ATTACK:
            return int(PROFICIENT in tags or "weapon" not in tags or self.shape is not None)
        return max([int(any(SAVES[ability] == test for ability in self.saves)), *map(self.times_trained, tags)])

    def without_bonuses(self, numbers: Collection[str] = stated.EVERY_NUMBER) -> Self:
        sheet = self
        if "ac" in numbers and not self.ac_follows_dex:
            is_explained = self._ac_could_be_an_armors and self.ac in self._acs_without_armor()
            sheet = self.but(ac_needs_no_armor=is_explained)
        return super(Hero, sheet).without_bonuses(numbers)

    def with_numbers_moved(self, numbers: Collection[str], sign: int) -> Self:
        typed = [number for number in numbers if number != "ac" or not self.ac_follows_dex]
        carried = [self._weapon_moved(weapon, numbers, sign) for weapon in self.weapons]
        return super().with_numbers_moved(typed, sign).but(weapons=carried)

    def _weapon_moved(self, weapon: Weapon, numbers: Collection[str], sign: int) -> Weapon:
        """Only what was stated of it moves. The rest follows from the hero."""
        to_hit, to_damage = stated.bonuses_to_move(self, weapon.name, self.means_with(weapon), numbers, sign)
        if to_hit and not weapon.to_hit_follows:
            weapon = weapon.but(to_hit=stated.moved(weapon.to_hit, to_hit))
        if to_damage and not weapons.damage_follows(weapon):
            damage = weapons.read_dice(weapon.damage).plus(to_damage).summed().written
            weapon = weapon.but(damage=damage, damage_bonus=stated.moved(weapon.damage_bonus, to_damage))
        return weapon

    @property
    def species_sections(self) -> tuple[str, ...]:
        return tuple(origins.species(self.species).sections) if self.species else ()

    @property
    def own_build(self) -> tuple[Size, str]:
        return "medium" if set(origins.SMALL).isdisjoint(self.species_sections) else "small", "humanoid"

    def is_in_state(self, word: str) -> bool:
        if word == SMALL:
            return self.build[0] in ("tiny", "small")
        if word == SHAPED:
            return self.shape is not None
        if word in LOW_SCORES:
            return self.score_in_force(LOW_SCORES[word]) < HEAVY_NEEDS
        is_unarmored = self.ac_follows_dex or self.shape is not None
        if word == ARMORED:
            return not (is_unarmored or self.ac_needs_no_armor) and self._ac_could_be_an_armors
        return word == UNARMORED and is_unarmored

    @property
    def _ac_could_be_an_armors(self) -> bool:
        return (self.ac or 0) > 10 + self.ability_modifier("dex") and any(one.rules.wears_armor for one in self.classes)

    def _acs_without_armor(self) -> list[int]:
        """Their whole AC in no armor: as they are, and under each spell of theirs that takes armor's place."""
        bare = self.but(ac=None, ac_follows_dex=True, conditions=())
        spells = filter(None, (spell_tables.find(name, self.edition) for name in sources.spells_of(self)))
        wards = [spell.conditions for spell in spells if spell.needs_no_armor]
        return [sheet.armor_class for sheet in (bare, *(bare.but(conditions=ward) for ward in wards))]

    @property
    def class_levels(self) -> tuple[tuple[str, int], ...]:
        found = [(one.name, one.level) for one in self.classes]
        found += [(origins.subclass_section(one.name, one.subclass), one.level) for one in self.classes if one.subclass]
        found += [(section, self.level) for section in self.species_sections]
        return tuple(found)

    @property
    def origins(self) -> Origins:
        items = [item.name for one in self.weapons if (item := weapons.item_in(one.name, self.edition))]
        return super().origins._replace(weapons=(*self.masteries.values(), *items))

    def ability_for(self, spell: Spell) -> Ability | None:
        """Of the classes that have the spell on their lists, the one that casts it best."""
        casters = [one for one in self.classes if one.rules.casts_with]
        own = [ability for one in casters if one.name in spell.classes and (ability := one.rules.casts_with)]
        return max(own, key=self.ability_modifier) if own and len(casters) > 1 and self.rules_version else None

    def ability_of_class_with(self, feature: Feature) -> Ability | None:
        casters = [one for one in self.classes if one.rules.casts_with]
        for one in casters if len(casters) > 1 else ():
            sections = (one.name, origins.subclass_section(one.name, one.subclass))
            if any(row is feature.row for section in sections for row in self.tables.of_class(section).values()):
                return one.rules.casts_with
        return None

    def classes_for(self, spell: Spell) -> list[str]:
        """A spell that is on no list of theirs is taken to come from a subclass, unless it is a known cantrip."""
        casters = [one.name for one in self.classes if one.rules.casts_with]
        listing = [name for name in casters if name in spell.classes]
        return listing if listing or (spell.classes and not spell.level) else casters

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

    @property
    def _lasting_wielder(self) -> Wielder:
        return replace(self.wielder, str_modifier=modifier(self.lasting_score("str")))

    def in_hand(self, weapon: Weapon) -> Weapon:
        """A weapon with the numbers that the sheet keeps for it."""
        return in_the_hands_of(self._lasting_wielder, weapon)

    def _with_passing_strength(self, weapon: Weapon) -> Weapon:
        if self.score_in_force("str") == self.lasting_score("str"):
            return weapon
        now, usually = (plain_means(one, weapon).modifier or 0 for one in (self.wielder, self._lasting_wielder))
        return wielding.with_modifier_raised(weapon, now - usually)

    def refreshed(self, before: ClassicSheet) -> Self:
        own = self.own_form()
        return (
            super()
            .refreshed(before)
            .but(
                ac=max(10 + own.ability_modifier("dex"), 0) if self.ac_follows_dex else self.ac,
                weapons=[own.in_hand(weapon) for weapon in self.weapons],
                counters=following_class(self.counters, before.own_form().feature_counters, own.feature_counters),
            )
        )

    @property
    def hit_die(self) -> int:
        return max((size for size, left in self.dice_left.items() if left), default=self.classes[0].hit_die)

    # Weapons and attacks.

    def armoury(self) -> Mapping[str, Weapon]:
        return self.kept("kept_armoury", self._armoury)

    def _armoury(self) -> Mapping[str, Weapon]:
        unarmed = [] if names.among(self.weapons, weapons.UNARMED.name) else [self.in_hand(weapons.UNARMED)]
        return {weapon.name: weapon for weapon in (*self.weapons, *unarmed)}

    def activities(self) -> Mapping[str, Activity]:
        return self.kept("kept_activities", self._activities)

    def _activities(self) -> Mapping[str, Activity]:
        carried = self.armoury()
        if self.shape:
            carried = {weapons.UNARMED.name: self.in_hand(weapons.UNARMED)}
        own = {name: self.as_used(weapon).activity for name, weapon in carried.items()}
        return {**super().activities(), **own} if self.shape else own

    @property
    def masteries(self) -> dict[str, str]:
        return wielding.masteries(self.tables, self.classes, self.features, self.weapons)

    def _item_in(self, weapon: Weapon) -> Row | None:
        return weapons.item_in(weapon.name, self.edition) if self.rules_version else None

    def as_used(self, weapon: Weapon, wielder: Wielder | None = None) -> Weapon:
        if not wielder and self.rules_at(LeastScore):
            weapon = self._with_passing_strength(weapon)
        item = self._item_in(weapon)
        if not (item or any(map(self.rules_at, (AttackWith, WeaponDice, Magical)))):
            return weapon
        plain = plain_means(wielder or self.wielder, weapon)
        own = [*([item.name] if item else []), *wielding.bonds(self.in_force, self.weapons, weapon)]
        return wielding.as_used(weapon, replace(plain, tags=plain.tags.union(map(name_tag, own))), self, item)

    def whole(self, weapon: Weapon) -> Weapon:
        """A weapon with all that is always added to its numbers, which is only for showing."""
        used = self.as_used(weapon)
        to_hit, to_damage = stated.weapon_bonuses(self, self.means_with(weapon))
        return used.but(
            to_hit=stated.moved(used.to_hit, to_hit),
            damage=weapons.read_dice(used.damage).plus(to_damage).summed().written if to_damage else used.damage,
        )

    def attacks_with(self, name: str) -> bool:
        return super().attacks_with(name) or any(name_tag(name) in self.means_with(one).tags for one in self.weapons)

    def means_of(self, weapon: str) -> Means:
        if self.repertoire.named(weapon):
            return super().means_of(weapon)
        by_weapon: dict[str, Means] = self.kept("kept_means", dict)
        if weapon not in by_weapon:
            by_weapon[weapon] = self.means_with(self.armoury()[weapon])
        return by_weapon[weapon]

    def means_with(self, weapon: Weapon) -> Means:
        item = self._item_in(weapon)
        means = plain_means(self.wielder, weapon)
        own = [self.masteries.get(weapons.kind_of(weapon), ""), *wielding.bonds(self.in_force, self.weapons, weapon)]
        if item and weapons.has_extra_dice(weapon):
            # The item's dice have been written into its damage, and must not count twice.
            means = replace(means, tags=means.tags - {name_tag(item.name)})
        elif item:
            own.append(item.name)
        return wielding.with_features(means, self, own)


@lru_cache(maxsize=256)  # Every change to a hero's sheet comes through here.
def _counted_to(count: int, by_size: tuple[tuple[int, int], ...], held: tuple[ClassLevel, ...]) -> dict[int, int]:
    everything = classes.hit_dice(held)
    left = Counter(dict(by_size)) & everything
    spend = sorted(left.elements(), reverse=True)[: max(left.total() - count, 0)]
    regain = sorted((everything - left).elements(), reverse=True)[: max(count - left.total(), 0)]
    left = left - Counter(spend) + Counter(regain)
    return {size: left[size] for size in sorted(everything, reverse=True)}
