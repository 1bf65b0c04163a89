"""What immunity, resistance and vulnerability leave of a hit."""

from typing import NamedTuple

from rules.fifth.features import standing
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import Feature
from rules.fifth.notation.standing import Absorb, Immune, Resist, Vulnerable
from rules.fifth.sheet import FifthSheet


class Portion(NamedTuple):
    """Some damage or healing, with the working that has brought it to this size."""

    size: int
    working: str = ""

    def then(self, step: str, size: int) -> "Portion":
        return Portion(size, f"{self.working} {step} = {size}")


Portions = dict[str | None, Portion]  # The parts of a hit, by their damage types.


def has_defences(sheet: FifthSheet) -> bool:
    return any(sheet.defence_lists) or any(map(sheet.rules_at, (Absorb, Immune, Resist, Vulnerable)))


def resisted(sheet: FifthSheet, portions: Portions, facts: Facts) -> Portions:
    return {type_: _defended(sheet, type_, part, facts) for type_, part in portions.items()}


def _defended(sheet: FifthSheet, type_: str | None, part: Portion, facts: Facts) -> Portion:
    is_immune, resists, is_vulnerable = sheet.own_defences(type_, facts.tags)
    if cause := standing.absorption_of(type_, sheet):
        return part.then(_because("× 0 absorbed", cause), 0)
    if is_immune or (cause := standing.immunity_to(type_ or "", sheet)):
        return part.then(_because("× 0 immune", None if is_immune else cause), 0)
    cause = None if resists else standing.resistance_to(type_, sheet, facts)
    if (resists or cause) and not standing.overcoming(type_, facts.other):
        part = part.then(_because("÷ 2 resisted", cause), part.size // 2)
    if is_vulnerable or (cause := standing.vulnerability_to(type_, sheet)):
        part = part.then(_because("× 2 vulnerable", None if is_vulnerable else cause), part.size * 2)
    return part


def _because(step: str, feature: Feature | None) -> str:
    return f"{step} ({feature.name})" if feature else step
