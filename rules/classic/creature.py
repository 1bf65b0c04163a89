"""Classic 5E is `rules.fifth` with the overrides in this file, which heroes and monsters share."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from rules.classic import conditions, defences, healing, lasting, maximum, weapons
from rules.classic.actions import Arm
from rules.classic.body import Body
from rules.classic.conditions import COVERS, EXHAUSTION, PETRIFIED, STANCES
from rules.core import limits
from rules.core.actions import Action, AddCondition, Correct, Damage, Heal, RemoveCondition, Rest, Terms
from rules.core.conditions import ROUNDS_A_MINUTE, Condition, inflicting
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.d20 import D20Test, Modifier
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.core.status import AttackChoices, Status
from rules.fifth import attacks, correction, dying, rests, stances
from rules.fifth.conditions import DODGING, PRONE, SPEED_ZERO, UNCONSCIOUS, Table
from rules.fifth.exhaustion import SPEED_ZERO_AT
from rules.fifth.stats import EXHAUSTION_LEVELS, Portion, Portions

_ATTACK_CHOICES = AttackChoices(
    modes={},
    extras={
        "advantage": "Advantage",
        "disadvantage": "Disadvantage",
        "far": "Melee weapon, from beyond 5 ft",
        "close": "Ranged weapon, within 5 ft",
    },
)
_PROTECTED_BY = {"Poisoned": PETRIFIED, "Frightened": lasting.HEROISM}
_WITH_LEVEL = re.compile(r"exhaust(?:ion|ed)\W*(?:level\W*)?([0-6])\W*", re.IGNORECASE)


class Creature(Body):
    game = "Classic 5E"
    damage_types = defences.TYPES
    helpless = conditions.INCAPACITATING
    takes_temp_hp_at_zero = True
    ends_with_fight = (*Body.ends_with_fight, *STANCES)
    instead = {  # noqa: RUF012 (it is a ClassVar in the base)
        **dict.fromkeys(("add_wound", "adapt_wound", "cure_wound"), "It has no Lasting Wounds: use /condition add."),
        **dict.fromkeys(("reload", "resupply", "stock"), "It counts no ammunition or items: use /counter set."),
        "treat": "Use /stabilize or /heal there, not /treat.",
        "add_weapon": "Give them a weapon with a /weapon add of their own.",
    }

    # Conditions and exhaustion.

    @property
    def condition_rules(self) -> Table:
        return conditions.TABLES[self.edition]

    @property
    def loses_turn(self) -> str:
        return super().loses_turn if self.edition == "2014" else ""

    @property
    def is_critically_hit_when_close(self) -> bool:
        return not self.hp or any(map(self.has, conditions.CRITICAL_WHEN_CLOSE))

    def modifiers(self, test: D20Test) -> list[Modifier]:
        found = super().modifiers(test)
        too_tired_to_move = self.edition == "2014" and self.exhaustion >= SPEED_ZERO_AT
        if self.incapacity or too_tired_to_move or any(map(self.has, SPEED_ZERO)):
            found = [modifier for modifier in found if modifier.cause != DODGING]
        if found and self.has(lasting.FAERIE_FIRE):
            found = [modifier for modifier in found if modifier.cause != "Invisible"]
        return found + conditions.exhaustion(test, self.exhaustion, self.edition)

    def is_immune_to(self, condition: str) -> bool:
        protection = _PROTECTED_BY.get(condition)
        return condition.lower() in self.immune or bool(protection and self.has(protection))

    def afflicted(self, condition: Condition, report: Report) -> Self:
        if condition.name == EXHAUSTION:
            return self._exhausted(self.exhaustion + 1, report)
        return super().afflicted(condition, report)._fallen_if_unconscious()

    def _fallen_if_unconscious(self) -> Self:
        if self.has(UNCONSCIOUS) and not self.is_immune_to(PRONE):
            return self.but(conditions=inflicting(self.conditions, Condition(name=PRONE)))
        return self

    def _with_condition(self, action: AddCondition, report: Report) -> Self:
        levelled = _WITH_LEVEL.fullmatch(action.name.strip())
        name = EXHAUSTION if levelled else self._known_as(action.name)
        self.require_alive()
        if name == EXHAUSTION and action.rounds:
            raise Refused("A level of exhaustion lasts until a long rest. Leave out rounds.")
        if self.is_immune_to(name) and self.npc:
            # Players can read a refusal, and must not learn an enemy's defences from one.
            report.head(f"is immune to being {name}", f"is targeted with {name}")
            return self
        if self.is_immune_to(name):
            raise Unable(f"{self.name} is immune to being {name}.")
        if name == EXHAUSTION:
            after = self._with_exhaustion(int(levelled[1]) if levelled else self.exhaustion + 1, report)
        else:
            kept = stances.leaving_other_cover(self.conditions, name, COVERS)
            after = self.but(conditions=kept).play_shared(action.but(name=name), report)
        if self.npc:
            report.until_real(f"is targeted with {name}")
        return after._fallen_if_unconscious() if name == UNCONSCIOUS else after

    def _with_exhaustion(self, level: int, report: Report) -> Self:
        report.head(f"has Exhaustion {level}" if level else "is no longer exhausted")
        return self._exhausted(level, report)

    def _exhausted(self, level: int, report: Report) -> Self:
        after = maximum.settled(self.but(exhaustion=min(level, EXHAUSTION_LEVELS)), self, report)
        return dying.killed(after, report) if level >= EXHAUSTION_LEVELS else after

    # Damage.

    def drained_by(self, hp: int, report: Report) -> Self:
        return maximum.settled(self.but(drained=min(self.drained + hp, limits.NUMBER)), self, report)

    def resisted(self, portions: Portions, hit: Damage) -> Portions:
        return {type_: self._defended(type_, part, hit.qualities) for type_, part in portions.items()}

    def _defended(self, type_: str | None, part: Portion, qualities: tuple[str, ...]) -> Portion:
        is_stone = self.has(PETRIFIED)
        poison_on_stone = is_stone and type_ == "poison" and self.edition == "2014"
        if poison_on_stone or defences.cover(self.immune, type_, qualities):
            return part.then("× 0 immune", 0)
        resists = (*self.resist, *lasting.resistances(self.conditions, self.edition))
        if is_stone or defences.cover(resists, type_, qualities):
            part = part.then("÷ 2 resisted", part.size // 2)
        if defences.cover(self.vulnerable, type_, qualities):
            part = part.then("× 2 vulnerable", part.size * 2)
        return part

    # Healing and resting.

    def be_healed(self, action: Heal, situation: Situation, report: Report) -> Self:
        return healing.heal(self, action, situation, report)

    @property
    def least_from_hit_die(self) -> int:
        return 1 if self.edition == "2024" else 0

    @property
    def hit_dice_from_long_rest(self) -> int:
        return self.level if self.edition == "2024" else super().hit_dice_from_long_rest

    def _rested(self, rest: Rest, situation: Situation, report: Report) -> Self:
        needs_a_hit_point = rest.length == "long" or (rest.length == "short" and self.edition == "2024")
        if self.state == "stable" and needs_a_hit_point:
            report.tell("This rest does nothing for someone who starts it at 0 HP, but its hours pass.")
            return rests.rest(self, rest.but(length="wait", hit_dice=0), situation, report)
        hero = self
        if rest.length == "long":
            # The maximum comes back first, so that the rest heals up to it. Its exhaustion is taken off by the rest.
            lifted = self.but(raised=0, drained=0, exhaustion=max(self.exhaustion - 1, 0))
            hero = maximum.settled(lifted, self, report).but(exhaustion=self.exhaustion)
        after = rests.rest(hero, rest, situation, report)
        if rest.length not in ("short", "long"):
            return after
        slots = after.all_slots if rest.length == "long" else after.slots
        if (slots, after.all_pact_slots) != (after.slots, after.pact_slots):
            report.confide("Spell slots are back." if rest.length == "long" else "Pact slots are back.")
        return after.but(slots=slots, pact_slots=after.all_pact_slots)

    def _corrected(self, fix: Correct, situation: Situation, report: Report) -> Self:
        """A maximum that the GM gives is the one in force."""
        exhaustion = int(fix.tracks.get("exhaustion", self.exhaustion))
        if exhaustion == EXHAUSTION_LEVELS and (fix.hp or fix.state not in (None, "dead")):
            raise Refused("Six levels of exhaustion kill. Give a lower exhaustion too.")
        if exhaustion == EXHAUSTION_LEVELS:
            fix = fix.but(state="dead")
        # The maximum follows the new exhaustion before any hit points are held to it.
        max_hp = max(self.but(exhaustion=exhaustion).maximum_in_force, self.hp, 1)
        after = correction.correct(self.but(max_hp=max_hp), fix, situation, report)
        if fix.max_hp:
            return after.but(**after.changes_for_maximum(fix.max_hp))
        if not after.maximum_in_force and not after.dead:
            after = after.but(drained=0)
        return after.refreshed(after)

    # Attacks.

    def arming(self, options: Mapping[str, object]) -> Action:
        weapons.require_no_firearm(options, self.name)
        return Arm(weapon=weapons.made(str(options["name"]), options))

    def attack_choices(self) -> AttackChoices:
        return _ATTACK_CHOICES

    def attack_from_form(self, weapon: str, mode: str, extras: set[str]) -> Action:
        if {"far", "close"} <= extras:
            raise Refused("The target is within 5 ft or beyond it. Tick just one.")
        return attacks.from_form(weapon, extras).but(far="far" in extras)

    def form_of_attack(self, action: Action | None) -> tuple[str, set[str]]:
        """Distance is not remembered, since the usual one depends on the weapon."""
        return "", set()

    # What this game adds to the shared actions.

    def _play(self, action: Action, situation: Situation, report: Report) -> Sheet | None:
        match action:
            case Rest():
                return self._rested(action, situation, report)
            case Correct():
                return self._corrected(action, situation, report)
            case AddCondition():
                return self._with_condition(action, report)
            case RemoveCondition() if self.exhaustion and self._known_as(action.name) == EXHAUSTION:
                return self._with_exhaustion(self.exhaustion - 1, report)
            case Damage():
                if action.ignore_dr:
                    report.remind("In this game, ignore_dr changes nothing.")
                if action.close and not action.save and self.is_critically_hit_when_close:
                    action = action.but(crit=True)
        return super()._play(action, situation, report)

    def leave_fight(self) -> Self:
        """Whatever lasts for a minute or less ends with the fight."""
        sheet = super().leave_fight()
        lasting = [one for one in sheet.conditions if not one.rounds or one.rounds > ROUNDS_A_MINUTE]
        return sheet.but(conditions=lasting)

    def terms(self, action: Action) -> Terms:
        if isinstance(action, AddCondition) and _WITH_LEVEL.fullmatch(action.name.strip()):
            action = action.but(name=EXHAUSTION)
        if isinstance(action, AddCondition | RemoveCondition) and self._known_as(action.name) in STANCES:
            return stances.terms(action)
        if isinstance(action, Heal) and healing.is_second_wind(action):
            return replace(action.terms(), who="owner")
        return super().terms(action)

    # What it says about itself, and what it offers.

    def status(self, *, for_players: bool = False) -> Status:
        status = super().status(for_players=for_players)
        if self.dead:
            return status
        return replace(
            status,
            marks=(*status.marks, *self.own_marks(for_players=for_players)),
            meaning=conditions.meaning(self.exhaustion, self.edition),
        )

    def own_marks(self, *, for_players: bool) -> list[str]:
        """What the board says besides the marks of every 5E game."""
        marks = [f"Exhaustion {self.exhaustion}"] if self.exhaustion else []
        if self.raised and not for_players:
            marks.append(f"Maximum +{self.raised}")
        if self.drained and not for_players:
            marks.append(f"Maximum −{self.drained}")
        return marks

    def suggestions(self, option: str) -> dict[str, str]:
        if option == "source":
            return healing.LABELS
        if option == "item":
            return healing.POTION_LABELS | healing.KIT_LABEL
        return super().suggestions(option)
