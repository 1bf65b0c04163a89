"""Life at 0 HP: going down, death saves, and the three ways out."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from rules.core import conditions
from rules.core.conditions import Condition
from rules.core.house import House
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling import d20
from rules.core.rolling.d20 import D20Test, Modifier, Throw
from rules.core.rolling.dice import Dice, Roll, real_face
from rules.core.situation import Situation
from rules.core.status import Answer, Owed
from rules.core.wording import counted
from rules.fifth import saves, variants
from rules.fifth.actions import DeathSave, Stabilize
from rules.fifth.conditions import PRONE, UNCONSCIOUS
from rules.fifth.features import standing
from rules.fifth.features.facts import NO_FACTS
from rules.fifth.moments import Party
from rules.fifth.notation.standing import RiseOn
from rules.fifth.notation.words import Moment
from rules.fifth.responses import Failure, remedied
from rules.fifth.sheet import NO_SAVES, TALLY, AnyFifthSheet, FifthSheet

SAVE_DC = 10
STABILIZE_DC = 10
WAKING_DIE = 4


def woken(sheet: AnyFifthSheet) -> AnyFifthSheet:
    """The sheet without the Unconscious condition, which is for someone who still has hit points."""
    return sheet.but(conditions=conditions.without(sheet.conditions, UNCONSCIOUS), **sheet.on_waking)


def downed(sheet: AnyFifthSheet, report: Report) -> AnyFifthSheet:
    if not sheet.death_saves:
        return killed(sheet, report)
    report.tell("Downed: unconscious and prone, dropping what they held.", "Would be Downed.")
    sheet = woken(sheet)
    held = conditions.inflicting(sheet.conditions, Condition(name=PRONE))
    return sheet.but(hp=0, state="dying", resting=False, conditions=held)


def killed(sheet: AnyFifthSheet, report: Report, *, failures: int | None = None) -> AnyFifthSheet:
    report.tell(f"{sheet.name} is dead.", f"{sheet.name} would die.")
    return sheet.but(
        hp=0,
        state="dead",
        failures=failures or sheet.failures,
        temp_hp=0,
        conditions=(),
        saves_due=0,
        wakes_in=0,
        resting=False,
        **sheet.on_death,
    )


def failing(sheet: AnyFifthSheet, failures: int, report: Report) -> AnyFifthSheet:
    if sheet.failures + failures >= TALLY:
        return killed(sheet, report, failures=TALLY)
    return sheet.but(failures=sheet.failures + failures)


def stabilized(sheet: AnyFifthSheet, situation: Situation, report: Report) -> AnyFifthSheet:
    if sheet.state == "stable":
        return sheet.but(**NO_SAVES)
    report.tell("Stable: unconscious at 0 HP, with no more death saves.", "Would be stable.")
    if danger := variants.danger_when_stable(sheet, situation.house):
        report.tell(danger)
    return sheet.but(state="stable", wakes_in=roll_waking(situation, report), **NO_SAVES)


def roll_waking(situation: Situation, report: Report) -> int:
    hours = situation.own_dice.behind_the_screen().die("waking", WAKING_DIE)
    report.whisper(f"Wakes after 1d{WAKING_DIE} ({hours}) hours of game time.")
    return hours


def raised_to(sheet: AnyFifthSheet, hp: int, report: Report) -> AnyFifthSheet:
    hp = min(hp, sheet.max_hp)
    if hp <= sheet.hp:
        return sheet
    report.healed += hp - sheet.hp
    if not sheet.hp:
        report.tell("Conscious again.", "Would wake.")
    return sheet.but(hp=hp, state="conscious", wakes_in=0, **NO_SAVES)


def save_falls_due(sheet: AnyFifthSheet, report: Report) -> AnyFifthSheet:
    """Make one more death save due if the character is dying, as their turn starts."""
    if sheet.state != "dying":
        return sheet
    report.asks = True
    return sheet.but(saves_due=sheet.saves_due + 1)


def marks_for(face: int, bonus: int = 0) -> tuple[int, int]:
    """The successes and failures that a death save adds, for a face below 20."""
    if face > 1 and face + bonus >= SAVE_DC:
        return 1, 0
    return 0, 2 if face == 1 else 1


@lru_cache(maxsize=256)
def survival(successes: int, failures: int, bonus: int = 0, edge: int = 0, dice: tuple[int, ...] = ()) -> Fraction:
    """The chance of ending stable or awake by death saves alone. `dice` are as a `Modifier` has them."""
    if failures >= TALLY:
        return Fraction(0)
    if successes >= TALLY:
        return Fraction(1)
    chance = _chance_of(20, edge)  # A natural 20 always saves.
    for (won, lost), likelihood in _results(bonus, edge, dice).items():
        chance += likelihood * survival(successes + won, failures + lost, bonus, edge, dice)
    return chance


@lru_cache(maxsize=32)
def _results(bonus: int, edge: int, dice: tuple[int, ...]) -> dict[tuple[int, int], Fraction]:
    """The chance of each result of one death save, but for a natural 20."""
    sums = _sums(dice)
    results: dict[tuple[int, int], Fraction] = {}
    for face in range(1, 20):
        ways: Counter[tuple[int, int]] = Counter()
        for added, count in sums.items():
            ways[marks_for(face, bonus + added)] += count
        for marks, count in ways.items():
            results[marks] = results.get(marks, 0) + _chance_of(face, edge) * Fraction(count, sums.total())
    return results


def _sums(dice: tuple[int, ...]) -> Counter[int]:
    """In how many ways these dice can come to each sum."""
    sums = Counter({0: 1})
    for die in dice:
        with_it: Counter[int] = Counter()
        for total, count in sums.items():
            for face in range(1, die + 1) if die > 0 else range(die, 0):
                with_it[total + face] += count
        sums = with_it
    return sums


def _chance_of(face: int, edge: int) -> Fraction:
    if not edge:
        return Fraction(1, 20)
    faces_that_it_beats = face - 1 if edge == d20.ADVANTAGE else 20 - face
    return Fraction(2 * faces_that_it_beats + 1, 400)


def save(sheet: AnyFifthSheet, action: DeathSave, situation: Situation, report: Report) -> AnyFifthSheet:
    require_dying(sheet, "needs no death save")
    if situation.target.in_fight and not sheet.saves_due:
        raise Unable(f"No death save is due for {sheet.name}. The next comes at the start of their turn.")
    modifiers = sheet.modifiers(D20Test.DEATH_SAVE)
    if action.advantage:
        modifiers.append(Modifier(action.advantage, edge=standing.EDGES[action.advantage]))
    typed = None if action.roll is None else real_face(action.roll, 20)
    throw = d20.roll(situation.own_dice, "death save", 0, modifiers, typed)
    first_throw = throw
    rises_on = min([20, *(effect.face for _, effect in standing.that_hold(RiseOn, sheet))])
    saves.after_a_roll(Moment.SAVE, sheet, NO_FACTS, situation, report)

    def again(dice: Dice, also: Sequence[Modifier]) -> Throw:
        return d20.roll(dice, "death save", 0, [*modifiers, *also])

    failure = Failure(
        Moment.FAIL_SAVE, "death save", throw, SAVE_DC, NO_FACTS, is_public=True, is_fumble=lambda one: one.counted == 1
    )
    if throw.face < rises_on and failure.still_fails(throw):
        throw = remedied(Party(sheet), failure, again, situation, report)
    face = throw.face
    plain = f"d20 ({face})" if typed is None else f"real die ({face})"
    report.show(throw.text + throw.open_causes if modifiers or throw != first_throw else plain, dice=True)
    report.saves = 1
    sheet = sheet.but(saves_due=max(sheet.saves_due - 1, 0))
    if face >= rises_on:
        report.head("rolls a natural 20" if face == 20 else f"rolls {face}, which counts as a 20")
        return raised_to(sheet, sheet.hp_after_natural_20(situation.house), report)

    won, lost = (1, 0) if throw.sure else marks_for(throw.counted, throw.total - throw.counted)
    report.head("passes a death save" if won else "fails a death save")
    result = ("a success", "a failure", "two failures")[lost]
    report.show(f" against {SAVE_DC}: {result}")
    if lost:
        return failing(sheet, lost, report)
    if sheet.successes + won == TALLY:
        return stabilized(sheet, situation, report)
    return sheet.but(successes=sheet.successes + won)


def stabilize(
    sheet: AnyFifthSheet, action: Stabilize, situation: Situation, report: Report, *, bonus: int | None = None
) -> AnyFifthSheet:
    require_dying(sheet, "needs no stabilizing")
    check = medicine_check(action.roll, STABILIZE_DC, situation, bonus)
    report.show(check.text, dice=True)
    if check.total < STABILIZE_DC:
        report.head("is not stabilized", "gets first aid")
        report.tell("Nothing changes. Anyone can try again.")
        return sheet
    report.head("is stabilized", "gets first aid")
    return stabilized(sheet, situation, report)


def medicine_check(typed: int | None, dc: int, situation: Situation, bonus: int | None = None) -> Roll:
    """The actor's check, with their own bonus unless another is given. An actor who does not play 5E has none."""
    actor = situation.actor
    face = None if typed is None else real_face(typed, 20)
    if bonus is None:
        bonus = actor.medicine_bonus if isinstance(actor, FifthSheet) else 0
    if isinstance(actor, FifthSheet):
        check = d20.roll(situation.dice_for_target, "medicine", bonus, actor.skill_modifiers("medicine"), face)
    else:
        check = situation.actors_check("medicine", bonus, face)
    whose = f"{actor.name}'s " if actor else ""
    return Roll(check.total, f"{whose}Medicine: {check.text} against DC {dc}{check.open_causes}")


def require_dying(sheet: FifthSheet, so: str) -> None:
    sheet.require_alive()
    if sheet.state == "dying":
        return
    if sheet.state == "stable":
        raise Unable(f"{sheet.name} is already stable and {so}. /heal wakes them.")
    if not sheet.awake:
        state = "knocked out, not dying,"
    elif sheet.incapacity:
        state = f"{sheet.incapacity}, not dying,"
    else:
        state = "conscious"
    raise Unable(f"{sheet.name} is {state} and {so}. That is only for the dying, at 0 HP.")


def tally(sheet: FifthSheet) -> str:
    return f"✓{_pips(sheet.successes)} ✗{_pips(sheet.failures)}"


def _pips(count: int) -> str:
    return "●" * count + "○" * (TALLY - count)


def mark(sheet: FifthSheet) -> str:
    """What the board says of someone at 0 HP."""
    if sheet.state == "dying":
        return f"Dying {tally(sheet)}"
    if sheet.state == "stable":
        return f"Stable {tally(sheet)}" if sheet.failures else "Stable"
    return ""


def save_owed(sheet: FifthSheet, house: House) -> Owed:
    modifiers = sheet.under(house).modifiers(D20Test.DEATH_SAVE)
    bonus, edge = sum(modifier.bonus for modifier in modifiers), d20.net_edge(modifiers)
    dice = tuple(die for modifier in modifiers for die in modifier.dice)
    outlook = variants.danger_at_zero(sheet, house)
    if not outlook:
        chance = survival(sheet.successes, sheet.failures, bonus, edge, dice)
        exactly = "" if modifiers else f" ({chance})"
        outlook = f"Chance of pulling through unaided: {float(chance):.1%}{exactly}."
    how = {0: "", d20.ADVANTAGE: " at advantage", d20.DISADVANTAGE: " at disadvantage"}[edge]
    how += "".join(f" {'+' if die > 0 else '−'} 1d{abs(die)}" for die in dice)
    so_far = f"{counted(sheet.successes, 'success', 'successes')}, {counted(sheet.failures, 'failure')}"
    return Owed(
        kind="deathsave",
        title="Death save",
        lines=(f"Roll {min(SAVE_DC - bonus, 20)} or more on a d20{how}. So far: {so_far}.", outlook),
        count=sheet.saves_due,
        buttons=(
            Answer(id="save", label="Roll death save"),
            Answer(id="save-real", label="Enter a real die"),
        ),
    )
