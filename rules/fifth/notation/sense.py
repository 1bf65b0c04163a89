"""Finding the part of a well-formed rule that could not be played, such as a bonus to AC when a turn starts."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rules.core import limits
from rules.core.rolling.d20 import D20Test
from rules.core.wording import quoted
from rules.fifth.notation import effects, provisos, standing
from rules.fifth.notation.amounts import DamageTaken, Signed, SlotLevel
from rules.fifth.notation.effects import Become, Effect, Harm
from rules.fifth.notation.phrase import Phrase
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.standing import Number, OnRolls, Standing
from rules.fifth.notation.words import Moment, OwnName, Until, Who

# Rules are for a feature, for a condition that the table types, or for one in the bundled tables.
Bearer = Literal["feature", "condition", "table"]

_MOST_EFFECTS = 8
_MOST_TERMS = 6
_HIGHEST_SLOT = 9
_MOST_HOURS = 720
_WITH_DAMAGE = (Moment.TAKE_DAMAGE, Moment.DROP, Moment.KILLED)
_OWN_ATTACKS = (Moment.ATTACK, Moment.HIT, Moment.MISS, Moment.FELL)
_WITH_A_BLOW = (*_OWN_ATTACKS, *_WITH_DAMAGE, Moment.AM_HIT, Moment.HIT_BY_SOURCE)
_WITH_A_ROLL = (*_WITH_A_BLOW, *effects.FAILURES)
_NO_CHOICE = (Moment.THIS_ENDS, Moment.FIGHT_ENDS, Moment.CHECK, Moment.HIT_BY_SOURCE, Moment.ACTION)
_QUALIFIABLE = (OnRolls, standing.CriticalOn, standing.HitsAreCritical, standing.Reduce, standing.Resist)
_UNCONDITIONAL = (standing.Cannot, standing.LoseTurn, standing.Expires)


def fault_in(rule: Rule, bearer: Bearer) -> str:
    """A sentence about the first part at fault, or nothing."""
    for part, why in _faults(rule, bearer):
        return f"{quoted(str(part))} {why}."
    return ""


Faults = Iterator[tuple[object, str]]


def _faults(rule: Rule, bearer: Bearer) -> Faults:
    if len(rule.effects) > _MOST_EFFECTS:
        yield rule.effects[_MOST_EFFECTS], f"is one too many, since a rule does at most {_MOST_EFFECTS} things"
    yield from _in_heading(rule, bearer)
    for effect in rule.effects:
        if isinstance(effect, Standing):
            yield from _in_standing(effect, rule)
        else:
            yield from _in_effect(effect, rule)
        yield from _for_bearer(effect, bearer)
    yield from _in_combination(rule)
    yield from _in_provisos(rule)
    for part in _parts(rule.effects):
        yield from _in_part(part, rule)


def _in_heading(rule: Rule, bearer: Bearer) -> Faults:
    trigger = rule.trigger
    if not trigger:
        return
    if trigger.of_ally and not rule.is_optional:
        yield trigger, "needs “I may”, since I cannot see who is near"
    if rule.is_optional and trigger.moment in _NO_CHOICE:
        yield "I may", f"cannot follow “{trigger}”"
    if trigger.moment == Moment.HIT_BY_SOURCE and bearer != "table":
        yield trigger, 'is only for a spell. Write it on the attacker, with: if the target is "Marked"'
    if trigger.moment == Moment.THIS_ENDS and bearer == "feature":
        yield trigger, "is only for a condition"
    if trigger.moment == Moment.THIS_ENDS and (rule.once_a or rule.is_reaction):
        yield trigger, "happens once, and is no reaction"


def _for_bearer(effect: Effect | Standing, bearer: Bearer) -> Faults:
    if bearer == "feature" and isinstance(effect, effects.EndThis | standing.Expires | standing.LoseTurn):
        yield effect, "is only for a condition"
    uses_own_counter = isinstance(effect, effects.Spend | effects.RegainUses) and not effect.counter
    if bearer != "feature" and (uses_own_counter or isinstance(effect, effects.HealFromUses)):
        yield effect, "is only for a feature, since a condition has no uses. Name a counter, or write “this ends”"


def _in_standing(effect: Standing, rule: Rule) -> Faults:
    if rule.qualifiers and not isinstance(effect, _QUALIFIABLE):
        yield rule.qualifiers[0], f"cannot follow “{effect}”"
    if rule.facts and isinstance(effect, _UNCONDITIONAL):
        yield rule.facts[0], f"cannot follow “{effect}”, which always holds"
    if isinstance(effect, standing.CriticalOn) and not 2 <= effect.face <= 20:
        yield effect, "needs a face from 2 to 20"
    if isinstance(effect, standing.BaseArmor | standing.LeastArmor) and effect.amount.dice:
        yield effect.amount, "has dice, and an AC is not rolled"
    for rolls in effect.rolls if isinstance(effect, OnRolls) else ():
        is_armor = rolls.tests[0] in (Number.ARMOR_CLASS, D20Test.ARMOR_CLASS)
        is_a_save = isinstance(rolls, standing.Saves | standing.AbilitySaves | standing.ConcentrationSaves)
        if isinstance(effect, standing.Bonus) and is_armor and effect.amount.dice:
            yield effect.amount, "has dice, and an AC is not rolled"
        if isinstance(effect, standing.Edge) and (is_armor or isinstance(rolls.tests[0], Number)):
            yield rolls, f"is no d20, so it cannot have {effect.edge}"
        if isinstance(effect, standing.Fail) and not (is_a_save and D20Test.DEATH_SAVE not in rolls.tests):
            yield rolls, "cannot fail by itself. Only the saves of an ability can"


def _in_effect(effect: Effect, rule: Rule) -> Faults:
    assert rule.trigger
    moment = rule.trigger.moment
    if moment not in effect.at:
        yield effect, f"cannot happen “{rule.trigger}”" if moment != Moment.ACTION else "cannot be an action"
    if isinstance(effect, Become) and effect.who != Who.ME:
        moments = effects.WITH_A_TARGET if effect.who == Who.TARGET else effects.WITH_AN_ATTACKER
        if moment not in moments:
            yield effect, f"has nobody to mean “{rule.trigger}”"
    if isinstance(effect, Harm) and effect.to_attacker != (moment in effects.WITH_AN_ATTACKER):
        yield effect, "has no attacker here" if effect.to_attacker else "needs “to the attacker” here"
    if rule.trigger.of_ally and (isinstance(effect, effects.OnAnother) or getattr(effect, "who", Who.ME) != Who.ME):
        yield effect, "cannot follow from an ally's roll"
    if isinstance(effect, effects.MakeAttacks) and not (2 <= effect.count <= limits.STRIKES and rule.is_optional):
        yield effect, f"needs “I may”, and 2 to {limits.STRIKES} attacks"
    if isinstance(effect, effects.SpendSlot) and effect.least > _HIGHEST_SLOT:
        yield effect, f"needs a level from 1 to {_HIGHEST_SLOT}"
    if isinstance(effect, effects.OneMoreDie) and not any(more.amount.dice for more in rule.all(effects.MoreDamage)):
        yield effect, "needs dice of damage to add to"


def _in_combination(rule: Rule) -> Faults:
    saves = rule.all(effects.ForceSave)
    if len(saves) > 1:
        yield saves[1], "is a second save. Give it a rule of its own"
    if rule.has(effects.SaveForHalf) and not rule.has(Harm):
        yield saves[0], "needs damage to halve, such as 2d6 fire damage with no + before it"
    slots = [effect for effect in rule.effects if isinstance(effect, effects.SpendSlot | effects.CastSpell)]
    if len(slots) > 1:
        yield slots[1], "is a second slot, and a rule spends one"
    if rule.moment == Moment.AM_HIT and rule.has(effects.GainEdge) and rule.has(effects.AddToArmor, effects.Halve):
        yield rule.all(effects.GainEdge)[0], "changes the roll itself. Give the rest a rule of its own"
    if rule.moment == Moment.MISS and rule.has(effects.OnTheRoll) and (others := rule.all(effects.OnAnother)):
        yield others[0], "follows a miss, which the rest of the rule may turn. Give it a rule of its own"
    heals = [effect for effect in rule.effects if isinstance(effect, effects.Heal | effects.HealFromUses)]
    if len(heals) > 1:
        yield heals[1], "heals a second time. Add the amounts together"


def _in_provisos(rule: Rule) -> Faults:
    moment = rule.moment
    if rule.qualifiers and moment and moment not in _WITH_A_ROLL:
        yield rule.qualifiers[0], f"cannot follow “{rule.trigger}”"
    has_nobody_else = moment not in (None, Moment.ACTION, *_WITH_A_ROLL)
    for fact in rule.facts:
        is_about_a_blow = isinstance(fact, provisos.HasEdge | provisos.IsCritical | provisos.DamageIs)
        is_about_another = isinstance(fact, provisos.Is) and fact.who != Who.ME
        if (is_about_another and has_nobody_else) or (is_about_a_blow and not _knows_the_blow(rule)):
            yield fact, "cannot be known at that moment"


def _knows_the_blow(rule: Rule) -> bool:
    """Whether the attack's d20 has been rolled by the time that the rule applies."""
    if rule.moment:
        return rule.moment in _WITH_A_BLOW and rule.moment != Moment.ATTACK
    (effect,) = rule.effects
    if isinstance(effect, standing.Bonus):
        return all(rolls.tests == (Number.DAMAGE,) for rolls in effect.rolls)
    return isinstance(effect, standing.Reduce | standing.Resist)


def parts_of(rules: Iterable[Rule]) -> Iterator[object]:
    return (part for rule in rules for part in _parts((rule.effects, rule.qualifiers)))


def amounts_in(rule: Rule) -> list[Signed]:
    return [part for part in _parts(rule.effects) if isinstance(part, Signed)]


def _parts(value: object) -> Iterator[object]:
    """Every phrase and word inside a value."""
    yield value
    if isinstance(value, Phrase):
        value = tuple(vars(value).values())
    if isinstance(value, tuple):
        for part in value:
            yield from _parts(part)


def _in_part(part: object, rule: Rule) -> Faults:
    if isinstance(part, Signed) and len(part.addends) > _MOST_TERMS:
        yield part, f"adds up more than {_MOST_TERMS} things"
    if isinstance(part, Signed) and sum(rolled.dice.number for rolled in part.dice) > limits.RULE_DICE:
        yield part, f"has more than {limits.RULE_DICE} dice"
    if isinstance(part, effects.ForceSave | effects.SaveToStayAt) and part.dc and part.dc.dice:
        yield part.dc, "has dice, and a DC is not rolled"
    if isinstance(part, effects.RegainUses) and part.amount.dice:
        yield part.amount, "has dice, and uses come back by a plain number"
    if isinstance(part, DamageTaken) and rule.moment not in _WITH_DAMAGE:
        yield part, "is known only when I take damage"
    if isinstance(part, SlotLevel) and not (rule.has(effects.SpendSlot, effects.CastSpell) or rule.qualifiers):
        yield part, "needs a slot to be spent, or “with spells”"
    if isinstance(part, effects.Duration):
        yield from _in_duration(part, rule)
    name = getattr(part, "condition", None) or getattr(part, "counter", None) or getattr(part, "spell", None)
    if isinstance(name, OwnName) and len(name) > limits.NAME_LENGTH:
        yield name, f"is longer than a name's {limits.NAME_LENGTH} characters"


def _in_duration(duration: effects.Duration, rule: Rule) -> Faults:
    if duration.hours > _MOST_HOURS:
        yield duration, f"is more than {_MOST_HOURS} hours"
    is_on_me = any(one.duration is duration and one.who == Who.ME for one in rule.all(Become))
    if duration.until == Until.IT_SAVES and (is_on_me or not rule.has(effects.ForceSave)):
        yield duration, "needs a save in the same rule, to repeat"
