"""What each game decides about the character who does an action."""

from collections.abc import Sequence

from rules.core.actions import (
    Action,
)
from rules.core.by_game import by_game
from rules.core.report import Report
from rules.core.sheet import Sheet, SomeSheet
from rules.core.situation import NO_ACTOR, ActorFacts, Surroundings


@by_game
def weapon_named(sheet: Sheet, typed: str) -> str:
    """The whole name of the weapon that was typed, or of the first if nothing was."""
    raise sheet.no_such("attack")


@by_game
def prepared(sheet: Sheet, action: Action) -> Action:
    """The action as it is to be stored, with whatever the sheet decides filled in, such as a spell's slot."""
    return action


@by_game
def repeated(sheet: Sheet, action: Action, around: Surroundings) -> Action | None:
    """What one tap on Again would do now, if that is offered. It spends no slot or use."""
    return action.again()


@by_game
def from_hiding(sheet: Sheet, action: Action, *, counts: bool = True) -> Action:
    """The action as this character makes it while hidden. Without `counts`, the GM has said that gives nothing."""
    return action


@by_game
def require_number_of_targets(sheet: Sheet, action: Action, count: int) -> None:
    """Refuse a prepared action that is aimed at more targets than it takes."""


@by_game
def strikes(sheet: Sheet, action: Action) -> list[Action]:
    """The separate attacks that an action is made of, to be dealt round its targets. Most actions have none."""
    return []


@by_game
def covers_an_area(sheet: Sheet, action: Action) -> bool:
    """Whether the action reaches all of its targets at once, and so cannot be one share of a group's attack."""
    return False


@by_game
def may_wait(sheet: Sheet, action: Action) -> int:
    """How many such actions by this character may wait at once for one target. Several count in their order."""
    return 1


@by_game
def ready_for(sheet: Sheet, action: Action) -> bool:
    """Whether this character has what they would use up in doing this to someone."""
    return True


@by_game
def is_usual(sheet: Sheet, action: Action) -> bool:
    """Whether a turn card may offer the action again. For an enemy, that must not tell players what it has left."""
    return True


@by_game
def is_between_turns(sheet: Sheet, action: Action) -> bool:
    """Whether the action is meant to be done in someone else's turn."""
    return False


@by_game
def summoned(sheet: Sheet, action: Action, reports: Sequence[Report] = (), by: ActorFacts = NO_ACTOR) -> list[Sheet]:
    """The creatures that a prepared action brings. They are all alike, and have yet to be given their own names."""
    return []


@by_game
def after_acting(
    sheet: SomeSheet, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
) -> SomeSheet:
    """This sheet after it has been the actor of an action, given the report on each target.

    It is called once for the whole action. Here the actor pays, and is changed by what they did.
    """
    return sheet
