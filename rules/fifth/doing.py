"""A 5E character as the one who attacks, or uses a feature."""

from collections.abc import Sequence

from rules.core import doing, names
from rules.core.actions import Action
from rules.core.attacks import Act, Attack
from rules.core.by_game import by_game
from rules.core.refusal import Unable
from rules.core.report import Costs, Report, add_costs
from rules.core.situation import NO_ACTOR, ActorFacts, Situation, Surroundings
from rules.core.wording import quoted, series
from rules.fifth import attacks, costs, extras, using
from rules.fifth.actions import UseFeature
from rules.fifth.activity import Means
from rules.fifth.features import tables
from rules.fifth.features.facts import name_tag
from rules.fifth.notation.words import Expiry
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


@by_game
def act_on(
    sheet: FifthSheet, target: AnyFifthSheet, action: Act, situation: Situation, report: Report
) -> AnyFifthSheet:
    """The target after `sheet` has done an `Act` to it."""
    if isinstance(action, UseFeature):
        return using.use(sheet, target, action, situation, report)
    if not isinstance(action, Attack):
        raise sheet.no_such(action.kind)
    return make_attack(sheet, target, action, situation, report)


@by_game
def make_attack(
    sheet: FifthSheet, target: AnyFifthSheet, action: Attack, situation: Situation, report: Report
) -> AnyFifthSheet:
    """The target after `sheet` has attacked it.

    The attacker's game decides how an attack is made. The target's game decides what its damage does.
    """
    activity = sheet.activities()[doing.weapon_named(sheet, action.weapon)]
    aim = attacks.aim(action, means_of(sheet, action))
    return attacks.make(sheet, activity, target, action, situation, report, aim)


@by_game
def means_of(sheet: FifthSheet, action: Attack) -> Means:
    """What kind of attack this is."""
    tags = {"weapon", "melee", "str", name_tag(doing.weapon_named(sheet, action.weapon))}
    return Means(frozenset(tags), modifier=sheet.ability_modifier("str"))


@by_game
def every_means(sheet: FifthSheet) -> list[Means]:
    """Every kind of attack that this character can make."""
    return [means_of(sheet, Attack(weapon=name)) for name in sheet.activities()]


@doing.prepared.register(FifthSheet)
def prepared(sheet: FifthSheet, action: Action) -> Action:
    if isinstance(action, UseFeature) and (name := _separate_attack(sheet, action.name)):
        action = Attack(weapon=doing.weapon_named(sheet, ""), extras=(name,))
    if isinstance(action, UseFeature):
        return using.prepared(sheet, action)
    if isinstance(action, Attack) and action.extras:
        return extras.prepared(sheet, action, lambda attack: means_of(sheet, attack))
    return action


def _separate_attack(sheet: FifthSheet, typed: str) -> str:
    """The whole name of the feature that was typed, if to use it is to attack."""
    return next((one.name for one in extras.separate_attacks(sheet) if tables.key(one.name) == tables.key(typed)), "")


@doing.is_usual.register(FifthSheet)
def is_usual(sheet: FifthSheet, action: Action) -> bool:
    return not (isinstance(action, Attack) and extras.is_a_separate_attack(sheet, action))


@doing.covers_an_area.register(FifthSheet)
def covers_an_area(sheet: FifthSheet, action: Action) -> bool:
    return isinstance(action, Attack) and extras.area(sheet, action) is not None


@doing.is_between_turns.register(FifthSheet)
def is_between_turns(sheet: FifthSheet, action: Action) -> bool:
    return sheet.may_attack_out_of_turn


@doing.repeated.register(FifthSheet)
def repeated(sheet: FifthSheet, action: Action, around: Surroundings) -> Action | None:
    again = action.again()
    return extras.repeated(sheet, again, around) if isinstance(again, Attack) and again.extras else again


@doing.strikes.register(FifthSheet)
def strikes(sheet: FifthSheet, action: Action) -> list[Action]:
    count = extras.attacks_in(sheet, action) if isinstance(action, Attack) else 1
    return [action] * count if count > 1 else []


@doing.after_acting.register(FifthSheet)
def after_acting(
    sheet: AnyFifthSheet, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
) -> AnyFifthSheet:
    """The actor after paying for an action and for its rules, without whatever lasted until their next attack."""
    owed: Costs = dict(action.own_costs) if isinstance(action, Act) else {}
    for on_target in reports:
        add_costs(owed, on_target.for_actor.costs)
    sheet = costs.paid(sheet, owed, report, in_fight=by.in_fight)
    has_attacked = isinstance(action, Act) and any(on_target.own_roll for on_target in reports)
    return sheet.without_what_expires(Expiry.ATTACK) if has_attacked else sheet


@doing.weapon_named.register(FifthSheet)
def weapon_named(sheet: FifthSheet, typed: str) -> str:
    known = list(sheet.activities())
    if not known:
        raise Unable(f"{sheet.name} has nothing to attack with. Use /damage.")
    key = names.key(names.unlabelled(typed))
    exact = [name for name in known if names.key(name) == key]
    starting = [name for name in known if names.key(name).startswith(key)]
    matching = exact or starting or [name for name in known if key in names.key(name)]
    if len(matching) == 1 or not typed:
        return matching[0]
    raise Unable(f"{sheet.name} has no one attack named {quoted(typed)}. Pick {series(known, 'or')}.")
