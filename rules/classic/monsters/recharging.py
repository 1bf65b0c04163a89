"""What the turn of a monster, or of a hero in a shape, brings back."""

from rules.classic.creatures.parts import LEGENDARY_ACTIONS
from rules.classic.monsters.monster import Monster
from rules.classic.sheet import AnyClassicSheet
from rules.core.report import Report
from rules.core.situation import Situation

_RECHARGE_DIE = 6


def recharged(creature: AnyClassicSheet, situation: Situation, report: Report) -> AnyClassicSheet:
    counters = []
    for counter in creature.counters:
        least = 1 if counter.name == LEGENDARY_ACTIONS else creature.repertoire.recharge.get(counter.name)
        if least and counter.left < counter.max and _recharges(counter.name, least, situation, report):
            counter = counter.but(left=counter.max)
        counters.append(counter)
    return creature.but(counters=counters)


def with_legendary_actions_open(monster: Monster, situation: Situation) -> Monster:
    """Before its uses come back, note which it could still take for the turn that has just ended."""
    ready = [one.name for one in monster.repertoire.actions if one.cost and not monster.repertoire.obstacle_to(one)]
    follows_a_turn = situation.around.round and situation.house.rules_version
    return monster.but(late_legendary=ready if follows_a_turn else ())


def _recharges(name: str, least: int, situation: Situation, report: Report) -> bool:
    if least == 1:
        return True
    face = situation.own_dice.behind_the_screen().die(f"recharge {name}", _RECHARGE_DIE)
    result = "is ready" if face >= least else "has not recharged"
    report.confide(f"Recharge: d{_RECHARGE_DIE} ({face}) against {least}. {name} {result}.")
    return face >= least
