"""Turning a spell's row in the table into an activity, for one caster and one slot."""

from dataclasses import dataclass

from rules.classic.spells.spell import CHOICE, Effect, Given, Spell
from rules.core import limits
from rules.core.conditions import Ending, RepeatedSave
from rules.core.rolling.amount import Amount, read
from rules.core.rolling.terms import Term
from rules.fifth.abilities import reached
from rules.fifth.activity import Activity, Affects, AttackRoll, Healing, Infliction, SavingThrow

_EVERYTHING = read(str(limits.NUMBER), str.lower)
_ENDINGS = {
    "its turn starts": Ending(at="start"),
    "its turn ends": Ending(),
    "this turn ends": Ending(),
    "caster's turn starts": Ending(at="start", of="source"),
    "caster's turn ends": Ending(of="source"),
}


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

    def amount(self, text: str, more: str = "", steps: int = 0) -> Amount:
        if text == "MOD":
            return read(str(max(self.modifier, 0)), str.lower)
        base = read(text.replace("+MOD", f"{self.modifier:+}" if self.modifier else ""), str.lower)
        return grown(base, more, steps)

    def damage(self, text: str, more: str, steps: int) -> Amount:
        amount = self.amount(text, more, steps)
        return amount if amount.types else amount.but(type=self.choice or None)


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
    steps = casting.steps(effect)
    limited = effect.only or effect.never or effect.largest or effect.hp_at_most or effect.unless_immune_to
    conditions = [
        _infliction(given, effect, casting) for given in effect.conditions if given.if_chosen in ("", casting.choice)
    ]
    if effect.raises:
        raises = effect.raises + steps * int(effect.more or 0)
        conditions.append(label(casting).but(raises=raises))
    return Activity(
        name=casting.spell.name,
        affects=Affects(**{name: getattr(effect, name) for name in Affects.model_fields}) if limited else None,
        attack=AttackRoll(bonus=casting.to_hit, half_on_miss=effect.half) if effect.attack else None,
        save=SavingThrow(ability=effect.save, dc=casting.dc, for_half=effect.half) if effect.save else None,
        damage=casting.damage(effect.damage, effect.more, steps) if effect.damage else None,
        qualities=("magical",),
        explodes=max(casting.modifier, 0) if effect.explodes else 0,
        one_more_die_against=effect.one_more_die_against,
        leaves_one=effect.leaves_one,
        drains="all" if effect.drains else "",
        drain_leaves_one=effect.drain_leaves_one,
        feeds=effect.feeds,
        kills=effect.kills,
        revives=bool(effect.revives),
        stabilizes=effect.stabilizes,
        ends=effect.ends,
        healing=_healing(effect, casting),
        temp_hp=casting.amount(effect.temp_hp, effect.more, steps) if effect.temp_hp else None,
        conditions=tuple(conditions),
        then=tuple(activity(following, casting) for following in effect.then),
        otherwise=activity(effect.otherwise, casting) if effect.otherwise else None,
    )


def _healing(effect: Effect, casting: Casting) -> Healing | None:
    if "all" in (effect.heal, effect.revives):
        return Healing(amount=_EVERYTHING, is_whole=True)
    return Healing(amount=casting.amount(effect.heal, effect.more, casting.steps(effect))) if effect.heal else None


def label(casting: Casting) -> Infliction:
    """A condition with the spell's name, for as long as the spell lasts."""
    return _infliction(Given(name=casting.spell.name), Effect(), casting)


def _infliction(given: Given, effect: Effect, casting: Casting) -> Infliction:
    spell, steps = casting.spell, casting.steps(effect)
    ability = given.save or effect.save
    save = RepeatedSave(ability=ability, dc=casting.dc, magical=True) if ability else None
    ends = _ENDINGS.get(given.until)
    if given.repeats and save:
        on_failure = casting.damage(given.damage_on_failure, given.more, steps) if given.damage_on_failure else None
        ends = Ending(
            at=given.repeats, save=save.but(damage=on_failure, worsens_to=given.worsens_to, needs=given.needs)
        )
    if ends and given.damage:
        ends = ends.but(damage=casting.damage(given.damage, given.more, steps))
    is_timed = given.until == "the spell ends" and not spell.concentration and not given.goes_with
    saves_when_hurt = save if given.when_hurt.startswith("save") else None
    return Infliction(
        name=given.name.replace(CHOICE, casting.choice),
        detail=given.detail.replace(CHOICE, casting.choice).replace("MOD", str(max(casting.modifier, 0))),
        value=given.value.replace(CHOICE, casting.choice).replace("MOD", str(max(casting.modifier, 0))),
        rounds=given.rounds or (spell.rounds if is_timed else 0) or None,
        minutes=given.minutes or (spell.minutes if is_timed else 0),
        cast="" if given.until == "removed" else casting.key,
        ends=ends,
        this_turn=given.until == "this turn ends",
        until_hurt=given.when_hurt == "ends",
        save_when_hurt=saves_when_hurt and saves_when_hurt.but(advantage=given.when_hurt == "save with advantage"),
        until_it_acts=given.until_it_acts,
        goes_with=given.goes_with,
    )
