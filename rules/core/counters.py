"""Named numbers that a rest refills."""

from typing import Self

from pydantic import model_validator

from rules.core import limits, names
from rules.core.actions import Refill, RemoveCounter, Rest, SetCounter, UseCounter
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.values import Count, Label, Positive, Value
from rules.core.wording import quoted

_REFILLED_BY = {"short": ("short", "long"), "long": ("long",), "never": (), "one": ("short", "long")}
_HOW = {"never": "No rest refills it.", "one": "A short rest gives one use back, and a long rest all."}


class Counter(Value):
    name: Label
    max: Positive
    left: Count
    refill: Refill = "long"

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.left > self.max:
            raise ValueError("left is above max")
        return self

    def __str__(self) -> str:
        return f"{self.name} {self.left}/{self.max}"


Counters = tuple[Counter, ...]


def changed(held: Counters, action: SetCounter | UseCounter | RemoveCounter, bearer: str, report: Report) -> Counters:
    """Return the counters that a character has after the action. `bearer` is the character's name."""
    old = names.among(held, action.name)
    if isinstance(action, SetCounter):
        new = _full_counter(action, old, report)
        return _replaced(held, old, new) if old else (*held, new)
    if not old:
        raise Unable(f"{bearer} has no counter named {quoted(action.name)}. Make one with /counter set.")
    if isinstance(action, RemoveCounter):
        report.head(f"no longer has {old.name}", "is prepared")
        return tuple(counter for counter in held if counter is not old)
    if action.count > old.left:
        raise Unable(f"{bearer} has {old.left} {old.name} left, not {action.count}.")
    new = old.but(left=old.left - action.count)
    times = f"{action.count} × " if action.count > 1 else ""
    report.head(f"uses {times}{old.name}", "uses an ability")
    report.confide(f"{new} left.")
    return _replaced(held, old, new)


def _full_counter(action: SetCounter, old: Counter | None, report: Report) -> Counter:
    default_refill = old.refill if old else "long"
    refill = action.refill or default_refill
    counter = Counter(name=names.label(action.name), max=action.max, left=action.max, refill=refill)
    report.head(f"has {counter}", "is prepared")
    report.confide(how_it_refills(counter))
    return counter


def how_it_refills(counter: Counter) -> str:
    return _HOW.get(counter.refill, f"A {counter.refill} rest refills it.")


def _replaced(counters: Counters, old: Counter, new: Counter) -> Counters:
    return tuple(new if counter is old else counter for counter in counters)


def refilled(held: Counters, rest: Rest, report: Report) -> Counters:
    after = []
    regained = []
    for counter in held:
        if rest.length in _REFILLED_BY[counter.refill] and counter.left < counter.max:
            only_one = counter.refill == "one" and rest.length == "short"
            counter = counter.but(left=counter.left + 1 if only_one else counter.max)
            regained.append(str(counter))
        after.append(counter)
    if regained:
        report.confide(f"Refilled: {', '.join(regained)}.")
    return tuple(after)


def following_class(held: Counters, given_before: Counters, given_now: Counters) -> Counters:
    """Update the counters for a change in those that a character's class gives.

    A counter follows its class unless the table has set another maximum. What was spent stays spent.
    """
    kept = []
    for counter in held:
        old, new = names.among(given_before, counter.name), names.among(given_now, counter.name)
        if not old or counter.max != old.max:
            kept.append(counter)
        elif new:
            refill = new.refill if counter.refill == old.refill else counter.refill
            kept.append(spent_like(new, counter).but(refill=refill))
    gained = [counter for counter in given_now if not names.among(held, counter.name)]
    return (*kept, *gained)[: limits.ALL_COUNTERS]


def capped_by(held: Counters, others: Counters) -> Counters:
    most = {counter.name: counter.left for counter in others}
    return tuple(one.but(left=most[one.name]) if most.get(one.name, one.left) < one.left else one for one in held)


def spent_like(new: Counter, old: Counter | None) -> Counter:
    return new.but(left=max(new.max - (old.max - old.left), 0)) if old else new


def replaced_by(held: Counters, stated: Counters) -> Counters:
    """The counters that a newer sheet states, less what has been spent of each, and then those that it does not."""
    renewed = [spent_like(new, names.among(held, new.name)) for new in stated]
    return (*renewed, *(old for old in held if not names.among(stated, old.name)))[: limits.ALL_COUNTERS]
