"""The steps of 5E's rules that a game may replace, each with its standard rule."""

from rules.core import limits
from rules.core.actions import (
    Damage,
    Rest,
)
from rules.core.by_game import by_game
from rules.core.conditions import Condition, inflicting
from rules.core.hits import Parts
from rules.core.house import House
from rules.core.refusal import Unable
from rules.core.report import Costs, Report
from rules.core.situation import Situation
from rules.fifth.actions import SlotsBack
from rules.fifth.activity import Activity, Infliction
from rules.fifth.features import standing
from rules.fifth.features.feature import Active
from rules.fifth.notation.effects import TakeShape
from rules.fifth.notation.standing import Number
from rules.fifth.resisting import Portion, Portions
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


@by_game
def afflicted(sheet: AnyFifthSheet, condition: Condition, report: Report) -> AnyFifthSheet:
    """The sheet with a condition that an activity has given it."""
    return sheet.but(conditions=inflicting(sheet.conditions, condition))


@by_game
def slot_to_spend(
    sheet: FifthSheet, least: int, wanted: int, spent: Costs, *, only_pact: bool = False
) -> tuple[Costs, int]:
    """The cost and the level of the slot that a rule spends: the `wanted` one, or else the lowest that will do."""
    raise Unable(f"{sheet.name} plays {sheet.game}, which has no spell slots.")


@by_game
def cost_of_casting(sheet: FifthSheet, spell: str, wanted: int, spent: Costs) -> tuple[Costs, int]:
    """The same, for a rule that casts a spell."""
    raise Unable(f"{sheet.name} plays {sheet.game}, which has no spells.")


@by_game
def having_spent_slots(sheet: AnyFifthSheet, cost: str, count: int, report: Report) -> AnyFifthSheet | None:
    """The sheet after paying a cost, or None if that is no spell slot."""
    return None


@by_game
def with_slots_back(sheet: AnyFifthSheet, slots: SlotsBack, report: Report) -> AnyFifthSheet:
    """The sheet after a rule has given back spell slots, if it has spent any."""
    return sheet


@by_game
def conditions_of_spell(sheet: FifthSheet, spell: str, slot: int) -> tuple[Infliction, ...]:
    """The conditions that a spell gives, when this character casts it with this slot."""
    return ()


@by_game
def casting_numbers(sheet: FifthSheet, active: Active) -> tuple[int, int] | None:
    """The spell DC and the spell modifier for a rule, if they may not be its bearer's usual ones."""
    return None


@by_game
def escape_dc(grappler: FifthSheet) -> int | None:
    """The DC to escape from a grapple that states none, or None if that is a contest."""
    return None


@by_game
def kinds_of_shape(sheet: FifthSheet, effect: TakeShape) -> dict[str, str]:
    """The kinds whose shape a rule lets this character take, with their labels."""
    return {}


@by_game
def shape_taken(sheet: FifthSheet, effect: TakeShape, typed: str) -> Activity:
    """What taking the shape of the kind that was typed does. The detail of its one condition is that kind."""
    raise Unable(f"{sheet.name} plays {sheet.game}, which has no shapes.")


@by_game
def out_of_borrowed_hp(sheet: AnyFifthSheet, damage: int, report: Report) -> tuple[AnyFifthSheet, int]:
    """The sheet and the damage that are left, once any that uses up a shape's hit points has ended that shape."""
    return sheet, damage


@by_game
def with_features_changed(sheet: AnyFifthSheet, before: AnyFifthSheet) -> AnyFifthSheet:
    """The sheet with all that follows from a feature that it has just gained or lost, such as its maximum."""
    gain = standing.total(Number.MAXIMUM, sheet) - standing.total(Number.MAXIMUM, before)
    maximum = min(max(sheet.max_hp + gain, 1), limits.NUMBER)
    return sheet.but(max_hp=maximum, hp=sheet.hp and min(max(sheet.hp + gain, 1), maximum)) if gain else sheet


@by_game
def when_spared(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    """The sheet after a blow that would have felled it, from someone who chose to knock it out."""
    report.tell(f"{sheet.name} is knocked out, and stable.")
    return sheet.but(
        hp=0, state="stable", resting=False, wakes_in=situation.own_dice.behind_the_screen().die("waking", 4)
    )


@by_game
def reduce_damage(sheet: FifthSheet, portions: Portions, hit: Damage) -> Portions:
    """The parts of a hit after the game's own reduction, such as DR.

    This step comes after halving for a save, and before resistance.
    """
    return portions


@by_game
def drained_by(sheet: AnyFifthSheet, hp: int, report: Report) -> AnyFifthSheet:
    """The sheet after an attack or a spell drains `hp` from its maximum. The standard rule leaves that to the GM."""
    report.tell(f"Up to the GM: their maximum would fall by {hp}.")
    return sheet


@by_game
def after_damage(
    sheet: AnyFifthSheet, before: AnyFifthSheet, through: Parts, situation: Situation, report: Report
) -> AnyFifthSheet:
    """The sheet after what follows a hit that it has lived through. `through` is what got past its defences."""
    return sheet


@by_game
def danger_at_zero(sheet: FifthSheet, house: House) -> str:
    """A sentence about whatever, besides the dice, decides the fate of someone who is dying."""
    return ""


@by_game
def danger_when_stable(sheet: FifthSheet, house: House) -> str:
    """A sentence about whatever still threatens someone who has just become stable, or "" if nothing does."""
    return ""


@by_game
def natural_healing(sheet: FifthSheet, rolled: int) -> Portion:
    """What a Hit Die, or other healing that is neither magic nor medicine, comes to."""
    return Portion(rolled)


@by_game
def long_rest_healing(sheet: FifthSheet, house: House, report: Report) -> int:
    """How many hit points a long rest restores."""
    return sheet.max_hp - sheet.hp


@by_game
def require_able_to_rest(sheet: FifthSheet) -> None:
    """Raise `Unable` for anything, besides dying, that keeps this character from resting."""


@by_game
def before_rest(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    """The sheet as a rest begins, before the rest heals anything."""
    return sheet


@by_game
def after_rest(sheet: AnyFifthSheet, rest: Rest, situation: Situation, report: Report) -> AnyFifthSheet:
    """The sheet after whatever else the game does at the end of a rest."""
    return sheet
