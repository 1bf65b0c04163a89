"""Named numbers that a rest refills."""

from typing import Self

from pydantic import model_validator

from rules import limits, names
from rules.actions import Refill, RemoveCounter, Rest, SetCounter, UseCounter
from rules.refusal import Unable
from rules.report import Report
from rules.values import Count, Label, Positive, Value
from rules.wording import quoted

_REFILLED_BY = {"short": ("short", "long"), "long": ("long",), "never": ()}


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
    old = names.among(held, action.name)
    if isinstance(action, SetCounter):
        if not old and len(held) >= limits.COUNTERS:
            raise Unable(f"{bearer} has {limits.COUNTERS} counters, the most allowed. Remove one first.")
        refill = action.refill or (old.refill if old else "long")
        new = Counter(name=names.label(action.name), max=action.max, left=action.max, refill=refill)
        report.head(f"has {new}", "is prepared")
        report.confide("No rest refills it." if refill == "never" else f"A {refill} rest refills it.")
        return tuple(new if c is old else c for c in held) if old else (*held, new)
    if not old:
        raise Unable(f"{bearer} has no counter named {quoted(action.name)}. Make one with /counter set.")
    if isinstance(action, RemoveCounter):
        report.head(f"no longer has {old.name}", "is prepared")
        return tuple(c for c in held if c is not old)
    if action.count > old.left:
        raise Unable(f"{bearer} has {old.left} {old.name} left, not {action.count}.")
    new = old.but(left=old.left - action.count)
    report.head(f"uses {f'{action.count} × ' if action.count > 1 else ''}{old.name}", "uses an ability")
    report.confide(f"{new} left.")
    return tuple(new if c is old else c for c in held)


def refilled(held: Counters, rest: Rest, report: Report) -> Counters:
    after = tuple(c.but(left=c.max) if rest.length in _REFILLED_BY[c.refill] else c for c in held)
    if back := [str(new) for old, new in zip(held, after, strict=True) if old != new]:
        report.confide(f"Refilled: {', '.join(back)}.")
    return after
