"""A spell that is in no table, as the table has described it."""

from contextlib import suppress

from rules.classic.own_spells import Described
from rules.classic.sheet import ClassicSheet
from rules.classic.spells.spell import Given, Spell
from rules.core.conditions import ROUNDS_A_MINUTE
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount
from rules.fifth.activity import AttackRoll, Healing, SavingThrow
from rules.fifth.features import activities
from rules.fifth.features.facts import NO_FACTS
from rules.fifth.notation import effects, reading, rule
from rules.fifth.notation.words import Moment


def understood(typed: str, sheet: ClassicSheet) -> str:
    """A spell's rules as they are kept. What it does as it is cast may be written without "action:" in front."""
    vocabulary = sheet.tables.vocabulary
    with suppress(Refused):
        return reading.understood(f"action: {typed}", vocabulary, "condition")
    return reading.understood(typed, vocabulary, "condition")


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
    return _with_rules(spell, described.does, caster) if described.does else spell


def _grown(damage: Amount, described: Described, caster: ClassicSheet) -> Amount:
    """A cantrip has one die for each step of its growth. The dice may have been typed at any of those steps."""
    first, *rest = damage.terms
    if described.level or not first.sides or not caster.rules_version:
        return damage
    return damage.but(terms=[first.but(count=max(first.count, 1 + caster.cantrip_steps)), *rest])


def _with_rules(spell: Spell, does: str, caster: ClassicSheet) -> Spell:
    """Its actions happen as it is cast. Its other rules are those of a condition that it gives, for a minute."""
    rules = caster.tables.rules(does, "condition")
    actions = [one for one in rules if one.moment == Moment.ACTION]
    parts = [
        activities.on_another(one, caster, NO_FACTS) or activities.on_bearer(one, caster, NO_FACTS, in_fight=True)
        for one in actions
    ]
    lasting = rule.printed(one for one in rules if one not in actions)
    whole = [part.model_dump() for part in parts if part]
    if whole and not spell.has_effect:
        spell = spell.but(**whole.pop(0))
    if spell.damage:
        spell = spell.but(damage=_grown(spell.damage, Described(level=spell.level), caster))
    return spell.but(
        then=[*spell.then, *whole],
        conditions=[*spell.conditions, *([Given(name=spell.name, does=lasting)] if lasting else [])],
        rounds=ROUNDS_A_MINUTE if lasting else 0,
        left_to_gm="; ".join(remind.text for one in actions for remind in one.all(effects.Remind)),
    )
