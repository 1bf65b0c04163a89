"""The d20 of an attack, against the target's AC."""

from dataclasses import replace

from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import D20Test, Modifier, Throw
from rules.core.rolling.dice import real_face
from rules.core.situation import Situation
from rules.fifth import responses, saves
from rules.fifth.activity import Aim, AttackRoll, Blow
from rules.fifth.sheet import FifthSheet


def roll(
    name: str, attack: AttackRoll, sheet: FifthSheet, situation: Situation, report: Report, aim: Aim
) -> Blow | None:
    """Roll an attack against the sheet's AC. Return how well it hit, or None for a miss."""
    target = saves.as_when_rolled(sheet, situation)
    attacker = situation.actor if isinstance(situation.actor, FifthSheet) else target
    cover = target.modifiers(D20Test.ARMOR_CLASS)
    modifiers = [
        *(situation.actor.modifiers(D20Test.ATTACK) if situation.actor else ()),
        *target.modifiers(D20Test.ATTACKED_CLOSE if aim.close else D20Test.ATTACKED),
        *(Modifier(shelter.cause) for shelter in cover),  # Cover is named with the roll, but counts for the AC.
        *aim.modifiers,
    ]
    armor = target.armor_class + sum(shelter.bonus for shelter in cover) + sheet.armor_gained_since(target)
    hits_on_a_tie = attacker.hits_on_a_tie(situation.house)

    def hits(throw: Throw, armor: int) -> bool:
        return attack.always_hits(throw) or throw.total > armor or (throw.total == armor and hits_on_a_tie)

    face = None if aim.real_die is None else real_face(aim.real_die, 20)
    throw = d20.roll(situation.dice, "attack", attack.bonus, modifiers, face)
    if situation.by.id and (throw.face == 1 or not hits(throw, armor)):
        failure = responses.Failure("attack", "attack", throw, armor, by=situation.by.id)
        throw = responses.remedied(
            attacker, failure, lambda dice: d20.roll(dice, "attack", attack.bonus, modifiers), situation, report
        )
    report.show(f"{name}: {throw.text}{throw.causes}", dice=True)
    if attack.fumbles(throw, situation.dice, report):
        return None

    reaction = responses.to_hit(sheet, "hit", situation, report) if hits(throw, armor) else None
    armor += reaction.armor if reaction else 0
    with_cover = " with cover" if cover else ""
    tie = "; a tie misses" if throw.total == armor and not hits_on_a_tie else ""
    report.confide(f"Against AC {armor}{with_cover}{tie}.", standing=True)
    if not hits(throw, armor):
        report.show(": a miss")
        return None

    blow = attack.blow(throw, throw.total - armor)
    blow = replace(blow, edge=d20.net_edge(modifiers), halved=bool(reaction and reaction.halves))
    if aim.close and target.is_critically_hit_when_close and not blow.crit:
        report.tell("A hit from within 5 ft on someone so helpless is critical.")
        return replace(blow, crit=True, doubled=True)
    return blow
