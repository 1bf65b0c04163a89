"""The rules by which a caster changes a spell as it is cast. They are paid for at its first target."""

from dataclasses import replace

from rules.core.report import Report
from rules.core.rolling.d20 import Modifier
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.fifth import moments
from rules.fifth.activity import Activity, Aim
from rules.fifth.features import facts as known
from rules.fifth.features import standing
from rules.fifth.hitting import Doer
from rules.fifth.moments import Chance
from rules.fifth.notation import effects
from rules.fifth.notation.standing import HalfAnyway
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import FifthSheet


def shaped(
    doer: Doer, activity: Activity, target: FifthSheet, situation: Situation, report: Report, aim: Aim
) -> tuple[Activity | None, Aim]:
    """The activity for this target, which is None if they are spared, and how it is aimed."""
    activity = _with_half_anyway(doer, activity)
    if not (aim.means and aim.means.is_a_casting):
        return activity, aim
    earlier = situation.targets.earlier
    # An area has one roll for all who are in it.
    is_rolled_apart = activity.attack or aim.means.is_rolled_apart
    is_first_roll = not (is_rolled_apart and any(one.rolled for one in earlier))
    for chance in _taken_earlier(doer, situation, report) if earlier else _fired(doer, activity, situation, report):
        if is_first_roll or chance.rule.has(effects.ChangeType):
            doer.add(chance)
        if not earlier:
            edges = [standing.EDGES[effect.edge] for effect in chance.rule.all(effects.GainEdge)]
            aim = replace(
                aim, save_modifiers=(*aim.save_modifiers, *(Modifier(chance.public_name, edge=one) for one in edges))
            )
        is_spared = activity.save and _spares(chance, target, situation)
        if is_spared and any(effect.only_the_save for effect in chance.rule.all(effects.SpareAllies)):
            aim = replace(aim, save_modifiers=(*aim.save_modifiers, Modifier(chance.public_name, passes=True)))
        elif is_spared:
            report.tell(f"{chance.public_name} spares {target.name}.")
            return None, aim
    return activity, aim


def _with_half_anyway(doer: Doer, activity: Activity) -> Activity:
    for _, effect in standing.that_hold(HalfAnyway, doer.party.sheet, doer.facts) if activity.damage else ():
        if activity.save:
            activity = activity.but(save=activity.save.but(for_half=True))
        if activity.attack and effect.on_a_miss:
            activity = activity.but(attack=activity.attack.but(half_on_miss=True))
    return activity


def _mark(feature: str) -> str:
    return moments.named_mark(f"{feature}, in this spell")


def _fired(doer: Doer, activity: Activity, situation: Situation, report: Report) -> list[Chance]:
    taken = []
    candidates = moments.own(doer.party, Moment.CAST)
    for chance in moments.chances(candidates, doer.facts, "casting", situation, report, doer.named):
        if chance.is_wanted:
            moments.take(chance, situation, report)
            report.for_actor.costs[_mark(chance.feature.name)] = 1
            taken.append(chance)
        elif chance.rule.has(effects.RerollLowest) and activity.damage and activity.damage.dice:
            moments.offer(chance, report)
    return taken


def _taken_earlier(doer: Doer, situation: Situation, report: Report) -> list[Chance]:
    spent = moments.spent_by(doer.party, situation, report)
    return [
        Chance(doer.party, active.feature, active.rule, doer.facts, {}, "", is_chosen=True, tells_result=False)
        for active in doer.party.sheet.rules_at(Moment.CAST)
        if _mark(active.feature.name) in spent and known.hold(active, doer.party.sheet, doer.facts)
    ]


def _spares(chance: Chance, target: FifthSheet, situation: Situation) -> bool:
    """Whether the target is among the first of the caster's allies, as many as the rule spares."""
    caster = chance.party.sheet
    not_me = any(effect.not_me for effect in chance.rule.all(effects.SpareAllies))

    def is_an_ally(sheet: Sheet) -> bool:
        return sheet.npc == caster.npc and not (not_me and sheet.name == caster.name)

    before = sum(map(is_an_ally, situation.targets.sheets[: situation.targets.place]))
    most = sum(chance.worked(effect.count).number for effect in chance.rule.all(effects.SpareAllies))
    return is_an_ally(target) and before < most
