"""Saving throws and ability checks."""

from collections.abc import Iterable, Sequence

from rules.core.attacks import typed_modifiers
from rules.core.conditions import Condition, RepeatedSave, require_room
from rules.core.refusal import Refused
from rules.core.report import Report, Response
from rules.core.rolling import d20
from rules.core.rolling.d20 import ADVANTAGE, Ability, Modifier, Throw
from rules.core.rolling.dice import Dice, real_face
from rules.core.situation import Situation
from rules.fifth import abilities, moments, skills, variants
from rules.fifth.actions import Check, Save
from rules.fifth.features import standing
from rules.fifth.features.facts import Facts, threat_tags
from rules.fifth.moments import Party
from rules.fifth.notation.words import MAGIC, PROFICIENT, Moment
from rules.fifth.responses import Failure, hindered, remedied
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

CHOOSE_TO_FAIL = "Choose to fail"


def as_when_rolled(sheet: FifthSheet, situation: Situation) -> FifthSheet:
    """The target's sheet as it was when the dice were rolled.

    What a target did after the dice were rolled, such as taking cover, does not count.
    """
    earlier = situation.target.when_rolled
    return earlier if isinstance(earlier, FifthSheet) else sheet


def _throw(
    sheet: FifthSheet,
    action: Save | Check,
    own_modifiers: list[Modifier],
    bonus: int,
    purpose: str,
    situation: Situation,
    report: Report,
) -> Throw:
    sheet.require_alive()
    if action.roll is not None and situation.targets.count > 1:
        raise Refused("Each target has a roll of their own. Name just one, or leave out roll.")
    face = None if action.roll is None else real_face(action.roll, 20)
    modifiers = [*own_modifiers, *typed_modifiers(action)]
    throw = d20.roll(situation.own_dice, purpose, bonus, modifiers, face)
    tags: set[str]
    if isinstance(action, Save):
        made, failed, tags = Moment.SAVE, Moment.FAIL_SAVE, {action.ability, *threats_of(sheet, action.condition)}
    else:
        made, failed, tags = Moment.CHECK, Moment.FAIL_CHECK, {action.skill, skills.CHECKS[action.skill]}
        test = abilities.CHECKS[skills.CHECKS[action.skill]]
        tags |= {PROFICIENT} if standing.is_proficient(test, sheet, Facts(tags=frozenset(tags))) else set()
    facts = Facts(tags=frozenset(tags))
    after_a_roll(made, sheet, facts, situation, report)
    if isinstance(action, Check):
        throw = hindered(Party(sheet, id=situation.target.id), throw, action.dc, purpose, situation, report)
    if action.dc is not None and throw.passes(action.dc):
        return throw

    def again(dice: Dice, also: Sequence[Modifier]) -> Throw:
        return d20.roll(dice, purpose, bonus, [*modifiers, *also])

    return remedied(Party(sheet), Failure(failed, purpose, throw, action.dc, facts), again, situation, report)


def after_a_roll(moment: Moment, sheet: FifthSheet, facts: Facts, situation: Situation, report: Report) -> None:
    if candidates := moments.own(Party(sheet), moment):
        moments.fire(moments.chances(candidates, facts, moment.value, situation, report), situation, report)


def check(sheet: AnyFifthSheet, action: Check, situation: Situation, report: Report) -> AnyFifthSheet:
    if not sheet.awake:
        sheet.require_able("make a check")
    throw = _throw(
        sheet, action, sheet.skill_modifiers(action.skill), sheet.skill_bonus(action.skill), "check", situation, report
    )
    skill = skills.title(action.skill)
    if action.dc is None:
        report.head(f"gets {throw.total} for {skill}", f"makes a check: {skill}")
        report.confide(throw.text + throw.causes)
    else:
        report.head(f"{'passes' if throw.passes(action.dc) else 'fails'} a check: {skill}")
        report.confide(throw.against(action.dc))
    return sheet


def roll(sheet: AnyFifthSheet, action: Save, situation: Situation, report: Report) -> AnyFifthSheet:
    """Roll and report a save that the table asks for."""
    test, purpose = abilities.SAVES[action.ability], f"{action.ability.upper()} save"
    modifiers = sheet.modifiers(test, Facts(tags=frozenset(threats_of(sheet, action.condition))))
    throw = _throw(sheet, action, modifiers, sheet.save_bonus(action.ability), purpose, situation, report)
    verb = "passes" if throw.passes(action.dc) else "fails"
    article = "an" if action.ability == "int" else "a"
    report.head(f"{verb} {article} {action.ability.upper()} save")
    report.confide(throw.against(action.dc))
    if action.condition:
        return sheet if throw.passes(action.dc) else after_failing(sheet, action.condition, report)
    for feature, rule in standing.depending_on_the_threat(test, sheet):
        moments.note(Party(sheet), feature, f"{rule} is left out. Give condition, if the save is against one", report)
    return sheet


def threats_of(sheet: FifthSheet, typed_condition: str) -> set[str]:
    return threat_tags(sheet.known_as(typed_condition)) if typed_condition else set()


def after_failing(sheet: AnyFifthSheet, typed_condition: str, report: Report) -> AnyFifthSheet:
    """The sheet with the condition that the table typed for a save."""
    name = sheet.known_as(typed_condition)
    if sheet.is_immune_to(name):
        report.confide(f"Immune to being {name}.")
        return sheet
    require_room(sheet.conditions, name, sheet.name)
    report.tell(f"{sheet.name} is {sheet.predicate(name)}.")
    return variants.afflicted(sheet, Condition(name=name), report)


def passes(
    sheet: FifthSheet,
    ability: Ability,
    dc: int,
    situation: Situation,
    report: Report,
    *,
    purpose: str = "",
    so: tuple[str, str],
    magical: bool = False,
    advantage: bool = False,
    as_rolled: bool = False,
    also: Sequence[Modifier] = (),
) -> bool:
    """Roll a save and tell of it. `so` has the words that follow "passed", and those that follow "failed".

    With `as_rolled`, the save of an action that has waited is made with the sheet as it was at first.
    """
    roller = as_when_rolled(sheet, situation) if as_rolled else sheet
    also = [*also, Modifier("advantage", edge=ADVANTAGE)] if advantage else also
    situation = situation.with_tags([MAGIC]) if magical else situation
    throw = rolled(sheet, ability, dc, situation, report, purpose=purpose, roller=roller, also=also)
    if_passed, if_failed = so
    passed = throw.passes(dc)
    if passed and as_rolled and magical and _chooses_to_fail(sheet, situation, report):
        report.tell(f"{sheet.name} chooses to fail the {ability.upper()} save.")
        return False
    tell(ability, throw, dc, f"passed{if_passed}" if passed else f"failed{if_failed}", report)
    return passed


def is_from_own_side(sheet: FifthSheet, situation: Situation) -> bool:
    return isinstance(situation.actor, FifthSheet) and situation.actor.npc == sheet.npc


def _chooses_to_fail(sheet: FifthSheet, situation: Situation, report: Report) -> bool:
    """Whether the target has chosen to fail a save that they passed.

    Someone who has saved against an ally's magic is offered that choice, if they have not made it.
    """
    if not is_from_own_side(sheet, situation) or sheet.incapacity:
        return False
    if moments.is_taken(situation, "save", CHOOSE_TO_FAIL):
        return True
    report.responses += (Response(key=moments.key(situation, "save", CHOOSE_TO_FAIL), name=CHOOSE_TO_FAIL),)
    return False


def passes_again(
    sheet: FifthSheet, condition: str, save: RepeatedSave, situation: Situation, report: Report, so: tuple[str, str]
) -> bool:
    situation = situation._replace(tags=frozenset({*threat_tags(condition), *(["spell"] if save.magical else [])}))
    return passes(
        sheet, save.ability, save.dc, situation, report, so=so, magical=save.magical, advantage=save.advantage
    )


def rolled(
    sheet: FifthSheet,
    ability: Ability,
    dc: int,
    situation: Situation,
    report: Report,
    *,
    purpose: str = "",
    roller: FifthSheet | None = None,
    also: Iterable[Modifier] = (),
) -> Throw:
    """Roll a save against whatever the situation's tags say, with any rule that turns its failure.

    `roller` is the sheet that the save is made with, if that is an earlier one.
    """
    source = situation.actor if isinstance(situation.actor, FifthSheet) else None
    # The ability of the attack that forces a save is not that of the save.
    facts = Facts(source, situation.tags.difference(abilities.SAVES) | {ability}, is_own_turn=situation.target.own_turn)

    def roll(dice: Dice, more: Sequence[Modifier]) -> Throw:
        return (roller or sheet).save(dice, ability, purpose, facts, [*also, *more])

    throw = roll(situation.own_dice, ())
    after_a_roll(Moment.SAVE, sheet, facts, situation, report)
    if throw.passes(dc):
        return throw
    return remedied(Party(sheet), Failure(Moment.FAIL_SAVE, purpose, throw, dc, facts), roll, situation, report)


def tell(ability: Ability, throw: Throw, dc: int, outcome: str, report: Report) -> None:
    """Report a save. About an enemy, players learn the outcome and not the roll."""
    save = f"{ability.upper()} save"
    report.confide(f"{save}: {throw.against(dc)}: {outcome}.", f"{save}: {outcome}.")
