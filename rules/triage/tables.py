"""Reading the rows of the book's weapon tables, which a GM pastes. Each becomes the options of /weapon add."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules import limits, names
from rules.amount import parse
from rules.game import WeaponOptions, WeaponTable
from rules.refusal import Refused
from rules.triage.weapon import made
from rules.wording import quoted

_HEADINGS = {
    **dict.fromkeys(("name", "weapon", "weaponname"), "name"),
    **dict.fromkeys(("damage", "dmg"), "damage"),
    **dict.fromkeys(("misfirecrit", "misfirecritical", "mfcrit"), "faces"),
    **dict.fromkeys(("properties", "property"), "properties"),
    "misfire": "misfire",
    "crit": "crit",
}
_FACES = re.compile(r"(?:[0-9]{1,2}(?:-[0-9]{1,2})?|-) ?/ ?(?:1[0-9]-20|20|-)")
_DICE = re.compile(r"[0-9]d[0-9]", re.IGNORECASE)
_A_PROPERTY = re.compile(r"\b(?:[12]H|ammo|recoil|thrown|select fire|blast)\b", re.IGNORECASE)
_FEWEST_CELLS = 3


def read(rows: Sequence[Sequence[str]]) -> WeaponTable | None:
    """Gives None unless these are such rows. There may be several tables, and a table's header may be missing."""
    table = WeaponTable([], [])
    header: list[str] | None = None
    is_a_table = False
    for row in rows:
        cells = [_plain(cell) for cell in row]
        columns = [_HEADINGS.get(re.sub(r"[^a-z]", "", cell.lower()), "") for cell in cells]
        if {"name", "damage"} <= set(columns) and {"faces", "misfire", "properties"} & set(columns):
            header, is_a_table = columns, True
            continue
        values = dict(zip(header, cells, strict=False)) if header else _without_header(cells)
        if sum(bool(cell.strip("-: ")) for cell in cells) < 2 or not values.get("name"):
            continue
        is_a_table = is_a_table or bool(_FACES.fullmatch(values.get("faces", "")))
        try:
            table.weapons.append(_options(values))
        except Refused as refusal:
            table.left_out.append(f"{quoted(values['name'])}: {refusal}")
    return table if is_a_table else None


def _plain(cell: str) -> str:
    without_marks = re.sub(r"[*_`]|<br ?/?>", " ", cell[: limits.TEXT_LENGTH])
    return " ".join(re.sub("[−–—]", "-", without_marks).split())


def _without_header(cells: list[str]) -> dict[str, str]:
    """Each cell is known by what it holds."""
    if len(cells) < _FEWEST_CELLS:
        return {}
    name, *others = cells
    tests = {"damage": _DICE.search, "faces": _FACES.fullmatch, "properties": _A_PROPERTY.search}
    found = {column: next(filter(test, others), "") for column, test in tests.items()}
    return {"name": name, **found} if found["faces"] or found["properties"] else {}


def _options(values: dict[str, str]) -> WeaponOptions:
    damage = _rollable(values.get("damage", ""))
    misfire, _, crit = values.get("faces", "").partition("/")
    misfire, crit = values.get("misfire", misfire), values.get("crit", crit)
    options: WeaponOptions = {"name": names.label(values["name"]), "damage": damage}
    if faces := re.fullmatch(r" ?(?:[0-9]{1,2} ?- ?)?([0-9]{1,2}) ?", misfire):
        options["misfire"] = int(faces[1])
    elif misfire.strip() == "-":
        options["misfire"] = 0
    if faces := re.match(r" ?([0-9]{1,2})", crit):
        options["crit"] = int(faces[1])
    if values.get("properties", "").strip("- "):
        options["properties"] = values["properties"]
    made(options)
    return options


def _rollable(damage: str) -> str:
    """A note in brackets, such as a blast's radius, is no part of the dice."""
    for text in (damage, damage.partition("(")[0].strip()):
        with suppress(Refused):
            parse(text)
            return text
    raise Refused(f"its damage, {quoted(damage)}, cannot be rolled." if damage else "it has no damage.")
