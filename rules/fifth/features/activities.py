"""What a rule's effects do to a character, as an activity that the one routine can play."""

from dataclasses import dataclass
from functools import reduce

from rules.core import limits
from rules.core.conditions import GRAPPLED, ROUNDS_A_MINUTE, Ending, RepeatedSave
from rules.core.rolling.amount import Amount
from rules.fifth.activity import Activity, Healing, Infliction, SavingThrow
from rules.fifth.features.facts import Character, Facts, dc_and_modifier
from rules.fifth.features.numbers import worked
from rules.fifth.notation import effects
from rules.fifth.notation.amounts import SomeDice, Sum
from rules.fifth.notation.effects import Become, ConditionPenalty, DamagePenalty, Duration, Harm, HurtMe
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.words import Moment, Until, Who

BASE_DC = 8
NOTHING = Activity()


def touches_another(rule: Rule) -> bool:
    is_for_each = any(one.for_each_target for one in rule.all(effects.Spend))
    return is_for_each or rule.has(effects.OnAnother) or any(one.who != Who.ME for one in rule.all(Become))


def on_bearer(rule: Rule, bearer: Character, facts: Facts, *, in_fight: bool) -> Activity | None:
    if not rule.has(effects.OnBearer, Become):
        return None
    regains = rule.all(effects.Regain)
    healing = _total([one.amount for one in regains], bearer, facts)
    natural = any(one.naturally for one in regains)
    own = _Inflicter(bearer, facts, is_own=True)
    given = [own.of(one.condition, one.duration, one.die) for one in rule.all(Become) if one.who == Who.ME]
    held = [[name for name in one.conditions if bearer.has(name)] for one in rule.all(effects.Recover)]
    activity = Activity(
        damage=_damage(rule.all(HurtMe), bearer, facts),
        ignores_dr=any(one.ignores_dr for one in rule.all(HurtMe)),
        ends=tuple(names[0] for names in held if names),
        kills="outright" if rule.has(effects.Die) else "",
        healing=Healing(amount=healing, natural=natural, rolled_for_each=natural, is_given=False) if healing else None,
        temp_hp=_total([one.amount for one in rule.all(effects.GainTemporary)], bearer, facts),
        # Outside a fight, no turn would come to end it.
        conditions=tuple(one for one in given if in_fight or not one.ends),
    )
    return None if activity == NOTHING else activity


def on_another(rule: Rule, bearer: Character, facts: Facts) -> Activity | None:
    """What a rule does to its target, or to the attacker."""
    if not touches_another(rule):
        return None
    save = next((_save(one, bearer, facts) for one in rule.all(effects.ForceSave)), None)
    in_their_turn = rule.moment in (*effects.WITH_AN_ATTACKER, Moment.ENEMYS_TURN_STARTS)
    inflicter = _Inflicter(bearer, facts, save, in_their_turn=in_their_turn)
    plain = Activity(
        damage=_damage(rule.all(Harm), bearer, facts),
        ends=tuple(name for one in rule.all(effects.Cure) for name in one.conditions),
        healing=_healing(rule, bearer, facts),
        temp_hp=_total([one.amount for one in rule.all(effects.GiveTemporary)], bearer, facts),
        conditions=tuple(
            inflicter.of(one.condition, one.duration, one.die) for one in rule.all(Become) if one.who != Who.ME
        ),
    )
    penalties = [penalty for one in rule.all(effects.SaveOr) for penalty in one.penalties]
    for contest in rule.all(effects.Contest):
        save, penalties = SavingThrow(ability="str", is_contest=True), [contest.penalty]
    if not penalties:
        return plain.but(save=save)
    lesser = [one.otherwise for one in rule.all(effects.SaveOr) if one.otherwise]
    on_failure = Activity(
        save=save,
        damage=_damage([one for one in penalties if isinstance(one, DamagePenalty)], bearer, facts),
        kills="outright" if any(isinstance(one, effects.DeathPenalty) for one in penalties) else "",
        drops=any(isinstance(one, effects.DropPenalty) for one in penalties),
        conditions=tuple(
            inflicter.of(one.condition, one.duration) for one in penalties if isinstance(one, ConditionPenalty)
        ),
        if_saved=tuple(inflicter.of(one.condition, one.duration) for one in lesser),
    )
    return on_failure if plain == NOTHING else plain.but(then=[on_failure])


def _healing(rule: Rule, bearer: Character, facts: Facts) -> Healing | None:
    for share in rule.all(effects.Share):
        pool = worked(share.amount, bearer, facts).amount()
        return Healing(amount=pool, is_whole=True, is_shared=True, up_to_half=share.up_to_half)
    for heal in rule.all(effects.Heal):
        amount = worked(heal.amount, bearer, facts).amount()
        is_for_each = any(one.for_each_target for one in rule.all(effects.Spend))
        return Healing(amount=amount, natural=heal.naturally, rolled_for_each=is_for_each)
    return None


def _save(effect: effects.ForceSave, bearer: Character, facts: Facts) -> SavingThrow:
    if effect.dc:
        dc = worked(effect.dc, bearer, facts).number
    elif facts.modifier is not None:
        dc = BASE_DC + bearer.proficiency + facts.modifier
    else:
        dc, _ = dc_and_modifier(bearer, facts)
    for_half = isinstance(effect, effects.SaveForHalf)
    return SavingThrow(ability=effect.ability, other=effect.other, dc=max(min(dc, limits.NUMBER), 0), for_half=for_half)


def _total(amounts: list[Sum], bearer: Character, facts: Facts) -> Amount | None:
    return reduce(Amount.added, (worked(one, bearer, facts).amount() for one in amounts)) if amounts else None


def _damage(parts: list[Harm] | list[HurtMe] | list[DamagePenalty], bearer: Character, facts: Facts) -> Amount | None:
    return (
        reduce(Amount.added, (worked(one.amount, bearer, facts).amount(one.type) for one in parts)) if parts else None
    )


@dataclass(frozen=True)
class _Inflicter:
    """Makes the conditions of one rule, for its bearer's own sheet or for another's."""

    bearer: Character
    facts: Facts
    save: SavingThrow | None = None
    is_own: bool = False
    in_their_turn: bool = False  # The turn that is under way is that of whoever gets the condition.

    def of(self, name: str, duration: Duration | None, die: SomeDice | None = None) -> Infliction:
        duration = duration or Duration()
        ends_with_own_turn = self.in_their_turn and duration.until == Until.THIS_TURN_ENDS
        rounds, rounds_die = self._length(duration.rounds)
        minutes, minutes_die = self._length(duration.minutes)
        minutes += duration.hours * 60
        detail = (f"d{die.sides}" if die.number == 1 else str(die)) if die else ""
        return Infliction(
            name=str(name),
            value=str(die) if die else "",
            detail=f"escape DC {self.save.dc}" if name == GRAPPLED and self.save else detail,
            rounds=ROUNDS_A_MINUTE if minutes == 1 else rounds or None,
            minutes=0 if minutes == 1 else minutes,
            rounds_die=rounds_die,
            minutes_die=minutes_die,
            ends=_ending(duration.until, self.save, is_own=self.is_own or ends_with_own_turn),
            this_turn=duration.until == Until.THIS_TURN_ENDS,
            until_hurt=duration.until == Until.HURT,
        )

    def _length(self, amount: Sum | None) -> tuple[int, int | None]:
        """A plain length, which is at least 1, or else the sides of its one die."""
        if not amount:
            return 0, None
        dice, number = worked(amount, self.bearer, self.facts)
        return (0, dice[0]) if dice else (max(number, 1), None)


def _ending(until: Until | None, save: SavingThrow | None, *, is_own: bool) -> Ending | None:
    match until:
        case Until.MY_TURN_STARTS:
            return Ending(at="start", of="bearer" if is_own else "source")
        case Until.MY_TURN_ENDS | Until.THIS_TURN_ENDS:
            return Ending(of="bearer" if is_own else "source")
        case Until.ITS_TURN_STARTS:
            return Ending(at="start")
        case Until.ITS_TURN_ENDS:
            return Ending()
        case Until.IT_SAVES if save:
            return Ending(save=RepeatedSave(ability=save.ability, dc=save.dc))
    return None
