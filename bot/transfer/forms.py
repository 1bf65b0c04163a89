"""A row of a GM's own spreadsheet, read as one of the /create forms."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from bot.journal.characters.roster import Arrival
from bot.journal.library import templates
from bot.journal.library.templates import Kinds
from bot.transfer.cells import to_values
from bot.transfer.columns import FORMS_BY_COLUMNS
from rules.core import limits
from rules.core.game import Form, WeaponOptions
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount, parse
from rules.core.values import Value
from rules.core.wording import quoted, series
from rules.games import FORMS, GAMES

_HP_COLUMNS = ("hp", "current_hp", "max_hp")
_NAMING_COLUMNS = {"name", "player"}  # These say nothing about what kind of character a row is.
_STAT_BLOCK_COLUMNS = {"hp", "str", "dex", "con", "int"}
_PLAYERS_COLUMNS = {"player", "level", "medicine", "designation", "current_hp", "max_hp"}
_BONUS_IN_DICE = re.compile(r"[+−-] ?[0-9]+(?![0-9dD])")
_DICE = re.compile(r"(?<![a-z])d[0-9]", re.IGNORECASE)


def arrival(
    cells: dict[str, str], header: set[str], make: str | None, extras: dict[str, str], *, is_the_gms: bool
) -> tuple[Arrival, list[str]]:
    """Return the row's character, and the columns that its form has no use for.

    `make` names the form, if the GM has. `extras` has the cells that are read only if they can be.
    """
    if "name" not in cells:
        raise Refused("name is missing.")
    form = FORMS[make] if make else _form_for(cells, header, is_the_gms=is_the_gms)
    options = {column: cell for column, cell in cells.items() if column in form.options()}
    for column in _HP_COLUMNS:
        options.pop(column, None)
    hp_options, hp_dice = _hit_points(cells, form)
    if make and hp_options and lacks_con(header, form):
        options["con"] = "10"
    filled_form = form.checked(to_values(form, options | hp_options))
    unused = {*unknown_to(form, cells), *extras}
    read = set(cells)
    for column, cell in extras.items():
        option = form.class_option if column == "class" else column
        if option in form.options() and (option == column or option not in extras):
            with suppress(Refused):
                filled_form = form.checked({**filled_form.model_dump(), **to_values(form, {option: cell})})
                unused.remove(column)
                read.add(option)
    weapons = _weapons(extras)
    unused -= {"weapon", "weapons", "attack", "damage", "to_hit"} if weapons else set()
    stated = {*read, *extras} - unused - set(_HP_COLUMNS)
    if hp_options.get("max_hp" if "max_hp" in form.model_fields else "hp"):
        stated.add("max_hp")
    game = next(game for game in GAMES.values() if form in game.forms)
    unstated = frozenset({*form.options(), *game.sheet.editable, "max_hp"} - stated)
    return Arrival(filled_form, hp=hp_dice, weapons=weapons, unstated=unstated), sorted(unused)


def _weapons(extras: dict[str, str]) -> tuple[WeaponOptions, ...]:
    if attack := extras.get("attack"):
        extras = {"to_hit" if re.match("[+−-]?[0-9]", attack) else "weapon": attack, **extras}
    listed: list[WeaponOptions] = [
        {"name": name.strip()} for name in extras.get("weapons", "").split(",") if name.strip()
    ]
    return tuple(filter(None, [_weapon(extras), *listed]))[: limits.WEAPONS]


def _weapon(extras: dict[str, str]) -> WeaponOptions:
    """Return the weapon in a row's Weapon, Damage and To Hit cells, if it names one.

    A Damage column with no Weapon beside it is as likely to count the damage that has been taken.
    """
    if "weapon" not in extras:
        return {}
    weapon: WeaponOptions = {"name": extras["weapon"][: limits.TEXT_LENGTH]}
    if "damage" in extras:
        weapon["damage"] = extras["damage"][: limits.TEXT_LENGTH]
        # A sheet that states the bonus to hit, or a bonus in the dice, states the whole damage.
        if "to_hit" in extras or _BONUS_IN_DICE.search(extras["damage"]):
            weapon["damage_bonus"] = 0
    if "to_hit" in extras:
        weapon["to_hit"] = extras["to_hit"][: limits.TEXT_LENGTH].replace("−", "-").removesuffix(" to hit")
    return weapon


def _form_for(cells: dict[str, str], header: set[str], *, is_the_gms: bool) -> type[Form]:
    """Return the form that a row is for.

    A row with an encounter, a count or a CR is one of the GM's, whatever else it has.
    """
    possible = [form for form in FORMS_BY_COLUMNS if form.for_gm and required(form) <= _as_options(cells)]
    for_gm = min(possible, key=lambda form: len(unknown_to(form, cells)), default=None)
    try:
        guess = _guess_form(cells, header)
    except Refused:
        if not for_gm or unknown_to(for_gm, cells):
            raise
        if not is_the_gms and "count" not in header:
            raise
        return for_gm
    return for_gm if for_gm and is_the_gms and not guess.for_gm else guess


def is_an_enemy(cells: dict[str, str], header: set[str]) -> bool:
    """Whether a row's columns, without its class, make it one of the GM's characters."""
    try:
        return _form_for(cells, header, is_the_gms=False).for_gm
    except Refused:
        return False


def in_doubt(arrivals: list[Arrival], header: set[str]) -> tuple[str, ...]:
    """The forms between which the GM must choose, if a file has a stat block's columns and none of a player's."""
    guessed = {type(one.source) for one in arrivals}
    if len(guessed) != 1 or not header >= _STAT_BLOCK_COLUMNS or not _PLAYERS_COLUMNS.isdisjoint(header):
        return ()
    (form,) = guessed
    if not issubclass(form, Form) or form.for_gm or form not in FORMS_BY_COLUMNS:
        return ()
    return tuple(one.noun for game in GAMES.values() if form in game.forms for one in reversed(game.forms))


def of_kind(cells: dict[str, str], kinds: Kinds, notes: list[str]) -> tuple[Arrival, list[str]]:
    """Return the monsters of a row that names their kind, and the columns that they have no use for."""
    kind = kinds.find(cells["kind"])
    given = {column: cell for column, cell in cells.items() if column in _KindOptions.model_fields}
    options = _KindOptions.checked({"name": kind.sheet.name, **to_values(_KindOptions, given)})
    _, maximum = _current_and_maximum(cells)
    hp = str(to_values(_KindOptions, {"hp": maximum})["hp"])
    arrival = templates.arrival(kind, options.name, options.count or 0, hp, hidden=options.hidden)
    notes += filter(None, [kind.note])
    return arrival, sorted(_as_options(cells) - {*given, "kind", "hp", "encounter"})


class _KindOptions(Value):
    name: str
    count: Annotated[int, Field(ge=1, le=limits.TARGETS)] | None = None
    hidden: bool = False


def lacks_con(header: Collection[str | None], form: type[Form]) -> bool:
    return "con" not in header and "con" in required(form)


def _options(form: type[Form]) -> list[str]:
    options = list(form.options())
    if not form.for_gm:
        options.append("player")
    return options


def required(form: type[Form]) -> set[str]:
    return {name for name, field in form.options().items() if field.is_required()}


def _as_options(columns: Collection[str]) -> set[str]:
    return {"hp" if column in _HP_COLUMNS else column for column in columns}


def unknown_to(form: type[Form], columns: Collection[str]) -> list[str]:
    return sorted(_as_options(columns).difference(_options(form)))


def _best_form(columns: Collection[str]) -> type[Form] | None:
    """Of the forms that have all of these columns, return the one whose required options they match best."""

    def mismatch(form: type[Form]) -> tuple[int, int]:
        needed = required(form)
        missing = needed - _as_options(columns)
        return len(missing), -len(needed)

    forms = [form for form in FORMS_BY_COLUMNS if not unknown_to(form, columns)]
    return min(forms, key=mismatch, default=None)


def _guess_form(cells: dict[str, str], header: set[str]) -> type[Form]:
    """Guess a row's form, preferring the one that fits the whole header.

    A sheet that mixes kinds of character is read row by row.
    """
    header_form = _best_form(header)
    row_form = None if cells.keys() <= _NAMING_COLUMNS else _best_form(cells)
    columns = header if header_form else set(cells)
    unclear = f"I can't tell what has {series(sorted(columns))}."
    if columns <= _NAMING_COLUMNS:
        kinds = "; ".join(f"{noun}: {', '.join(_options(form))}" for noun, form in FORMS.items())
        raise Refused(f"{unclear} Choose with make, or use the columns of one of these. {kinds}.")
    candidates = [form for form in (header_form, row_form) if form]
    if not candidates:
        nearest = min(FORMS_BY_COLUMNS, key=lambda form: len(unknown_to(form, columns)))
        unknown = series(unknown_to(nearest, columns), "or")
        raise Refused(
            f"{unclear} /create {nearest.noun} is nearest, and has no {unknown}. "
            f"Give make:{nearest.noun} to leave that out, or use {series(_options(nearest))}."
        )
    for form in candidates:
        if required(form) <= _as_options(cells):
            return form
    return candidates[0]


def _hit_points(cells: dict[str, str], form: type[Form]) -> tuple[dict[str, str], Amount | None]:
    """Return the form's HP options, and the dice to roll for HP if the row gives dice."""
    current, maximum = _current_and_maximum(cells)
    if "max_hp" in form.model_fields:
        options = {"hp": current, "max_hp": maximum}
        return {option: cell for option, cell in options.items() if cell}, None
    if _disagree(current, maximum):
        raise Refused(f"hp is {current}/{maximum}, but a new {form.noun} is unhurt. Give one number, then use /gm set.")
    hp = maximum or current
    if not hp:
        return {}, None
    if _DICE.search(hp):
        # The form needs a number, so 1 stands in until the dice are rolled.
        return {"hp": "1"}, parse(hp)
    return {"hp": hp}, None


def _current_and_maximum(cells: dict[str, str]) -> tuple[str, str]:
    """Return a row's current and maximum HP, as text.

    HP by itself is the maximum. Beside a maximum, or before a slash, it is what is left.
    """
    hp = cells.get("hp", "")
    current = cells.get("current_hp", "")
    maximum = cells.get("max_hp", "")
    implied_current = implied_maximum = ""
    if "/" in hp:
        before_slash, after_slash = hp.split("/", 1)
        implied_current = before_slash.strip()
        implied_maximum = after_slash.strip()
    elif maximum and not current:
        implied_current = hp
    else:
        implied_maximum = hp
    if _disagree(current, implied_current) or _disagree(maximum, implied_maximum):
        raise Refused(f"hp is {quoted(hp)}, and another column says otherwise. Keep one of them.")
    return current or implied_current, maximum or implied_maximum


def _disagree(first: str, second: str) -> bool:
    return bool(first and second) and first != second
