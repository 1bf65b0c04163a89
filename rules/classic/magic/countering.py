"""A spell that an enemy answers as it is cast, and that is then lost."""

from rules.classic.magic.effects import Casting
from rules.classic.sheet import ClassicSheet
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import D20Test
from rules.core.situation import Situation
from rules.fifth import moments
from rules.fifth.features.facts import Facts, dc_and_modifier
from rules.fifth.moments import Chance
from rules.fifth.notation.effects import Counter
from rules.fifth.notation.words import MAGIC, Moment

COUNTERED = "it is countered"
_BASE_DC = 10


def is_countered(caster: ClassicSheet, casting: Casting, situation: Situation, report: Report) -> bool:
    """Whether an enemy has stopped the spell. It is decided at the first target, where any who could are offered it."""
    if earlier := situation.targets.earlier:
        return any(one.for_actor.stops == COUNTERED for one in earlier)
    candidates = moments.of_enemies(situation.by.id, Moment.ENEMY_CASTS, situation)
    # One answer serves the whole spell, whoever its first target is.
    whole = situation.with_dice(situation.dice, situation.dice)
    untried = []
    for chance in moments.chances(candidates, Facts(caster), "casting", whole, report):
        if not chance.is_wanted:
            untried.append(chance)
            continue
        moments.take(chance, whole, report)
        if _stops(chance, caster, casting, whole, report):
            return True
    for chance in untried:
        moments.offer(chance, report)
    return False


def _stops(chance: Chance, caster: ClassicSheet, casting: Casting, situation: Situation, report: Report) -> bool:
    enemy = chance.party.sheet
    dice = situation.dice.within(f"counter {chance.party.id}")
    for effect in chance.rule.all(Counter)[:1]:
        dc, modifier = dc_and_modifier(enemy, chance.facts)
        if not effect.by_a_check:
            throw = caster.save(dice, "con", facts=Facts(enemy, frozenset({MAGIC, "spell"})))
            stops, working = not throw.passes(dc), f"{caster.name}'s CON save: {throw.against(dc)}"
        elif casting.level > chance.facts.slot:
            throw = d20.roll(dice, "check", modifier, enemy.modifiers(D20Test.CHECK))
            stops, working = throw.passes(_BASE_DC + casting.level), throw.against(_BASE_DC + casting.level)
            if not enemy.npc:
                report.tell(f"{enemy.name}'s check: {throw.text}.")
        else:
            stops, working = True, ""
        report.tell(
            f"{enemy.name} answers with {chance.public_name}, {'and the spell is lost' if stops else 'in vain'}."
        )
        # One of the two is an enemy, whose numbers are in any working.
        report.whisper(working) if working else None
        return stops
    return False
