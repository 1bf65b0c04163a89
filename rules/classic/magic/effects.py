"""Filling in a spell's row in the table, for one caster and one slot."""

from dataclasses import dataclass

from rules.classic.spells.spell import CHOICE, DC, MODIFIER, VALUE, Effect, Given, Spell
from rules.core.conditions import RepeatedSave
from rules.core.rolling.amount import Amount, read
from rules.core.rolling.terms import Term
from rules.fifth.abilities import reached
from rules.fifth.activity import Activity
from rules.fifth.features.tables import at_level


@dataclass(frozen=True)
class Casting:
    """All that a spell's numbers depend on."""

    spell: Spell
    level: int
    caster_level: int
    dc: int
    to_hit: int
    modifier: int
    choice: str = ""
    key: str = ""  # Whatever the caster's concentration holds has this as its `cast`.

    def steps(self, effect: Effect) -> int:
        if self.spell.level:
            return (self.level - self.spell.level) // effect.every
        return cantrip_steps(self.caster_level)

    def strikes(self, effect: Effect) -> int:
        return effect.strikes + (self.steps(effect) if effect.more_strikes else 0)

    def typed(self, damage: Amount) -> Amount:
        return damage if damage.types else damage.but(type=self.choice or None)


def cantrip_steps(caster_level: int) -> int:
    return reached(caster_level, 5, 11, 17)


def grown(base: Amount, more: str, steps: int) -> Amount:
    """Add `more` to an amount once for each of `steps`.

    More dice join the first of their size and type, so that 8d6 and 1d6 read as 9d6.
    """
    if not more or steps <= 0:
        return base
    for part in read(more, str.lower).parts():
        added = part.terms[0].but(count=part.terms[0].count * steps)
        same = next((term for term in base.terms if _joins(term, base.type, added, part.type)), None)
        if same:
            base = base.but(
                terms=[one.but(count=one.count + added.count) if one is same else one for one in base.terms]
            )
        else:
            base = base.added(part.but(terms=[added]))
    return base


def _joins(term: Term, type_: str | None, added: Term, added_type: str | None) -> bool:
    is_plain = term == Term(count=term.count, sides=added.sides, type=term.type)
    return is_plain and added_type in (None, term.type or type_)


def activity(effect: Effect, casting: Casting) -> Activity:
    """The effect with this caster's numbers, grown for this slot."""
    steps = casting.steps(effect)
    modifier = casting.modifier if effect.adds_modifier else 0
    conditions = [
        _infliction(given, casting, steps) for given in effect.conditions if given.if_chosen in ("", casting.choice)
    ]
    if effect.raises:
        conditions.append(label(casting).but(raises=effect.raises + steps * int(effect.more or 0)))
    temp_hp = effect.temp_hp if effect.temp_hp_if_chosen in ("", casting.choice) else None
    healing = effect.healing
    if healing and not healing.is_whole:
        healing = healing.but(amount=grown(healing.amount.plus(modifier), effect.more, steps))
    return effect.but(
        name=casting.spell.name,
        attack=effect.attack and effect.attack.but(bonus=casting.to_hit),
        save=effect.save and effect.save.but(dc=effect.save.dc or casting.dc),
        damage=effect.damage and casting.typed(grown(effect.damage.plus(modifier), effect.more, steps)),
        qualities=("magical",),
        explodes=max(casting.modifier, 0) if effect.explodes_up_to_modifier else 0,
        healing=healing,
        temp_hp=temp_hp and grown(temp_hp, effect.more, steps),
        conditions=conditions,
        if_saved=[_infliction(given, casting, steps) for given in effect.if_saved],
        then=[activity(following, casting) for following in effect.then],
        otherwise=effect.otherwise and activity(effect.otherwise, casting),
    )


def label(casting: Casting) -> Given:
    """A condition with the spell's name, for as long as the spell lasts."""
    return _infliction(Given(name=casting.spell.name), casting, 0)


def _infliction(given: Given, casting: Casting, steps: int) -> Given:
    def hurting(amount: Amount | None) -> Amount | None:
        return amount and casting.typed(grown(amount, given.more, steps))

    def against_the_caster(save: RepeatedSave | None) -> RepeatedSave | None:
        return save and save.but(dc=casting.dc, magical=True, damage=hurting(save.damage))

    def filled_in(text: str) -> str:
        return text.replace(CHOICE, casting.choice).replace(MODIFIER, str(max(casting.modifier, 0)))

    spell, ends = casting.spell, given.ends
    has_own_end = given.outlasts_spell or given.goes_with or (ends and not ends.save)
    is_timed = not (has_own_end or spell.concentration)
    rounds, minutes = (spell.rounds, spell.minutes) if is_timed else (0, 0)
    value = at_level(given.values, casting.level or casting.caster_level) if given.values else given.value
    return given.but(
        name=filled_in(given.name),
        detail=filled_in(given.detail).replace(VALUE, value).replace(DC, str(casting.dc)),
        value=filled_in(value),
        rounds=given.rounds or rounds or None,
        minutes=given.minutes or minutes,
        cast="" if given.outlasts_spell else casting.key,
        ends=ends and ends.but(save=against_the_caster(ends.save), damage=hurting(ends.damage)),
        save_when_hurt=against_the_caster(given.save_when_hurt),
    )
