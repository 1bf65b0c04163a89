"""Regeneration as numbers, which is how a stat block and an export have it, and as the rules that a sheet keeps."""

from typing import Any

from rules.core import limits
from rules.core.features import GivenFeature
from rules.core.values import Positive, Value, sparse
from rules.core.wording import series
from rules.fifth.features import marks
from rules.fifth.features.numbers import worked
from rules.fifth.notation import effects
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import FifthSheet

NAME = "Regeneration"


class Regeneration(Value):
    hp: Positive
    stopped_by: tuple[str, ...] = sparse(())  # Damage of these types stops it for one turn.
    even_at_zero: bool = sparse(False)
    not_in: tuple[str, ...] = sparse(())  # It does not work in these surroundings, each of which is a condition.
    is_stopped: bool = sparse(False)
    is_asked: bool = sparse(False)  # It works only somewhere that the bot cannot see, so the GM is asked.

    @property
    def feature(self) -> GivenFeature:
        facts = ["this is not stopped"] if self.stopped_by else []
        facts += [] if self.even_at_zero else ["I am not down"]
        facts += [f'I am not "In {where}"' for where in self.not_in]
        heading = f"when my turn starts{', I may' if self.is_asked else ''}"
        rules = [f"{heading}: regain {self.hp} HP" + (f" if {' and '.join(facts)}" if facts else "")]
        if self.stopped_by:
            rules.append(f"when I take {series(self.stopped_by, 'or')} damage: this stops for a turn")
        if self.even_at_zero:
            rules.append("when I drop to 0 HP: stay down")
        if self.even_at_zero and self.stopped_by:
            moments = (Moment.TURN_STARTS, Moment.FIGHT_ENDS)
            rules += [f"when {moment}: I die if this is stopped and I am down" for moment in moments]
        return GivenFeature(name=NAME, does="; ".join(rules), innate=True)


def add_to(values: dict[str, Any], regeneration: Regeneration) -> None:
    """Put it among the values of a sheet, unless those have its rules already."""
    held, used = values.get("features", []), values.get("used", [])
    if isinstance(held, list) and isinstance(used, list) and not any(NAME in str(one) for one in held):
        values["features"] = [*held, regeneration.feature]
        values["used"] = [*used, marks.stopped(NAME)] if regeneration.is_stopped else used


def of(sheet: FifthSheet) -> Regeneration | None:
    feature = sheet.feature(NAME)
    rules = feature.rules if feature else ()
    hp = sum(worked(regain.amount, sheet).highest for rule in rules for regain in rule.all(effects.Regain))
    if hp < 1:
        return None
    return Regeneration(
        hp=min(hp, limits.NUMBER),
        stopped_by=tuple(
            type_ for rule in rules if rule.trigger and rule.has(effects.StopThis) for type_ in rule.trigger.tags
        ),
        even_at_zero=any(rule.has(effects.StayDown) for rule in rules),
        is_asked=any(rule.is_optional for rule in rules),
        is_stopped=marks.stopped(NAME) in sheet.used,
    )
