"""The actions that only a hero is the target of."""

from collections.abc import Collection

from rules.classic import playing as classic_playing
from rules.classic import weapons
from rules.classic.actions import Arm
from rules.classic.heroes import description, editing
from rules.classic.heroes.hero import Hero
from rules.classic.weapons import Weapon
from rules.core import doing, limits, names, steps
from rules.core.actions import Action, Edit
from rules.core.attacks import EditWeapon, RemoveWeapon
from rules.core.refusal import Unable
from rules.core.report import Report, Step
from rules.core.rolling.d20 import D20Test
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.fifth import giving
from rules.fifth.actions import LevelUp
from rules.fifth.features import standing, stated
from rules.fifth.features.facts import Facts


def _armed(hero: Hero, weapon: Weapon, typed: Collection[str], report: Report) -> Hero:
    """`typed` has the options of /weapon add that may just have been given."""
    others = [one for one in hero.weapons if names.key(one.name) != names.key(weapon.name)]
    if len(others) >= limits.WEAPONS:
        raise Unable(f"{hero.name} has {limits.WEAPONS} weapons, the most allowed. Remove one first.")
    alone = hero.but(weapons=[hero.in_hand(weapon)])
    (weapon,) = alone.without_bonuses(stated.of_weapon(weapon.name, typed)).weapons
    report.head(f"is armed: {weapon.name}" if len(others) == len(hero.weapons) else f"has {weapon.name} changed")
    armed = hero.but(weapons=[weapon if one not in others else one for one in hero.weapons])
    armed = armed if weapon in armed.weapons else hero.but(weapons=[*others, weapon])
    armed = armed if weapon.to_hit_follows or "to_hit" not in typed else armed.but(new_choices=())
    report.confide(description.weapon(armed, weapon))
    for item in filter(None, [weapons.item_in(weapon.name, hero.edition)]):
        feature = armed.feature(item.name)
        report.add_steps(Step(text=f"• {rule}") for rule in (feature.rules if feature else ()))
    if weapon.to_hit_follows and not standing.is_proficient(
        D20Test.ATTACK, armed, Facts(tags=armed.means_with(weapon).tags)
    ):
        report.confide("Their class is not proficient with it. If they are, give to_hit.")
    return giving.with_counters_for(armed, hero)


def _disarmed(hero: Hero, typed: str, report: Report) -> Hero:
    name = doing.weapon_named(hero, typed)
    if not names.among(hero.weapons, name):
        raise Unable("Every hero has an Unarmed Strike. To change its numbers, use /weapon add with that name.")
    report.head(f"no longer has {name}")
    return giving.with_counters_for(hero.but(weapons=[one for one in hero.weapons if one.name != name]), hero)


@steps.play.register(Hero)
def play(hero: Hero, action: Action, situation: Situation, report: Report) -> Sheet | None:
    match action:
        case EditWeapon():
            weapons.require_no_firearm(action.options, hero.name)
            old = hero.armoury()[doing.weapon_named(hero, action.name)]
            return _armed(hero, weapons.edited(old, action.options), action.options, report)
        case Arm():
            return _armed(hero, action.weapon, ("to_hit", "damage"), report)
        case RemoveWeapon():
            return _disarmed(hero, action.name, report)
        case Edit():
            return editing.edit(hero, action, report)
        case LevelUp():
            return editing.level_up(hero, action, situation, report)
    return classic_playing.play(hero, action, situation, report)


@steps.updated_to.register(Hero)
def updated_to(hero: Hero, new: Hero, unstated: Collection[str]) -> Hero:
    return editing.updated(hero, new, unstated)
