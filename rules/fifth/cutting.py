"""The rules that take something off a damage roll itself, for every target who shares it."""

from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import moments
from rules.fifth.features.facts import Facts
from rules.fifth.moments import Candidate, Chance, Party
from rules.fifth.notation.effects import CutTheRoll
from rules.fifth.notation.words import Moment
from rules.fifth.resisting import Portions
from rules.fifth.sheet import FifthSheet

_PURPOSE = "damage roll"


def candidates(sheet: FifthSheet, situation: Situation) -> list[Candidate]:
    """The target counts as one more ally here, so that an answer is the same one whichever target it is given at."""
    as_an_ally = Party(sheet, "ally", situation.target.id)
    found = moments.with_allies(Party(sheet), Moment.TAKE_DAMAGE, situation)
    return [
        one if one.party.role == "ally" else Candidate(as_an_ally, one.active)
        for one in found
        if one.active.rule.has(CutTheRoll)
    ]


def cut(found: list[Candidate], portions: Portions, facts: Facts, situation: Situation, report: Report) -> Portions:
    """The damage after what has been taken off its roll. That is paid for, and offered, at one target only."""
    shared = situation.with_dice(situation.dice, situation.dice)
    this_roll = f"{shared.dice.scope}{_PURPOSE}"
    earlier = situation.targets.earlier
    cuts = {key: taken for one in earlier for key, taken in one.cuts.items() if key.startswith(this_roll)}
    offered = {response.key for one in earlier for response in one.responses}
    for chance in moments.chances(found, facts, _PURPOSE, shared, report):
        if chance.is_wanted and chance.key not in cuts:
            cuts[chance.key] = report.cuts[chance.key] = chance.public_name, _taken(chance, shared, report)
        elif not chance.is_wanted and chance.key not in offered and facts.damage:
            moments.offer(chance, report)
    for name, size in cuts.values():
        portions = _less(portions, name, size)
    return portions


def _taken(chance: Chance, situation: Situation, report: Report) -> int:
    moments.take(chance, situation, report)
    (effect,) = chance.rule.all(CutTheRoll)
    roll = chance.worked(effect.amount).amount().roll(situation.dice, chance.key)
    report.tell(f"{chance.party.sheet.name} uses {chance.public_name}: {roll.text}.")
    return roll.total


def _less(portions: Portions, name: str, size: int) -> Portions:
    lessened = dict(portions)
    for type_, part in portions.items():
        if taken := min(size, part.size):
            lessened[type_] = part.then(f"− {taken} {name}", part.size - taken)
            size -= taken
    return lessened
