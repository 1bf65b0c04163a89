"""Values as the text of a spreadsheet's cells, and back."""

import json
import re
from typing import get_origin

from bot.transfer.workbook import NO_VALUE
from rules.core import names
from rules.core.refusal import Refused
from rules.core.values import Value
from rules.core.wording import quoted

# A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe comes first.
# Text that starts with an apostrophe gets a second one, so that exactly one can be taken off again.
_FORMULA_STARTS = ("=", "+", "-", "@", "'")

_THOUSANDS_OR_DECIMALS = re.compile(r"[0-9]{1,3}[.,][0-9]{3}")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_NOTE_AFTER_NUMBER = re.compile(r"^([+-]?[0-9]+) ?\([^()]*\)$")  # A stat block has 17 (natural armor), and 14 (+2).
_ERROR = re.compile(r"#(?:(?:DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?|N/A)|Err:[0-9]{3}", re.IGNORECASE)
_NO_NUMBER = re.compile(r"n/a|n\.a\.?", re.IGNORECASE)
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])[.,]0+$")


def to_cell(value: object, column: str = "") -> object:
    match value:
        case str():
            return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
        case bool():
            return str(value).lower()
        case [str(), *_] if column != "features" and not any(re.search(r"[\s,;A-Z]", str(item)) for item in value):
            return " ".join(map(str, value))
        case list() | dict():
            return json.dumps(value, ensure_ascii=False) if value else ""
    return value


def without_formula_guard(cell: str) -> str:
    if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS):
        return cell[1:]
    return cell


def has_value(cell: str) -> bool:
    return bool(cell.strip("-–—")) and cell != NO_VALUE and not (_ERROR.fullmatch(cell) or _NO_NUMBER.fullmatch(cell))


def require_value(cell: str, column: str, place: str) -> None:
    """Refuse a cell that holds an error, or a formula with no saved result.

    `place` is the cell's own name, such as C3.
    """
    if cell == NO_VALUE:
        raise Refused(f"cell {place} ({column}) is a formula with no saved result. Open the file, and save it again.")
    if _ERROR.fullmatch(cell) or (_NO_NUMBER.fullmatch(cell) and column not in ("name", "player", "encounter")):
        raise Refused(f"cell {place} ({column}) holds {quoted(cell)}. Put a value there, or leave it empty.")


def to_values(model: type[Value], cells: dict[str, str]) -> dict[str, object]:
    """Return a row's cells, by column, as values that the model can validate."""
    return {column: _to_value(model, column, cell) for column, cell in cells.items()}


def _to_value(model: type[Value], column: str, cell: str) -> object:
    if column in ("name", "player", "kind", "designation", "class", "species", "subclass"):
        return cell
    if cell.startswith(("[", "{")):
        try:
            return json.loads(cell)
        except (ValueError, RecursionError) as error:
            raise Refused(f"{column} is not as /gm export wrote it: {error}.") from error
    if column == "features":
        return cell
    field = model.model_fields.get(column)
    if field and get_origin(field.annotation) is tuple:
        return names.words(cell)
    if column == "spells":
        return cell
    if _THOUSANDS_OR_DECIMALS.fullmatch(cell):
        raise Refused(f"{column} is {quoted(cell)}, which may be thousands or decimals. Write it without the mark.")
    if _DATE.match(cell):
        raise Refused(f"{column} is a date, as a spreadsheet makes of 3/12. Format the column as text, and retype it.")
    text = _NOTE_AFTER_NUMBER.sub(r"\1", cell.lower().replace("−", "-"))
    return _ZERO_DECIMALS.sub("", text)
