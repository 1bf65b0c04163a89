"""What happens to a condition at the moment of a turn that it has been waiting for."""

from rules.core import steps
from rules.core.actions import Damage
from rules.core.conditions import Condition
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.situation import Situation
from rules.fifth import damage, saves, variants
from rules.fifth.sheet import AnyFifthSheet


def at_ending(sheet: AnyFifthSheet, condition: Condition, situation: Situation, report: Report) -> AnyFifthSheet:
    ends = condition.ends
    assert ends
    situation = situation.within(condition.name)
    if ends.damage:
        sheet = _hurt_by(condition, ends.damage, sheet, situation, report)
    if condition not in sheet.conditions:
        return sheet
    save = ends.save
    if not save:
        return steps.at_ending.standard(sheet, condition, situation, report)
    counts_pass, counts_failure = save.passed + 1 < save.needs, save.failed + 1 < save.needs
    still = f", still {sheet.predicate(condition.name)}"
    if_passed = still if counts_pass else f", no longer {sheet.predicate(condition.name)}"
    if_failed = f", now {save.worsens_to}" if save.worsens_to and not counts_failure else still
    passed = saves.passes_again(sheet, condition.name, save, situation, report, (if_passed, if_failed))
    if counts_pass if passed else counts_failure:
        counted = save.but(passed=save.passed + passed, failed=save.failed + (not passed))
        return sheet.replacing(condition, condition.but(ends=ends.but(save=counted)))
    if passed:
        return sheet.replacing(condition, None)
    if save.damage:
        return _hurt_by(condition, save.damage, sheet, situation, report)
    if not save.worsens_to:
        return sheet
    sheet = sheet.replacing(condition, None)
    if sheet.is_immune_to(save.worsens_to):
        return sheet
    return variants.afflicted(sheet, condition.but(name=save.worsens_to, ends=None), report)


def _hurt_by(
    condition: Condition, amount: Amount, sheet: AnyFifthSheet, situation: Situation, report: Report
) -> AnyFifthSheet:
    hit = Damage(amount=amount, qualities=("magical",)).in_words_of(sheet.damage_types.along_with(amount.types))
    part = Report()
    after = damage.take(sheet, hit, situation.with_dice(situation.own_dice, situation.own_dice), part)
    lead = f"{condition.name}: {part.roll}"
    report.confide(f"{lead}{part.working}: {sheet.name} {part.headline}.", f"{lead}.")
    report.take_over(part)
    return after
