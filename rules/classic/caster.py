"""Spells, concentration and the answers to a roll, which heroes and monsters share."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from rules.classic import concentration, costs, extras, lasting, maximum, remedies
from rules.classic.actions import Cast
from rules.classic.creature import Creature
from rules.classic.features import EVASION, EXTRA_ATTACK, RELENTLESS_ENDURANCE
from rules.classic.lasting import CONCENTRATION, DEATH_WARD, KNOCKED_OUT, RAGE, RECKLESS_ATTACK, SHIELD
from rules.classic.spells import aiming, casting, preparing, tables
from rules.classic.spells.spell import Effect
from rules.classic.weapons import Style
from rules.core import limits, names
from rules.core.actions import Action, Damage, EndCast, EndTurn, RemoveCondition, Rest, SourcesTurn, StartTurn, Terms
from rules.core.conditions import FULL_COVER, Condition, inflicting, named, without
from rules.core.hits import Parts
from rules.core.refusal import Refused, Unable
from rules.core.report import Costs, Report, Step, add_costs
from rules.core.rolling.d20 import Ability
from rules.core.rolling.dice import Roll
from rules.core.sheet import NO_ACTOR, Sheet
from rules.core.situation import ActorFacts, Situation
from rules.core.status import Answer
from rules.fifth import dying, healing
from rules.fifth.actions import Act, Attack
from rules.fifth.conditions import PRONE, UNCONSCIOUS
from rules.fifth.remedy import Occasion, Remedy
from rules.fifth.saves import as_when_rolled
from rules.fifth.stats import AnyStats, Stats

_CAN_HURT = (Damage, Act, StartTurn, EndTurn, SourcesTurn)
_PREDICATES = {
    CONCENTRATION: "concentrating",
    RAGE: "in a Rage",
    RECKLESS_ATTACK: "reckless",
    lasting.BARDIC_INSPIRATION: "inspired",
    lasting.HEROIC_INSPIRATION: "heroically inspired",
}
_KNOCKED_OUT_FOR = 60  # These minutes are a short rest.


class Caster(Creature):
    has_extras = gains_by_hiding = True
    ends_with_fight = (*Creature.ends_with_fight, RAGE)

    @property
    def sustains(self) -> str:
        held = named(self.conditions, CONCENTRATION)
        return held.cast or CONCENTRATION if held else ""

    # As the actor.

    @abstractmethod
    def style_of(self, weapon: str) -> Style: ...

    def prepared(self, action: Action) -> Action:
        if isinstance(action, Cast):
            cast = preparing.prepared(self, action)
            if action.at_nobody:
                aiming.require_use_to_caster(self, cast)
            return cast
        if not isinstance(action, Attack) or not action.extras:
            return action
        action = action.but(extras=[extras.read(self, typed) for typed in action.extras])
        extras.require_fit(self, action, self.style_of(self.weapon_named(action.weapon)))
        if EXTRA_ATTACK in action.extras and action.roll is not None:
            raise Refused("One real die is one attack. Leave out roll, or Extra Attack.")
        return action

    def from_hiding(self, action: Action, *, counts: bool = True) -> Action:
        is_undecided = isinstance(action, Attack | Cast) and action.from_hiding is None
        return action.but(from_hiding=counts) if is_undecided else action

    def require_number_of_targets(self, action: Action, count: int) -> None:
        if isinstance(action, Cast):
            aiming.require_number_of_targets(self, action, count)

    def is_of_help(self, action: Action, patient: Sheet) -> bool:
        if not isinstance(action, Cast):
            return True
        spell = preparing.spell_of(self, action)
        return aiming.would_help(spell.again if isinstance(spell.again, Effect) else spell.effect, patient)

    def act_on(self, target: AnyStats, action: Act, situation: Situation, report: Report) -> AnyStats:
        if isinstance(action, Cast):
            return casting.at(self, target, action, situation, report)
        return super().act_on(target, action, situation, report)

    def make_attack(self, target: AnyStats, action: Attack, situation: Situation, report: Report) -> AnyStats:
        weapon = self.weapon_named(action.weapon)
        activity, style = self.activities()[weapon], self.style_of(weapon)
        if activity.attack and situation.targets.count > 1:
            raise Refused("A weapon's attack has one target. Attack again for the next.")
        if as_when_rolled(target, situation).has(FULL_COVER):
            raise Unable(f"{target.name} is in Full cover, and cannot be attacked.")
        if not activity.attack:
            return super().make_attack(target, action.but(close=False), situation, report)
        close = action.close or not (style.ranged or action.far)
        if situation.targets.earlier and self.has(lasting.VICIOUS_MOCKERY):
            situation = replace(situation, actor=self.but(conditions=without(self.conditions, lasting.VICIOUS_MOCKERY)))
        return extras.attack(self, activity, style, target, action.but(close=close), situation, report)

    def strikes(self, action: Action) -> list[Action]:
        if not isinstance(action, Cast) or action.on_self:
            return []
        of_spell = preparing.casting_of(self, action)
        count = of_spell.strikes(preparing.effect_of(of_spell.spell, action))
        return [action] * count if count > 1 else []

    def may_wait(self, action: Action) -> int:
        return limits.WAITING + 1 if isinstance(action, Attack | Cast) else 1

    def after_acting(
        self, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
    ) -> Self:
        owed = dict(action.costs) if isinstance(action, Cast) else {}
        for on_target in reports:
            add_costs(owed, on_target.actor_costs)
        sheet = costs.paid(self, owed, report, in_fight=by.in_fight)
        if any(on_target.may_feed or on_target.feeds for on_target in reports):
            sheet = sheet._fed(sum(on_target.feeds for on_target in reports), report)
        if isinstance(action, Attack | Cast):
            just_cast = preparing.casting_of(self, action, by.moment).key if isinstance(action, Cast) else ""
            sheet = sheet._having_acted(just_cast, report, attacked=any(on_target.own_roll for on_target in reports))
        if isinstance(action, Attack) and RECKLESS_ATTACK in action.extras and by.in_fight:
            reckless = Condition(name=RECKLESS_ATTACK, ends=lasting.UNTIL_NEXT_TURN)
            return sheet.but(conditions=inflicting(sheet.conditions, reckless))
        return casting.after(sheet, action, report, by) if isinstance(action, Cast) else sheet

    def _fed(self, hp: int, report: Report) -> Self:
        if not self.hp:
            return self
        after = dying.raised_to(self, self.hp + hp, report)
        # While the roll waits, the number would tell how much an enemy takes.
        report.steps.append(Step(text=f"{self.name} regains {after.hp - self.hp} HP.", would="It may heal them."))
        return after

    def _having_acted(self, just_cast: str, report: Report, *, attacked: bool) -> Self:
        held = [one for one in self.conditions if not one.until_it_acts or (just_cast and one.cast == just_cast)]
        for gone in [one for one in self.conditions if one not in held]:
            report.tell(f"{self.name} is no longer {gone.name}.")
        if attacked:
            held = [one for one in held if one.name != lasting.VICIOUS_MOCKERY]
        return self if len(held) == len(self.conditions) else self.but(conditions=held)

    # As the target.

    @property
    def offers_responses(self) -> bool:
        return True

    def remedies(self, occasion: Occasion, spent: Costs) -> list[Remedy]:
        return remedies.open_to(self, occasion, spent)

    def armor_gained_since(self, earlier: Stats) -> int:
        return lasting.SHIELD_BONUS if self.has(SHIELD) and not earlier.has(SHIELD) else 0

    def after_being_attacked(self) -> Self:
        held = without(self.conditions, lasting.GUIDING_BOLT) if self.conditions else ()
        return self if held == self.conditions else self.but(conditions=held)

    def evades(self, ability: Ability) -> bool:
        is_prevented = self.edition == "2024" and self.incapacity
        return ability == "dex" and self.has_feature(EVASION) and not is_prevented

    def instead_of_dying(self, report: Report) -> Self | None:
        if not self.has(DEATH_WARD):
            return None
        report.tell(f"Death Ward saves {self.name}, and ends.", f"Death Ward would save {self.name}.")
        return self.but(conditions=without(self.conditions, DEATH_WARD))

    def instead_of_falling(self, through: Parts, hit: Damage, situation: Situation, report: Report) -> Self | None:
        if not self.hp:
            return None
        if warded := self.instead_of_dying(report):
            return warded.but(hp=1)
        kills_outright = sum(through.values()) - self.hp >= self.max_hp
        if kills_outright or not costs.has_use(self, RELENTLESS_ENDURANCE, report.costs):
            return None
        add_costs(report.costs, {RELENTLESS_ENDURANCE: 1})
        report.confide(f"{RELENTLESS_ENDURANCE} leaves {self.name} 1 HP.")
        return self.but(hp=1)

    def when_spared(self, situation: Situation, report: Report) -> Self:
        if self.edition == "2014":
            sheet = super().when_spared(situation, report)
            return sheet.but(conditions=inflicting(sheet.conditions, Condition(name=PRONE)))
        report.tell(f"{self.name} is knocked out.")
        knocked_out = Condition(name=UNCONSCIOUS, detail=KNOCKED_OUT, minutes=_KNOCKED_OUT_FOR)
        return self.but(hp=1).afflicted(knocked_out, report)

    def start_turn(self, situation: Situation, report: Report) -> Self:
        sheet = super().start_turn(situation, report).but(reacted=False)
        if sheet.has(lasting.REGENERATE) and not sheet.dead:
            sheet = dying.raised_to(sheet, sheet.hp + 1, report)
        heroism = named(sheet.conditions, lasting.HEROISM)
        temp_hp = heroism.detail.partition(" ")[0] if heroism else ""
        if temp_hp.isdecimal() and int(temp_hp) > sheet.temp_hp:
            report.confide(f"Heroism: {temp_hp} temporary HP.")
            return healing.gain_temporary(sheet, Roll(int(temp_hp), ""), Report())
        return sheet

    def leave_fight(self) -> Self:
        return super().leave_fight().but(reacted=False)

    def after_any(self, before: Sheet, action: Action, situation: Situation, report: Report) -> Self:
        assert isinstance(before, type(self))
        sheet = self._paid_for_responses(situation, report) if report.costs else self
        if not (sheet.conditions or before.conditions):
            return sheet
        if isinstance(action, EndCast):
            sheet = concentration.after_ending(sheet, before, situation, report)
        if sheet.raised_by_spells != before.raised_by_spells:
            sheet = maximum.settled(sheet, sheet.but(conditions=before.conditions), report)
        if report.healed or (sheet.incapacity and sheet.has(RAGE)):
            sheet = sheet._without_what_has_passed(report)
        if not sheet.sustains:
            return sheet
        if isinstance(action, Rest) and action.length == "long":
            return concentration.ended(sheet)
        damage = report.taken + max(before.temp_hp - sheet.temp_hp, 0) if isinstance(action, _CAN_HURT) else 0
        return concentration.tested(sheet, damage, situation, report)

    def _paid_for_responses(self, situation: Situation, report: Report) -> Self:
        sheet = costs.paid(self, report.costs, report, in_fight=situation.target.in_fight)
        if SHIELD in report.costs and situation.target.in_fight and not sheet.dead:
            return sheet.but(conditions=inflicting(sheet.conditions, lasting.SHIELDED))
        return sheet

    def _without_what_has_passed(self, report: Report) -> Self:
        """Healing wakes someone who was knocked out, and nobody rages who cannot act."""
        held = [one for one in self.conditions if not (report.healed and one.detail == KNOCKED_OUT)]
        sheet = self.but(conditions=held)
        return sheet.but(conditions=without(sheet.conditions, RAGE)) if sheet.incapacity else sheet

    def terms(self, action: Action) -> Terms:
        if isinstance(action, RemoveCondition) and names.key(action.name) in map(names.key, (CONCENTRATION, RAGE)):
            return Terms("owner")
        return super().terms(action)

    # What it says about itself, and what it offers.

    def predicate(self, condition: str) -> str:
        name = condition.partition(" (")[0]
        if name in _PREDICATES:
            return condition.replace(name, _PREDICATES[name], 1)
        is_no_adjective = name in lasting.TABLE or (
            name not in self.condition_rules and tables.find(name, self.edition)
        )
        return f"under {condition}" if is_no_adjective else super().predicate(condition)

    def is_in_background(self, condition: Condition) -> bool:
        return condition.name != CONCENTRATION and super().is_in_background(condition)

    def ready_for(self, action: Action) -> bool:
        try:
            self.prepared(action.again() or action)
        except Refused:
            return False
        return True

    def spell_moves(self) -> list[Answer]:
        """A button for the Cast form, and one for each spell that can strike again."""
        buttons = [Answer(id="cast", label="Cast", harms=True)] if self.spells else []
        return buttons + self.sustained_moves()

    def sustained_moves(self) -> list[Answer]:
        lasting_spells = preparing.sustained(self)[:2]
        return [Answer(id=f"sustain:{place}", label=one.name) for place, one in enumerate(lasting_spells)]

    def suggestions(self, option: str) -> dict[str, str]:
        if option == "spell":
            own = [preparing.spell_named(self, name) for name in self.spells]
            every = (*filter(None, own), *tables.every(self.edition))
            return {spell.name: spell.label for spell in every}
        if option == "extra":
            return {feature: feature for feature in extras.FEATURES if self.has_feature(feature)}
        return super().suggestions(option)
