"""Spell slots as they are typed: a count for each level, from the first up."""

import re

from rules.classic.sheet import AnyClassicSheet
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.wording import quoted

_LEVELS = 9


def read(text: str) -> dict[int, int]:
    if text.strip().lower() == "none":
        return {1: 0}
    counts = re.split(r"[\s,/]+", text.strip())
    if len(counts) > _LEVELS or not all(re.fullmatch("[0-9]", count) for count in counts):
        raise Refused(f"I can't read {quoted(text)} as slots. Give each level's count from the first up, as in 4 3 2.")
    return dict(enumerate(map(int, counts), 1))


def with_left(sheet: AnyClassicSheet, text: str, report: Report) -> AnyClassicSheet:
    """The sheet with so many slots left. Pact slots count at their level, after any others of that level."""
    own, pact = dict(sheet.slots), sheet.pact_slots
    for level, count in read(text).items():
        most_own, most_pact = sheet.all_slots.get(level, 0), sheet.pact_magic.get(level, 0)
        if count > most_own + most_pact:
            raise Refused(f"{sheet.name} has at most {most_own + most_pact} slots of level {level}.")
        own |= {level: min(count, most_own)} if most_own else {}
        pact = max(count - most_own, 0) if most_pact else pact
    report.confide(f"slots: {' '.join(text.split())}")
    return sheet.but(slots=own, pact_slots=pact)
