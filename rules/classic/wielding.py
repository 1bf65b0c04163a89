"""What features make of a hero's weapons: masteries, magic items, and rules that change a weapon's own numbers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rules.classic import weapons
from rules.classic.classes import Classes
from rules.classic.weapons import Weapon
from rules.core import limits
from rules.core.features import GivenFeature
from rules.core.rolling.amount import Amount
from rules.core.rolling.terms import Term
from rules.fifth.activity import Means
from rules.fifth.features import facts as known
from rules.fifth.features import tables
from rules.fifth.features.facts import Character, Facts
from rules.fifth.features.feature import Active, Row
from rules.fifth.features.in_force import InForce
from rules.fifth.features.tables import Tables
from rules.fifth.notation.amounts import SomeDice
from rules.fifth.notation.standing import AttackWith, Magical, WeaponDice


def masteries(
    game: Tables, classes: Classes, given: Sequence[GivenFeature], carried: Sequence[Weapon]
) -> dict[str, str]:
    """The mastery of each kind of weapon that a hero has mastered. With none picked, those listed first are."""
    return _masteries(game, tuple(classes), tuple(one.name for one in given), tuple(map(weapons.kind_of, carried)))


@lru_cache(maxsize=256)
def _masteries(game: Tables, classes: Classes, given: tuple[str, ...], kinds: tuple[str, ...]) -> dict[str, str]:
    row = next((one for one in game.features.values() if one.is_of_weapons), None)
    if not row:
        return {}
    of_kind = {kind: values["value"] for kind, values in row.choices.items()}
    named = [one for name in given if (one := game.named(name))]
    picked = [one.choice for one in named if one.row.name == row.name and one.choice]
    picked += [kind for kind, mastery in of_kind.items() if any(one.row.name == mastery for one in named)]
    if not picked:
        own = [(game.of_class(one.name).get(tables.key(row.name)), one.level) for one in classes]
        count = sum(tables.at_level(its_row.picks, level) for its_row, level in own if its_row)
        picked = [kind for kind in dict.fromkeys(kinds) if kind][:count]
    return {kind: of_kind[kind] for kind in picked if kind in of_kind}


def bonds(features: InForce, carried: Sequence[Weapon], weapon: Weapon) -> list[str]:
    """The features that have bonded this weapon. Each takes the kind that was picked, or else the best for melee."""
    found = []
    for name, feature in features.features.items():
        if feature.row and feature.row.bonds_a_weapon:
            melee = [one for one in carried if not one.ranged and one.name != weapons.UNARMED.name]
            picked = [one for one in melee if weapons.kind_of(one) in features.picks.get(name, ())]
            best = max(picked or melee, key=_worth, default=None)
            found += [feature.name] if best and best.name == weapon.name else []
    return found


def _worth(weapon: Weapon) -> tuple[bool, int]:
    terms = weapons.read_dice(weapon.damage).terms
    return bool(weapon.qualities), sum(term.count * (term.sides + 1) for term in terms if term.sides)


def with_features(means: Means, bearer: Character, names: Sequence[str]) -> Means:
    """The means with the tags of a weapon's mastery and item, and with the best ability that a rule allows."""
    means = replace(means, tags=means.tags.union(map(known.name_tag, filter(None, names))))
    for _, rule in [] if "strength" in means.tags else _that_fit(AttackWith, bearer, means):
        ability = rule.all(AttackWith)[0].ability
        modifier = bearer.ability_modifier(ability) if ability else bearer.spell_numbers[2]
        if modifier > (means.modifier or 0):
            tags = means.tags - {"str", "dex"} | ({ability} if ability else set())
            means = replace(means, tags=tags, modifier=modifier)
    return means


def _that_fit(kind: type, bearer: Character, means: Means) -> list[Active]:
    return [active for active in bearer.rules_at(kind) if known.hold(active, bearer, Facts(tags=means.tags))]


def as_used(weapon: Weapon, plain: Means, bearer: Character, item: Row | None) -> Weapon:
    """The weapon with the numbers that it is used with. `plain` is its means without any rule's better ability.

    A number that was stated holds what the features add already, but not what a passing condition does.
    """
    is_passing = any(active.feature.is_condition for active in _that_fit(AttackWith, bearer, plain))
    gain = (with_features(plain, bearer, ()).modifier or 0) - (plain.modifier or 0)
    plus = max(item.plus - weapon.magic, 0) if item else 0
    damage = weapons.read_dice(weapon.damage)
    for feature, rule in _that_fit(WeaponDice, bearer, plain):
        if feature.is_condition or weapon.damage_bonus is None:
            damage = with_dice(damage, rule.all(WeaponDice)[0].dice)
    # Some sheets print a weapon as it is under the spell that its wielder always casts on it.
    with_gain = (plain.modifier or 0) + gain + weapon.magic
    hit_lacks_it = is_passing and weapon.to_hit < with_gain + bearer.proficiency
    damage_lacks_it = is_passing and damage.flat_part < with_gain
    to_hit = gain + plus if weapon.to_hit_follows else gain * hit_lacks_it
    to_damage = gain + plus if weapons.damage_follows(weapon) else gain * damage_lacks_it
    to_damage -= gain if "off-hand" in weapon.properties else 0
    is_magical = item or _that_fit(Magical, bearer, plain)
    return weapon.but(
        to_hit=weapon.to_hit + to_hit,
        damage=damage.plus(to_damage).summed().written,
        properties=tuple(dict.fromkeys([*weapon.properties, "magical"])) if is_magical else weapon.properties,
    )


def dice_by_rules(bearer: Character, means: Means) -> list[SomeDice]:
    return [rule.all(WeaponDice)[0].dice for _, rule in _that_fit(WeaponDice, bearer, means)]


def with_dice(damage: Amount, dice: SomeDice) -> Amount:
    """The damage with these dice in place of its first term, if they are better."""
    first, *rest = damage.terms
    average_twice = first.count * (first.sides + 1) if first.sides else 2
    if dice.number * (dice.sides + 1) <= average_twice:
        return damage
    # An unarmed strike's plain 1 may have been summed with its modifier.
    left = [first.but(count=first.count - 1)] if not first.sides and first.count > 1 else []
    return damage.but(terms=[Term(count=dice.number, sides=dice.sides, type=first.type), *left, *rest])


def with_modifier_raised(weapon: Weapon, gain: int) -> Weapon:
    """A weapon whose ability's modifier is this much higher for a while."""
    weapon = weapon.but(to_hit=min(weapon.to_hit + gain, limits.NUMBER))
    if not (gain and weapon.damage) or "off-hand" in weapon.properties:
        return weapon
    return weapon.but(damage=weapons.read_dice(weapon.damage).plus(gain).summed().written)
