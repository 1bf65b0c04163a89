"""The creatures that a spell brings, and how long they stay."""

from collections.abc import Sequence

from rules.classic import playing as classic_playing
from rules.classic.actions import Cast
from rules.classic.creatures.summons import Summoned, Summoning
from rules.classic.magic import countering, preparing, summoning
from rules.classic.monsters.monster import Monster
from rules.classic.sheet import ClassicSheet
from rules.classic.spells import tables
from rules.core import doing, steps
from rules.core.actions import Action
from rules.core.conditions import Condition, named
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import NO_ACTOR, ActorFacts, Situation


@doing.summoned.register(ClassicSheet)
def summoned(
    caster: ClassicSheet, action: Action, reports: Sequence[Report] = (), by: ActorFacts = NO_ACTOR
) -> list[Sheet]:
    spell = summoning.of(caster, action.spell) if isinstance(action, Cast) and action.creature else None
    if not (spell and isinstance(action, Cast)) or any(one.for_actor.stops == countering.COUNTERED for one in reports):
        return []
    casting = preparing.casting_of(caster, action, by.moment)
    chosen = summoning.picked(caster, casting, action.creature)
    values = summoning.stat_block(caster, casting, chosen.kind)
    values.pop(summoning.GIVES_CASTER, None)
    own_numbers = {} if "cr" in values else {"proficiency_bonus": caster.proficiency}
    creature = _changed_by(spell, Monster.model_validate(values | own_numbers))
    is_own_spell = not action.source and any(tables.is_same(action.spell, one) for one in caster.spells)
    lengths = [minutes for feature, minutes in spell.minutes_with.items() if caster.feature(feature)]
    bond = Condition(
        name=spell.condition,
        source=by.id,
        cast=casting.key,
        one_at_a_time=spell.one_at_a_time,
        is_all_of_its_spell=True,
        minutes=0 if is_own_spell else min(lengths, default=0),
    )
    creature = creature.but(
        name=chosen.kind.partition(" (")[0],
        has_player=not caster.npc,
        actions=() if chosen.option.cannot_attack else creature.actions,
        conditions=[bond],
        summoned=Summoned(
            condition=spell.condition, follows_caster=spell.follows_caster, turns_hostile=spell.turns_hostile
        ),
    )
    return [creature] * chosen.how_many


def _changed_by(spell: Summoning, creature: Monster) -> Monster:
    is_a_beast = creature.creature_type == "beast"
    return creature.but(
        creature_type=(is_a_beast and spell.creature_type) or creature.creature_type,
        scores=creature.scores | {"int": max(creature.scores["int"], spell.least_int)},
    )


@steps.after_any.register(Monster)
def after_any(monster: Monster, before: Sheet, action: Action, situation: Situation, report: Report) -> Monster:
    """Death clears every condition, and a dead summons must still go with its spell."""
    sheet = classic_playing.after_any(monster, before, action, situation, report)
    bond = before.bond if sheet.dead and not before.dead else None
    return sheet.but(conditions=(*sheet.conditions, bond)) if bond and not named(sheet.conditions, bond.name) else sheet
