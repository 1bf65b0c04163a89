"""Rules for those near their bearer, such as an aura or a burst on death. The bot cannot see who that is."""

from rules.core.report import Report
from rules.core.status import Answer
from rules.fifth.features import facts as known
from rules.fifth.features import standing
from rules.fifth.features.facts import Facts
from rules.fifth.features.feature import Active, ForThoseNear
from rules.fifth.notation import provisos
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import FifthSheet


def announce(moment: Moment, sheet: FifthSheet, facts: Facts, report: Report) -> None:
    """Ask whoever runs a character whom each of its rules for this moment reaches."""
    for active in sheet.rules_at(ForThoseNear(moment)):
        if _is_due(active, sheet, facts):
            feature = active.feature
            move = Answer(id=f"feature:{feature.code}", label=feature.name, harms=True)
            report.ask_for(
                move,
                f"{sheet.name}'s {feature.name}: tick whom it reaches.",
                gm_only=standing.is_secret(feature, sheet),
            )


def _is_due(active: Active, sheet: FifthSheet, facts: Facts) -> bool:
    assert active.rule.trigger
    types = active.rule.trigger.tags
    own = [fact for fact in active.rule.facts if not provisos.is_about_another(fact)]
    return (not types or not facts.tags.isdisjoint(types)) and all(
        known.holds(one, active, sheet, facts) for one in own
    )
