"""Changing a hero's numbers, and gaining a level."""

import re
from collections.abc import Callable, Collection

from rules.classic import classes, slots
from rules.classic.classes import ClassLevel
from rules.classic.heroes import background
from rules.classic.heroes.growing import with_stated_numbers_moved
from rules.classic.heroes.held import counted_once, with_cantrips_explained
from rules.classic.heroes.hero import Hero
from rules.classic.maximum import gaining, settled
from rules.classic.sheet import ABILITIES, SPELLS, AnyClassicSheet, ClassicSheet
from rules.classic.spells import tables
from rules.core import counters, limits, names
from rules.core.actions import Edit
from rules.core.features import GivenFeature
from rules.core.house import House
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import real_face
from rules.core.situation import Situation
from rules.core.wording import did_you_mean, plus, quoted, series
from rules.fifth import giving, skills, variants
from rules.fifth.abilities import TOP_LEVEL
from rules.fifth.actions import LevelUp
from rules.fifth.features import standing
from rules.fifth.notation.standing import Number

# These are the choices for `field` in /character edit, with an example of each one's `value`.
FIELDS = {
    "level": "6",
    "class": "Cleric 6 / Barbarian 5",
    "species": "Halfling",
    "subclass": "Champion",
    "features": "Archery, Alert",
    "str": "16",
    "int": "16",
    "saves": "dex int",
    "skills": "Stealth, Sleight of Hand",
    "expertise": "Stealth",
    "slots": "4 3 2, or default",
    "spells": "Bless, Cure Wounds",
    "spell_dc": "15, or default",
    "immune": "poison poisoned",
    "vulnerable": "fire",
    "raised": "5, for HP added to the maximum until a long rest",
    "drained": "7, for HP taken off the maximum until a long rest",
}
_OTHER_NAMES = {
    "classes": "class",
    "race": "species",
    "strength": "str",
    "intelligence": "int",
    "immunities": "immune",
    "vulnerabilities": "vulnerable",
    "resistances": "resist",
}

# A hero takes each group of fields from a newer copy of their sheet, unless that lacks the option in front.
_STATED_WITH = {
    "ac": ("ac", "ac_follows_dex", "ac_needs_no_armor"),
    "initiative": ("initiative",),
    "saves": ("saves", "save_bonuses"),
    "skills": ("skills", "expertise", "skill_bonuses"),
    "resist": ("resist",),
    "immune": ("vulnerable", "immune"),
    "slots": ("own_slots", "own_pact_slots"),
    "spell_dc": ("casts_with", "spell_dc", "spell_attack"),
}

Changes = dict[str, object]


def edit(hero: Hero, action: Edit, report: Report) -> Hero:
    after = background.following(edited(hero, action, _changes, report), hero)
    after = _with_stated_numbers_kept_right(after, hero, action.numbers)
    after = after.but(new_choices=()) if "ac" in action.numbers else after
    if unknown := [name for name in after.in_force.not_played if name not in hero.in_force.not_played]:
        report.confide(giving.not_played(after, unknown))
    return settled(_with_hit_points_for(after, hero), hero, report)


def _with_stated_numbers_kept_right(after: Hero, before: Hero, just_stated: Collection[str] = ()) -> Hero:
    return with_stated_numbers_moved(counted_once(after, before), before, just_stated)


def edited(
    sheet: AnyClassicSheet, action: Edit, changes: Callable[[AnyClassicSheet, str, str], Changes], report: Report
) -> AnyClassicSheet:
    """The sheet with an edit's new name and numbers. `changes` reads the text that was typed for one field."""
    report.head("is edited")
    after = sheet
    if action.name and action.name != sheet.name:
        report.tell(f"name: {sheet.name} → {action.name}")
        after = sheet.but(name=action.name)
    for typed_field, value in action.numbers.items():
        field = _OTHER_NAMES.get(typed_field, typed_field)
        text = " ".join(value) if isinstance(value, tuple) else str(value)
        if field not in sheet.editable:
            raise Refused(
                f"{sheet.name} plays {sheet.game}, which has no {quoted(field)}.{did_you_mean(field, sheet.editable)} "
                f"You can edit {series(sheet.editable)}. The GM changes hit points with /gm set."
            )
        after = after.checked({**dict(after), **changes(after, field, text)}).without_bonuses([field])
        report.confide(f"{field}: {text or 'none'}")
    if after.spells != sheet.spells:
        _tell_of_spells(sheet, after, report)
    return after


def _tell_of_spells(before: ClassicSheet, after: ClassicSheet, report: Report) -> None:
    """Report the spells that an edit has dropped, and any new ones that are not known.

    The typed list replaces the old one, which a player who meant to add a spell may not expect.
    """
    kept = set(map(tables.key, after.spells))
    if dropped := [name for name in before.spells if tables.key(name) not in kept]:
        report.confide(f"No longer listed: {series(dropped)}.")
    added = [name for name in after.spells if name not in before.spells]
    if warning := tables.warning_of_unknown(added, after.edition):
        report.confide(warning)


def _says(text: str, word: str) -> bool:
    return text.strip().lower() == word


def shared_changes(sheet: ClassicSheet, field: str, text: str) -> Changes:
    is_default = _says(text, "default")
    if field in ABILITIES:
        return {"scores": {ability: text if ability == field else score for ability, score in sheet.scores.items()}}
    if field.endswith("_save"):
        ability = field.removesuffix("_save")
        others: Changes = {other: bonus for other, bonus in sheet.save_bonuses.items() if other != ability}
        return {"save_bonuses": others if is_default else others | {ability: text}}
    if field in ("initiative", "spell_dc"):
        return {field: None if is_default else text} | ({"spell_attack": None} if field == "spell_dc" else {})
    if field == "slots":
        return {"own_slots": None if is_default else slots.read(text)}
    if field == "spells":
        return {field: () if _says(text, "none") else listed(text)}
    return {field: text if field in ("ac", "raised", "drained") else names.words(text)}


def _changes(hero: Hero, field: str, text: str) -> Changes:
    if field == "ac":
        return {"ac_follows_dex": True} if _says(text, "default") else {"ac": text, "ac_follows_dex": False}
    if field in ("class", "level"):
        return _with_classes(hero, _read_classes(hero, field, text))
    if field == "species":
        return {field: "" if _says(text, "none") else names.label(text)}
    if field == "subclass":
        return {"classes": background.with_subclasses(hero.classes, "" if _says(text, "none") else text)}
    if field == "features":
        return {field: _features(hero, [] if _says(text, "none") else giving.names_in(text))}
    if field == "saves":
        return {field: [word[:3] for word in names.words(text) if word != "and"]}
    if field in ("skills", "expertise"):
        return {field: () if _says(text, "none") else skills.read(text), "skill_bonuses": {}}
    return shared_changes(hero, field, text)


def _features(hero: Hero, typed: list[str]) -> tuple[GivenFeature, ...]:
    """The given features after a list has been typed for them. One that stays keeps its rules."""
    kept = filter(None, (giving.given_as(hero, name) for name in typed))
    after = hero.but(features=list(dict.fromkeys(kept)))
    for name in typed:
        if not giving.given_as(after, name):
            after = giving.with_feature(after, GivenFeature(name=giving.checked_name(name)))
    return after.features


def listed(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (part.strip() for part in re.split("[,;]", text)))))


def _read_classes(hero: Hero, field: str, text: str) -> tuple[ClassLevel, ...]:
    if field == "class":
        has_levels = bool(re.search(r"(?<![d0-9])[0-9]", text))
        return classes.read(text, None if has_levels else hero.level, None, hero.classes)
    if len(hero.classes) > 1:
        now = " / ".join(map(str, hero.classes))
        raise Refused(f"{hero.name} has several classes. Edit class instead, which is now {now}.")
    return (ClassLevel.checked({**dict(hero.classes[0]), "level": text}),)


def _with_classes(hero: Hero, held: tuple[ClassLevel, ...]) -> Changes:
    """The fields that change when a hero's classes become `held`. Each new level brings an unspent Hit Die."""
    all_dice = classes.hit_dice(held)
    spent = classes.hit_dice(hero.classes)
    spent.subtract(hero.dice_left)
    left = {size: max(count - spent[size], 0) for size, count in all_dice.items()}
    changes: Changes = {"classes": held, "level": all_dice.total(), "dice_left": left, "hit_dice": sum(left.values())}
    if held[0].name != hero.classes[0].name:
        changes["saves"] = held[0].rules.saves
    return changes


def usual_hit_points(hero: Hero) -> int:
    """The maximum of someone who took the fixed value at every level."""
    by_class = classes.hit_points(hero.classes, hero.ability_modifier("con"))
    return min(max(by_class + standing.total(Number.MAXIMUM, hero), 1), limits.NUMBER)


@variants.with_features_changed.register(Hero)
def with_features_changed(hero: Hero, before: Hero) -> Hero:
    # Its counters are left to the caller, which knows which of them the table has taken off.
    hero = _with_stated_numbers_kept_right(hero, before)
    return _with_hit_points_for(hero, before).refreshed(before).but(counters=hero.counters)


def _with_hit_points_for(after: Hero, before: Hero) -> Hero:
    """Adjust an edited hero's maximum and hit points.

    New levels add their fixed value, and a new CON modifier counts for every level.
    """
    old, new = usual_hit_points(before), usual_hit_points(after)
    after = after.but(full_max_hp=min(max(after.full_max_hp + new - old, 1), limits.NUMBER))
    if new < old and after.hp:
        # The damage taken stays the same, so that a mistaken edit and its correction heal nothing.
        return after.but(hp=max(after.hp + new - old, 1))
    return gaining(after, max(new - old, 0), wakes=False)


def updated(hero: Hero, new: Hero, unstated: Collection[str]) -> Hero:
    """The hero with the numbers that a newer sheet states.

    Weapons and described spells that the table gave here stay, though the newer sheet lacks them.
    """
    new = new.under(House(edition=hero.edition)).with_features_of(hero)
    given_here = [one for one in hero.weapons if not one.from_file and not names.among(new.weapons, one.name)]
    weapons = [*new.weapons, *given_here]
    own_spells = [name for name in hero.spells if name in hero.described or not new.spells]
    with_dice = {name: own for name, own in (hero.described | new.described).items() if own.damage or own.heal}
    typed_here = {name: own for name, own in hero.described.items() if own.damage or own.heal}
    described = new.described | typed_here | with_dice
    changes = _with_classes(hero, hero.classes if "class" in unstated else _keeping_subclasses(new.classes, hero))
    for option, fields in _STATED_WITH.items():
        changes |= {} if option in unstated else {field: getattr(new, field) for field in fields}
    after = hero.but(
        **changes,
        features=new.features,
        new_choices=(),
        more_proficiency=new.more_proficiency,
        species=new.species or hero.species,
        scores={ability: (hero if ability in unstated else new).score(ability) for ability in ABILITIES},
        weapons=weapons[: limits.WEAPONS],
        spells=list(dict.fromkeys([*new.spells, *own_spells]))[:SPELLS],
        described=dict(list(described.items())[:SPELLS]),
    )
    after = with_cantrips_explained(after, hero)
    full = _with_hit_points_for(after, hero).full_max_hp if "max_hp" in unstated else new.full_max_hp
    maximum = max(after.but(full_max_hp=full).maximum_in_force, 1)
    after = after.but(full_max_hp=full, max_hp=maximum, hp=hero.hp_out_of(maximum)).refreshed(hero)
    own_counters = tuple(counter for counter in new.counters if counter not in new.feature_counters)
    return after.but(counters=counters.replaced_by(after.counters, own_counters))


def _keeping_subclasses(new: tuple[ClassLevel, ...], hero: Hero) -> tuple[ClassLevel, ...]:
    earlier = {one.name: one.subclass for one in hero.classes}
    return tuple(one.but(subclass=one.subclass or earlier.get(one.name, "")) for one in new)


def level_up(hero: Hero, action: LevelUp, situation: Situation, report: Report) -> Hero:
    hero.require_alive()
    if hero.level == TOP_LEVEL:
        raise Refused(f"{hero.name} is at level {TOP_LEVEL}, the highest.")
    if action.average and action.roll is not None:
        raise Refused("Take the average or give a roll, not both.")
    if not action.in_class and len(hero.classes) > 1:
        held = series([one.name for one in hero.classes], "or")
        raise Refused(f"{hero.name} has several classes. Give class: {held}, or a new one.")
    new = classes.named(action.in_class or hero.classes[0].name, 1, None, hero.classes)
    old = names.among(hero.classes, new.name)
    if not old and len(hero.classes) == classes.MOST_CLASSES:
        raise Refused(f"{hero.name} has {classes.MOST_CLASSES} classes, the most allowed.")
    new = old.but(level=old.level + 1) if old else new

    if action.average:
        face, die = classes.fixed_value(new.hit_die), "average"
    elif action.roll is not None:
        face, die = real_face(action.roll, new.hit_die), "real die"
    else:
        face, die = situation.own_dice.die("level", new.hit_die), f"d{new.hit_die}"
    con = hero.ability_modifier("con")
    added = max(face + con, 1)
    report.head(f"reaches level {hero.level + 1}, as {new}")
    report.show(f"{die} ({face}){plus(con)} = {added} more HP", dice=True)

    held_classes = tuple(new if one is old else one for one in hero.classes) if old else (*hero.classes, new)
    after = _with_stated_numbers_kept_right(hero.but(**_with_classes(hero, held_classes)), hero)
    if more := standing.total(Number.MAXIMUM, after) - standing.total(Number.MAXIMUM, hero):
        added = max(added + more, 1)
        report.confide(f"With their features, that is {added}.")
    after = after.but(full_max_hp=min(hero.full_max_hp + added, limits.NUMBER))
    if gained := [name for name in after.feature_names if name not in hero.feature_names]:
        report.confide(f"New: {series(gained)}.")
    return settled(gaining(after, added, wakes=False), hero, report)
