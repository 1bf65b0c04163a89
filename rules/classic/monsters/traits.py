"""What a monster's turn brings back, and the traits that keep it from dying."""

from typing import TypeVar

from rules.classic.monsters.monster import Monster
from rules.classic.monsters.parts import LEGENDARY_ACTIONS, UNDEAD_FORTITUDE
from rules.core.actions import Damage
from rules.core.conditions import Condition, inflicting
from rules.core.hits import Parts
from rules.core.report import Report
from rules.core.situation import Situation
from rules.fifth import dying
from rules.fifth.conditions import PRONE

AnyMonster = TypeVar("AnyMonster", bound=Monster)
_RECHARGE_DIE = 6
_FORTITUDE_DC = 5  # The damage taken is added to this.


def recharged(monster: AnyMonster, situation: Situation, report: Report) -> AnyMonster:
    counters = []
    for counter in monster.counters:
        least = 1 if counter.name == LEGENDARY_ACTIONS else monster.recharge.get(counter.name)
        if least and counter.left < counter.max and _recharges(counter.name, least, situation, report):
            counter = counter.but(left=counter.max)
        counters.append(counter)
    return monster.but(counters=counters)


def _recharges(name: str, least: int, situation: Situation, report: Report) -> bool:
    if least == 1:
        return True
    face = situation.own_dice.behind_the_screen().die(f"recharge {name}", _RECHARGE_DIE)
    result = "is ready" if face >= least else "has not recharged"
    report.confide(f"Recharge: d{_RECHARGE_DIE} ({face}) against {least}. {name} {result}.")
    return face >= least


def regenerated(monster: AnyMonster, report: Report) -> AnyMonster:
    regeneration = monster.regeneration
    if not regeneration or monster.dead or not (monster.hp or regeneration.even_at_zero):
        return monster
    if regeneration.is_stopped:
        report.confide("Regeneration is stopped for this turn.")
        monster = monster.but(regeneration=regeneration.but(is_stopped=False))
        return monster if monster.hp else dying.killed(monster, report)
    after = dying.raised_to(monster, monster.hp + regeneration.hp, report)
    if after.hp > monster.hp:
        report.confide(f"Regeneration: {after.hp - monster.hp} HP.")
    return after


def with_regeneration_stopped(monster: AnyMonster, report: Report) -> AnyMonster:
    regeneration = monster.regeneration
    if not regeneration or regeneration.is_stopped or report.felt.keys().isdisjoint(regeneration.stopped_by):
        return monster
    report.confide("That stops its Regeneration on its next turn.")
    return monster.but(regeneration=regeneration.but(is_stopped=True))


def instead_of_dying(
    monster: AnyMonster, through: Parts, hit: Damage, situation: Situation, report: Report
) -> AnyMonster | None:
    if monster.hp and UNDEAD_FORTITUDE in monster.traits and not hit.crit and not through.get("radiant"):
        dc = _FORTITUDE_DC + sum(through.values())
        throw = monster.save(situation.own_dice, "con", UNDEAD_FORTITUDE)
        result = "passed, so it has 1 HP" if throw.passes(dc) else "failed"
        report.confide(f"{UNDEAD_FORTITUDE}: {throw.against(dc)}: {result}.")
        if throw.passes(dc):
            return monster.but(hp=1)
    if not (monster.regeneration and monster.regeneration.even_at_zero):
        return None
    if monster.hp:
        report.confide("Down, but it dies only if its turn starts without Regeneration.", "Down.")
    return monster.but(hp=0, state="stable", conditions=inflicting(monster.conditions, Condition(name=PRONE)))
