"""The buttons, the Attack form and the suggestions of any 5E game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from rules.core import limits, names, offering
from rules.core.actions import Action, Heal
from rules.core.attacks import ATTACK_BUTTON, Attack
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount
from rules.core.sheet import Sheet
from rules.core.situation import Surroundings
from rules.core.status import Answer, AttackChoices, Moves, Question
from rules.fifth import attacks, choosing, conditions, extras, giving, using, variants
from rules.fifth import doing as fifth_doing
from rules.fifth.actions import UseFeature
from rules.fifth.extras import choosable
from rules.fifth.features import standing
from rules.fifth.features.feature import Active, Feature
from rules.fifth.features.tables import Tables
from rules.fifth.notation.effects import Cost, MakeAttacks, Remind, Spend
from rules.fifth.notation.provisos import AllyIsClose, WithNamed
from rules.fifth.notation.words import Moment
from rules.fifth.sheet import FifthSheet

STAND_BUTTON = Answer(id="stand", label="Stand up")
USE = "*"  # In the turn card's menu, this comes before a feature's name.
_OWN_TICKS = ("advantage", "disadvantage", "close", "far", "none")


@offering.attack_choices.register(FifthSheet)
def attack_choices(sheet: FifthSheet) -> AttackChoices:
    return with_features(sheet, attacks.CHOICES)


@offering.attack_from_form.register(FifthSheet)
def attack_from_form(sheet: FifthSheet, weapon: str, mode: str, extras: set[str]) -> Action:
    return with_ticked_features(sheet, attacks.from_form(weapon, extras), extras)


@offering.form_of_attack.register(FifthSheet)
def form_of_attack(sheet: FifthSheet, action: Action | None) -> tuple[str, set[str]]:
    return "", features_to_tick(sheet, action) | (attacks.to_form(action) if isinstance(action, Attack) else set())


@offering.question.register(FifthSheet)
def question(sheet: FifthSheet) -> Question | None:
    return next(choosing.open_questions(sheet), None)


@offering.kinds_for.register(FifthSheet)
def kinds_for(sheet: FifthSheet, action: Action, known: Sequence[Sheet]) -> dict[str, str]:
    shape = using.shape_in(using.named(sheet, action.name)) if isinstance(action, UseFeature) else None
    return variants.kinds_of_shape(sheet, shape) if shape else {}


@offering.moves.register(FifthSheet)
def moves(sheet: FifthSheet, *, for_players: bool) -> Moves:
    if sheet.incapacity:
        return Moves()
    buttons = []
    if sheet.activities():
        buttons.append(ATTACK_BUTTON)
    if sheet.has(conditions.PRONE):
        buttons.append(STAND_BUTTON)
    return with_actions(sheet, Moves(tuple(buttons)), for_players=for_players)


@offering.suggestions.register(FifthSheet)
def suggestions(sheet: FifthSheet, option: str) -> dict[str, str]:
    match option:
        case "weapon":
            return {name: name for name in sheet.activities()}
        case "type":
            return {name: name for name in sheet.damage_types.names}
        case "condition":
            return {
                row.name: f"{row.name} · {sheet.tables.summary_of(row.name)}"
                for row in sheet.tables.conditions.values()
            }
        case "extra":
            return {feature.name: feature.name for feature in choosable(sheet)}
        case "feature":
            return {
                name: name
                for name in (*(one.name for one in sheet.in_force.features.values()), *sheet.in_force.not_played)
            }
        case "given feature":
            return {one.name: one.name for one in sheet.features}
        case "action":
            return {
                feature.name: _label(sheet, feature)
                for feature in (*using.with_actions(sheet), *extras.separate_attacks(sheet))
            }
    return {}


@offering.using.register(FifthSheet)
def using_counter(sheet: FifthSheet, counter: str, count: int, *, on_another: bool) -> Action | None:
    """With nobody to receive it, a use that is meant for another is only spent, as a subclass's feature spends it."""
    feature = sheet.feature(counter) if names.among(sheet.counters, counter) else None
    if not (feature and feature.actions):
        return None
    source = names.identifier(feature.name)
    if using.heals_from_uses(feature):
        return Heal(source=source, amount=Amount.of(count, 0))
    if _plays_a_tables_action(feature, count) and not (on_another and using.is_on_self(feature)):
        if using.needs_a_target(feature, sheet) and not on_another:
            raise Refused(f"{feature.name} is used on someone else. Name them with on.")
        return UseFeature(name=feature.name)
    if using.is_on_self(feature):
        return Heal(source=source) if using.heals(feature) and not on_another else None
    return UseFeature(name=feature.name) if on_another else None


def _plays_a_tables_action(feature: Feature, count: int) -> bool:
    """Whether spending this many of the uses of a table's own feature means its action."""
    prices = [spend.count for rule in feature.actions for spend in rule.all(Spend) if not spend.counter]
    return not feature.row and bool(prices) and count in (1, *prices)


# The Attack form's ticks for features.


def _tick(feature: Feature) -> str:
    id_ = names.identifier(feature.name)
    return f"{id_}_" if id_ in _OWN_TICKS else id_


def with_features(sheet: FifthSheet, usual: AttackChoices) -> AttackChoices:
    """The Attack form's choices, with a tick for each feature that there is room for."""
    ticks = {}
    usable = [(one, rules) for one, rules in choosable(sheet).items() if _is_worth_a_tick(sheet, one, rules)]
    for feature, rules in usable[: limits.CHOICES - len(usual.extras)]:
        ticks[_tick(feature)] = _tick_label(feature, rules)
    return replace(usual, extras={**ticks, **usual.extras})


def _tick_label(feature: Feature, rules: list[Active]) -> str:
    """A feature that makes several attacks says how many, and with which weapon if it needs one."""
    for _, rule in rules:
        if attacks := rule.all(MakeAttacks):
            weapons = [str(one) for one in rule.qualifiers if isinstance(one, WithNamed)]
            return " ".join([f"{feature.name}:", str(attacks[0]), *weapons])
    return feature.name


def _is_worth_a_tick(sheet: FifthSheet, feature: Feature, rules: list[Active]) -> bool:
    """Whether it works with any weapon that they carry. One that names its own weapon is in the turn card's menu."""
    if feature in extras.separate_attacks(sheet):
        return False
    return any(extras.fits(sheet, rules, means) for means in fifth_doing.every_means(sheet))


def with_ticked_features(sheet: FifthSheet, attack: Attack, ticked: set[str]) -> Attack:
    """The attack with the ticked features. One that the form ticks by itself is left out if it does not fit."""
    chosen = {feature: rules for feature, rules in choosable(sheet).items() if _tick(feature) in ticked}
    means = fifth_doing.means_of(sheet, attack) if chosen else None
    kept = [
        one.name
        for one, rules in chosen.items()
        if means and (extras.fits(sheet, rules, means) or not _is_remembered(rules))
    ]
    return attack.but(extras=kept)


def _is_remembered(rules: list[Active]) -> bool:
    """Whether a feature is free and does its user no harm, so that the form may open with it ticked."""
    only_adds = all(active.rule.moment == Moment.HIT for active in rules) and extras.is_free(rules)
    return only_adds or extras.is_always_good(rules)


@offering.ticks_for_a_pack.register(FifthSheet)
def ticks_for_a_pack(sheet: FifthSheet) -> set[str]:
    needs_an_ally = [feature for feature, rules in choosable(sheet).items() if any(map(_asks_for_an_ally, rules))]
    return set(map(_tick, needs_an_ally))


def _asks_for_an_ally(active: Active) -> bool:
    return any(isinstance(fact, AllyIsClose) for fact in active.rule.facts)


def features_to_tick(sheet: FifthSheet, last: Action | None) -> set[str]:
    named = last.extras if isinstance(last, Attack) else ()
    return {
        _tick(feature)
        for feature, rules in choosable(sheet).items()
        if extras.is_always_good(rules) or (feature.name in named and _is_remembered(rules))
    }


# The turn card's actions, and the Heal form's.


def _label(sheet: FifthSheet, feature: Feature) -> str:
    spent = [one.counter for rule in feature.rules for one in rule.all(Spend)]
    counter = names.among(sheet.counters, next(filter(None, spent), feature.name))
    parts = [feature.name, f"{counter.left}/{counter.max}" if counter else "", _effects_in_words(feature)]
    return " · ".join(filter(None, parts))[: limits.LABEL_LENGTH]


@lru_cache(maxsize=512)
def _effects_in_words(feature: Feature) -> str:
    said = [
        effect for rule in feature.actions or feature.rules for effect in rule.effects if not isinstance(effect, Cost)
    ]
    doing = [str(one) for one in said if not isinstance(one, Remind)] or [
        one.text for one in said if isinstance(one, Remind)
    ]
    return ", ".join(doing)


def _ready(sheet: FifthSheet, wanted: Callable[[Feature], bool], *, for_players: bool) -> list[Feature]:
    """Those of the features with an action that are wanted, and that could be used now."""
    if sheet.incapacity:
        return []

    def is_listed(one: Feature) -> bool:
        is_hidden = for_players and standing.is_secret(one, sheet)
        return (
            not is_hidden
            and wanted(one)
            and (not one.is_common or bool(one.row and one.row.in_menu) or _is_a_button(one))
        )

    attacking = [
        one
        for one in filter(is_listed, extras.separate_attacks(sheet))
        if extras.can_be_paid(sheet, choosable(sheet)[one], Surroundings())
    ]
    others = [
        one
        for one in filter(is_listed, using.with_actions(sheet))
        if not using.comes_out_of_turn(one) and using.is_ready(sheet, one)
    ]
    return sorted([*attacking, *others], key=lambda feature: feature.is_common)


def _is_a_button(feature: Feature) -> bool:
    return bool(feature.row and feature.row.button)


def feature_with_code(sheet: Sheet, code: int) -> str:
    usable = [*using.with_actions(sheet), *extras.separate_attacks(sheet)] if isinstance(sheet, FifthSheet) else []
    for feature in usable:
        if feature.code == code:
            return feature.name
    raise Refused(f"{sheet.name} no longer has that feature.")


class Aiming(NamedTuple):
    """What the form for a feature's action needs to know."""

    code: int
    is_for_enemies: bool
    takes_an_amount: bool


def aiming(sheet: Sheet, name: str) -> Aiming:
    assert isinstance(sheet, FifthSheet)
    if attack := names.among(extras.separate_attacks(sheet), name):
        return Aiming(attack.code, is_for_enemies=True, takes_an_amount=False)
    feature = using.named(sheet, name)
    return Aiming(feature.code, using.is_for_enemies(feature), using.heals_from_uses(feature))


def action_buttons(sheet: FifthSheet, *, for_players: bool) -> list[Answer]:
    ready = _ready(sheet, _is_a_button, for_players=for_players)
    return [Answer(id=f"feature:{one.code}", label=one.name) for one in ready]


def with_actions(sheet: FifthSheet, usual: Moves, *, for_players: bool, only_given: bool = False) -> Moves:
    """The moves with the features' actions at the top of their one menu.

    `only_given` keeps a plain card plain, for a table that has asked for nothing but hit points.
    """

    def is_in_menu(one: Feature) -> bool:
        return bool(giving.given_as(sheet, one.name) or one.is_condition) if only_given else not _is_a_button(one)

    ready = _ready(sheet, is_in_menu, for_players=for_players)
    if not ready:
        return usual
    actions = [Answer(id=f"{USE}{one.name}", label=_label(sheet, one)) for one in ready]
    choices = (*actions[: limits.CHOICES - len(usual.choices)], *usual.choices)
    label = f"Use a feature, {usual.menu.label.lower()}" if usual.menu else "Use a feature"
    return replace(usual, menu=Answer(id="stance", label=label), choices=choices)


def healing_features(sheet: FifthSheet, *, ready_only: bool = True) -> dict[str, str]:
    """The labels of a sheet's features that heal, by their ids as sources."""
    healers = [one for one in using.with_actions(sheet) if using.heals(one)]
    ready = [one for one in healers if not ready_only or using.is_ready(sheet, one)]
    return {names.identifier(one.name): _label(sheet, one) for one in ready}


def healing_features_of_game(sheet: FifthSheet) -> dict[str, str]:
    """The same for every bundled feature that heals, whoever has it."""
    return _bundled_healing(sheet.tables)


@cache
def _bundled_healing(tables: Tables) -> dict[str, str]:
    rows = [row for row in tables.features.values() if "action" in row.does]
    healers = [feature for row in rows if using.heals(feature := tables.feature(row, row.level))]
    return {names.identifier(one.name): f"{one.name} · {one.actions[0].effects[-1]}" for one in healers}
