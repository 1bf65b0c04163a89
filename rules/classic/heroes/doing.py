"""A hero as the one who attacks or inspires."""

from dataclasses import replace

from rules.classic import doing as classic_doing
from rules.classic import features, weapons
from rules.classic.actions import Inspire
from rules.classic.features import EXTRA_ATTACK
from rules.classic.heroes import uses
from rules.classic.heroes.hero import Hero
from rules.classic.magic import special
from rules.core import doing
from rules.core.actions import Action
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import doing as fifth_doing
from rules.fifth.actions import Act, Attack
from rules.fifth.activity import Activity
from rules.fifth.sheet import AnyFifthSheet


@special.weapon_in_spell.register(Hero)
def weapon_in_spell(hero: Hero, typed: str, modifier: int) -> Activity:
    weapon = hero.armoury()[doing.weapon_named(hero, typed)].but(to_hit_follows=True)
    wielder = replace(hero.wielder, str_modifier=modifier, dex_modifier=modifier)
    return weapons.in_the_hands_of(wielder, weapon).activity


@doing.strikes.register(Hero)
def strikes(hero: Hero, action: Action) -> list[Action]:
    if isinstance(action, Attack) and EXTRA_ATTACK in action.extras:
        return [action] * features.attacks(hero.classes)
    return classic_doing.strikes(hero, action)


@fifth_doing.act_on.register(Hero)
def act_on(hero: Hero, target: AnyFifthSheet, action: Act, situation: Situation, report: Report) -> AnyFifthSheet:
    if isinstance(action, Inspire):
        return uses.inspire(hero, target, report)
    return classic_doing.act_on(hero, target, action, situation, report)
