"""From what was typed in /cast to a cast that is ready to be stored and played, and what that cast is of."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.classic import shifting
from rules.classic.actions import Cast
from rules.classic.conditions import CONCENTRATION
from rules.classic.defences import TYPES
from rules.classic.magic import paying, shaping, sources, summoning, transmuting, waiving
from rules.classic.magic.described import as_spell, understood
from rules.classic.magic.effects import Casting
from rules.classic.own_spells import Described
from rules.classic.sheet import SPELLS, ClassicSheet
from rules.classic.spells import tables
from rules.classic.spells.spell import Effect, Spell
from rules.classic.weapons import MOST_DICE
from rules.core import names
from rules.core.conditions import CAST_SEPARATOR
from rules.core.refusal import Refused, Unable
from rules.core.rolling.amount import Amount
from rules.core.situation import Surroundings
from rules.core.wording import did_you_mean, quoted, series
from rules.fifth import costs, extras
from rules.fifth.costs import REACTION
from rules.fifth.features.facts import Facts, qualifies
from rules.fifth.features.feature import Active, Feature
from rules.fifth.features.standing import constant_bonus, has_room_beside
from rules.fifth.notation.effects import SETTLED_FIRST, Cost, MoreDamage, OnDamageDice, Prolong
from rules.fifth.notation.provisos import With
from rules.fifth.notation.rule import Rule
from rules.fifth.notation.standing import Number
from rules.fifth.notation.words import Moment


class Sustained(NamedTuple):
    """A spell that still lasts, and can strike again with no slot."""

    name: str
    level: int
    choice: str
    key: str


def sustained(sheet: ClassicSheet) -> list[Sustained]:
    found = []
    for condition in sheet.conditions:
        if condition.slot and condition.name == CONCENTRATION:
            choice = condition.cast.rpartition(CAST_SEPARATOR)[2]
            found.append(Sustained(condition.detail, condition.slot, choice, condition.cast))
        elif condition.slot:
            found.append(Sustained(condition.name, condition.slot, condition.detail, ""))
    return found


def spell_named(sheet: ClassicSheet, typed: str) -> Spell | None:
    name = names.unlabelled(typed).strip()
    if spell := tables.find(name, sheet.edition):
        return spell
    for own_name, described in sheet.described.items():
        if names.key(own_name) == names.key(name) and described.level is not None:
            return as_spell(own_name, described, sheet)
    return None


def spell_of(sheet: ClassicSheet, cast: Cast) -> Spell:
    spell = tables.find(cast.spell, sheet.edition)
    return transmuting.changed(spell or as_spell(cast.spell, cast.described or Described(), sheet), cast.choice)


def effect_of(spell: Spell, cast: Cast) -> Effect:
    return spell.again if cast.repeats and isinstance(spell.again, Effect) else spell.effect


def casting_of(sheet: ClassicSheet, cast: Cast, moment: int = 0) -> Casting:
    spell = spell_of(sheet, cast)
    level = max(cast.at_level or 0, spell.level)
    spell = spell.as_cast_at(level, prolonged=any(rule.has(Prolong) for rule in chosen_rules(sheet, cast)))
    key = CAST_SEPARATOR.join([spell.name, str(moment), cast.choice]) if spell.concentration else ""
    if cast.repeats and not spell.moves:
        key = next((one.key for one in sustained(sheet) if one.name == spell.name), key)
    dc, to_hit, modifier = sources.numbers(sheet.own_form(), spell, cast.source)
    return Casting(spell, level, sheet.level_for_cantrips, dc, to_hit, modifier, cast.choice, key)


def prepared(sheet: ClassicSheet, cast: Cast) -> Cast:
    sheet.require_able(cast.deed)
    # A spell that is already in force can be used again by someone who could not cast it now.
    if cast.at_level is not None or not any(tables.is_same(one.name, cast.spell) for one in sustained(sheet)):
        paying.require_able_to_cast(sheet)
    cast = _with_description(sheet, cast)
    spell = spell_of(sheet, cast.but(choice=""))
    if sheet.is_summoned and not (sources.is_known(sheet, spell.name) or sheet.spell_use(spell.name)):
        raise Unable(f"{sheet.name} cannot cast {spell.name}. Name the caster in by.")
    lasting = next((one for one in sustained(sheet) if one.name == spell.name), None)
    if paid := _paid_by_an_extra(sheet, cast):
        cast = paid
    elif lasting and cast.at_level is None:
        cast = cast.but(repeats=True, at_level=lasting.level, choice=cast.choice or lasting.choice)
    else:
        payment = paying.chosen(sheet, spell.name, spell.level, cast.at_level)
        cast = cast.but(at_level=payment.level, costs={**payment.costs, **cast.costs}, source=payment.source)
    if spell.is_reaction:
        costs.require_reaction(sheet, {})
        cast = cast.but(costs={**cast.costs, REACTION: 1})
    effect = effect_of(spell, cast)
    choice = cast.choice if lasting and cast.repeats and cast.choice == lasting.choice else _choice(spell, cast.choice)
    cast = cast.but(choice=choice, extras=[_extra(sheet, typed, cast) for typed in cast.extras])
    _require_compatible(sheet, cast.extras)
    cast = transmuting.prepared(sheet, spell, cast)
    cast = _with_kind(sheet, _with_dice(sheet, cast, effect))
    hurts_one_at_once = bool(effect.damage and effect.targets)
    is_over_at_once = cast.repeats or not (spell.again or (spell.concentration and not hurts_one_at_once))
    if cast.at_nobody and effect.willing:
        return cast.but(on_self=True, at_nobody=False)
    if cast.at_nobody and effect.is_harmful and is_over_at_once and not spell.on_self:
        raise Refused(f"Name whom {spell.name} is cast at, in target.")
    on_self = cast.at_nobody or (spell.on_self and (bool(cast.creature) or not cast.repeats))
    on_self = on_self or bool(cast.creature and summoning.of(sheet, spell.name))
    is_harmful = effect.is_harmful and not on_self
    return cast.but(on_self=on_self, at_nobody=cast.at_nobody and effect.is_harmful, harmful=is_harmful)


def _paid_by_an_extra(sheet: ClassicSheet, cast: Cast) -> Cast | None:
    """The cast once the first extra that stands in for a slot has paid for it, or None if it has no such extra."""
    for typed in cast.extras:
        name = extras.matching(names.unlabelled(typed), [feature.name for feature in choosable(sheet)])
        if name and name in waiving.rules_of(sheet):
            paying.require_able_to_cast(sheet)
            payment = waiving.payment(sheet, name, spell_of(sheet, cast), cast.at_level)
            others = [extra for extra in cast.extras if extra != typed]
            return cast.but(at_level=payment.level, costs=payment.costs, source=payment.source, extras=others)
    return None


def choosable(sheet: ClassicSheet) -> dict[Feature, list[Active]]:
    """The features that can be chosen for a spell, with their rules."""
    found: dict[Feature, list[Active]] = {}
    for active in sheet.rules_at(Moment.CAST):
        if active.rule.is_optional:
            found.setdefault(active.feature, []).append(active)
    return found


def chosen_rules(sheet: ClassicSheet, cast: Cast) -> list[Rule]:
    if not cast.extras:
        return []
    return [one.rule for feature, rules in choosable(sheet).items() if feature.name in cast.extras for one in rules]


def _require_compatible(sheet: ClassicSheet, chosen: Sequence[str]) -> None:
    features = [feature for name in chosen if (feature := sheet.feature(name))]
    for place, feature in enumerate(features):
        if not has_room_beside(feature, features[:place], sheet):
            raise Unable(f"{feature.name} cannot be used with {features[0].name} on one spell.")


def _extra(sheet: ClassicSheet, typed: str, cast: Cast) -> str:
    """The whole name of a feature that was chosen for a spell, if it can be paid for."""
    known = {feature.name: rules for feature, rules in choosable(sheet).items()}
    name = extras.matching(names.unlabelled(typed), list(known))
    if not name:
        raise Unable(f"{sheet.name} has no {quoted(typed)} to choose for a spell.{did_you_mean(typed, known)}")
    if name in waiving.rules_of(sheet):
        raise Unable(f"{cast.source} pays for {cast.spell} already. Leave out {name}.")
    spell = spell_of(sheet, cast)
    if all(_is_only_for_damage(one.rule) for one in known[name]) and not _deals_damage(spell):
        raise Unable(f"{name} changes only damage, and {cast.spell} deals none.")
    tags = sources.tags_of(sheet, spell, cast.source)
    active = known[name][0]
    for qualifier in active.rule.qualifiers:
        is_known = isinstance(qualifier, With) or active.rule.has(*SETTLED_FIRST)
        if is_known and not qualifies(qualifier, tags, None):
            raise Unable(f"{name} works only {qualifier}, and {cast.spell} is not one.")
    extras.require_own_facts(sheet, known[name])
    costs.price(active, sheet, {}, Surroundings(), spell_level=cast.at_level or 0)
    return name


def _is_only_for_damage(rule: Rule) -> bool:
    does = [effect for effect in rule.effects if not isinstance(effect, Cost)]
    return bool(does) and all(isinstance(effect, MoreDamage | OnDamageDice) for effect in does)


def _deals_damage(spell: Spell) -> bool:
    effects = [one for one in (spell, spell.burst, spell.again) if isinstance(one, Effect)]
    return spell.with_weapon or any(part.damage for effect in effects for part in effect.parts())


def _with_kind(sheet: ClassicSheet, cast: Cast) -> Cast:
    """The cast with the whole name of the kind that was typed, if the spell can make one."""
    if not cast.creature:
        return cast
    if source := shaping.source_of(sheet, cast.spell):
        return cast.but(creature=shifting.kind_picked(source, source.kinds, cast.creature, sheet.edition).name)
    if summoning.of(sheet, cast.spell):
        return cast.but(creature=summoning.picked(sheet, casting_of(sheet, cast), cast.creature).kind)
    raise Refused(f"{cast.spell} gives no shape, and summons nothing that I can make. Leave out kind.")


def _with_description(sheet: ClassicSheet, cast: Cast) -> Cast:
    """The cast with the spell's name as the table or the sheet has it, and all that has been said about the spell."""
    typed = cast.described or Described()
    given = {name: getattr(typed, name) for name in typed.model_fields_set}
    given |= {"does": understood(typed.does, sheet)} if typed.does else {}
    known = spell_named(sheet, cast.spell)
    name = known.name if known else names.label(names.unlabelled(cast.spell))
    if tables.find(name, sheet.edition):
        if given.keys() - {"damage", "heal"}:
            raise Refused(f"I know {name}, so only its damage or heal can be replaced. Leave out the rest.")
        return cast.but(spell=name)
    described = sheet.described.get(name, Described())
    # Rules and dice that are typed at different times are two descriptions, and the newer stands.
    if "does" in given:
        described = described.but(damage=None, heal=None, save=None, half=False, always_hits=False)
    elif given.keys() & {"damage", "heal"}:
        described = described.but(does="")
    described = described.but(**given)
    if described.level is None:
        nearest = did_you_mean(name, tables.names_in(sheet.edition))
        raise Refused(
            f"I don't know the spell {quoted(name)}.{nearest} To describe one of your own, give its level "
            "(0 for a cantrip), and does, or any damage, heal, save and concentration. I remember them."
        )
    if name not in sheet.described and len(sheet.described) >= SPELLS:
        raise Refused(f"{sheet.name} has {SPELLS} described spells, the most allowed.")
    return cast.but(spell=name, described=described)


def _with_dice(sheet: ClassicSheet, cast: Cast, effect: Effect) -> Cast:
    """The cast with any dice of the caster's own, which are checked if they were just typed.

    Dice that replace a known spell's are those typed now, or else those that the sheet remembers.
    """
    typed = cast.described
    if not typed:
        return cast.but(described=sheet.described.get(cast.spell))
    if any(amount and amount.dice > MOST_DICE for amount in (typed.damage, typed.heal)):
        raise Refused(f"A spell rolls at most {MOST_DICE} dice.")
    if typed.heal and typed.heal.types:
        raise Refused(f"Healing has no damage type. Leave out {typed.heal.types[0]}.")
    if typed.damage:
        typed = typed.but(damage=typed.damage.resolved(TYPES))
    if typed.level is not None:
        return cast.but(described=typed)
    if typed.damage and not (effect.damage or effect.with_weapon):
        raise Refused(f"{cast.spell} deals no damage as it is cast, so there is none to replace. Use /damage.")
    if typed.heal and not (effect.heals or effect.temp_hp or effect.takes_temp_hp):
        raise Refused(f"{cast.spell} heals nothing, so there is nothing to replace. Use /heal.")
    if typed.damage:
        typed = typed.but(damage=_without_bonuses(typed.damage, sheet, cast))
    if typed.heal and effect.heals:
        typed = typed.but(heal=_without_healers_bonuses(typed.heal, effect, sheet, cast))
    steps = casting_of(sheet, cast).steps(effect)
    stated = sheet.described.get(cast.spell, Described())
    return cast.but(described=typed.but(grown=steps, dc=stated.dc, to_hit=stated.to_hit))


def _without_bonuses(damage: Amount, sheet: ClassicSheet, cast: Cast) -> Amount:
    """Dice that are typed with a bonus, as a sheet prints them, hold what the caster's features always add."""
    facts = Facts(tags=sources.tags_of(sheet, spell_of(sheet, cast), cast.source))
    bonus = constant_bonus(Number.DAMAGE, sheet, facts)
    return damage.plus(-bonus).summed() if damage.dice and 0 < bonus <= damage.flat_part else damage


def _without_healers_bonuses(heal: Amount, effect: Effect, sheet: ClassicSheet, cast: Cast) -> Amount:
    """Some sheets print healing with what the caster's features add, and some without. The size of its bonus tells."""
    casting = casting_of(sheet, cast)
    facts = Facts(tags=sources.tags_of(sheet, casting.spell, cast.source), slot=casting.level)
    bonus = constant_bonus(Number.HEALING, sheet, facts)
    holds_it = heal.dice and 0 < bonus <= heal.flat_part - casting.modifier * effect.adds_modifier
    return heal.plus(-bonus).summed() if holds_it else heal


def _choice(spell: Spell, typed: str) -> str:
    if spell.with_weapon:
        return typed
    if not typed:
        return spell.choices[0] if spell.choices and not spell.ends_one else ""
    if not spell.choices:
        raise Refused(f"{spell.name} offers no choice. Leave out type.")
    wanted = names.key(TYPES.resolve(typed) if TYPES.knows(typed) else typed)
    for choice in spell.choices:
        if names.key(choice).startswith(wanted):
            return choice
    raise Refused(f"{spell.name} offers {series(spell.choices, 'or')}, and not {quoted(typed)}.")
