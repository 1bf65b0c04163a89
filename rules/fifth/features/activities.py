"""What a rule's effects do to a character, as an activity that the one routine can play."""

from functools import reduce

from rules.core import limits
from rules.core.conditions import ROUNDS_A_MINUTE, Ending, RepeatedSave
from rules.core.rolling.amount import Amount
from rules.fifth.activity import Activity, Healing, Infliction, SavingThrow
from rules.fifth.features.facts import Character, Facts
from rules.fifth.features.numbers import worked
from rules.fifth.notation import effects
from rules.fifth.notation.amounts import SomeDice, Sum
from rules.fifth.notation.effects import Become, ConditionPenalty, DamagePenalty, Duration, Harm, HurtMe
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.words import Until, Who

BASE_DC = 8
NOTHING = Activity()


def touches_another(rule: Rule) -> bool:
    return rule.has(effects.OnAnother) or any(one.who != Who.ME for one in rule.all(Become))


def on_bearer(rule: Rule, bearer: Character, facts: Facts, *, in_fight: bool) -> Activity | None:
    if not rule.has(effects.OnBearer, Become):
        return None
    regains = rule.all(effects.Regain)
    healing = _total([one.amount for one in regains], bearer, facts)
    natural = any(one.naturally for one in regains)
    given = [
        _infliction(one.condition, one.duration, one.die, is_own=True) for one in rule.all(Become) if one.who == Who.ME
    ]
    activity = Activity(
        damage=_damage(rule.all(HurtMe), bearer, facts),
        ignores_dr=any(one.ignores_dr for one in rule.all(HurtMe)),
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
    healing = _total([one.amount for one in rule.all(effects.Heal)], bearer, facts)
    given = [one for one in rule.all(Become) if one.who != Who.ME]
    plain = Activity(
        damage=_damage(rule.all(Harm), bearer, facts),
        ends=tuple(name for one in rule.all(effects.Cure) for name in one.conditions),
        healing=Healing(amount=healing) if healing else None,
        temp_hp=_total([one.amount for one in rule.all(effects.GiveTemporary)], bearer, facts),
        conditions=tuple(_infliction(one.condition, one.duration, one.die, save=save) for one in given),
    )
    penalties = [penalty for one in rule.all(effects.SaveOr) for penalty in one.penalties]
    if not penalties:
        return plain.but(save=save)
    on_failure = Activity(
        save=save,
        damage=_damage([one for one in penalties if isinstance(one, DamagePenalty)], bearer, facts),
        conditions=tuple(
            _infliction(one.condition, one.duration, save=save)
            for one in penalties
            if isinstance(one, ConditionPenalty)
        ),
    )
    return on_failure if plain == NOTHING else plain.but(then=[on_failure])


def _save(effect: effects.ForceSave, bearer: Character, facts: Facts) -> SavingThrow:
    if effect.dc:
        dc = worked(effect.dc, bearer, facts).number
    elif facts.modifier is not None:
        dc = BASE_DC + bearer.proficiency + facts.modifier
    else:
        dc, _, _ = bearer.spell_numbers
    for_half = isinstance(effect, effects.SaveForHalf)
    return SavingThrow(ability=effect.ability, dc=max(min(dc, limits.NUMBER), 0), for_half=for_half)


def _total(amounts: list[Sum], bearer: Character, facts: Facts) -> Amount | None:
    return reduce(Amount.added, (worked(one, bearer, facts).amount() for one in amounts)) if amounts else None


def _damage(parts: list[Harm] | list[HurtMe] | list[DamagePenalty], bearer: Character, facts: Facts) -> Amount | None:
    return (
        reduce(Amount.added, (worked(one.amount, bearer, facts).amount(one.type) for one in parts)) if parts else None
    )


def _infliction(
    name: str,
    duration: Duration | None,
    die: SomeDice | None = None,
    *,
    save: SavingThrow | None = None,
    is_own: bool = False,
) -> Infliction:
    duration = duration or Duration()
    minutes = duration.minutes + duration.hours * 60
    is_brief = minutes == 1
    return Infliction(
        name=str(name),
        value=str(die) if die else "",
        detail=(f"d{die.sides}" if die.number == 1 else str(die)) if die else "",
        rounds=ROUNDS_A_MINUTE if is_brief else duration.rounds or None,
        minutes=0 if is_brief else minutes,
        ends=_ending(duration.until, save, is_own=is_own),
        until_hurt=duration.until == Until.HURT,
    )


def _ending(until: Until | None, save: SavingThrow | None, *, is_own: bool) -> Ending | None:
    match until:
        case Until.MY_TURN_STARTS:
            return Ending(at="start", of="bearer" if is_own else "source")
        case Until.MY_TURN_ENDS:
            return Ending(of="bearer" if is_own else "source")
        case Until.ITS_TURN_STARTS:
            return Ending(at="start")
        case Until.ITS_TURN_ENDS:
            return Ending()
        case Until.IT_SAVES if save:
            return Ending(save=RepeatedSave(ability=save.ability, dc=save.dc))
    return None
