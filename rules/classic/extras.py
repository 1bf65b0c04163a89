"""What features and lasting spells add to an attack with a weapon."""

import re
from dataclasses import replace

from rules.classic import features, lasting
from rules.classic.features import DIVINE_SMITE, EXTRA_ATTACK, SNEAK_ATTACK
from rules.classic.lasting import RAGE, RECKLESS_ATTACK
from rules.classic.magic import paying
from rules.classic.magic.paying import Payment
from rules.classic.sheet import ClassicSheet
from rules.classic.weapons import MOST_DICE, Style, read_dice
from rules.core import names
from rules.core.refusal import Refused, Unable
from rules.core.report import Costs, Report, Response, add_costs
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import ADVANTAGE, Modifier
from rules.core.situation import Situation
from rules.core.wording import did_you_mean, quoted
from rules.fifth import attacks, responses, saves
from rules.fifth.actions import Attack
from rules.fifth.activity import Activity
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

KNOCK_OUT = "Knock out"
FEATURES = (EXTRA_ATTACK, SNEAK_ATTACK, DIVINE_SMITE, RECKLESS_ATTACK)
_MOST_SMITE_DICE_IN_2014 = 5
_SMITTEN_HARDER = ("fiend", "undead")
_WITH_SLOT = re.compile(r"(.*?)\W*(?:(?:slot|level)\W*)?([1-9])\W*", re.IGNORECASE)


def read(attacker: ClassicSheet, typed: str) -> str:
    """A feature by its whole name, with any slot after it, or else dice."""
    text = names.unlabelled(typed).strip()
    with_slot = _WITH_SLOT.fullmatch(text)
    wanted = names.key(with_slot[1] if with_slot else text)
    feature = next((name for name in FEATURES if len(wanted) > 2 and wanted in names.key(name)), None)
    if feature and not attacker.has_feature(feature):
        raise Unable(f"{attacker.name} has no {feature}. Give its dice instead, as in extra:2d6.")
    if feature:
        return f"{feature} {with_slot[2]}" if with_slot and feature == DIVINE_SMITE else feature
    if not any(letter.isdigit() for letter in text):
        raise Refused(f"I don't know the extra {quoted(text)}.{did_you_mean(text, FEATURES)} Give a feature, or dice.")
    dice = read_dice(text)
    if dice.dice > MOST_DICE:
        raise Refused(f"An extra rolls at most {MOST_DICE} dice.")
    return dice.written


def require_fit(attacker: ClassicSheet, action: Attack, style: Style) -> None:
    if SNEAK_ATTACK in action.extras and not style.may_sneak:
        raise Unable(f"Sneak Attack needs a finesse or ranged weapon, which {action.weapon} is not.")
    if RECKLESS_ATTACK in action.extras and not style.uses_strength:
        raise Unable(f"Reckless Attack needs an attack with Strength, which {action.weapon} is not.")
    if (slot := _smite_asked(action)) is not None:
        if style.ranged:
            raise Unable(f"Divine Smite needs a melee weapon, which {action.weapon} is not.")
        paying.chosen(attacker, DIVINE_SMITE, 1, slot or None)


def _smite_asked(action: Attack) -> int | None:
    """The slot that was named for a Divine Smite, 0 for the lowest, or None if there is to be no smite."""
    asked = [extra.removeprefix(DIVINE_SMITE) for extra in action.extras if extra.startswith(DIVINE_SMITE)]
    return int(asked[0] or 0) if asked else None


def attack(
    attacker: ClassicSheet,
    activity: Activity,
    style: Style,
    target: AnyFifthSheet,
    action: Attack,
    situation: Situation,
    report: Report,
) -> AnyFifthSheet:
    """Make one attack, with all that features and lasting spells add to it, and return the target after it.

    Of several attacks in one action, the first that hits gets what is spent once.
    """
    spent: Costs = {}
    for earlier in situation.targets.earlier:
        add_costs(spent, earlier.for_actor.costs)
    smite = _smite(attacker, style, action, situation, spent)
    smites = smite and (responses.is_taken(situation, "attack", DIVINE_SMITE) or _is_first_smite(action, spent))
    added = _added_damage(attacker, style, saves.as_when_rolled(target, situation), action, spent)
    if smite and smites:
        added[DIVINE_SMITE] = _smite_damage(attacker, smite.level)
        activity = activity.but(one_more_die_against=_SMITTEN_HARDER)
    weapon = activity.name
    if activity.damage and not action.damage:
        causes = [cause for cause in added if cause[0].isalpha()]
        activity = _with_damage(activity, added).but(name=" + ".join([weapon, *causes]))

    is_reckless = style.uses_strength and (RECKLESS_ATTACK in action.extras or attacker.has(RECKLESS_ATTACK))
    reckless = [Modifier(RECKLESS_ATTACK, edge=ADVANTAGE)] if is_reckless else []
    aim = attacks.aim(action, *reckless, *attacks.for_hiding(action, situation))
    # One choice to knock out serves all the attacks of an action, so its key is not that of any one of them.
    whole_action = situation.with_dice(situation.dice, situation.own_dice.outermost())
    aim = replace(aim, knocks_out=responses.is_taken(whole_action, "attack", KNOCK_OUT))
    if aim.knocks_out and situation.targets.earlier and not target.awake:
        raise Unable(f"{attacker.name} holds back the other attacks.")
    after = attacks.make(attacker, activity, target, action, situation, report, aim)
    report.for_actor.used = weapon
    if report.harmless:
        return after

    add_costs(report.for_actor.costs, {f"used {cause}": 1 for cause in added if cause in (SNEAK_ATTACK, DIVINE_SMITE)})
    if smite and smites:
        add_costs(report.for_actor.costs, smite.costs)
    elif smite and not action.damage:
        report.responses += (_offer(DIVINE_SMITE, situation).but(harms=True),)
    is_melee = not style.ranged and not action.far
    # Knocking out would change nothing in 2014 for a troll, which is left stable at 0 HP anyway.
    is_spared_anyway = after.state == "stable" and attacker.edition == "2014"
    if is_melee and target.hp and not after.hp and not aim.knocks_out and not is_spared_anyway:
        report.responses += (_offer(KNOCK_OUT, whole_action).but(tells_result=True),)
    return after


def _offer(name: str, situation: Situation) -> Response:
    return Response(key=responses.key(situation, "attack", name), name=name, by=situation.by.id)


def _is_first_smite(action: Attack, spent: Costs) -> bool:
    return _smite_asked(action) is not None and f"used {DIVINE_SMITE}" not in spent


def _smite(attacker: ClassicSheet, style: Style, action: Attack, situation: Situation, spent: Costs) -> Payment | None:
    """How a Divine Smite on this hit would be paid for, if there can be one. In 2024 it takes the bonus action."""
    is_spell = attacker.edition == "2024"
    if style.ranged or not attacker.has_feature(DIVINE_SMITE):
        return None
    if is_spell and (f"used {DIVINE_SMITE}" in spent or attacker.has(RAGE)):
        return None
    if _is_first_smite(action, spent):
        return paying.chosen(attacker, DIVINE_SMITE, 1, _smite_asked(action) or None)
    return paying.cheapest(attacker, DIVINE_SMITE, 1, spent)


def _smite_damage(attacker: ClassicSheet, level: int) -> Amount:
    dice = level + 1 if attacker.edition == "2024" else min(level + 1, _MOST_SMITE_DICE_IN_2014)
    return Amount.of(dice, 8).but(type="radiant")


def _added_damage(
    attacker: ClassicSheet, style: Style, target: FifthSheet, action: Attack, spent: Costs
) -> dict[str, Amount]:
    added = lasting.added_damage(attacker.conditions, target.conditions, attacker.edition, weapon=True)
    if attacker.has(RAGE) and style.uses_strength:
        added[RAGE] = read_dice(str(features.rage_damage(attacker.class_level("Barbarian"))))
    for extra in action.extras:
        if extra == SNEAK_ATTACK and f"used {extra}" not in spent:
            added[extra] = Amount.of(features.sneak_attack_dice(attacker.class_level("Rogue")), 6)
        elif not extra.startswith(FEATURES):
            added[extra] = read_dice(extra)
    return added


def _with_damage(activity: Activity, added: dict[str, Amount]) -> Activity:
    def increased(damage: Amount) -> Amount:
        for more in added.values():
            damage = damage.added(more)
        return damage

    assert activity.damage
    others = [other.but(damage=increased(other.damage)) for other in activity.damage_if]
    return activity.but(damage=increased(activity.damage), damage_if=others)
