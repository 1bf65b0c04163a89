"""What each game decides when an action reaches one of its sheets."""

from collections.abc import Collection, Iterable

from rules.core import counters
from rules.core.actions import (
    Action,
    Terms,
)
from rules.core.by_game import by_game
from rules.core.conditions import Condition
from rules.core.features import Definition
from rules.core.house import House
from rules.core.report import Report
from rules.core.sheet import Sheet, SomeSheet
from rules.core.situation import Situation
from rules.core.status import Owed


@by_game
def at_ending(sheet: SomeSheet, condition: Condition, situation: Situation, report: Report) -> SomeSheet:
    """The sheet after the start or end of a turn that a condition waits for. A game with saves may roll one."""
    report.tell(f"{sheet.name} is no longer {sheet.predicate(condition.name)}.")
    return sheet.replacing(condition, None)


@by_game
def at_stake(sheet: Sheet, action: Action, house: House) -> set[str]:
    """What the start or end of a turn, or a rest, would cost this character or deny them, as they are now."""
    raise NotImplementedError


@by_game
def terms(sheet: Sheet, action: Action) -> Terms:
    """Who may do this action to this sheet, and when it waits for the GM."""
    return action.terms()


@by_game
def is_missed_by(sheet: Sheet, action: Action) -> bool:
    """Whether the GM should hear that an action on the whole party left this character of theirs out."""
    return False


@by_game
def owed(sheet: Sheet, house: House) -> Owed | None:
    """What the sheet is waiting for, such as a death save, or None. A prompt asks for it."""
    raise NotImplementedError


@by_game
def after_any(sheet: SomeSheet, before: Sheet, action: Action, situation: Situation, report: Report) -> SomeSheet:
    """The sheet after any last changes that its game makes, whichever action has just been played on it."""
    return sheet


@by_game
def play(sheet: Sheet, action: Action, situation: Situation, report: Report) -> Sheet | None:
    """Apply one of the game's own rules, or give None if it has none for this action."""
    raise NotImplementedError


@by_game
def updated_to(sheet: SomeSheet, new: SomeSheet, unstated: Collection[str]) -> SomeSheet:
    """This sheet with the numbers that a newer copy states. Its damage, conditions and spent uses stay."""
    stated = {field: getattr(new, field) for field in sheet.editable if field not in unstated}
    maximum = sheet.max_hp if "max_hp" in unstated else new.max_hp
    renewed = counters.replaced_by(sheet.counters, new.counters)
    return sheet.but(**stated, counters=renewed, max_hp=maximum, hp=sheet.hp_out_of(maximum))


@by_game
def arrived(sheet: SomeSheet, definitions: Iterable[Definition], report: Report) -> SomeSheet:
    """A sheet that has just come into a campaign, with the library's rules. The report says what is not played."""
    return sheet
