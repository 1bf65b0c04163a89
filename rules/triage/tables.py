"""Reading the rows of the book's weapon tables, which a GM pastes. Each becomes the options of /weapon add."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.core import limits, names
from rules.core.game import WeaponOptions, WeaponTable
from rules.core.refusal import Refused
from rules.core.rolling.amount import parse
from rules.core.wording import quoted
from rules.triage.properties import class_in
from rules.triage.weapon import made

# A heading is known by how it starts, once all but its letters are taken out.
_HEADINGS = {
    "misfirecrit": "faces",
    "misfire": "misfire",
    "crit": "crit",
    "name": "name",
    "weapon": "name",
    "damage": "damage",
    "dmg": "damage",
    "propert": "properties",
    "ammo": "magazine",
    "magazine": "magazine",
}
_FACES = re.compile(
    r"(?:[0-9]{1,2}(?:-[0-9]{1,2})?|-|[A-Za-z]+) ?/ ?(?:1[0-9]-20|20)|[0-9](?:-[0-9]{1,2})? ?/ ?[-A-Za-z]+"
)
_DICE = re.compile(r"[0-9]d[0-9]", re.IGNORECASE)
_A_PROPERTY = re.compile(
    r"\b(?:[12]H|ammo|recoil|thrown|select fire|blast|engulf|cqc|finesse|light|accurate|takedown)\b", re.IGNORECASE
)
# A row that is copied from a PDF has only single spaces. Its caliber, if it has one, follows its name.
_RUN_TOGETHER = re.compile(
    rf"(.{{1,60}}?)(?: [.0-9]\S*)? ([0-9]+d[0-9].{{0,60}}?) ({_FACES.pattern}) (?:[0-9/]+ ?(?:ft|m)\.? )?(.*)"
)
_NOT_FACES = re.compile(r"#|[0-9]{4}-[0-9]{2}|[0-9]-[A-Z][a-z]{2}\b|\b[A-Z][a-z]{2}-[0-9]")
_FEWEST_CELLS = 3


def read(rows: Sequence[Sequence[str]]) -> WeaponTable | None:
    """Read rows as tables of weapons, or return None if they are not.

    There may be several, and a header may be missing.
    """
    table = WeaponTable([], [])
    header: list[str] | None = None
    is_a_table = False
    weapon_class = ""  # This is from the nearest heading above that names one.
    plain_rows = [[_plain(cell) for cell in row] for row in rows]
    for cells, following in zip(plain_rows, [*plain_rows[1:], []], strict=False):
        columns = list(map(_column, cells))
        if sum(map(bool, cells)) == 1 and not _DICE.search("".join(cells)):
            weapon_class = class_in("".join(cells)) or ("" if "".join(cells).startswith("#") else weapon_class)
        if "damage" in columns[1:] and len(cells) >= _FEWEST_CELLS and not any(map(_DICE.search, cells)):
            header = columns if "name" in columns else ["name", *columns[1:]]
            is_a_table = is_a_table or "name" in columns or "faces" in columns
        elif header is not None and _is_a_rule(following):
            header = []  # This begins a table of something else.
        elif header != [] and not _is_a_rule(cells) and (values := _values(cells, header)).get("name"):
            is_a_table = is_a_table or bool(_FACES.fullmatch(values.get("faces", "")))
            try:
                table.weapons.append(_options(values, weapon_class))
            except Refused as refusal:
                table.left_out.append(f"{quoted(values['name'])}: {refusal}")
    return table if is_a_table else None


def _column(heading: str) -> str:
    letters = re.sub(r"[^a-z]", "", heading.lower())
    if len(letters) > len("misfirecriticalrange") or letters.endswith("type"):
        return ""
    return next((column for start, column in _HEADINGS.items() if letters.startswith(start)), "")


def _is_a_rule(cells: list[str]) -> bool:
    """Whether it is the line of dashes under a Markdown table's header."""
    return any("--" in cell for cell in cells) and not any(cell.strip("-: ") for cell in cells)


def _values(cells: list[str], header: list[str] | None) -> dict[str, str]:
    """A row's cells by column. A row whose cells do not line up with its header is read as if it had none."""
    if header and header[-1] == "properties" and len(cells) > len(header):
        cells = [*cells[: len(header) - 1], ", ".join(filter(None, cells[len(header) - 1 :]))]
    if header and len(cells) == len(header):
        return dict(zip(reversed(header), reversed(cells), strict=True)) if sum(map(bool, cells)) > 1 else {}
    if (
        together := _RUN_TOGETHER.fullmatch(", ".join(cells)[: limits.TEXT_LENGTH])
        if _DICE.search("".join(cells[:1]))
        else None
    ):
        return dict(zip(("name", "damage", "faces", "properties"), together.groups(), strict=True))
    return _without_header(cells, is_in_a_table=bool(header))


def _plain(cell: str) -> str:
    without_marks = re.sub(r"[*_`]|<br ?/?>", " ", cell[: limits.TEXT_LENGTH])
    return " ".join(re.sub("[−–—]", "-", without_marks).split())


def _without_header(cells: list[str], *, is_in_a_table: bool) -> dict[str, str]:
    """A row's cells by column, where each cell is known only by what it holds."""
    if len(cells) < _FEWEST_CELLS:
        return {}
    name, *others = cells
    tests = {"damage": _DICE.search, "faces": _FACES.fullmatch, "properties": _A_PROPERTY.search}
    found = {column: next(filter(test, others), "") for column, test in tests.items()}
    return {"name": name, **found} if found["faces"] or found["properties"] or is_in_a_table else {}


def _options(values: dict[str, str], weapon_class: str) -> WeaponOptions:
    damage = _rollable(values.get("damage", ""))
    misfire, _, crit = values.get("faces", "").partition("/")
    misfire, crit = values.get("misfire", misfire), values.get("crit", crit)
    for cell in filter(_NOT_FACES.search, (values.get("faces", ""), misfire, crit)):
        raise Refused(f"its Misfire/Crit holds {quoted(cell)}. In a spreadsheet, format that column as text.")
    options: WeaponOptions = {"name": names.label(values["name"]), "damage": damage}
    if faces := re.fullmatch(r" ?(?:[0-9]{1,2} ?- ?)?([0-9]{1,2}) ?", misfire):
        options["misfire"] = int(faces[1])
    elif misfire.strip() == "-":
        options["misfire"] = 0
    if faces := re.match(r" ?([0-9]{1,2})", crit):
        options["crit"] = int(faces[1])
    if values.get("properties", "").strip("- "):
        options["properties"] = values["properties"]
    own = str(options.get("properties", ""))
    if weapon_class and not class_in(own) and len(own) + len(weapon_class) + 2 <= limits.PROPERTIES:
        options["properties"] = ", ".join(filter(None, [own, weapon_class.title()]))
    if re.fullmatch("[1-9][0-9]{0,3}", values.get("magazine", "")):
        options["magazine"] = int(values["magazine"])
    made(options)
    return options


def _rollable(damage: str) -> str:
    """Return a damage cell as dice that can be rolled, or refuse.

    A note in brackets or a footnote's mark is no part of the dice, and the sheet adds its own DEX.
    """
    tidied = re.sub(r"[†‡]| ?\+ ?dex\w*(?: mod\w*)?", "", damage.partition("(")[0], flags=re.IGNORECASE)
    for text in (damage, re.sub(r", ?(?=[0-9])", " + ", tidied).strip()):
        with suppress(Refused):
            parse(text)
            return text
    raise Refused(f"its damage, {quoted(damage)}, cannot be rolled." if damage else "it has no damage.")
