"""The rules that take something off a damage roll itself, for every target who shares it."""

from collections.abc import Mapping

from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import moments
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import AllysMoment
from rules.fifth.moments import Candidate, Chance, Party
from rules.fifth.notation.effects import CutTheRoll
from rules.fifth.notation.words import Moment
from rules.fifth.resisting import Portions
from rules.fifth.sheet import FifthSheet

_PURPOSE = "damage roll"


def candidates(sheet: FifthSheet, on_damage: list[Candidate], situation: Situation) -> list[Candidate]:
    """The rules that could cut a roll. `on_damage` is what the target and their allies have for when it is hurt.

    The target counts as one more ally here, so that an answer is the same one whichever target it is given at.
    """
    as_an_ally = Party(sheet, "ally", situation.target.id)
    found = list(on_damage)
    if situation.targets.count > 1 and situation.actor and situation.actor.npc == sheet.npc:
        # The roll reaches its maker's own side too, where the other side's answer counts and is not offered.
        for id_, enemy, _ in situation.around.enemies_of(situation.by.id):
            if isinstance(enemy, FifthSheet):
                rules = enemy.rules_at(AllysMoment(Moment.TAKE_DAMAGE))
                found += [Candidate(Party(enemy, "ally", id_), one) for one in rules]
    return [
        one if one.party.role == "ally" else Candidate(as_an_ally, one.active)
        for one in found
        if one.active.rule.has(CutTheRoll)
    ]


def cut(
    sheet: FifthSheet, found: list[Candidate], portions: Portions, facts: Facts, situation: Situation, report: Report
) -> Portions:
    """The damage after what has been taken off its roll. That is paid for, and offered, at one target only."""
    shared = situation.with_dice(situation.dice, situation.dice)
    this_roll = f"{shared.dice.scope}{_PURPOSE}"
    earlier = situation.targets.earlier
    cuts = {key: taken for one in earlier for key, taken in one.cuts.items() if key.startswith(this_roll)}
    offered = {response.key for one in earlier for response in one.responses}
    untried = []
    for chance in moments.chances(found, facts, _PURPOSE, shared, report):
        if not chance.is_wanted:
            untried.append(chance)
        elif not _has_one_like(chance, cuts):
            cuts[chance.key] = report.cuts[chance.key] = chance.public_name, _taken(chance, shared, report)
    for chance in untried:
        is_of_use = facts.damage and chance.party.sheet.npc == sheet.npc and not _has_one_like(chance, cuts)
        if is_of_use and chance.key not in offered:
            moments.offer(chance, report)
    for name, size in cuts.values():
        portions = _less(portions, name, size)
    return portions


def _has_one_like(chance: Chance, cuts: Mapping[str, tuple[str, int]]) -> bool:
    """Two things of one name do not add up."""
    return any(name == chance.public_name for name, _ in cuts.values())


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
