"""A 5E character's attack on another."""

from rules.core import doing, names
from rules.core.by_game import by_game
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.wording import quoted, series
from rules.fifth import attacks
from rules.fifth.actions import Act, Attack
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


@by_game
def act_on(
    sheet: FifthSheet, target: AnyFifthSheet, action: Act, situation: Situation, report: Report
) -> AnyFifthSheet:
    """The target after `sheet` has done an `Act` to it. The standard rule knows only attacks."""
    if not isinstance(action, Attack):
        raise sheet.no_such(action.kind)
    if action.extras and not sheet.has_extras:
        raise Refused(f"{sheet.name} plays {sheet.game}, which has no extra. Leave that out.")
    return make_attack(sheet, target, action, situation, report)


@by_game
def make_attack(
    sheet: FifthSheet, target: AnyFifthSheet, action: Attack, situation: Situation, report: Report
) -> AnyFifthSheet:
    """The target after `sheet` has attacked it.

    The attacker's game decides how an attack is made. The target's game decides what its damage does.
    """
    activity = sheet.activities()[doing.weapon_named(sheet, action.weapon)]
    return attacks.make(sheet, activity, target, action, situation, report)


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
