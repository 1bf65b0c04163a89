"""Giving a sheet a feature, changing one that the table has defined, and taking one away."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rules.core import counters, limits, names, steps
from rules.core.actions import Refill
from rules.core.counters import Counter
from rules.core.features import Definition, GivenFeature
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.wording import did_you_mean, nearest, quoted
from rules.fifth import stated
from rules.fifth.actions import AddFeature, Redefine, RemoveFeature
from rules.fifth.features import tables
from rules.fifth.features.feature import Feature
from rules.fifth.notation import effects, provisos, reading, sense
from rules.fifth.notation.words import OwnName
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

_NOT_IN_A_NAME = ",;·"
_MOST_COMPARED = 8  # Looking for a similar name is slow.


def checked_name(typed: str) -> str:
    """A feature's name. It must not look like dice, or like a list."""
    name = names.label(names.unlabelled(typed))
    if not name[0].isalpha() or any(mark in name for mark in _NOT_IN_A_NAME):
        raise Refused(f"A feature's name begins with a letter, and has no comma or semicolon, unlike {quoted(name)}.")
    return name


def names_in(typed: str) -> list[str]:
    """The names in a list that was typed."""
    return list(dict.fromkeys(filter(None, (part.strip() for part in re.split("[,;]", typed)))))


def change(sheet: AnyFifthSheet, action: AddFeature | Redefine | RemoveFeature, report: Report) -> AnyFifthSheet:
    match action:
        case AddFeature():
            return _add(sheet, action, report)
        case Redefine():
            return redefined(sheet, action.definitions, report)
    return _remove(sheet, action.name, report)


def given_as(sheet: FifthSheet, name: str) -> GivenFeature | None:
    return next((one for one in sheet.features if tables.key(one.name) == tables.key(name)), None)


def with_feature(
    sheet: AnyFifthSheet, new: GivenFeature, uses: int | None = None, refill: Refill | None = None
) -> AnyFifthSheet:
    """The sheet with a feature, in place of any that has its name. Uses that were spent stay spent."""
    if new.does:
        new = new.but(does=understood(new.does, sheet))
    elif row := sheet.tables.features.get(tables.key(new.name)):
        new = new.but(name=row.name)
    old = given_as(sheet, new.name)
    if not old and len(sheet.features) >= limits.FEATURES:
        raise Unable(f"{sheet.name} has {limits.FEATURES} features, the most allowed. Remove one first.")
    held = [new if one is old else one for one in sheet.features] if old else [*sheet.features, new]
    if old and old.in_numbers:
        after = stated.without_bonuses(stated.with_bonuses(sheet).but(features=held))
    else:
        after = sheet.but(features=held)
    after = _with_counters_for(after, sheet)
    return _with_uses(after, new.name, uses, refill) if uses or refill else after


def understood(does: str, sheet: Sheet) -> str:
    """Rules as this sheet's game reads them."""
    if not isinstance(sheet, FifthSheet):
        raise sheet.no_such(AddFeature.model_fields["kind"].default)
    try:
        return reading.understood(does, sheet.tables.vocabulary)
    except Refused as refusal:
        raise Unable(str(refusal)) from None


def with_listed(sheet: AnyFifthSheet, listed: Iterable[str]) -> AnyFifthSheet:
    """A new sheet with the features that it lists. Its stated numbers are whole, and stay so."""
    for name in map(checked_name, listed):
        if not sheet.feature(name) and not given_as(sheet, name):
            sheet = with_feature(sheet, GivenFeature(name=name, in_numbers=not sheet.tables.knows(name)))
    return sheet


@steps.arrived.register(FifthSheet)
def arrived(sheet: AnyFifthSheet, definitions: Iterable[Definition], report: Report) -> AnyFifthSheet:
    sheet = redefined(sheet, definitions, Report())
    if unknown := sheet.in_force.not_played:
        report.confide(not_played(sheet, unknown))
    return sheet


def _with_counters_for(after: AnyFifthSheet, before: FifthSheet) -> AnyFifthSheet:
    old, new = before.feature_counters, after.feature_counters
    gained = [
        counter
        for counter in new
        if not names.among(old, counter.name) and not names.among(after.counters, counter.name)
    ]
    _require_room_for(after, len(gained))
    lost = {counter.name for counter in old} - {counter.name for counter in new}
    return after.but(counters=[*(counter for counter in after.counters if counter.name not in lost), *gained])


def _require_room_for(sheet: FifthSheet, more: int) -> None:
    if len(sheet.counters) + more > limits.ALL_COUNTERS:
        raise Unable(f"{sheet.name} has {limits.ALL_COUNTERS} counters, the most allowed. Remove one first.")


def _with_uses(sheet: AnyFifthSheet, name: str, uses: int | None, refill: Refill | None) -> AnyFifthSheet:
    old = names.among(sheet.counters, name)
    if not (uses or old):
        raise Refused(f"{name} has no uses for a rest to refill. Give uses too.")
    _require_room_for(sheet, 0 if old else 1)
    most = uses or (old.max if old else 0)
    new = counters.spent_like(
        Counter(name=name, max=most, left=most, refill=refill or (old.refill if old else "long")), old
    )
    return sheet.but(counters=[new if one is old else one for one in sheet.counters] if old else (*sheet.counters, new))


def _add(sheet: AnyFifthSheet, action: AddFeature, report: Report) -> AnyFifthSheet:
    name = action.feature.name
    if not action.feature.does and sheet.feature(name) and not (action.uses or action.refill or given_as(sheet, name)):
        raise Unable(f"{sheet.name} has {name} already.")
    if names.among(sheet.counters, name):
        after = with_feature(sheet, action.feature, action.uses, action.refill)
    else:
        after = with_feature(
            sheet, action.feature, action.uses or action.usual_uses, action.refill or action.usual_refill
        )
    feature = after.feature(name)
    if not feature:
        report.head(f"has {name}, which is not played", "gains a feature")
        report.confide(not_played(after, [name]))
        return after
    require_uses(feature, has_uses=bool(feature.row or names.among(after.counters, name)))
    report.head(f"has {feature.name}", "gains a feature")
    for rule in feature.rules:
        report.confide(f"• {rule}")
    if counter := names.among(after.counters, name):
        report.confide(f"{counter}. {counters.how_it_refills(counter)}")
    for warning in dict.fromkeys(_warnings(after, feature)):
        report.confide(f"⚠️ {warning}")
    return after


def require_uses(feature: Feature, *, has_uses: bool) -> None:
    spends = [one for rule in feature.rules for one in rule.all(effects.Spend) if not one.counter]
    if not has_uses and (spends or any(rule.has(effects.HealFromUses) for rule in feature.rules)):
        raise Refused(f"The rules of {feature.name} spend its uses. Give uses, to say how many it has.")


def not_played(sheet: FifthSheet, unknown: Sequence[str]) -> str:
    """What to say of features that the bot does not know."""
    known = [row.name for row in sheet.tables.features.values() if not row.is_a_monsters]
    listed = []
    for place, name in enumerate(unknown):
        similar = nearest(name.title(), known, likeness=0.75) if place < _MOST_COMPARED else []
        listed.append(f"{name} (did you mean {similar[0]}?)" if similar else name)
    teach = f"To teach {'it' if len(unknown) == 1 else 'one'}: /feature add name:{unknown[0]} does:…"
    return f"Not played: {', '.join(listed)}. {teach}"


def _warnings(sheet: FifthSheet, feature: Feature) -> Iterator[str]:
    """What a feature names that the sheet lacks, so that a rule would do nothing."""
    for part in sense.parts_of(feature.rules):
        if isinstance(part, effects.Spend | effects.RegainUses) and part.counter:
            if not names.among(sheet.counters, part.counter):
                yield f"{sheet.name} has no {part.counter} yet. Use /counter set name:{part.counter}"
        elif isinstance(part, provisos.WithNamed) and not sheet.attacks_with(part.name):
            yield f"{sheet.name} has no weapon or spell named {part.name}."
        elif isinstance(part, effects.Become | effects.ConditionPenalty) and isinstance(part.condition, OwnName):
            yield f"{part.condition} is no condition of the game's, so it is only a label."


def redefined(sheet: AnyFifthSheet, definitions: Iterable[Definition], report: Report) -> AnyFifthSheet:
    held = {tables.key(one.name) for one in sheet.features}
    for definition in definitions:
        if tables.key(definition.name) in held:
            sheet = _redefined(sheet, definition, report)
    return sheet


def _redefined(sheet: AnyFifthSheet, definition: Definition, report: Report) -> AnyFifthSheet:
    """Change the sheet's copy of a feature. A hidden feature and a known one of the same name are two things."""
    new, old = definition.feature, given_as(sheet, definition.name)
    if not old or old == new or old.innate:
        return sheet
    if old.does:
        is_the_same = old.hidden == new.hidden or (old.hidden and old.does == new.does)
    else:
        is_the_same = not sheet.feature(old.name) and (sheet.npc or not new.hidden)
    if not is_the_same:
        return sheet
    try:
        has_counter = names.among(sheet.counters, new.name)
        after = (
            with_feature(sheet, new) if has_counter else with_feature(sheet, new, definition.uses, definition.refill)
        )
    except Refused:
        report.confide(f"{sheet.name} keeps their {old.name} as it was, since they cannot take the new one.")
        return sheet
    if old.does != new.does:
        report.head("has the library's rules")
        report.confide(f"{sheet.name}'s {new.name} has the new rules too.")
    return after


def _remove(sheet: AnyFifthSheet, typed: str, report: Report) -> AnyFifthSheet:
    gone = given_as(sheet, typed)
    if not gone and (feature := sheet.feature(typed)):
        how = "/counter remove" if feature.row and "counter" in feature.row.comes_with else "/feature add with does"
        raise Unable(f"{feature.name} comes with what {sheet.name} is. To change that, use {how}.")
    if not gone:
        similar = did_you_mean(typed, [one.name for one in sheet.features])
        raise Unable(f"{sheet.name} has no feature named {quoted(typed)}.{similar}")
    report.head(f"no longer has {gone.name}", "loses a feature")
    after = _with_counters_for(sheet.but(features=[one for one in sheet.features if one is not gone]), sheet)
    if names.among(after.feature_counters, gone.name):
        return after
    return after.but(counters=[one for one in after.counters if names.key(one.name) != names.key(gone.name)])
