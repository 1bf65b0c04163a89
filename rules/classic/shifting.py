"""Taking a shape, and leaving it."""

from rules.classic.creatures import book, kinds
from rules.classic.creatures import shape as shapes
from rules.classic.creatures.book import Listed
from rules.classic.creatures.kinds import Kinds
from rules.classic.creatures.shape import Shape, Shaping
from rules.classic.sheet import AnyClassicSheet, ClassicSheet
from rules.core import names
from rules.core.actions import Correct, Rest
from rules.core.conditions import without
from rules.core.house import Edition
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling.amount import Amount
from rules.fifth import variants
from rules.fifth.activity import Activity, Infliction
from rules.fifth.notation.effects import TakeShape

_HOUR = 60
_BACK = "back in their own form."


def kind_picked(source: Shaping, open_: Kinds, typed: str, edition: Edition, level: int = 0) -> Listed:
    """The kind that was typed, if it is one of those that are open."""
    allowed = {one.name: one for one in open_.allowed(edition, level)}
    if name := kinds.picked(typed, allowed):
        return allowed[name]
    known = book.monsters(edition).get(names.key(names.unlabelled(typed)))
    why = f"The {known.name} {open_.objection_to(known, level)}" if known else ""
    raise kinds.refusal(source.name, typed, allowed, why)


def headline(kind: str) -> str:
    return f"becomes {'an' if kind[0] in 'AEIOU' else 'a'} {kind}"


def temporary_hp(source: Shaping, kind: Listed, level: int = 0) -> Amount | None:
    hp = {"borrowed": 0, "temporary": kind.hp, "level": level}[source.hit_points]
    return Amount.of(hp, 0) if hp else None


def _for_a_feature(sheet: ClassicSheet, effect: TakeShape) -> tuple[Shaping, Kinds, int]:
    source = next(one for one in shapes.sources(sheet.edition).values() if one.is_of_features)
    level = sheet.class_level(source.level_in) or sheet.level
    return source, source.kinds.up_to(effect.cr) if effect.cr else source.kinds, level


@variants.kinds_of_shape.register(ClassicSheet)
def kinds_of_shape(sheet: ClassicSheet, effect: TakeShape) -> dict[str, str]:
    _, open_, level = _for_a_feature(sheet, effect)
    return {one.name: kinds.label(one) for one in open_.allowed(sheet.edition, level)}


@variants.shape_taken.register(ClassicSheet)
def shape_taken(sheet: ClassicSheet, effect: TakeShape, typed: str) -> Activity:
    source, open_, level = _for_a_feature(sheet, effect)
    kind = kind_picked(source, open_, typed, sheet.edition, level)
    shape = Infliction(name=source.name, detail=kind.name, minutes=max(level // 2, 1) * _HOUR, is_in_heading=True)
    return Activity(temp_hp=temporary_hp(source, kind, level), conditions=(shape,))


def taken(sheet: AnyClassicSheet, shape: Shape, report: Report) -> AnyClassicSheet:
    """The sheet in a new shape, which takes the place of any other."""
    own = sheet.own_form()
    after = own.but(conditions=without(own.conditions, shape.condition.name)).in_shape(shape)
    is_same_casting = sheet.shape and shape.condition.cast and sheet.shape.condition.cast == shape.condition.cast
    if is_same_casting and after.has_borrowed_hp:
        after = after.but(hp=min(after.hp, sheet.hp))
    if after.has_borrowed_hp:
        report.confide(f"Their own {own.hp} HP wait for them.")
    return after


def reverted(sheet: AnyClassicSheet, report: Report) -> AnyClassicSheet:
    own = sheet.own_form()
    if not own.dead:
        report.tell(f"{sheet.name} is {_BACK}", f"{sheet.name} would be {_BACK}")
    return own


@variants.out_of_borrowed_hp.register(ClassicSheet)
def out_of_borrowed_hp(sheet: AnyClassicSheet, damage: int, report: Report) -> tuple[AnyClassicSheet, int]:
    if not sheet.has_borrowed_hp or damage < sheet.hp:
        return sheet, damage
    own, rest = reverted(sheet, report), damage - sheet.hp
    if rest:
        report.confide(f"{rest} damage carries over.")
    return own, rest


def without_a_spent_shape(sheet: AnyClassicSheet) -> AnyClassicSheet:
    """The sheet without the condition of a shape whose hit points have run out."""
    shape = sheet.shape
    if shape and ((shape.source.needs_temporary_hp and not sheet.temp_hp) or (sheet.has_borrowed_hp and not sheet.hp)):
        return sheet.replacing(shape.condition, None)
    return sheet


def settled(sheet: AnyClassicSheet, before: ClassicSheet, report: Report) -> AnyClassicSheet:
    """The sheet with its own hit points and counters back, if an action has ended its shape's condition."""
    if sheet.shape or not (before.shape or sheet.set_aside):
        return sheet
    has_reverted = any(step.text.endswith(_BACK) for step in report.steps)
    return sheet.own_form() if has_reverted else reverted(sheet, report)


def before_rest(sheet: AnyClassicSheet, rest: Rest, report: Report) -> AnyClassicSheet:
    """The sheet out of any shape that will not outlast a rest, so that the rest heals their own hit points."""
    shape = sheet.shape
    ends = shape and (rest.length == "long" or shape.condition.minutes <= rest.hours * _HOUR)
    return reverted(sheet, report) if ends else sheet


def before_correction(sheet: AnyClassicSheet, fix: Correct, report: Report) -> AnyClassicSheet:
    """The sheet out of a shape that lends it hit points, if the GM says that the character is down."""
    if sheet.has_borrowed_hp and fix.max_hp:
        raise Unable(f"{sheet.name}'s maximum is that of their shape. End the shape first, or leave out max_hp.")
    is_down = fix.hp == 0 or fix.state not in (None, "conscious")
    return reverted(sheet, report) if sheet.has_borrowed_hp and is_down else sheet
