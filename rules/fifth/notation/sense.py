"""Finding the part of a well-formed rule that could not be played, such as a bonus to AC when a turn starts."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rules.core import limits
from rules.core.rolling.d20 import D20Test
from rules.core.wording import quoted
from rules.fifth.notation import amounts, effects, provisos, standing
from rules.fifth.notation.amounts import DamageDealt, DamageTaken, Signed, SlotLevel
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
_HIGHEST_SCORE = 30
_MOST_HOURS = 720
_WITH_DAMAGE = (Moment.TAKE_DAMAGE, Moment.DROP, Moment.KILLED)
_OWN_ATTACKS = (Moment.ATTACK, Moment.HIT, Moment.MISS, Moment.FUMBLE, Moment.FELL)
_WITH_A_BLOW = (*_OWN_ATTACKS, *_WITH_DAMAGE, Moment.AM_HIT, Moment.AM_MISSED, Moment.HIT_BY_SOURCE)
_WITH_A_ROLL = (*_WITH_A_BLOW, *effects.FAILURES, Moment.CAST, Moment.HEAL, Moment.CHECK, Moment.SAVE)
_NO_CHOICE = (Moment.THIS_ENDS, Moment.FIGHT_BEGINS, Moment.FIGHT_ENDS, Moment.HIT_BY_SOURCE, Moment.ACTION, Moment.DIE)
_AN_ENEMYS = (Moment.ENEMY_CASTS, Moment.ENEMYS_TURN_STARTS, Moment.ENEMY_PASSES_CHECK)
_WITH_THOSE_NEAR = (Moment.TURN_STARTS, Moment.TURN_ENDS, Moment.DIE, Moment.TAKE_DAMAGE, Moment.SHORT_REST)
_WITH_DICE = (Number.DAMAGE, Number.HEALING, Number.HEALING_RECEIVED)
_ON_THE_SHEET = (Number.MAXIMUM, Number.USES)
_QUALIFIABLE = (
    OnRolls,
    standing.CriticalOn,
    standing.HitsAreCritical,
    standing.Reduce,
    standing.Resist,
    standing.OnWeapons,
    standing.HalfAnyway,
    standing.CastFrom,
)
_CHOSEN_FIRST = (*effects.SETTLED_FIRST, effects.WaiveSlot)
_UNCONDITIONAL = (standing.Cannot, standing.LoseTurn, standing.Expires, standing.Know, standing.CanCast)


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
        if isinstance(effect, standing.LeastScore) and effect.ability != "str" and (rule.facts or bearer != "feature"):
            yield effect, "can only last for good, as a feature with no “if”. Only STR can change for a while"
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
    if trigger.moment in _AN_ENEMYS and not rule.is_optional:
        yield trigger, "needs “I may”, since I cannot see who is near"
    if trigger.moment == Moment.FIGHT_BEGINS and any(getattr(one, "who", "") != Who.ENEMIES for one in rule.effects):
        yield trigger, "is only for “every enemy is”. For the rest, write “when I roll initiative”"
    if rule.is_for_those_near and (trigger.moment not in _WITH_THOSE_NEAR or trigger.of_ally or rule.is_optional):
        yield "to those near", f"cannot follow “{trigger}{', I may' if rule.is_optional else ''}”"
    if rule.is_for_those_near and not (
        rule.has(effects.OnAnother) or any(one.who != Who.ME for one in rule.all(Become))
    ):
        yield "to those near", "needs something to do to them"
    if trigger.moment == Moment.HIT_BY_SOURCE and bearer != "table":
        yield trigger, 'is only for a spell. Write it on the attacker, with: if the target is "Marked"'
    if trigger.moment == Moment.THIS_ENDS and bearer == "feature":
        yield trigger, "is only for a condition"
    if trigger.moment == Moment.THIS_ENDS and (rule.once_a or rule.is_reaction):
        yield trigger, "happens once, and is no reaction"


def _for_bearer(effect: Effect | Standing, bearer: Bearer) -> Faults:
    if bearer == "feature" and isinstance(effect, effects.EndThis | standing.Expires | standing.LoseTurn):
        yield effect, "is only for a condition"
    if bearer == "feature" and (isinstance(effect, effects.Decoy) or getattr(effect, "to_source", False)):
        yield effect, "is only for a condition"
    changes_the_sheet = isinstance(effect, OnRolls) and any(one.tests[0] in _ON_THE_SHEET for one in effect.rolls)
    if bearer != "feature" and (changes_the_sheet or isinstance(effect, standing.Know | standing.CanCast)):
        yield effect, "is only for a feature"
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
    if isinstance(effect, standing.LeastTotal) and effect.amount.dice:
        yield effect.amount, "has dice, and that needs a plain number"
    if isinstance(effect, standing.RiseOn) and not 2 <= effect.face <= 20:
        yield effect, "needs a face from 2 to 20"
    if isinstance(effect, standing.LeastScore) and effect.score > _HIGHEST_SCORE:
        yield effect, f"needs a score of at most {_HIGHEST_SCORE}"
    if isinstance(effect, standing.CanCast) and max(effect.level, effect.highest) > _HIGHEST_SLOT:
        yield effect, f"needs a level from 1 to {_HIGHEST_SLOT}"
    if isinstance(effect, OnRolls):
        for rolls in effect.rolls:
            is_a_d20 = isinstance(rolls.tests[0], D20Test) and rolls.tests[0] != D20Test.ARMOR_CLASS
            yield from _on_a_d20(effect, rolls) if is_a_d20 else _on_a_number(effect, rolls, rule)


def _on_a_d20(effect: OnRolls, rolls: standing.Rolls) -> Faults:
    is_a_save = isinstance(rolls, standing.Saves | standing.AbilitySaves | standing.ConcentrationSaves)
    if isinstance(effect, standing.Fail) and not (is_a_save and D20Test.DEATH_SAVE not in rolls.tests):
        yield rolls, "cannot fail by itself. Only the saves of an ability can"
    if isinstance(effect, standing.Pass) and not is_a_save:
        yield rolls, "cannot pass by itself. Only saves can"
    if isinstance(effect, standing.Trained) and isinstance(rolls, standing.AttacksAgainstMe):
        yield rolls, "cannot be trained"
    if isinstance(effect, standing.DoubleDice | standing.HighestDice | standing.ExplodingDice):
        yield rolls, "is one d20, and that is for damage or healing"
    if getattr(effect, "up_to", 0) > 20 or getattr(effect, "face", 0) > 20:
        yield effect, "needs a face from 1 to 20"


def _on_a_number(effect: OnRolls, rolls: standing.Rolls, rule: Rule) -> Faults:
    (number,) = rolls.tests
    if isinstance(effect, standing.Bonus):
        if effect.amount.dice and number not in _WITH_DICE:
            yield effect.amount, f"has dice, and {rolls} is not rolled"
        follows_the_dc = any(isinstance(one, amounts.SpellDC | amounts.SpellModifier) for one in effect.amount.stats)
        if follows_the_dc and number == Number.SPELL_DC:
            yield effect.amount, "cannot be added to itself"
        if number in _ON_THE_SHEET and (rule.facts or rule.qualifiers):
            yield (*rule.qualifiers, *rule.facts)[0], f"cannot follow “{effect}”, which always holds"
    elif isinstance(effect, standing.OnDice):
        if number not in (*_WITH_DICE, Number.ROUNDS_FIRED):
            yield rolls, "has no dice"
    elif not (number == Number.DAMAGE and _suits_damage(effect)):
        yield rolls, "is no d20"


def _suits_damage(effect: OnRolls) -> bool:
    return isinstance(effect, standing.LeastTotal) or (isinstance(effect, standing.Edge) and effect.edge == "advantage")


def _in_effect(effect: Effect, rule: Rule) -> Faults:
    moment = rule.moment
    assert rule.trigger and moment
    if moment not in effect.at:
        yield effect, f"cannot happen “{rule.trigger}”" if moment != Moment.ACTION else "cannot be an action"
    if isinstance(effect, Become) and effect.who != Who.ME:
        moments = {Who.TARGET: effects.WITH_A_TARGET, Who.ATTACKER: effects.WITH_AN_ATTACKER}
        if moment not in moments.get(effect.who, {Moment.FIGHT_BEGINS}):
            yield effect, f"has nobody to mean “{rule.trigger}”"
    if isinstance(effect, Harm) and (effect.to_attacker or effect.to_source) != (moment in effects.WITH_AN_ATTACKER):
        yield effect, "needs “to the attacker” here" if moment in effects.WITH_AN_ATTACKER else "has no attacker here"
    if rule.trigger.of_ally and (isinstance(effect, effects.OnAnother) or getattr(effect, "who", Who.ME) != Who.ME):
        yield effect, "cannot follow from an ally's roll"
    if isinstance(effect, effects.MakeAttacks) and not (effect.count <= limits.STRIKES and rule.is_optional):
        yield effect, f"needs “I may”, and at most {limits.STRIKES} attacks"
    if isinstance(effect, effects.SETTLED_FIRST):
        yield from _beside_what_is_settled_first(rule)
    if isinstance(effect, _CHOSEN_FIRST) and not rule.is_optional:
        yield effect, "needs “I may”"
    if isinstance(effect, effects.WaiveSlot):
        yield from _beside_a_waived_slot(rule)
    if isinstance(effect, effects.MoreWeaponDice) and effect.count > limits.RULE_DICE:
        yield effect, f"has more than {limits.RULE_DICE} dice"
    if isinstance(effect, effects.Spend) and effect.for_each_target and moment != Moment.ACTION:
        yield effect, "is only for an action"
    if isinstance(effect, effects.Spend) and effect.only_on_success and moment not in effects.FAILURES:
        yield effect, "is only for a d20 that has failed"
    if isinstance(effect, effects.Spend) and effect.for_each_level and moment != Moment.CAST:
        yield effect, "is only for a spell that I cast"
    if isinstance(effect, effects.GainSlot) and effect.level > _HIGHEST_SLOT:
        yield effect, f"needs a level from 1 to {_HIGHEST_SLOT}"
    if isinstance(effect, effects.SpellTakesHold) and not rule.has(effects.CastSpell):
        yield effect, "needs a spell to be cast in the same rule"
    if isinstance(effect, effects.SpendSlot) and effect.least > _HIGHEST_SLOT:
        yield effect, f"needs a level from 1 to {_HIGHEST_SLOT}"
    if isinstance(effect, effects.OneMoreDie) and not any(more.amount.dice for more in rule.all(effects.MoreDamage)):
        yield effect, "needs dice of damage to add to"


def _beside_what_is_settled_first(rule: Rule) -> Faults:
    """Only the character's own sheet, and their weapon or spell, are known by then."""
    why = "is not known that early. Leave it out, and choose the feature only when it is true"
    for qualifier in rule.qualifiers:
        if not isinstance(qualifier, provisos.ABOUT_THE_WEAPON):
            yield qualifier, why
    for fact in rule.facts:
        if provisos.is_about_another(fact) or isinstance(fact, provisos.IsOwnTurn | provisos.DamageIs):
            yield fact, why


def _beside_a_waived_slot(rule: Rule) -> Faults:
    """Such a rule only pays for the spell, before anything is known of its targets."""
    others = [one for one in rule.effects if not isinstance(one, effects.WaiveSlot | effects.Spend)]
    for part in (*others, *rule.facts):
        yield part, "cannot go with “it takes no slot”. Give it a rule of its own"


def _in_combination(rule: Rule) -> Faults:
    saves = [effect for effect in rule.effects if isinstance(effect, effects.ForceSave | effects.Contest)]
    if len(saves) > 1:
        yield saves[1], "is a second save. Give it a rule of its own"
    if rule.has(effects.SaveForHalf) and not rule.has(Harm):
        yield saves[0], "needs damage to halve, such as 2d6 fire damage with no + before it"
    slots = [effect for effect in rule.effects if isinstance(effect, effects.SpendSlot | effects.CastSpell)]
    if len(slots) > 1:
        yield slots[1], "is a second slot, and a rule spends one"
    if rule.moment == Moment.AM_HIT and len({_stage(effect) for effect in rule.all(effects.OnTheRoll)}) > 1:
        yield rule.all(effects.OnTheRoll)[0], "changes the roll itself. Give the rest a rule of its own"
    changes = [effect for effect in rule.effects if isinstance(effect, effects.OnTheRoll | effects.OnAnother)]
    if rule.has(effects.CutTheRoll) and len(changes) > 1:
        yield changes[1], "cannot go with a change to everyone's damage. Give it a rule of its own"
    if rule.moment == Moment.MISS and rule.has(effects.OnTheRoll) and (others := rule.all(effects.OnAnother)):
        yield others[0], "follows a miss, which the rest of the rule may turn. Give it a rule of its own"
    heals = [
        effect for effect in rule.effects if isinstance(effect, effects.Heal | effects.Share | effects.HealFromUses)
    ]
    if len(heals) > 1:
        yield heals[1], "heals a second time. Add the amounts together"


def _stage(effect: Effect) -> type | None:
    """Which step of an attack roll a defence comes at. All that come once it is known to hit share one."""
    return type(effect) if isinstance(effect, effects.GainEdge | effects.Decoy) else None


def _in_provisos(rule: Rule) -> Faults:
    moment = rule.moment
    if rule.qualifiers and moment and moment not in _WITH_A_ROLL:
        yield rule.qualifiers[0], f"cannot follow “{rule.trigger}”"
    has_nobody_else = moment not in (None, Moment.ACTION, Moment.ENEMYS_TURN_STARTS, *_WITH_A_ROLL)
    for fact in rule.facts:
        is_about_a_blow = isinstance(fact, provisos.HasEdge | provisos.IsCritical | provisos.DamageIs | provisos.FaceIs)
        if getattr(fact, "who", Who.ME) == Who.ENEMIES:
            yield fact, "cannot be asked"
        if isinstance(fact, provisos.TargetFails) and (fact.negated or not _adds_damage(rule)):
            yield fact, "can only follow a bonus to damage, or double dice on damage"
        if isinstance(fact, provisos.AllyIsClose) and not rule.is_optional:
            yield fact, "needs “I may”, since I cannot see who is near"
        if isinstance(fact, provisos.DamageIs) and moment == Moment.CAST:
            continue
        if (provisos.is_about_another(fact) and has_nobody_else) or (is_about_a_blow and not _knows_the_blow(rule)):
            yield fact, "cannot be known at that moment"


def _adds_damage(rule: Rule) -> bool:
    effect = rule.effects[0]
    is_more = isinstance(effect, standing.Bonus | standing.DoubleDice)
    return is_more and isinstance(effect, OnRolls) and all(rolls.tests == (Number.DAMAGE,) for rolls in effect.rolls)


def _knows_the_blow(rule: Rule) -> bool:
    """Whether the attack's d20 has been rolled by the time that the rule applies."""
    if rule.moment:
        return rule.moment in _WITH_A_BLOW and rule.moment != Moment.ATTACK
    (effect,) = rule.effects
    if isinstance(effect, OnRolls):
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


def _has_a_slot(rule: Rule) -> bool:
    return rule.has(effects.SpendSlot, effects.CastSpell) or bool(rule.qualifiers) or rule.moment == Moment.CAST


def _in_part(part: object, rule: Rule) -> Faults:
    if isinstance(part, Signed) and len(part.addends) > _MOST_TERMS:
        yield part, f"adds up more than {_MOST_TERMS} things"
    if isinstance(part, Signed) and sum(rolled.dice.number for rolled in part.dice) > limits.RULE_DICE:
        yield part, f"has more than {limits.RULE_DICE} dice"
    if isinstance(part, effects.ForceSave | effects.SaveToStayAt | effects.AttackArea) and part.dc and part.dc.dice:
        yield part.dc, "has dice, and a DC is not rolled"
    if isinstance(part, effects.RegainSlots | effects.SpareAllies | effects.RerollLowest | effects.Odds):
        for amount in (one for one in vars(part).values() if isinstance(one, Signed) and one.dice):
            yield amount, "has dice, and that needs a plain number"
    if isinstance(part, DamageDealt) and not (
        rule.moment == Moment.HIT and not rule.has(effects.OnTheRoll, effects.OnBearer)
    ):
        yield part, "is known only when I hit, for what then befalls the target"
    if isinstance(part, amounts.TimesUsed) and not rule.trigger:
        yield part, "is known only when the feature is used"
    if isinstance(part, DamageTaken) and rule.moment not in _WITH_DAMAGE:
        yield part, "is known only when I take damage"
    if isinstance(part, SlotLevel) and not _has_a_slot(rule):
        yield part, "needs a slot to be spent, or “with spells”"
    if isinstance(part, effects.Duration):
        yield from _in_duration(part, rule)
    name = getattr(part, "condition", None) or getattr(part, "counter", None) or getattr(part, "spell", None)
    if isinstance(name, OwnName) and len(name) > limits.NAME_LENGTH:
        yield name, f"is longer than a name's {limits.NAME_LENGTH} characters"


def _in_duration(duration: effects.Duration, rule: Rule) -> Faults:
    if duration.hours > _MOST_HOURS:
        yield duration, f"is more than {_MOST_HOURS} hours"
    for amount in filter(None, [duration.rounds, duration.minutes]):
        is_one_die = len(amount.addends) == 1 and all(one.dice.number == 1 and not one.per for one in amount.dice)
        if amount.dice and not is_one_die:
            yield amount, "must be a number, or one die"
    is_on_me = any(one.duration is duration and one.who == Who.ME for one in rule.all(Become))
    if duration.until == Until.IT_SAVES and (is_on_me or not rule.has(effects.ForceSave)):
        yield duration, "needs a save in the same rule, to repeat"
