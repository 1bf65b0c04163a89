"""What befalls a monster: the start of its turn, and changes to its actions."""

from rules.classic import playing as classic_playing
from rules.classic import weapons
from rules.classic.actions import Arm
from rules.classic.classes import ClassLevel
from rules.classic.creatures.parts import MOST_ACTIONS, MonsterAction
from rules.classic.heroes import editing
from rules.classic.heroes.hero import Hero
from rules.classic.monsters import recharging
from rules.classic.monsters.monster import Monster
from rules.classic.wielder import Wielder, in_the_hands_of
from rules.core import doing, steps
from rules.core.actions import Action, Edit, EndTurn
from rules.core.attacks import EditWeapon, RemoveWeapon
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.fifth import playing as fifth_playing

_ANY_WEAPON = (ClassLevel(name="Monster", level=1, hit_die=8),)  # A class that is not known has every proficiency.


@fifth_playing.start_turn.register(Monster)
def start_turn(monster: Monster, situation: Situation, report: Report) -> Monster:
    monster = recharging.recharged(recharging.with_legendary_actions_open(monster, situation), situation, report)
    return fifth_playing.start_turn.standard(monster, situation, report)


@fifth_playing.start_turn.register(Hero)
def start_turn_in_a_shape(hero: Hero, situation: Situation, report: Report) -> Hero:
    hero = recharging.recharged(hero, situation, report) if hero.shape else hero
    return fifth_playing.start_turn.standard(hero, situation, report)


def _armed(monster: Monster, weapon: weapons.Weapon, report: Report) -> Monster:
    strength, dexterity = monster.ability_modifier("str"), monster.ability_modifier("dex")
    wielder = Wielder(_ANY_WEAPON, monster.edition, monster.proficiency, strength, dexterity)
    weapon = in_the_hands_of(wielder, weapon)
    new = MonsterAction(name=weapon.name, activity=weapon.activity, ranged=weapon.ranged)
    old = monster.repertoire.named(new.name)
    if not old and len(monster.actions) >= MOST_ACTIONS:
        raise Unable(f"{monster.name} has {MOST_ACTIONS} actions, the most allowed. Remove one first.")
    report.head(f"is armed: {weapon.name}")
    report.confide(monster.repertoire.label(new))
    if item := weapons.item_in(weapon.name, monster.edition):
        report.confide(f"Not played for a monster: the powers of {item.name}. Put any further dice in damage.")
    return monster.but(
        actions=[new if one is old else one for one in monster.actions] if old else (*monster.actions, new)
    )


def _with_attack_edited(monster: Monster, edit: EditWeapon, report: Report) -> Monster:
    """The monster with one attack's numbers edited. What comes with a hit, such as a poison, stays."""
    weapons.require_no_firearm(edit.options, monster.name)
    old = monster.repertoire.named(doing.weapon_named(monster, edit.name))
    activity = old.activity if old else None
    if not old or not activity or not activity.attack or not activity.damage:
        raise Unable("Only an attack that deals damage can be edited. Replace any other action with /weapon add.")
    own = {"damage": activity.damage.written, "to_hit": activity.attack.bonus, "crit": activity.attack.crit_from}
    weapon = weapons.made("attack", {**own, **edit.options})
    damage = weapons.read_dice(weapon.damage).in_place_of(activity.damage).plus(weapon.damage_bonus or 0)
    qualities = weapon.qualities if "properties" in edit.options else activity.qualities
    new = old.but(activity=activity.but(attack=weapon.activity.attack, damage=damage, qualities=qualities))
    report.head(f"has {old.name} edited", "is armed")
    report.confide(monster.repertoire.label(new))
    return monster.but(actions=[new if one is old else one for one in monster.actions])


def _disarmed(monster: Monster, typed: str, report: Report) -> Monster:
    name = doing.weapon_named(monster, typed)
    report.head(f"no longer has {name}")
    return monster.but(actions=[action for action in monster.actions if name not in (action.name, *action.strikes)])


@steps.play.register(Monster)
def play(monster: Monster, action: Action, situation: Situation, report: Report) -> Sheet | None:
    match action:
        case EndTurn() if monster.late_legendary:
            return play(monster.but(late_legendary=()), action, situation, report)
        case EditWeapon():
            return _with_attack_edited(monster, action, report)
        case Arm():
            return _armed(monster, action.weapon, report)
        case RemoveWeapon():
            return _disarmed(monster, action.name, report)
        case Edit():
            return editing.edited(monster, action, editing.shared_changes, report).refreshed(monster)
    return classic_playing.play(monster, action, situation, report)
