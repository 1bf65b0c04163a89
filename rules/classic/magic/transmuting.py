"""A spell that a chosen feature gives another damage type, in all its parts and for as long as it lasts.

The change is the cast's `choice`, such as "fire as cold", since that is what a lasting spell remembers.
"""

import re

from rules.classic.actions import Cast
from rules.classic.defences import TYPES
from rules.classic.sheet import ClassicSheet
from rules.classic.spells.spell import Spell
from rules.core.refusal import Unable
from rules.core.report import add_costs
from rules.core.situation import Surroundings
from rules.fifth import costs
from rules.fifth.notation.effects import ChangeType, Spend
from rules.fifth.notation.provisos import DamageIs
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.words import Moment

_AS = " as "


def changed(spell: Spell, choice: str) -> Spell:
    old, _, new = choice.partition(_AS)
    if old not in TYPES.names or new not in TYPES.names:
        return spell
    # Damage stands in many places, as in a burst or in a condition's ending, and is text in each of them.
    return Spell.model_validate_json(re.sub(rf"\b{old}\b", new, spell.model_dump_json(exclude_unset=True)))


def prepared(sheet: ClassicSheet, spell: Spell, cast: Cast) -> Cast:
    """The cast with any such extra paid for, and made its choice."""
    for active in sheet.rules_at(Moment.CAST) if cast.extras else ():
        feature, rule = active
        if feature.name in cast.extras and _only_changes_the_type(rule):
            choice = f"{_type_to_change(spell, rule, feature.name, cast)}{_AS}{rule.all(ChangeType)[0].type}"
            owed = dict(cast.costs)
            add_costs(owed, costs.price(active, sheet, owed, Surroundings(), spell_level=spell.level).costs)
            return cast.but(choice=choice, costs=owed, extras=[one for one in cast.extras if one != feature.name])
    return cast


def _only_changes_the_type(rule: Rule) -> bool:
    is_plain = all(isinstance(one, ChangeType | Spend) for one in rule.effects)
    is_about_types = all(isinstance(fact, DamageIs) and not fact.negated for fact in rule.facts)
    return rule.is_optional and rule.has(ChangeType) and is_plain and is_about_types


def _type_to_change(spell: Spell, rule: Rule, feature: str, cast: Cast) -> str:
    if cast.repeats or cast.choice:
        raise Unable(f"{spell.name}'s damage type has been chosen already. Leave out {feature}.")
    allowed = [name for fact in rule.facts if isinstance(fact, DamageIs) for name in fact.types] or TYPES.names
    dealt: list[str] = re.findall(r"[a-z]+", spell.model_dump_json(exclude={"name", "left_to_gm"}))
    found = next((word for word in dealt if word in allowed), None)
    if not found:
        raise Unable(f"{spell.name} deals no damage that {feature} can change.")
    return found
