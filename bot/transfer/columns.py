"""What a spreadsheet's headings mean."""

import re
from dataclasses import dataclass, field

from bot.transfer.document import BESIDE_THE_SHEET
from rules.core import export, limits
from rules.core.refusal import Refused
from rules.core.wording import nearest, quoted
from rules.games import FORMS, GAMES

# People's formulas refer to an export's columns by position, so these keep their places. Any others come after them.
_FIRST_COLUMNS = (
    "name", "rules", "player", "hp", "max_hp", "state", "conditions", "counters", "hostile", "death_saves", "level",
    "con", "dex", "wis", "cha", "ac", "medicine", "con_save", "dex_save", "wis_save", "initiative", "dr", "dr_types",
    "resist", "temp_hp", "hit_dice", "exhaustion", "successes", "failures", "bleed", "wakes_in", "second_wind_used",
    "stock", "weapons", "stress", "shaken", "knockout_dc", "narcotics", "iv", "iv_due", "role", "strength", "healing",
    "wounds", "wounds_owed", "treated", "hidden",
)  # fmt: skip


def _exported() -> list[str]:
    columns = [*_FIRST_COLUMNS, *BESIDE_THE_SHEET]
    for game in GAMES.values():
        columns += export.export_keys(game.sheet)
        columns += export.export_keys(game.monster_sheet) if game.monster_sheet else []
    return list(dict.fromkeys(columns))


EXPORTED = _exported()

_USUAL = {
    "name": "character, character name, char, pc, npc, monster, enemy",
    "player": "player name, played by, owner",
    "hp": "hit points, health",
    "current_hp": "current hp, hp current, current hit points, cur hp",
    "max_hp": "hp max, maximum hp, max hit points, maximum hit points, hit point maximum",
    "con": "constitution, con score",
    "dex": "dexterity, dex score",
    "wis": "wisdom, wis score",
    "cha": "charisma, cha score",
    "level": "lvl",
    "ac": "armor class, armour class",
    "dr": "damage reduction",
    "resist": "resists, resistance, resistances",
    "initiative": "init, initiative bonus, init bonus, init mod",
    "count": "qty, quantity",
    "strength": "feats of strength",
    "encounter": "encounter name",
}
# These are common on a GM's sheet, and so like a known heading that they would be taken for a typing mistake.
_UNUSED = ("int", "wealth", "stealth", "roll")

# Any kind of character may have these, so they fit every form. One that cannot be read is left out, and named.
_EXTRAS = {
    "class": "classes, class & level, class and level, class/level",
    "str": "str score",
    "int": "intelligence, int score",
    "skills": "skill",
    "designation": "",
    "cr": "challenge, challenge rating",
    "weapon": "weapon name",
    "weapons": "",
    "attack": "",  # This is a weapon's name on some sheets, and its bonus on others.
    "damage": "dmg, weapon damage",
    "to_hit": "attack bonus, hit bonus, hit",
}
_CONVINCING = 2
_WEAPON_HEADINGS = ("weapon", "weaponname", "damage", "properties")
_ENEMY_HEADINGS = ("kind", "monster", "statblock", "npc", "enemy")
_ENEMY_COLUMNS = ("encounter", "count", "cr", "hidden", "role", "death_saves")

# The rows of any other form are known by what their Class says, and then have that form's own columns too.
FORMS_BY_COLUMNS = [form for form in FORMS.values() if "class" not in form.options()]


def _key(heading: str) -> str:
    return re.sub(r"[\s_.:()-]", "", heading[: limits.DETAIL_LENGTH]).casefold()


def _headings_of_own_sheets() -> dict[str, str]:
    """Each column that a GM's own spreadsheet can have, by every heading that means it."""
    headings = {_key(name): name for form in FORMS_BY_COLUMNS for name in form.options() if name not in _EXTRAS}
    for name, others in _USUAL.items():
        for heading in (name, *others.split(", ")):
            headings[_key(heading)] = name
    return headings


_OWN = _headings_of_own_sheets()
_EXTRA_BY_HEADING = {_key(heading): name for name, others in _EXTRAS.items() for heading in (name, *others.split(", "))}
_EXPORT = {_key(name): name for name in (*EXPORTED, "encounter")}


@dataclass(frozen=True)
class Header:
    columns: list[str | None]  # Empty for a column that is left out, and None for one with no heading.
    left_out: list[str]
    extras: dict[int, str] = field(default_factory=dict)  # These of those that are left out are read if they can be.


def _known(row: list[str], make: str | None = None) -> dict[str, str]:
    if "rules" in map(_key, row):
        return _EXPORT
    if not make or FORMS[make] in FORMS_BY_COLUMNS:
        return _OWN
    form = FORMS[make]
    own = {**{name: name for name in form.options()}, **form.other_headings}
    extras = {heading: name for heading, name in _EXTRA_BY_HEADING.items() if name in form.options()}
    return _OWN | extras | {_key(heading): name for heading, name in own.items()}


def meanings(row: list[str]) -> list[str]:
    """What each heading means before the kind of character is known. It is empty if it means nothing."""
    known = _known(row)
    return [known.get(key) or _EXTRA_BY_HEADING.get(key, "") for key in map(_key, row)]


def is_extra(column: str) -> bool:
    return column in _EXTRAS


def has_room_for_enemies(row: list[str]) -> bool:
    """Whether a header has a column that only the GM's characters would fill."""
    return any(_key(cell) in _ENEMY_HEADINGS for cell in row) or any(one in _ENEMY_COLUMNS for one in meanings(row))


def with_kind(row: list[str]) -> list[str | None] | None:
    """The columns of a header that names kinds of monster, if this is one. Monster is a kind if nothing else is."""
    keys = [_key(cell) for cell in row]
    kind = next((key for key in ("kind", "monster", "statblock") if key in keys), None)
    if not kind or "rules" in keys:
        return None
    columns = [_OWN.get(key, "") if key else None for key in keys]
    columns[keys.index(kind)] = "kind"
    return columns


def is_encounter(heading: str) -> bool:
    return _OWN.get(_key(heading)) == "encounter"


def names_a_number(row: list[str]) -> bool:
    """Whether a row is the header of a roster, with a column besides the name."""
    return _own_sense(row) >= _CONVINCING and not any(_key(cell).startswith("misfire") for cell in row)


def sense(row: list[str]) -> int:
    """How many columns a row names, if it could be the header. That of a weapon table counts as naming one."""
    return _own_sense(row) or int(sum(_key(cell) in _WEAPON_HEADINGS for cell in row) >= _CONVINCING and len(row) > 2)


def _own_sense(row: list[str]) -> int:
    if (with_kinds := with_kind(row)) and "name" not in map(_known(row).get, map(_key, row)):
        return len(set(filter(None, with_kinds)))
    columns = set(filter(None, map(_known(row).get, map(_key, row))))
    return len(columns) if "name" in columns else 0


def header(row: list[str], make: str | None = None) -> Header:
    """Read a row as the header, or refuse a repeated or misspelt column.

    `make` is the form that the rows are for, if the GM has said.
    """
    known = _known(row, make)
    columns = [known.get(_key(cell), "") if cell else None for cell in row]
    for cell, column in zip(row, columns, strict=True):
        if column and columns.count(column) > 1:
            raise Refused(f"there are two columns for {column}. Remove one.")
        near = nearest(_key(cell), known, likeness=0.8) if column == "" else []
        if near and _key(cell) not in (*_UNUSED, *_EXTRA_BY_HEADING):
            raise Refused(
                f"I don't know the column {quoted(cell)}. Did you mean {known[near[0]]}? "
                "Correct it, or give it a quite different heading to have it left out."
            )
    unknown = {place: cell for place, cell in enumerate(row) if columns[place] == ""}
    extras = {
        place: _EXTRA_BY_HEADING[_key(cell)] for place, cell in unknown.items() if _key(cell) in _EXTRA_BY_HEADING
    }
    return Header(columns, list(unknown.values()), {} if known is _EXPORT else extras)
