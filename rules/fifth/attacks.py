"""An attack, as the table asks for it and as its card tells of it."""

from rules.core.attacks import FIREARM_OPTIONS, Act, Attack, typed_modifiers
from rules.core.hits import Parts, damage_in_words
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import ADVANTAGE, Modifier
from rules.core.rolling.damage_types import DamageTypes
from rules.core.situation import Situation
from rules.core.status import AttackChoices
from rules.core.wording import series
from rules.fifth import extras, routine, saves
from rules.fifth.activity import Activity, Aim, Means
from rules.fifth.features import standing
from rules.fifth.moments import UNNAMED
from rules.fifth.notation.words import Deed
from rules.fifth.routine import Played
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

EXTRAS = {"close": "Within 5 ft", "advantage": "Advantage", "disadvantage": "Disadvantage"}
CHOICES = AttackChoices(modes={}, extras=EXTRAS)

_TIMES = {1: "", 2: " twice", 3: " three times", 4: " four times"}


def from_form(weapon: str, extras: set[str]) -> Attack:
    """Make an attack from what was picked on the Attack form. Advantage and disadvantage cancel, if both are ticked."""
    edges = extras & {"advantage", "disadvantage"}
    advantage = edges.pop() if len(edges) == 1 else None
    return Attack.checked({"weapon": weapon, "advantage": advantage, "close": "close" in extras})


def to_form(action: Attack) -> set[str]:
    """The Attack form's ticks to remember from this attack. Distance tends to last, and advantage does not."""
    return {"close"} if action.close else set()


def require_reachable(target: FifthSheet, situation: Situation, *, is_an_attack: bool) -> None:
    """Refuse a target whom nothing harmful could reach when the dice were rolled. An area is no attack."""
    earlier = saves.as_when_rolled(target, situation)
    if cause := standing.forbidding(Deed.BE_ATTACKED if is_an_attack else Deed.BE_TARGETED, earlier):
        where = f"is {target.predicate(cause.name)}, and " if cause.is_condition else ""
        raise Unable(f"{target.name} {where}cannot be {'attacked' if is_an_attack else 'reached'}.")


def aim(action: Attack, means: Means, *modifiers: Modifier) -> Aim:
    """Gather an attack's options into an `Aim`.

    `modifiers` are the game's own, and are listed before those that the table has typed.
    """
    return Aim(
        (*modifiers, *typed_modifiers(action)),
        action.close,
        action.roll,
        exact_damage=action.damage is not None,
        means=means,
        extras=action.extras,
        slots=action.slots,
    )


def for_hiding(action: Act, situation: Situation) -> list[Modifier]:
    """The advantage for attacking from hiding, if it applies.

    Only the first attack has it, and gives the attacker away.
    """
    return [Modifier("hidden", edge=ADVANTAGE)] if action.from_hiding and not situation.targets.earlier else []


def damage_of(action: Attack, usual: Amount, types: DamageTypes) -> Amount:
    """The damage to roll: the GM's correction if there is one, or else the weapon's `usual`."""
    return action.damage.resolved(types).in_place_of(usual) if action.damage else usual


def make(
    attacker: FifthSheet,
    activity: Activity,
    target: AnyFifthSheet,
    action: Attack,
    situation: Situation,
    report: Report,
    how: Aim,
) -> AnyFifthSheet:
    """Use an activity once on a target, which is all that an attack is in a game without firearms."""
    given = [name for name in FIREARM_OPTIONS if getattr(action, name) != Attack.model_fields[name].default]
    if given:
        raise Refused(f"{attacker.name} plays {attacker.game}, which has no {series(given, 'or')}. Leave that out.")
    target.require_alive()
    require_reachable(target, situation, is_an_attack=bool(activity.attack))
    if activity.attack and (save := extras.area(attacker, action)):
        activity = activity.but(attack=None, save=save)
    if activity.damage:
        activity = activity.but(damage=damage_of(action, activity.damage, attacker.damage_types))
    if action.damage:
        activity = activity.but(then=[following for following in activity.then if not following.damage])
    report.for_actor.used = activity.name
    if not activity.attack:
        report.head("is targeted")
        outcome = routine.play(activity, target, situation, report, how)
        if not activity.damage:
            announce_conditions(target, outcome, report)
        announce_effect(attacker, activity.name, outcome.sheet, report)
        return outcome.sheet

    # Each target is attacked with its own dice. An area's damage is rolled once for all who are in it.
    own_situation = situation.with_dice(situation.dice_for_target, situation.own_dice)
    outcome = routine.play(activity, target, own_situation, report, how)
    announce_roll(attacker.name, target, outcome, report)
    return outcome.sheet


def announce_roll(attacker: str, target: FifthSheet, outcome: Played[AnyFifthSheet], report: Report) -> None:
    blow = outcome.blow
    aimed = dict(outcome.aimed)
    if not target.npc:
        for type_, size in outcome.later_damage.items():
            aimed[type_] = aimed.get(type_, 0) + size
    announce_hits(attacker, target, blow.hits if blow else 0, aimed, report, crit=bool(blow and blow.crit))
    report.harmless = report.harmless and not outcome.has_riders
    if aimed and not blow:
        report.harmless = False
        report.title = report.title_for_players = f"{report.title}, but deals {damage_in_words(aimed)}"


def announce_conditions(before: FifthSheet, outcome: Played[AnyFifthSheet], report: Report) -> None:
    gained = [condition.name for condition in outcome.sheet.conditions if condition not in before.conditions]
    if outcome.sheet.dead:
        report.headline = report.for_players_once_real = "dies"
    elif gained:
        report.headline = report.for_players_once_real = (
            f"is {series([before.predicate(name) for name in dict.fromkeys(gained)])}"
        )
    elif not outcome.took_effect:
        report.headline = report.for_players_once_real = "is not affected"


def announce_effect(attacker: FifthSheet, weapon: str, target: FifthSheet, report: Report) -> None:
    """Write the heading of an attack that has no attack roll."""
    whose = attacker.name if weapon == UNNAMED else f"{attacker.name}'s {weapon}"
    lead = whose if whose == target.name else f"{whose}: {target.name}"
    # Healing names its source, which the lead has done already.
    report.title = f"{lead} {report.headline.removesuffix(f' ({weapon})')}"
    report.title_for_players = f"{lead} {report.for_players}"


def announce_hits(attacker: str, target: FifthSheet, hits: int, aimed: Parts, report: Report, *, crit: bool) -> None:
    """Write the heading of an attack. `attacker` is its subject, such as Mira, or Mira's Fire Bolt."""
    report.own_roll = True
    report.harmless = not hits
    report.rolled = sum(aimed.values())
    if not hits:
        report.head("is missed")
        report.title = report.title_for_players = f"{attacker} misses {target.name}"
        return
    how = _TIMES.get(hits, f" with {hits} rounds")
    if aimed:
        how += f" for {damage_in_words(aimed)}"
    if crit:
        how += ", critically"
    report.head(f"is hit{how}")
    report.title = report.title_for_players = f"{attacker} hits {target.name}{how}"
