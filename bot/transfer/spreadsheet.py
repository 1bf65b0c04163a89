"""The roster as CSV, and a GM's own sheet with the columns of a /create command."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator
from typing import get_origin

from bot.journal.roster import Arrival
from bot.records import Character
from bot.transfer.document import Parcel, player_id, record, sheet_from
from rules import names
from rules.game import Form
from rules.games import GAMES
from rules.refusal import Refused
from rules.sheet import Sheet
from rules.values import Value
from rules.wording import quoted, series

_FORMS = [form for game in GAMES.values() for form in game.forms]
_EXPORTED = list(
    dict.fromkeys(
        [
            *("name", "rules", "player"),
            *(name for game in GAMES.values() for name in game.sheet.model_fields if name not in game.sheet.fleeting),
        ]
    )
)
_COLUMNS = {name.replace("_", ""): name for name in (*_EXPORTED, *(n for form in _FORMS for n in form.model_fields))}
# A spreadsheet would run these as a formula. The apostrophe is guarded too, so that the guard comes off exactly.
_RISKY = tuple("=+-@'")


def write(characters: list[Character]) -> bytes:
    records = [record(character) for character in characters]
    out = io.StringIO()
    writer = csv.DictWriter(out, [name for name in _EXPORTED if not records or any(name in r for r in records)])
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in values.items()} for values in records)
    # Excel reads a file without the BOM in a local encoding.
    return out.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    match value:
        case str():
            return f"'{value}" if value.startswith(_RISKY) else value
        case bool():
            return str(value).lower()
        case [str(), *_]:
            return " ".join(map(str, value))
        case list() | dict():
            return json.dumps(value, ensure_ascii=False) if value else ""
    return value


def read(text: str) -> Parcel:
    rows, start = _table(text)
    header = _header(rows[start], start + 1)
    parcel = Parcel([])
    for number, row in enumerate(rows[start + 1 :], start + 2):
        try:
            if cells := _cells(header, row):
                player = player_id(cells.get("player"))
                source = _from_export(cells) if "rules" in header else _from_form(cells, set(filter(None, header)))
                parcel.arrivals.append(Arrival(source, player, f"Row {number}"))
        except Refused as refusal:
            raise Refused(f"Row {number}: {refusal}") from refusal
    return parcel


def _column(heading: str) -> str | None:
    return _COLUMNS.get(re.sub(r"[\s_-]", "", heading).casefold())


def _table(text: str) -> tuple[list[list[str]], int]:
    """The rows, and which is the header. The delimiter is the one under which the header makes most sense."""
    best: tuple[int, str, int] | None = None
    for delimiter in ",;\t":
        for at, row in enumerate(_rows(text, delimiter, strict=False)):
            columns = [_column(cell) for cell in row]
            if "name" in columns:
                known = len(set(filter(None, columns)))
                best = (known, delimiter, at) if not best or known > best[0] else best
                if known > 1:
                    break
    if not best:
        raise Refused("No row has a column headed “name”. The header needs name and the options of a /create command.")
    return list(_rows(text, best[1], strict=True)), best[2]


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if strict and any(delimiter in cell and "\n" in cell for cell in row):
                raise csv.Error("a quotation mark is never closed")
            yield row
    except csv.Error as error:
        if strict:
            raise Refused(f"The file cannot be read as CSV at or before line {reader.line_num}: {error}.") from error


def _header(row: list[str], number: int) -> list[str | None]:
    header = [_column(cell) for cell in row]
    for cell, column in zip(row, header, strict=True):
        if cell.strip() and not column:
            known = series(dict.fromkeys(name for form in _FORMS for name in _options(form)))
            raise Refused(f"Row {number}: I don't know the column {quoted(cell)}. Remove it, or use one of {known}.")
        if column and header.count(column) > 1:
            raise Refused(f"Row {number}: there are two columns for {column}. Remove one.")
    return header


def _cells(header: list[str | None], row: list[str]) -> dict[str, str]:
    cells = {}
    for at, cell in enumerate(map(str.strip, row)):
        column = header[at] if at < len(header) else None
        if cell and not column:
            raise Refused(f"{quoted(cell)} is under no heading. Remove it, or put a value with commas in quotes.")
        if cell and column:
            cells[column] = cell[1:] if cell.startswith("'") and cell[1:].startswith(_RISKY) else cell
    return cells


def _values(model: type[Value], cells: dict[str, str]) -> dict[str, object]:
    values: dict[str, object] = {}
    for column, cell in cells.items():
        field = model.model_fields.get(column)
        if column in ("name", "player"):
            values[column] = cell
        elif cell[0] in "[{":
            try:
                values[column] = json.loads(cell)
            except (ValueError, RecursionError) as error:
                raise Refused(f"{column} is not as /gm export wrote it: {error}.") from error
        elif field and get_origin(field.annotation) is tuple:
            values[column] = names.words(cell)
        elif re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", cell):
            raise Refused(f"{column} is {quoted(cell)}, which may be thousands or decimals. Write it without the mark.")
        else:
            values[column] = re.sub(r"(?<=[0-9])[.,]0+$", "", cell.lower().replace("−", "-"))
    return values


def _from_export(cells: dict[str, str]) -> Sheet:
    game = GAMES.get(cells.get("rules", "").lower())
    return sheet_from(_values(game.sheet, cells) if game else cells)


def _options(form: type[Form]) -> list[str]:
    return [*form.model_fields, *([] if form.for_gm else ["player"])]


def _foreign(columns: Collection[str], form: type[Form]) -> list[str]:
    return sorted(set(columns).difference(_options(form)))


def _fitting(columns: Collection[str]) -> list[type[Form]]:
    """The forms that have all of these columns, first the one whose required options they match best."""

    def match(form: type[Form]) -> tuple[int, int]:
        required = {name for name, field in form.model_fields.items() if field.is_required()}
        return len(required.difference(columns)), -len(required)

    return sorted((form for form in _FORMS if not _foreign(columns, form)), key=match)


def _from_form(cells: dict[str, str], header: set[str]) -> Form:
    # A sheet that mixes kinds of character is read row by row.
    columns = header if _fitting(header) else cells.keys()
    if "name" not in cells:
        raise Refused("name is missing.")
    forms = _fitting(columns)
    unclear = f"I can't tell what has {series(sorted(columns))}."
    if set(columns) <= {"name", "player"}:
        kinds = "; ".join(f"{form.noun}: {', '.join(_options(form))}" for form in _FORMS)
        raise Refused(f"{unclear} Use the columns of one of these. {kinds}.")
    if not forms:
        nearest = min(_FORMS, key=lambda form: len(_foreign(columns, form)))
        foreign = series(_foreign(columns, nearest), "or")
        raise Refused(
            f"{unclear} /create {nearest.noun} is nearest, and has no {foreign}: use {series(_options(nearest))}."
        )
    return forms[0].checked({key: value for key, value in _values(forms[0], cells).items() if key != "player"})
