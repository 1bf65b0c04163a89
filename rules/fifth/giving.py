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
from rules.fifth import choosing, explaining, variants
from rules.fifth.actions import AddFeature, Redefine, RemoveFeature
from rules.fifth.features import tables
from rules.fifth.features.feature import Feature, Row
from rules.fifth.features.tables import Named
from rules.fifth.notation import amounts, effects, provisos, reading, sense, together
from rules.fifth.notation.standing import CanCast, LeastScore
from rules.fifth.notation.words import Moment, OwnName
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

_NOT_IN_A_NAME = ",;·"
_MOST_TIMES = 3
_MOST_COMPARED = 8  # Looking for a similar name is slow.


def checked_name(typed: str) -> str:
    """A feature's name. It must not look like dice, or like a list."""
    name = names.label(names.unlabelled(typed))
    if not name[0].isalpha() or any(mark in name for mark in _NOT_IN_A_NAME):
        raise Refused(f"A feature's name begins with a letter, and has no comma or semicolon, unlike {quoted(name)}.")
    return name


def names_in(typed: str) -> list[str]:
    """The names in a list that was typed."""
    return [part.strip() for part in re.split(r"[,;](?![^()]{0,60}\))", typed) if part.strip()]


def change(sheet: AnyFifthSheet, action: AddFeature | Redefine | RemoveFeature, report: Report) -> AnyFifthSheet:
    match action:
        case AddFeature():
            return _add(sheet, action, report)
        case Redefine():
            return redefined(sheet, action.definitions, report)
    return _remove(sheet, action.name, report)


def given_as(sheet: FifthSheet, name: str) -> GivenFeature | None:
    """The given feature of this name. A name without its choice will do."""
    wanted = sheet.tables.named(name)
    keys = {tables.key(name), tables.key(wanted.name if wanted else name)}
    exact = [one for one in sheet.features if tables.key(one.name) in keys]
    alike = [one for one in sheet.features if wanted and not wanted.choice and _row_of(sheet, one) is wanted.row]
    return next(iter(exact or alike), None)


def _row_of(sheet: FifthSheet, feature: GivenFeature) -> Row | None:
    known = None if feature.does else sheet.tables.named(feature.name)
    return known.row if known else None


def with_feature(
    sheet: AnyFifthSheet, new: GivenFeature, uses: int | None = None, refill: Refill | None = None
) -> AnyFifthSheet:
    """The sheet with a feature, in place of any that has its name. Uses that were spent stay spent."""
    known = None if new.does else sheet.tables.named(new.name)
    new = new.but(name=known.name) if known else new.but(does=new.does and understood(new.does, sheet))
    old = next((one for one in sheet.features if tables.key(one.name) == tables.key(new.name)), None)
    if not old and len(sheet.features) >= limits.FEATURES:
        raise Unable(f"{sheet.name} has {limits.FEATURES} features, the most allowed. Remove one first.")
    if old and known and known.row.repeatable and not (uses or refill):
        new = old.but(times=min(old.times + 1, _MOST_TIMES))
    held = [new if one is old else one for one in sheet.features] if old else [*sheet.features, new]
    held = [one for one in held if one is new or not (known and _gives_way(sheet, one, known))]
    if new.with_sheet:
        after = sheet.but(features=held)
    elif old and old.with_sheet and old.name in sheet.in_force.not_played:
        after = sheet.with_bonuses().but(features=held).without_bonuses()
    else:
        after = variants.with_features_changed(sheet.but(features=held), sheet)
    after = with_counters_for(after, sheet)
    return _with_uses(after, known.row.name if known else new.name, uses, refill) if uses or refill else after


def _gives_way(sheet: FifthSheet, earlier: GivenFeature, new: Named) -> bool:
    """Whether an earlier feature was the pick for a choice of one, for which the new one is picked instead."""
    old = None if earlier.does else sheet.tables.named(earlier.name)
    if not old:
        return False
    if old.row is new.row:
        takes_several = new.row.is_item or new.row.is_of_weapons or max(new.row.picks.values()) > 1
        return bool(new.choice) and not (old.choice and takes_several)
    offering = [row for row, _ in sheet.in_force.granted if max(row.picks.values()) == 1 and new.row.is_chosen]
    return any(old.row.name in row.choices and new.row.name in row.choices for row in offering)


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
        known = sheet.tables.named(name)
        is_new = not given_as(sheet, name) and (not sheet.feature(known.row.name) or known.choice if known else True)
        if is_new or (known and known.row.repeatable):
            sheet = with_feature(sheet, GivenFeature(name=name, with_sheet=True))
    return sheet


def require_fit(sheet: FifthSheet, name: str) -> None:
    """Refuse a name that was typed for a feature, if it is a slip or is not open to this sheet."""
    known = sheet.tables.named(name)
    if not known and sheet.tables.refuses_unknown:
        offered = [row.name for row in sheet.tables.features.values() if row.is_chosen or row.repeatable]
        similar = did_you_mean(name, offered, likeness=0.4)
        raise Unable(
            f"{sheet.game} has no specialization or style named {quoted(name)}.{similar} "
            "To teach one of your own, use /feature add with does."
        )
    if known and known.row.is_chosen and sheet.tables.refuses_unknown:
        (owner,) = [one for one in sheet.tables.classes if tables.key(name) in sheet.tables.of_class(one)]
        if sheet.class_level(owner) < known.row.level:
            raise Unable(f"{known.name} is for a {owner} of level {known.row.level} or higher.")


@steps.arrived.register(FifthSheet)
def arrived(sheet: AnyFifthSheet, definitions: Iterable[Definition], report: Report) -> AnyFifthSheet:
    sheet = redefined(sheet, definitions, Report())
    if unknown := sheet.in_force.not_played:
        report.confide(not_played(sheet, unknown))
    return sheet


def with_counters_for(after: AnyFifthSheet, before: FifthSheet) -> AnyFifthSheet:
    old, new = before.feature_counters, after.feature_counters
    gained = [
        counter
        for counter in new
        if not names.among(old, counter.name) and not names.among(after.counters, counter.name)
    ]
    _require_room_for(after, len(gained))
    # A counter that the table has taken off the sheet stays off.
    wanted = tuple(counter for counter in new if counter in gained or names.among(after.counters, counter.name))
    return after.but(counters=counters.following_class(after.counters, old, wanted))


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
    known = None if action.feature.does else sheet.tables.named(name)
    if not action.feature.does:
        require_fit(sheet, name)
    if action.is_an_answer and not any(name in asked.options for asked in choosing.open_questions(sheet)):
        raise Unable(f"{sheet.name} has made that choice already. To change it, use /feature remove.")
    if (
        known
        and not (known.choice or known.row.repeatable or action.uses or action.refill)
        and sheet.feature(known.name)
    ):
        raise Unable(f"{sheet.name} has {known.name} already.")
    name = known.row.name if known else name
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
    if known and known.choice == tables.OTHER:
        report.head(f"takes none of those for {feature.name}", "gains a feature")
        return after
    require_uses(feature, has_uses=bool(feature.row or names.among(after.counters, name)))
    report.head(f"has {known.name if known else feature.name}", "gains a feature")
    if after.max_hp != sheet.max_hp:
        report.confide(f"Maximum HP: {sheet.max_hp} → {after.max_hp}")
    if not feature.rules and feature.row:
        report.confide(explaining.without_rules(feature.row))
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
        similar = [one for one in similar if tables.key(one) != tables.key(name)]
        listed.append(f"{name} (did you mean {similar[0]}?)" if similar else name)
    teach = f"To teach {'it' if len(unknown) == 1 else 'one'}: /feature add name:{unknown[0]} does:…"
    return f"Not played: {', '.join(listed)}. {teach}"


def _warnings(sheet: FifthSheet, feature: Feature) -> Iterator[str]:
    """What a feature names that the sheet lacks, so that a rule would do nothing, and rules that go together."""
    if not feature.row and any(together.chosen_together(feature.rules)):
        yield "Its rules for one moment are played together. For a choice between them, make two features."
    if CanCast in sheet.unplayed_effects and any(rule.moment == Moment.CAST for rule in feature.rules):
        yield f"{sheet.name} plays {sheet.game}, which has no spells."
    for part in sense.parts_of(feature.rules):
        if feature.row and not isinstance(part, sheet.unplayed_effects) and not feature.is_a_weapons:
            continue
        if isinstance(part, sheet.unplayed_effects):
            yield f"“{part}” does nothing for {sheet.name}, who is no hero of Classic 5E."
        elif isinstance(part, effects.Spend | effects.RegainUses) and part.counter:
            if not names.among(sheet.counters, part.counter):
                yield f"{sheet.name} has no {part.counter} yet. Use /counter set name:{part.counter}"
        elif isinstance(part, LeastScore) and sheet.npc:
            yield f"“{part}” does not change the numbers of {sheet.name}'s attacks. Add a bonus for that."
        elif isinstance(part, amounts.Level) and part.in_class and not sheet.class_level(part.in_class):
            yield f"{sheet.name} has no {part}, so that counts as 0."
        elif isinstance(part, provisos.WithNamed) and not (
            sheet.attacks_with(part.name) or _is_no_weapons(sheet.feature(part.name))
        ):
            yield f"{sheet.name} has no weapon or spell named {part.name}."
        elif isinstance(part, effects.Become | effects.ConditionPenalty) and isinstance(part.condition, OwnName):
            yield f"{part.condition} is no condition of the game's, so it is only a label."


def _is_no_weapons(feature: Feature | None) -> bool:
    return feature is not None and not feature.is_a_weapons


def redefined(sheet: AnyFifthSheet, definitions: Iterable[Definition], report: Report) -> AnyFifthSheet:
    held = {tables.key(one.name) for one in sheet.features}
    for definition in definitions:
        if tables.key(definition.name) in held:
            sheet = _redefined(sheet, definition, report)
    return sheet


def _redefined(sheet: AnyFifthSheet, definition: Definition, report: Report) -> AnyFifthSheet:
    """Change the sheet's copy of a feature. A hidden feature and a known one of the same name are two things."""
    new, old = definition.feature, names.among(sheet.features, definition.name)
    if not old or (old.does, old.hidden) == (new.does, new.hidden) or old.innate:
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
    held = [
        one.but(times=one.times - 1) if one is gone else one
        for one in sheet.features
        if one is not gone or one.times > 1
    ]
    after = with_counters_for(variants.with_features_changed(sheet.but(features=held), sheet), sheet)
    if names.among(after.feature_counters, gone.name):
        return after
    return after.but(counters=[one for one in after.counters if names.key(one.name) != names.key(gone.name)])
