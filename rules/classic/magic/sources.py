"""The spells that a character's features give them, and the numbers that each spell is cast with."""

from typing import NamedTuple

from rules.classic.features import BORROWED, SINGLE_TARGET, SPREADING
from rules.classic.sheet import ClassicSheet
from rules.classic.spells import tables
from rules.classic.spells.spell import Spell
from rules.core.rolling.d20 import Ability
from rules.fifth.features import standing
from rules.fifth.features.activities import BASE_DC
from rules.fifth.features.facts import Facts, name_tag
from rules.fifth.features.feature import Feature
from rules.fifth.notation.standing import CanCast, CastFrom, Know, Number


class Numbers(NamedTuple):
    dc: int
    to_hit: int
    modifier: int

    def with_modifier(self, modifier: int) -> "Numbers":
        change = modifier - self.modifier
        return Numbers(self.dc + change, self.to_hit + change, modifier)


def spells_of(sheet: ClassicSheet) -> list[str]:
    """Their own list, and then whatever their features add to it."""
    given = [effect.spell for _, effect in standing.that_hold(Know, sheet)]
    given += [effect.spell for _, effect in standing.that_hold(CanCast, sheet)]
    return list(dict.fromkeys([*sheet.spells, *map(str, given)]))


def is_known(sheet: ClassicSheet, name: str) -> bool:
    """Whether they can cast it with slots of their own."""
    known = [*sheet.spells, *(effect.spell for _, effect in standing.that_hold(Know, sheet))]
    return any(tables.is_same(name, one) for one in known)


def without_a_slot(sheet: ClassicSheet, name: str) -> list[tuple[Feature, CanCast]]:
    return [
        (feature, effect)
        for feature, effect in standing.that_hold(CanCast, sheet)
        if tables.is_same(effect.spell, name)
    ]


def tags_of(sheet: ClassicSheet, spell: Spell, source: str) -> frozenset[str]:
    """What rules can ask of a spell. One that is cast from an item is no class's."""
    by_feature = sheet.feature(source) if source else None
    is_an_items = by_feature and by_feature.row and by_feature.row.is_item
    of_classes = [] if is_an_items else sheet.classes_for(spell)
    tags = {"spell", "leveled" if spell.level else "cantrip", spell.school, name_tag(spell.name), *of_classes}
    tags |= {SINGLE_TARGET} if spell.targets == spell.strikes == 1 and not spell.on_self else set()
    tags |= {SPREADING} if spell.more_targets else set()
    return frozenset(tags)


def tags_of_givers(sheet: ClassicSheet, spell: Spell) -> frozenset[str]:
    """The tags of the features that give a spell, and of those that they come from.

    They are kept out of `tags_of`, since an item's bonus "with" its own name is not for the spells that it gives.
    """
    givers = [feature for feature, know in standing.that_hold(Know, sheet) if tables.is_same(know.spell, spell.name)]
    givers += [feature for feature, _ in without_a_slot(sheet, spell.name)]
    parents = [one.row.comes_from for one in givers if one.row and one.row.comes_from]
    return frozenset(map(name_tag, [*(one.name for one in givers), *parents]))


def numbers(sheet: ClassicSheet, spell: Spell, source: str) -> Numbers:
    """`source` is the feature that it is cast by, if any."""
    dc, to_hit, modifier = sheet.spell_numbers
    facts = Facts(tags=tags_of(sheet, spell, source))
    dc += standing.total(Number.SPELL_DC, sheet, facts) - standing.total(Number.SPELL_DC, sheet)
    own = next((effect for feature, effect in without_a_slot(sheet, spell.name) if feature.name == source), None)
    if ability := ability_by_feature(sheet, spell, source) or sheet.ability_for(spell):
        dc, to_hit, modifier = Numbers(dc, to_hit, modifier).with_modifier(sheet.ability_modifier(ability))
    stated = sheet.described.get(spell.name)
    if own and own.dc:
        return Numbers(own.dc, own.dc - BASE_DC, modifier)
    if stated:
        return Numbers(stated.dc or dc, to_hit if stated.to_hit is None else stated.to_hit, modifier)
    return Numbers(dc, to_hit, modifier)


def ability_by_feature(sheet: ClassicSheet, spell: Spell, source: str) -> Ability | None:
    """A species' or a feat's spell has its own ability even when a slot is spent on it. Of several, the best counts."""
    paying = sheet.feature(source) if source else None
    if paying and (of_its_class := sheet.ability_of_class_with(paying)):
        return of_its_class
    found = [effect.ability for _, effect in without_a_slot(sheet, spell.name) if effect.ability]
    if sheet.rules_at(CastFrom):
        givers = tags_of_givers(sheet, spell)
        is_borrowed = not (spell.level or givers or sheet.classes_for(spell))
        facts = Facts(tags=tags_of(sheet, spell, source).union(givers, [BORROWED] if is_borrowed else []))
        found += [effect.ability for _, effect in standing.that_hold(CastFrom, sheet, facts)]
    return max(found, key=sheet.ability_modifier, default=None)
