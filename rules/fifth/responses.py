"""The rules that can turn a d20 once it is rolled: one that has failed, or an enemy's check that has passed."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.core.report import Report, Response
from rules.core.rolling import d20
from rules.core.rolling.d20 import ADVANTAGE, Modifier, Throw
from rules.core.rolling.dice import Dice
from rules.core.situation import Situation
from rules.core.wording import plus
from rules.fifth import moments
from rules.fifth.features.facts import Facts
from rules.fifth.moments import Candidate, Chance, Party
from rules.fifth.notation.effects import AddToRoll, OnTheRoll, RollAgain, Spend, Succeed
from rules.fifth.notation.words import Moment

BY_THE_GM = "a pass by the GM"

Roller = Callable[[Dice, Sequence[Modifier]], Throw]


@dataclass(frozen=True)
class Failure:
    """A d20 that has failed.

    Attributes:
        needs: The least total that would do. If only the GM knows that, every rule is left to its player.
        knows_needs: Whoever rolled may know that number.
        is_public: Players read the roll, even an enemy's.
        is_fumble: Whether a throw fails whatever is added to it.
    """

    moment: Moment
    purpose: str
    throw: Throw
    needs: int | None
    facts: Facts
    knows_needs: bool = True
    is_public: bool = False
    is_fumble: Callable[[Throw], bool] = lambda _: False

    def still_fails(self, throw: Throw) -> bool:
        return not throw.sure and (self.needs is None or self.is_fumble(throw) or not throw.passes(self.needs))


def remedied(party: Party, failure: Failure, roll: Roller, situation: Situation, report: Report) -> Throw:
    """The roll after the rules that fire and the answers that were given. If it still fails, the rest are offered.

    A new roll comes first, then anything that is added, and then a plain success.
    """
    throw = failure.throw
    candidates = moments.with_allies(party, failure.moment, situation)
    if failure.moment == Moment.MISS:
        # Whatever else follows a miss comes once it is sure to be one.
        candidates = [one for one in candidates if one.active.rule.has(OnTheRoll) or one.party.role == "ally"]
    if failure.needs is None:
        candidates = [one for one in candidates if one.active.rule.is_optional and one.party.role != "ally"]
    untried = []
    for chance in moments.chances(sorted(candidates, key=_place), failure.facts, failure.purpose, situation, report):
        if throw.doomed and chance.rule.has(RollAgain, AddToRoll) and not chance.rule.has(Succeed):
            continue
        if chance.is_chosen or (chance.is_wanted and _could_turn(chance, throw, failure)):
            dice = situation.own_dice.within(f"{failure.purpose} {chance.feature.name}")
            name = chance.public_name if failure.is_public else chance.feature.name
            throw = _with(chance, name, throw, roll, dice)
            is_free = any(one.only_on_success for one in chance.rule.all(Spend)) and failure.needs is not None
            if not (is_free and failure.still_fails(throw)):
                moments.take(chance, situation, report)
        elif not chance.is_wanted:
            untried.append(chance)
    if failure.moment == Moment.FAIL_SAVE and party.sheet.gm_may_pass_saves:
        if moments.is_taken(situation, failure.purpose, BY_THE_GM):
            return _passed(throw, BY_THE_GM)
        if failure.still_fails(throw):
            key = moments.key(situation, failure.purpose, BY_THE_GM)
            report.responses += (Response(key=key, name=BY_THE_GM, gm_only=True),)
    for chance in untried:
        if _could_turn(chance, throw, failure) and moments.can_still_pay(chance, situation, report):
            moments.offer(chance, report)
    return throw


def hindered(
    roller: Party, throw: Throw, needs: int | None, purpose: str, situation: Situation, report: Report
) -> Throw:
    """A check after whatever its roller's enemies take off it. If it still passes, the rest are offered."""
    candidates = moments.of_enemies(roller.id, Moment.ENEMY_PASSES_CHECK, situation)
    untried = []
    for chance in moments.chances(candidates, Facts(roller.sheet), purpose, situation, report):
        if chance.is_chosen:
            dice = situation.own_dice.within(f"{purpose} {chance.feature.name} by {chance.party.id}")
            throw = _with_added(chance, f"{chance.public_name} ", throw, dice)
            moments.take(chance, situation, report)
            report.tell(f"{chance.party.sheet.name} uses {chance.public_name}.")
        else:
            untried.append(chance)
    for chance in untried if needs is None or throw.passes(needs) else ():
        moments.offer(replace(chance, tells_result=roller.sheet.npc), report)
    return throw


def _place(candidate: Candidate) -> int:
    kinds = (RollAgain, AddToRoll, Succeed)
    return next((place for place, kind in enumerate(kinds) if candidate.active.rule.has(kind)), len(kinds))


def _could_turn(chance: Chance, throw: Throw, failure: Failure) -> bool:
    """Whether a rule could do any good, so far as its player can know."""
    rule = chance.rule
    if not failure.still_fails(throw):
        return False
    if rule.has(RollAgain, Succeed) or not rule.has(AddToRoll):
        return True
    most = sum(chance.worked(effect.amount).highest for effect in rule.all(AddToRoll))
    is_in_reach = failure.needs is None or not failure.knows_needs or throw.total + most >= failure.needs
    return is_in_reach and not failure.is_fumble(throw)


def _with(chance: Chance, name: str, throw: Throw, roll: Roller, dice: Dice) -> Throw:
    rule = chance.rule
    if rule.has(Succeed):
        return _passed(throw, name)
    label = f"{name} "
    for effect in rule.all(RollAgain)[:1]:
        again = roll(dice, [Modifier("advantage", edge=ADVANTAGE)] if effect.with_advantage else [])
        throw, label = replace(again, text=f"{throw.text}, then with {name} {again.text}"), ""
    return _with_added(chance, label, throw, dice)


def _with_added(chance: Chance, label: str, throw: Throw, dice: Dice) -> Throw:
    added = [chance.worked(effect.amount) for effect in chance.rule.all(AddToRoll)]
    sizes, number = [size for one in added for size in one.dice], sum(one.number for one in added)
    if not (sizes or number):
        return throw
    faces = d20.faces_of(sizes, dice, "bonus", Counter())
    total = throw.total + sum(faces) + number
    if sizes:
        sign = -1 if max(sizes) < 0 else 1
        shown = ", ".join(f"d{abs(size)} ({sign * face})" for size, face in zip(sizes, faces, strict=True))
        working = f" {'−' if sign < 0 else '+'} {label}{shown}{plus(number)}"
    else:
        working = f"{plus(number)} {label}".rstrip()
    return replace(throw, total=total, text=f"{throw.text}{working} = {total}")


def _passed(throw: Throw, name: str) -> Throw:
    then = f", then {name}"
    return replace(throw, sure=True, causes=throw.causes + then, open_causes=throw.open_causes + then)
