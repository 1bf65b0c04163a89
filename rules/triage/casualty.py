"""Modern Warfare 5E is `rules.fifth`, with the overrides in this file."""

from collections.abc import Collection, Mapping, Sequence
from typing import Self

from rules.core import names
from rules.core.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    Edit,
    EndTurn,
    Heal,
    LeaveFight,
    RemoveCondition,
    Rest,
    Terms,
    UseCounter,
)
from rules.core.hits import Parts
from rules.core.house import House
from rules.core.refusal import Unable
from rules.core.report import Costs, Report
from rules.core.rolling import amount
from rules.core.sheet import NO_ACTOR, Sheet
from rules.core.situation import ActorFacts, Situation
from rules.core.status import AttackChoices, Moves, Shade, Status
from rules.fifth.actions import Attack, EditWeapon, LevelUp, RemoveWeapon
from rules.fifth.remedy import INDOMITABLE, Occasion, Remedy
from rules.fifth.stats import AnyStats, Portion, Portions
from rules.triage import (
    arms,
    attack,
    bleed,
    correction,
    damage,
    description,
    drips,
    healing,
    hindrances,
    progress,
    rest,
    stances,
    stress,
    training,
    turn,
)
from rules.triage.actions import AddWeapon, Reload, Resupply, Stock
from rules.triage.code import LIVING, RED, bottom_of_yellow
from rules.triage.sources import SECOND_WIND, SOURCES
from rules.triage.training import CRITICAL_SHOT
from rules.triage.vitals import STORED_AS, Vitals
from rules.triage.weapon import MOST_DICE, made


class Casualty(Vitals):
    """An operator or a hostile."""

    has_extras = takes_library_weapons = True

    # Class features.

    @property
    def offers_responses(self) -> bool:
        return bool(names.among(self.class_counters, INDOMITABLE))

    def remedies(self, occasion: Occasion, spent: Costs) -> list[Remedy]:
        counter = names.among(self.counters, INDOMITABLE) if occasion == "save" and self.designation else None
        has_use = counter and counter.left > spent.get(INDOMITABLE, 0)
        return [Remedy(INDOMITABLE, {INDOMITABLE: 1}, rerolls=True)] if has_use else []

    def after_any(self, before: Sheet, action: Action, situation: Situation, report: Report) -> Self:
        count = report.costs.get(INDOMITABLE)
        return self.play_shared(UseCounter(name=INDOMITABLE, count=count), Report()) if count else self

    def may_wait(self, action: Action) -> int:
        return training.attacks(self.level) if self.designation and isinstance(action, Attack) else 1

    def prepared(self, action: Action) -> Action:
        if not isinstance(action, Attack) or not action.extras:
            return action
        return action.but(extras=[self._extra(typed) for typed in action.extras])

    def _extra(self, typed: str) -> str:
        if any(letter.isdigit() for letter in typed) and amount.parse(typed).dice <= MOST_DICE:
            return amount.parse(typed).written
        if self.role == "Marksman" and names.key(CRITICAL_SHOT).startswith(names.key(typed)):
            return CRITICAL_SHOT
        raise Unable(f"In {self.game}, extra is up to {MOST_DICE} dice, or a Marksman's {CRITICAL_SHOT}.")

    # Being hit.

    def hits_on_a_tie(self, house: House) -> bool:
        return house.ties == "hit"

    def reduce_damage(self, portions: Portions, hit: Damage) -> Portions:
        return damage.less_dr(self, portions, hit)

    def after_damage(self, before: Self, through: Parts, situation: Situation, report: Report) -> Self:
        return damage.side_effects(self, before, through, situation, report)

    # Dying.

    def hp_after_natural_20(self, house: House) -> int:
        return bottom_of_yellow(self.max_hp) if house.natural_20 == "yellow" else 1

    def danger_at_zero(self, house: House) -> str:
        return bleed.danger_at_zero(self, house)

    def danger_when_stable(self, house: House) -> str:
        return bleed.danger_when_stable(self, house)

    # Healing and resting.

    def be_healed(self, action: Heal, situation: Situation, report: Report) -> Self:
        # A medic from another game has none of this game's bonuses or stock.
        medic = situation.actor if isinstance(situation.actor, Casualty) else _NAMELESS
        return healing.heal(self, medic, action, situation, report)

    def natural_healing(self, rolled: int) -> Portion:
        gain = healing.divided(self, rolled)
        return Portion(gain, healing.division(self, gain))

    @property
    def natural_healing_note(self) -> str:
        return f", ÷ {self.code.divisor} at {self.code.word}"

    @property
    def hit_die_obstacle(self) -> str:
        return "none can be spent at Red" if self.code is RED else super().hit_die_obstacle

    def long_rest_healing(self, house: House, report: Report) -> int:
        return rest.long_rest_healing(self, house, report)

    @property
    def spent_features(self) -> list[str]:
        return [SECOND_WIND.name] if self.second_wind_used else []

    def require_able_to_rest(self) -> None:
        rest.require_able(self)

    def before_rest(self, situation: Situation, report: Report) -> Self:
        return drips.finish(self, situation, report)

    def after_rest(self, rest: Rest, situation: Situation, report: Report) -> Self:
        return stress.rest(self, rest.length, situation, report)

    # Turns.

    def start_turn(self, situation: Situation, report: Report) -> Self:
        return turn.start(self, situation, report)

    def at_stake(self, action: Action, house: House) -> set[str]:
        if isinstance(action, EndTurn):
            return super().at_stake(action, house)
        return rest.at_stake(self, action) if isinstance(action, Rest) else turn.at_stake(self, house)

    # Attacking, and paying for what is used.

    def make_attack(self, target: AnyStats, action: Attack, situation: Situation, report: Report) -> AnyStats:
        return attack.attack(target, action, situation, report)

    def attack_choices(self) -> AttackChoices:
        has_modes = any(weapon.traits.modes != ("single",) for weapon in self.weapons)
        features = {names.identifier(CRITICAL_SHOT): CRITICAL_SHOT} if self.role == "Marksman" else {}
        return AttackChoices(attack.CHOICES.modes if has_modes else {}, {**features, **attack.CHOICES.extras})

    def attack_from_form(self, weapon: str, mode: str, extras: set[str]) -> Action:
        return attack.from_form(arms.find(self, weapon), mode, extras)

    def form_of_attack(self, action: Action | None) -> tuple[str, set[str]]:
        return attack.to_form(action) if isinstance(action, Attack) else ("", set())

    def needs_amount(self, source: str) -> bool:
        return SOURCES[source].heals == "typed"

    def weapon_named(self, typed: str) -> str:
        if not typed and self.weapons:
            return self.weapons[0].name
        return arms.find(self, typed).name

    def arming(self, options: Mapping[str, object]) -> Action:
        return AddWeapon(weapon=made(options))

    def ready_for(self, action: Action) -> bool:
        if not isinstance(action, Attack):
            return True
        weapon = names.among(self.weapons, action.weapon)
        return weapon is not None and weapon.loaded != 0 and weapon.fault != "jammed"

    def after_acting(
        self, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
    ) -> Self:
        uses = [use for use in reports if use.used]
        used = uses[0].used if uses else None
        if not used:
            return self
        if isinstance(action, Attack):
            faults = [fault for use in uses for fault in use.actor_costs]
            sheet = arms.with_fault(self, used, faults[0]) if faults else self
            return arms.fired(sheet, used, arms.rounds_spent(self, used, uses), report)
        # The roll stands even if what it used has gone since.
        count = min(len(uses), self.stock.get(used, 0))
        return self._without_items(used, count, report) if count else self

    def with_no_more_than(self, other: Self) -> Self:
        return super().with_no_more_than(other).but(weapons=[arms.no_fuller(one, other) for one in self.weapons])

    def _without_items(self, item: str, count: int, report: Report) -> Self:
        left = self.stock[item] - count
        report.confide(f"{self.name} has {left} left.")
        return self.but(stock={**self.stock, item: left})

    # This game's own actions, and what it adds to the shared ones.

    def _play(self, action: Action, situation: Situation, report: Report) -> Sheet | None:
        match action:
            case Reload() if weapon := arms.jammed(self, action.name):
                return arms.clear_jam(self, weapon, situation, report)
            case Edit():
                return self.play_shared(
                    action.model_copy(update={"numbers": _as_stored(action)}), report
                ).with_class_counters(self)
            case AddWeapon() | EditWeapon() | RemoveWeapon() | Reload() | Resupply():
                return arms.change(self, action, report)
            case LevelUp():
                return progress.level_up(self, action, situation, report)
            case Stock():
                return healing.restock(self, action, report)
            case Correct():
                return correction.correct(self, action, situation, report)
            case LeaveFight():
                return drips.finish(self.leave_fight(), situation, report)
            case AddCondition():
                bleed.tell_apart(self, action, report)
                if aiming := stances.aiming_at(self, action, report):
                    return aiming
                action = action.but(name=hindrances.known_as(action.name))
                return stances.before_adding(self, action).play_shared(action, report)
            case RemoveCondition():
                bleed.tell_apart(self, action, report)
        return super()._play(action, situation, report)

    def updated_to(self, new: Self, unstated: Collection[str]) -> Self:
        new = progress.as_stated(new, self, unstated)
        left_as_they_are = {STORED_AS.get(name, name) for name in unstated} - {"max_hp"}
        if "skills" in unstated:
            left_as_they_are.add("expertise")
        hit_dice = max(new.level - (self.level - self.hit_dice), 0)
        sheet = super().updated_to(new, left_as_they_are).but(level=new.level, hit_dice=hit_dice)
        return arms.with_newer(sheet, new.weapons).but(counters=self.counters).with_class_counters(self)

    def terms(self, action: Action) -> Terms:
        match action:
            case AddCondition():
                return stances.adding_terms(action)
            case RemoveCondition():
                return stances.removal_terms(action)
            case Heal():
                return healing.terms(action)
        return action.terms()

    # What it says about itself, and what it offers.

    def status(self, *, for_players: bool = False) -> Status:
        return description.status(self, for_players=for_players)

    def bands(self) -> list[tuple[int, Shade]]:
        return [(code.top(self.max_hp), code.shade) for code in LIVING]

    def facts(self, *, gm: bool) -> dict[str, str]:
        return description.facts(self, gm=gm)

    def suggestions(self, option: str) -> dict[str, str]:
        return description.own_suggestions(self, option) or description.suggestions(option)

    def moves(self, *, for_players: bool) -> Moves:
        return stances.moves(self, for_players=for_players)

    def renewed(self) -> Self:
        lasting = {*self.editable, "name", "hostile", "death_saves", "level", "max_hp", "stock", "counters"}
        kept = {name: value for name, value in self if name in lasting}
        weapons = [weapon.resupplied() for weapon in self.weapons]
        return Sheet.renewed(
            self.model_validate({**kept, "hp": self.max_hp, "hit_dice": self.level, "weapons": weapons})
        )


def _as_stored(edit: Edit) -> dict[str, object]:
    numbers: dict[str, object] = {}
    for field, value in edit.numbers.items():
        text = " ".join(value) if isinstance(value, tuple) else str(value)
        if field == "skills":
            numbers |= training.read_skills(text)
        elif field == "designation":
            numbers[field] = training.designation_named(text)
        else:
            numbers[STORED_AS.get(field, field)] = value
    return numbers


_NAMELESS = Casualty(name="", hp=1, max_hp=1)
