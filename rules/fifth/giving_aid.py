"""An activity's healing, with what the healer's and the patient's rules add to it."""

from dataclasses import replace

from rules.core import limits
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.core.rolling.dice import Roll, real_face
from rules.core.situation import Situation
from rules.core.wording import plus, series
from rules.fifth import dying, healing, moments, variants
from rules.fifth.activity import Aim, Healing, Means
from rules.fifth.features import dice, standing
from rules.fifth.features.facts import Facts, name_tag
from rules.fifth.features.numbers import worked
from rules.fifth.notation.standing import Bonus, Number
from rules.fifth.notation.words import Moment
from rules.fifth.resisting import Portion
from rules.fifth.sheet import AnyFifthSheet, FifthSheet


def heal(
    name: str, heals: Healing, target: AnyFifthSheet, situation: Situation, report: Report, aim: Aim
) -> AnyFifthSheet:
    means = aim.means or Means(frozenset({name_tag(name)}))
    facts = Facts(target, means.tags, slot=means.slot)
    if heals.is_whole:
        report.for_players = "is healed"
        size = _as_much_as_needed(heals, target, situation)
        # A pool that is shared out is no one roll to add to.
        added = _Changes(heals.but(is_given=not heals.is_shared), target, situation, facts).bonuses
        size += sum(more.roll(situation.dice, "healing", floor=False).total for _, more in added)
        return _healed(name, min(size, target.max_hp - target.hp), target, situation, report, facts)
    if heals.medicine_dc:
        check = dying.medicine_check(aim.real_die, heals.medicine_dc, situation)
        report.show_on_new_line(check.text, dice=True)
        if check.total < heals.medicine_dc:
            report.show_on_new_line("The check fails, so it heals nothing.")
            return target

    changes = _Changes(heals, target, situation, facts)
    if aim.real_die is not None and not heals.medicine_dc:
        roll = _with_real_die(heals.amount, aim.real_die)
    else:
        roll = changes.amount.roll(situation.dice_for_target if heals.rolled_for_each else situation.dice, "healing")
        roll = replace(roll, text=f"{roll.text} ({series(changes.causes)})") if changes.causes else roll
    for cause, more in changes.bonuses:
        bonus = more.roll(situation.dice, "healing", floor=False)
        total = max(roll.total + bonus.total, 0)
        roll = Roll(total, f"{roll.text}, with {cause} {bonus.text}: {total}")
    report.show_on_new_line(roll.text, dice=bool(heals.amount.dice) or any(more.dice for _, more in changes.bonuses))
    # One patient's rules can change a roll that would otherwise serve them all.
    report.own_roll = report.own_roll or bool(target.rules_at(Number.HEALING_RECEIVED))
    report.basis = str(roll.total)
    report.for_players += f" for {roll.total}"
    gain = variants.natural_healing(target, roll.total) if heals.natural else Portion(roll.total)
    report.working = gain.working
    return _healed(name, gain.size, target, situation, report, facts)


def _as_much_as_needed(heals: Healing, target: FifthSheet, situation: Situation) -> int:
    most = heals.amount.roll(situation.dice, "healing").total
    most -= sum(earlier.healed for earlier in situation.targets.earlier) if heals.is_shared else 0
    ceiling = target.max_hp // 2 if heals.up_to_half else target.max_hp
    return max(min(most, ceiling - target.hp), 0)


def _healed(
    name: str, hp: int, target: AnyFifthSheet, situation: Situation, report: Report, facts: Facts
) -> AnyFifthSheet:
    healer = moments.actor_in(situation)
    if healer and healer.id != situation.target.id and (candidates := moments.own(healer, Moment.HEAL)):
        moments.fire(moments.chances(candidates, facts, "healing", situation, report), situation, report)
    return healing.regain(target, hp, report, source=name)


class _Changes:
    """What the rules that always apply make of some healing."""

    def __init__(self, heals: Healing, target: FifthSheet, situation: Situation, facts: Facts) -> None:
        self.amount = heals.amount
        self.causes: list[str] = []  # These have changed its dice.
        self.bonuses: list[tuple[str, Amount]] = []
        healer = situation.actor if isinstance(situation.actor, FifthSheet) else None
        if healer and heals.is_given:
            self._add(Number.HEALING, healer, facts)
        self._add(Number.HEALING_RECEIVED, target, replace(facts, other=healer))

    def _add(self, number: Number, bearer: FifthSheet, facts: Facts) -> None:
        for (feature, _), effect in standing.on_roll(number, bearer, facts):
            shown = moments.UNNAMED if standing.is_secret(feature, bearer) else feature.name
            if len(self.causes) + len(self.bonuses) >= limits.RULES_AT_A_MOMENT:
                return
            if isinstance(effect, Bonus):
                bonus = worked(effect.amount, bearer, facts)
                has_room = len(bonus.dice) + sum(one.dice for _, one in self.bonuses) <= limits.DICE_AT_A_MOMENT
                if has_room and (bonus.dice or bonus.number):
                    cause = f"{feature.name} healing {len(self.bonuses)}"
                    self.bonuses.append((shown, Amount(terms=bonus.terms(cause=cause))))
            elif self.amount.dice:
                self.amount = dice.changed(self.amount, effect)
                self.causes.append(shown)


def _with_real_die(amount: Amount, face: int) -> Roll:
    """Total an amount with the face of a real die. The amount is one die, and perhaps some plain numbers."""
    die, bonus = amount.terms[0], amount.flat_part
    total = real_face(face, die.sides) + bonus
    return Roll(total, f"real die ({face}){plus(bonus)} = {total}")
