"""A spell that is in no table, as the table has described it."""

from rules.classic.own_spells import Described
from rules.classic.sheet import ClassicSheet
from rules.classic.spells.spell import Given, Spell
from rules.core.conditions import ROUNDS_A_MINUTE
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount
from rules.core.wording import quoted
from rules.fifth.activity import AttackRoll, Healing, SavingThrow
from rules.fifth.features import activities
from rules.fifth.features.facts import NO_FACTS
from rules.fifth.notation import effects, reading, rule
from rules.fifth.notation.words import Moment, Who


def understood(typed: str, sheet: ClassicSheet) -> str:
    """A spell's rules as they are kept. What it does as it is cast may be written without "action:" in front."""
    vocabulary = sheet.tables.vocabulary
    try:
        does = reading.understood(f"action: {typed}", vocabulary, "condition")
    except Refused:
        does = reading.understood(typed, vocabulary, "condition")
    for one in sheet.tables.rules(does, "condition"):
        if one.moment == Moment.ACTION and (unplayed := [*filter(_is_for_the_caster, one.effects), *one.facts]):
            raise Refused(
                f"A spell's own rules say only what befalls its targets, so {quoted(str(unplayed[0]))} cannot be among "
                "them. Write such things as “heal 5” or “the target is Invisible”, or make it a feature."
            )
    return does


def _is_for_the_caster(effect: object) -> bool:
    if isinstance(effect, effects.Become):
        return effect.who == Who.ME
    return isinstance(effect, effects.OnBearer | effects.Cost) and not isinstance(effect, effects.Remind)


def as_spell(name: str, described: Described, caster: ClassicSheet) -> Spell:
    rolls_to_hit = described.damage and not described.save and not described.always_hits
    for_half = described.half and bool(described.damage)
    spell = Spell(
        name=name,
        level=described.level or 0,
        concentration=described.concentration,
        attack=AttackRoll(half_on_miss=for_half) if rolls_to_hit else None,
        save=described.save and SavingThrow(ability=described.save, for_half=for_half),
        damage=described.damage and _grown(described.damage, described, caster),
        healing=described.heal and Healing(amount=described.heal),
    )
    return _with_rules(spell, described, caster) if described.does else spell


def _grown(damage: Amount, described: Described, caster: ClassicSheet) -> Amount:
    """A cantrip has one die for each step of its growth. The dice may have been typed at any of those steps."""
    first, *rest = damage.terms
    if described.level or not first.sides or not caster.rules_version:
        return damage
    return damage.but(terms=[first.but(count=max(first.count, 1 + caster.cantrip_steps)), *rest])


def _with_rules(spell: Spell, described: Described, caster: ClassicSheet) -> Spell:
    """Its actions happen as it is cast. Its other rules are those of a condition that it gives, for a minute."""
    rules = caster.tables.rules(described.does, "condition")
    actions = [one for one in rules if one.moment == Moment.ACTION]
    parts = [activities.on_another(one, caster, NO_FACTS) for one in actions]
    lasting = rule.printed(one for one in rules if one not in actions)
    whole = [part.model_dump() for part in parts if part]
    if whole and not spell.has_effect:
        spell = spell.but(**whole.pop(0))
        if spell.damage and described.save and not spell.save:
            spell = spell.but(save=SavingThrow(ability=described.save, for_half=described.half))
        elif spell.damage and not (spell.save or described.always_hits):
            spell = spell.but(attack=AttackRoll())
    if spell.damage:
        spell = spell.but(damage=_grown(spell.damage, Described(level=spell.level), caster))
    return spell.but(
        then=[*spell.then, *whole],
        conditions=[
            *spell.conditions,
            *([Given(name=spell.name, does=lasting, rounds=ROUNDS_A_MINUTE)] if lasting else []),
        ],
        rounds=ROUNDS_A_MINUTE if lasting and not any(one.minutes for one in spell.conditions) else 0,
        left_to_gm="; ".join(remind.text for one in actions for remind in one.all(effects.Remind)),
    )
