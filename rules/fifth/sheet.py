"""A 5E sheet: its numbers, and the small rules that a game's sheet may override. Larger ones are in `variants`."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import Field, model_validator

from rules.core import limits, names, status
from rules.core.actions import Action, BeginFight, RollInitiative
from rules.core.conditions import Condition, without
from rules.core.counters import Counter, Counters, following_class
from rules.core.features import GivenFeature
from rules.core.house import RULES_VERSION, House
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import Ability, D20Test, Modifier, Throw
from rules.core.rolling.dice import Dice, Roll
from rules.core.sheet import Sheet
from rules.core.status import Shade
from rules.core.values import Count, sparse
from rules.fifth import (
    abilities,
    conditions,
    skills,
)
from rules.fifth.abilities import Level
from rules.fifth.actions import DeathSave
from rules.fifth.activity import Activity, Size
from rules.fifth.features import in_force, marks, standing, stated, tables
from rules.fifth.features.activities import BASE_DC
from rules.fifth.features.facts import CLOSE, NO_FACTS, Facts
from rules.fifth.features.feature import Active, AllysMoment, Feature
from rules.fifth.features.in_force import Given, InForce, Origins
from rules.fifth.features.tables import Tables
from rules.fifth.notation.standing import (
    AttackOutOfTurn,
    Bonus,
    Evade,
    Expires,
    HitsAreCritical,
    LeastScore,
    LoseTurn,
    Number,
    OnWeapons,
    Trained,
)
from rules.fifth.notation.words import PROFICIENT, Deed, Expiry, Moment

TALLY = 3  # This many successes make someone stable, and this many failures kill.
EXHAUSTION_LEVELS = 6
NO_SAVES = {"successes": 0, "failures": 0, "saves_due": 0}

Tally = Annotated[int, Field(ge=0, le=TALLY)]


# These change with every blow, and a copy that differs only in them has the same features.
_NO_ORIGIN_OF_FEATURES = frozenset({"hp", "temp_hp", "resting", "used", "reacted"})
_HOUR = 60
_MOST_MARKS = 4 * limits.FEATURES * limits.RULES
_MENTAL: tuple[Ability, ...] = ("int", "wis", "cha")


class FifthSheet(Sheet):
    """A game's sheet gives `rules`, `game`, `damage_types`, `npc` and `score`. All else has the standard rule.

    The editions disagree about exhaustion, so it is only counted here, and each game gives it an effect.
    """

    # A sheet never changes, so its features are worked out once. In a slot, they are not copied or compared.
    __slots__ = ("kept_conditions", "kept_features")

    death_saves: bool = True  # Without them, a character dies at 0 HP.
    level: Level = 1
    ac: Count | None = None
    resist: tuple[str, ...] = ()
    temp_hp: Count = 0
    hit_dice: Count = 1
    exhaustion: Annotated[int, Field(ge=0, le=EXHAUSTION_LEVELS)] = 0
    successes: Tally = 0
    failures: Tally = 0
    wakes_in: Count = 0  # Someone stable wakes after this many hours.
    saves_due: int = 0
    resting: bool = False  # They are in a short rest that the GM called, and may spend Hit Dice.

    rules_version: Count = RULES_VERSION
    features: tuple[GivenFeature, ...] = sparse((), max_length=limits.FEATURES)  # Those of a class are not kept.
    used: marks.Marks = sparse((), max_length=_MOST_MARKS)
    reacted: bool = sparse(False)  # The reaction is spent until their next turn starts.

    not_exported = Sheet.not_exported | {"saves_due", "resting", "reacted", "rules_version"}
    ends_with_fight = (*Sheet.ends_with_fight, conditions.DODGING)

    has_rules = has_short_rests = True

    gm_may_pass_saves: ClassVar[bool] = False  # The GM is offered to turn each failed save into a pass.
    unplayed_effects: ClassVar[tuple[type, ...]] = (OnWeapons,)  # Rules with these do nothing on this kind of sheet.
    takes_temp_hp_at_zero: ClassVar[bool] = False
    costs_no_hp: ClassVar[tuple[str, ...]] = ()  # Damage of these types reaches only `variants.after_damage`.
    correctable: ClassVar[tuple[str, ...]] = ("temp_hp", "hit_dice", "exhaustion", "successes", "failures")

    # Each of these gives the game's own fields, with the values that they take.
    on_waking: ClassVar[Mapping[str, object]] = {}
    on_death: ClassVar[Mapping[str, object]] = {}

    editable: ClassVar[tuple[str, ...]] = ("ac", "resist")
    instead: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="after")
    def _tallies_fit(self) -> Self:
        if self.hit_dice > self.level:
            raise ValueError("hit_dice is above level")
        if self.state == "conscious" and (self.successes or self.failures):
            raise ValueError("a conscious character has no successes or failures")
        if not self.dead and TALLY in (self.successes, self.failures):
            raise ValueError(f"a {self.state} character cannot have three successes or failures")
        return self

    def but(self, **changes: object) -> Self:
        changed = super().but(**changes)
        if _NO_ORIGIN_OF_FEATURES.issuperset(changes):
            object.__setattr__(changed, "kept_features", self.in_force)
        return changed

    @property
    def awake(self) -> bool:
        return self.state == "conscious" and not self.has(conditions.UNCONSCIOUS)

    @property
    def incapacity(self) -> str:
        if reason := super().incapacity:
            return reason
        cause = standing.forbidding(Deed.ACT, self) if self.conditions or self.features else None
        return "" if not cause else cause.name if cause.is_condition else "unable to act"

    @property
    def can_move(self) -> bool:
        return not (self.incapacity or standing.forbidding(Deed.MOVE, self))

    @property
    def loses_turn(self) -> str:
        return next((feature.name for feature, _ in standing.that_hold(LoseTurn, self)), "") if self.conditions else ""

    def is_immune_to(self, condition: str) -> bool:
        return standing.immunity_to(condition, self) is not None

    def is_in_state(self, word: str) -> bool:
        """Whether one of the `states` of this game's tables is true."""
        return False

    @property
    def is_bloodied(self) -> bool:
        return self.hp <= self.max_hp // 2

    @property
    def build(self) -> tuple[Size, str]:
        """This character's size and creature type."""
        return "medium", "humanoid"

    # Features and conditions, and their rules.

    @property
    def tables(self) -> Tables:
        return tables.standard(self.damage_types)

    @property
    def class_levels(self) -> tuple[tuple[str, int], ...]:
        return ()

    def class_level(self, name: str) -> int:
        return dict(self.class_levels).get(name, 0)

    @property
    def origins(self) -> Origins:
        given = tuple([Given(one.name, one.does, one.times) for one in self.features])
        counters = tuple([counter.name for counter in self.counters])
        return Origins(self.rules_version, self.level, self.class_levels, given, counters)

    @property
    def origins_in_force(self) -> Origins:
        return self.origins

    @property
    def in_force(self) -> InForce:
        return self.kept("kept_features", self._features_in_force)

    def _features_in_force(self) -> InForce:
        return in_force.of(self.tables, self.origins_in_force)

    def feature(self, name: str) -> Feature | None:
        return self.in_force.features.get(tables.key(name))

    @property
    def given_features(self) -> list[str]:
        return [one.name for one in self.features if not one.innate]

    @property
    def feature_names(self) -> list[str]:
        """The names of all that they have, whether it is played or not."""
        found = []
        for name, feature in self.in_force.features.items():
            picks = self.in_force.picks.get(name, ())
            if feature.row and picks:
                found += [feature.row.name_of(choice) for choice in picks]
            elif not feature.is_common:
                found.append(feature.name)
        return [*found, *self.in_force.not_played]

    def rules_of(self, condition: Condition) -> Feature:
        row = self.tables.conditions.get(tables.key(condition.name))
        level = self.class_level(row.level_in) if row and row.level_in else 0
        return tables.condition(
            self.tables, condition.name, condition.value, condition.does, level, version=self.rules_version
        )

    def conditions_in_force(self) -> Iterator[Feature]:
        """The rules of each condition, once, with those that follow from the sheet's numbers."""
        yield from dict.fromkeys(map(self.rules_of, self.conditions))
        if not self.hp:
            yield tables.condition(self.tables, conditions.UNCONSCIOUS, shown_as="0 HP")

    def rules_at(self, key: object) -> Sequence[Active]:
        found = self.in_force.index.get(key, ())
        if self.conditions or not self.hp or self.exhaustion:
            for condition in self.kept("kept_conditions", lambda: list(self.conditions_in_force())):
                found += condition.index.get(key, ())
        return found

    @property
    def feature_counters(self) -> Counters:
        """The counters that this sheet's bundled features give it, full."""
        found: dict[str, Counter] = {}
        for row, level in self.in_force.granted:
            uses = in_force.uses(row, level, self.tables, self)
            so_far = found[row.name].max if row.name in found else 0
            uses += so_far if row.uses_add_up and self.rules_version else 0
            if uses > so_far:
                refill = row.refill if isinstance(row.refill, str) else tables.at_level(row.refill, level)
                found[row.name] = Counter(name=row.name, max=uses, left=uses, refill=refill)
        return tuple(found.values())

    @property
    def most_counters(self) -> int:
        return limits.COUNTERS + sum(bool(names.among(self.counters, one.name)) for one in self.features)

    @property
    def offers_responses(self) -> bool:
        features = (*self.in_force.features.values(), *self.conditions_in_force())
        return any(rule.is_optional for feature in features for rule in feature.rules)

    @property
    def helps_allies(self) -> bool:
        return bool(self.rules_at(AllysMoment)) and self.awake

    def minds(self, action: Action) -> bool:
        moments = {RollInitiative: Moment.INITIATIVE, BeginFight: Moment.FIGHT_BEGINS}
        return bool(self.rules_at(moments.get(type(action))))

    @property
    def may_attack_out_of_turn(self) -> bool:
        return bool(self.conditions) and not self.incapacity and any(standing.that_hold(AttackOutOfTurn, self))

    def under(self, house: House) -> Self:
        if self.rules_version >= house.rules_version:
            return self
        sheet = self._with_version(house.rules_version)
        gained = [one for one in sheet.feature_counters if not names.among(self.feature_counters, one.name)]
        return sheet.but(counters=following_class(self.counters, (), tuple(gained)))

    def rolling_under(self, house: House) -> Self:
        sheet = self.under(house)
        return sheet._with_version(house.rules_version) if sheet.rules_version > house.rules_version else sheet

    def _with_version(self, version: int) -> Self:
        """Each version has features of its own, and the stated numbers hold the bonuses of whichever is in force."""
        return self.with_bonuses().but(rules_version=version).without_bonuses()

    def with_no_more_than(self, other: Self) -> Self:
        sheet = super().with_no_more_than(other)
        more = [mark for mark in other.used if mark not in self.used]
        return sheet.but(used=(*self.used, *more)) if more else sheet

    def having_used_only(self, other: Self) -> Self:
        return self.but(used=[mark for mark in self.used if mark in other.used])

    def without_sources(self) -> Self:
        sheet = super().without_sources()
        return sheet.but(used=marks.outside_a_fight(self.used)) if self.used else sheet

    # Stated numbers. rules/fifth/features/stated.py says why they are kept without their bonuses.

    def with_bonuses(self, numbers: Collection[str] = stated.EVERY_NUMBER) -> Self:
        """The sheet with these numbers whole, which is only for showing."""
        return self.with_numbers_moved(numbers, 1) if self._adds_anything else self

    def without_bonuses(self, numbers: Collection[str] = stated.EVERY_NUMBER) -> Self:
        """The sheet as it is kept, from one in which these numbers are whole since they were just stated."""
        return self.with_numbers_moved(numbers, -1) if self._adds_anything else self

    @property
    def _adds_anything(self) -> bool:
        return any(rule.has(Bonus, Trained) for feature in self.in_force.features.values() for rule in feature.rules)

    def with_numbers_moved(self, numbers: Collection[str], sign: int) -> Self:
        """The sheet with the bonuses added to these numbers, or with a `sign` of -1 taken off them."""
        if "ac" not in numbers:
            return self
        return self.but(ac=stated.moved(self.ac, sign * stated.bonus_to_armor(self), least=0))

    def with_features_of(self, old: "FifthSheet") -> Self:
        """This newer copy of a sheet, with the features that the table gave the old. Its numbers hold theirs."""
        kept = [one for one in old.features if not one.with_sheet and not names.among(self.features, one.name)]
        taught = [names.among([one for one in old.features if one.does], new.name) or new for new in self.features]
        return self.with_bonuses().but(features=[*kept, *taught][: limits.FEATURES]).without_bonuses()

    @property
    def whole_initiative(self) -> int:
        return self.initiative_bonus + stated.bonus_to_initiative(self)

    def whole_save(self, ability: Ability) -> int:
        return self.save_bonus(ability) + stated.bonus_to_save(self, ability)

    def whole_skill(self, skill: str) -> int:
        return self.skill_bonus(skill) + stated.bonus_to_skill(self, skill)

    # Abilities, and the rolls that are made with them.

    @abstractmethod
    def score(self, ability: Ability) -> int: ...

    def score_in_force(self, ability: Ability) -> int:
        if not self.rules_at(LeastScore):
            return self.score(ability)
        least = [effect.score for _, effect in standing.that_hold(LeastScore, self) if effect.ability == ability]
        return max([self.score(ability), *least])

    def lasting_score(self, ability: Ability) -> int:
        """A score with only the features that always raise it, and not a potion or a passing effect."""
        always = [active.rule for active in self.in_force.index.get(LeastScore, ()) if not active.rule.facts]
        least = [effect.score for rule in always for effect in rule.all(LeastScore) if effect.ability == ability]
        return max([self.score(ability), *least])

    def ability_modifier(self, ability: Ability) -> int:
        return abilities.modifier(self.score_in_force(ability))

    def own_training(self, test: D20Test, tags: frozenset[str]) -> int:
        """How many times the sheet's own lists add the proficiency bonus to a roll."""
        return int(test == D20Test.ATTACK)

    @property
    def challenge(self) -> float:
        """A monster's challenge rating. A character's level stands for it."""
        return self.level

    @property
    def proficiency(self) -> int:
        return abilities.proficiency(self.level)

    @property
    def spell_numbers(self) -> tuple[int, int, int]:
        """The save DC, the attack bonus and the ability modifier. With nothing known, the best ability is used."""
        best = max(map(self.ability_modifier, _MENTAL))
        return BASE_DC + self.proficiency + best, self.proficiency + best, best

    @property
    def armor_class(self) -> int:
        return self.armor_against(NO_FACTS)

    def armor_against(self, attack: Facts) -> int:
        own = 10 + self.ability_modifier("dex") if self.ac is None else self.ac
        return standing.armor_class(own, self, attack)

    @property
    def agility(self) -> int:
        return self.score("dex")

    @property
    def initiative_bonus(self) -> int:
        return self.ability_modifier("dex")

    @property
    def medicine_bonus(self) -> int:
        return self.ability_modifier("wis")

    def save_bonus(self, ability: Ability) -> int:
        return self.ability_modifier(ability)

    def skill_bonus(self, skill: str) -> int:
        return self.ability_modifier(skills.CHECKS[skill])

    def modifiers(self, test: D20Test, facts: Facts = NO_FACTS) -> list[Modifier]:
        return standing.modifiers(test, self, facts)

    def skill_modifiers(self, skill: str, *tags: str) -> list[Modifier]:
        test, facts = abilities.CHECKS[skills.CHECKS[skill]], Facts(tags=frozenset({skill, *tags}))
        return self.modifiers(test, facts.with_tags(PROFICIENT) if standing.is_proficient(test, self, facts) else facts)

    def save(
        self, dice: Dice, ability: Ability, purpose: str = "", facts: Facts = NO_FACTS, also: Iterable[Modifier] = ()
    ) -> Throw:
        modifiers = [*self.modifiers(abilities.SAVES[ability], facts), *also]
        return d20.roll(dice, purpose or f"{ability.upper()} save", self.save_bonus(ability), modifiers)

    def roll_initiative(self, dice: Dice) -> Roll:
        throw = d20.roll(dice, "initiative", self.initiative_bonus, self.modifiers(D20Test.INITIATIVE))
        return Roll(throw.total, throw.text + throw.causes)

    # Being the target of an attack or a spell.

    def armor_gained_since(self, earlier: "FifthSheet") -> int:
        """What counts against an attack although it came after the dice were rolled, as a reaction does."""
        if self.conditions == earlier.conditions:
            return 0
        return sum(
            bonus.number
            for (feature, _), bonus in standing.bonuses(Number.ARMOR_CLASS, self, NO_FACTS)
            if feature.row and feature.row.counts_at_once and not earlier.has(feature.name)
        )

    def after_being_attacked(self) -> Self:
        return self.without_what_expires(Expiry.ATTACKED)

    def after_being_attacked_by(self, attacker: int) -> Self:
        sheet = self.after_being_attacked()
        ending = sheet._expiring(Expiry.ATTACKED_BY_SOURCE)
        kept = [one for one in sheet.conditions if one.name not in ending or one.source != attacker]
        return sheet.but(conditions=kept) if ending else sheet

    def _expiring(self, when: Expiry) -> list[str]:
        rules = standing.that_hold(Expires, self) if self.conditions else ()
        return [feature.name for feature, effect in rules if effect.when == when]

    def without_what_expires(self, when: Expiry) -> Self:
        ending = self._expiring(when)
        return self.but(conditions=without(self.conditions, *ending)) if ending else self

    @property
    def fleeting_conditions(self) -> tuple[str, ...]:
        return (*self.ends_with_fight, *self._expiring(Expiry.FIGHT))

    def evasion(self, ability: Ability) -> Feature | None:
        """The feature by which a save of this ability for half damage is for none, and a failed one for half."""
        return next((feature for feature, effect in standing.that_hold(Evade, self) if ability in effect.of), None)

    def relieved_of(self, condition: str, report: Report) -> Self:
        if not self.has(condition):
            return self
        report.tell(f"{self.name} is no longer {condition}.", f"{self.name} would no longer be {condition}.")
        return self.but(conditions=without(self.conditions, condition))

    def revived(self) -> Self:
        exhaustion = min(self.exhaustion, EXHAUSTION_LEVELS - 1)
        return self.but(hp=1, state="conscious", successes=0, failures=0, exhaustion=exhaustion)

    def hits_on_a_tie(self, house: House) -> bool:
        return True

    @property
    def is_critically_hit_when_close(self) -> bool:
        return any(standing.that_hold(HitsAreCritical, self, NO_FACTS.with_tags(CLOSE)))

    @property
    def defence_lists(self) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
        """What they are immune to, what they resist, and what they are vulnerable to."""
        return (), self.resist, ()

    def own_defences(self, type_: str | None, tags: frozenset[str]) -> tuple[bool, bool, bool]:
        """Whether the sheet's own lists make it immune, resistant and vulnerable to some damage."""
        return False, type_ in self.resist, False

    # Dying, healing and resting.

    def hp_after_natural_20(self, house: House) -> int:
        return 1

    @property
    def hit_die(self) -> int:
        """The size of the next Hit Die to be spent."""
        return 8

    @property
    def least_from_hit_die(self) -> int:
        return 0

    @property
    def natural_healing_note(self) -> str:
        """The words that continue "The next heals d8 + 2" with what `variants.natural_healing` would do to it."""
        return ""

    @property
    def hit_die_obstacle(self) -> str:
        """Why no Hit Die can be spent now. It is empty if one can."""
        if self.hp == self.max_hp:
            return "already at full HP"
        return "" if self.hit_dice else "none are left"

    @property
    def hit_dice_from_long_rest(self) -> int:
        return max(self.level // 2, 1)

    # Conditions, attacks, turns and status.

    def known_as(self, condition: str) -> str:
        """The tables' spelling of a condition, or the name as it was typed."""
        row = self.tables.conditions.get(tables.key(condition))
        return row.name if row else condition

    def knows_condition(self, name: str) -> bool:
        return tables.key(name) in self.tables.conditions

    def predicate(self, condition: str) -> str:
        name = condition.partition(" (")[0]
        row = self.tables.conditions.get(tables.key(name))
        if row and row.called:
            return condition.replace(name, row.called, 1)
        return f"under {condition}" if self.tables.is_lasting(name) else super().predicate(condition)

    def activities(self) -> Mapping[str, Activity]:
        """What this character can use with /attack, by name."""
        return {}

    def attacks_with(self, name: str) -> bool:
        """Whether this character has a weapon or a spell that goes by this name."""
        return any(names.key(name) in names.key(own) for own in self.activities())

    def begin_turn(self, *ending: str) -> Self:
        sheet = super().begin_turn(conditions.DODGING, *ending)
        return sheet.but(resting=False, reacted=False) if sheet.resting or sheet.reacted else sheet

    def leave_fight(self) -> Self:
        sheet = super().leave_fight()
        if not (sheet.saves_due or sheet.reacted or sheet.used):
            return sheet
        return sheet.but(saves_due=0, reacted=False, used=marks.outside_a_fight(marks.after_turn_starts(sheet.used)))

    def overdue(self) -> Action | None:
        return DeathSave() if self.saves_due else None

    def excused(self) -> Self:
        return self.but(saves_due=max(self.saves_due - 1, 0))

    def bands(self) -> list[tuple[int, Shade]]:
        return [(0, status.RED), (self.max_hp // 2, status.ORANGE), (self.max_hp, status.GREEN)]

    def is_in_background(self, condition: Condition) -> bool:
        """Whether it lasts for hours, and changes no d20."""
        if condition.minutes < _HOUR:
            return False
        is_basic = self.knows_condition(condition.name) and not self.tables.is_lasting(condition.name)
        return not is_basic and not any(isinstance(key, D20Test) for key in self.rules_of(condition).index)

    def renewed(self) -> Self:
        rested = {"temp_hp": 0, "hit_dice": self.level, "exhaustion": 0, "wakes_in": 0, "resting": False}
        return Sheet.renewed(self.but(**NO_SAVES, **rested, used=(), reacted=False))


AnyFifthSheet = TypeVar("AnyFifthSheet", bound=FifthSheet)
