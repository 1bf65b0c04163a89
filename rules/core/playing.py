"""Applying one action to one sheet, and the rules that are the same in every game."""

from rules.core import conditions, counters, describing, names, steps
from rules.core.actions import (
    Action,
    AddCondition,
    Damage,
    Edit,
    EndCast,
    EndTie,
    EndTurn,
    LeaveFight,
    RemoveCondition,
    RemoveCounter,
    Rest,
    SetCounter,
    SourcesTurn,
    StartTurn,
    Update,
    UseCounter,
)
from rules.core.conditions import BEARER, Condition, TurnEdge
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.sheet import Sheet, SomeSheet
from rules.core.situation import Situation
from rules.core.wording import series

_REST_HEADLINES = {"short": "takes a short rest", "long": "takes a long rest", "sleepless": "goes sleepless"}


def _add_condition(sheet: SomeSheet, action: AddCondition, report: Report) -> SomeSheet:
    sheet.require_alive()
    conditions.require_room(sheet.conditions, action.name, sheet.name)
    condition = Condition(name=names.label(action.name), rounds=action.rounds, does=action.does, source=action.source)
    held = conditions.inflicting(sheet.conditions, condition)
    if held == sheet.conditions:
        held_already = sheet.predicate(condition.name)
        raise Unable(f"{sheet.name} is already {held_already} for at least that long. The GM can remove it.")
    report.head(f"is {sheet.predicate(str(condition))}")
    return sheet.but(conditions=held)


def _let_go(sheet: SomeSheet, tie: EndTie, report: Report) -> SomeSheet:
    held = tuple(one for one in sheet.conditions if (one.name, one.source) != (tie.name, tie.source))
    after = sheet.but(conditions=conditions.without_dependants(held))
    if gone := dict.fromkeys(sheet.predicate(one.name) for one in sheet.conditions if not after.has(one.name)):
        ended = series(gone, "or")
        report.tell(f"{sheet.name} is no longer {ended}.", f"{sheet.name} would no longer be {ended}.")
    return after


def _end_turn(sheet: SomeSheet, report: Report) -> SomeSheet:
    if not sheet.conditions and not sheet.fresh:
        return sheet
    held: list[Condition] = []
    for condition in sheet.conditions:
        kept = (condition,) if condition.name in sheet.fresh else conditions.counted_down((condition,))
        held += kept
        if not kept:
            report.tell(f"{sheet.name} is no longer {sheet.predicate(condition.name)}.")
    return sheet.but(conditions=held, fresh=())


def _at_turn_edge(sheet: SomeSheet, moment: TurnEdge, turn_of: int, situation: Situation, report: Report) -> SomeSheet:
    """The sheet without the conditions that end at this moment of that character's turn."""
    if not any(condition.ends for condition in sheet.conditions):
        return sheet
    changed = sheet
    for condition in sheet.conditions:
        ends = condition.ends
        if not ends or ends.at != moment or condition.turn_of != turn_of or condition not in changed.conditions:
            continue
        if ends.after_this_turn:
            changed = changed.replacing(condition, condition.but(ends=ends.but(after_this_turn=False)))
        else:
            changed = steps.at_ending(changed, condition, situation, report)
    return changed


def apply(sheet: Sheet, action: Action, situation: Situation) -> tuple[Sheet, Report]:
    """This sheet after it has been the target of an action, and the report of that."""
    if (current := sheet.under(situation.house)) is not sheet:
        return apply(current, action, situation)
    if action.rewrites_sheet and (own := sheet.own_form()) is not sheet:
        rewritten, report = apply(own, action, situation)
        return rewritten.in_the_shape_of(sheet), report
    report = Report()
    if isinstance(action, Damage):
        action = action.in_words_of(sheet.damage_types)
    if action.takes_effort:
        _require_able_doer(sheet, action, situation)
    changed = steps.play(sheet, action, situation, report) or play_shared(sheet, action, report)
    if isinstance(action, StartTurn | EndTurn):
        changed = _at_turn_edge(changed, "start" if isinstance(action, StartTurn) else "end", BEARER, situation, report)
    elif isinstance(action, SourcesTurn):
        changed = _at_turn_edge(changed, action.at, action.source, situation, report)
    changed = steps.after_any(changed, sheet, action, situation, report)
    if changed.conditions and any(condition.goes_with for condition in changed.conditions):
        changed = changed.but(conditions=conditions.without_dependants(changed.conditions))
    if situation.target.own_turn and not isinstance(action, EndTurn | LeaveFight):
        gained = [new.name for new in changed.conditions if new.rounds and new not in sheet.conditions]
        if gained:
            changed = changed.but(fresh=tuple(dict.fromkeys([*changed.fresh, *gained])))
    return changed, report


def _require_able_doer(sheet: Sheet, action: Action, situation: Situation) -> None:
    """Refuse the action if whoever does it cannot act, judging them as they were when the dice were rolled."""
    does_it_themselves = steps.terms(sheet, action).who == "owner"
    doer = (situation.target.when_rolled or sheet) if does_it_themselves else situation.actor
    if doer:
        doer.require_able(action.deed)


def play_shared(sheet: SomeSheet, action: Action, report: Report) -> SomeSheet:
    match action:
        case SetCounter() if len(sheet.counters) >= sheet.most_counters and not names.among(
            sheet.counters, action.name
        ):
            raise Unable(f"{sheet.name} has {sheet.most_counters} counters, the most allowed. Remove one first.")
        case SetCounter() | UseCounter() | RemoveCounter():
            return sheet.but(counters=counters.changed(sheet.counters, action, sheet.name, report))
        case Edit():
            return _edit(sheet, action, report)
        case Update():
            return _update(sheet, action, report)
        case AddCondition():
            if action.does and not sheet.has_rules:
                raise Unable(f"{sheet.name} plays {sheet.game}, where a condition has no rules. Leave out does.")
            return _add_condition(sheet, action, report)
        case RemoveCondition():
            gone = conditions.find(sheet.conditions, action.name, sheet.name)
            report.head(f"is no longer {sheet.predicate(gone.name)}")
            return sheet.but(conditions=conditions.without(sheet.conditions, gone.name))
        case EndCast():
            return sheet.but(conditions=[one for one in sheet.conditions if one.cast != action.cast])
        case EndTie():
            return _let_go(sheet, action, report)
        case EndTurn():
            return _end_turn(sheet, report)
        case StartTurn():
            return sheet.begin_turn()
        case SourcesTurn():
            return sheet
        case LeaveFight():
            return sheet.leave_fight()
    raise sheet.no_such(action.kind)


def _edit(sheet: SomeSheet, edit: Edit, report: Report) -> SomeSheet:
    if foreign := [field for field in edit.numbers if field not in sheet.editable]:
        raise Refused(
            f"{sheet.name} plays {sheet.game}, which has no {series(foreign, 'or')}. "
            f"You can edit {series(sheet.editable)}."
        )
    report.head("is edited")
    if edit.name and edit.name != sheet.name:
        report.tell(f"name: {sheet.name} → {edit.name}")
    changed = sheet.checked({**dict(sheet), "name": edit.name or sheet.name, **edit.numbers})
    tell_changes(changed, sheet, tuple(edit.numbers), report)
    return changed


def _update(sheet: SomeSheet, update: Update, report: Report) -> SomeSheet:
    changed = steps.updated_to(sheet, sheet.model_validate(update.values), update.unstated)
    report.head("is updated")
    if changed.max_hp != sheet.max_hp:
        report.confide(f"Maximum HP: {sheet.max_hp} → {changed.max_hp}")
    known = describing.facts(sheet, gm=False)
    now = describing.facts(changed, gm=False)
    for heading in {**now, **known}:
        old, new = (_items(heading, facts.get(heading, "")) for facts in (known, now))
        if gained := [item for item in new if item not in old]:
            report.confide(f"{heading}: {' · '.join(gained)}")
        if lost := [item for item in old if item not in new]:
            report.confide(f"{heading}, no longer: {' · '.join(lost)}")
    for note in update.notes:
        report.confide(note)
    return changed


def _items(heading: str, section: str) -> list[str]:
    lines = section.splitlines()
    if heading in describing.ONE_TO_A_LINE or len(lines) > 1:
        return lines
    return [item for line in lines for item in line.split(" · ")]


def tell_changes(sheet: SomeSheet, before: SomeSheet, fields: tuple[str, ...], report: Report) -> None:
    for field in fields:
        old, new = getattr(before, field), getattr(sheet, field)
        if old != new:
            report.confide(f"{field}: {'default' if old is None else _shown(old)} → {_shown(new)}")


def begin_rest(sheet: SomeSheet, rest: Rest, situation: Situation, report: Report) -> SomeSheet:
    sheet.require_alive()
    if situation.target.in_fight:
        raise Unable(f"{sheet.name} is in a fight and cannot rest. The GM ends it with /fight end.")
    held = conditions.without(conditions.after_minutes(sheet.conditions, rest.hours * 60), *sheet.fleeting_conditions)
    held = conditions.without_dependants(conditions.worked_free(held))
    for condition in sheet.conditions:
        if not conditions.named(held, condition.name):
            report.tell(f"No longer {sheet.predicate(condition.name)}.")
    report.head(_REST_HEADLINES.get(rest.length, f"waits {rest.hours} h"))
    return sheet.but(conditions=held, counters=counters.refilled(sheet.counters, rest, report))


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return str(value)
