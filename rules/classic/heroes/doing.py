"""A hero's weapon, as a spell uses it."""

from dataclasses import replace

from rules.classic.heroes.hero import Hero
from rules.classic.magic import special
from rules.classic.wielder import in_the_hands_of
from rules.core import doing
from rules.fifth.activity import Activity


@special.weapon_in_spell.register(Hero)
def weapon_in_spell(hero: Hero, typed: str, modifier: int) -> Activity:
    if hero.shape:
        return special.stat_blocks_attack(hero, typed)
    weapon = hero.armoury()[doing.weapon_named(hero, typed)].but(to_hit_follows=True)
    wielder = replace(hero.wielder, str_modifier=modifier, dex_modifier=modifier)
    return hero.as_used(in_the_hands_of(wielder, weapon), wielder).activity
