"""The roster as CSV, and the rows of that or of a GM's own sheet as characters."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.journal.characters.roster import Arrival
from bot.journal.imports.importing import Parcel
from bot.journal.library.templates import Kinds
from bot.records.table import Character
from bot.transfer import bounds, classes, columns, document, forms
from bot.transfer.cells import has_value, require_value, to_cell, to_values, without_formula_guard
from bot.transfer.grid import NumberedRow, Rows
from bot.transfer.workbook import NO_VALUE, column_letters
from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.wording import quoted, series
from rules.games import FORMS, GAMES

CONVINCING_HEADER = 2  # The first row that names this many known columns is the header, even if a later one names more.
MOST_HEADINGS_NAMED = 20
_NAMES_OF_SUMS = ("total", "totals", "sum", "average")


def write(characters: list[Character]) -> bytes:
    records = [document.record(character) for character in characters]
    headings = columns.EXPORTED
    if records:
        headings = [heading for heading in headings if any(heading in record for record in records)]
    out = io.StringIO()
    writer = csv.DictWriter(out, headings)
    writer.writeheader()
    for record in records:
        writer.writerow({heading: to_cell(value, heading) for heading, value in record.items()})
    # Excel reads a file without the BOM in a local encoding.
    return out.getvalue().encode("utf-8-sig")


def read(rows: Rows, make: str | None = None, kinds: Kinds | None = None, *, for_a_player: bool = False) -> Parcel:
    """Read a spreadsheet's rows as characters.

    If a file makes sense without its Kind column, that column counts only if it names real kinds.
    """
    header_row, *character_rows = rows[_header_index(rows) :]
    by_class = {} if make else classes.forms_of_rows(header_row.cells, character_rows, for_a_player=for_a_player)
    kind_columns = columns.with_kind(header_row.cells)
    if make or not kinds or not kind_columns:
        return _read_forms(header_row, character_rows, make, by_class)
    try:
        as_forms = _read_forms(header_row, character_rows, make, by_class)
    except Refused:
        as_forms = Parcel([])
    if not as_forms.arrivals:
        return _read_kinds(header_row, kind_columns, character_rows, kinds, by_class)
    place = kind_columns.index("kind")
    kind_was_left_out = not columns.meanings(header_row.cells)[place]
    all_are_enemies = all(arrival.numbered is not None for arrival in as_forms.arrivals)
    rows_with_a_kind = {f"Row {row.number}" for row in character_rows if any(row.cells[place : place + 1])}
    rows_passed_over = rows_with_a_kind - {arrival.where for arrival in as_forms.arrivals}
    if kind_was_left_out and (all_are_enemies or rows_passed_over):
        try:
            return _read_kinds(header_row, kind_columns, character_rows, kinds, by_class)
        except Refused as refusal:
            as_forms.notes.append(f"Kind was not read as kinds of monster. {refusal}")
    return as_forms


def _read_kinds(
    header_row: NumberedRow, header: list[str | None], rows: Rows, kinds: Kinds, by_class: dict[int, str]
) -> Parcel:
    """Read rows that name kinds of monster. A row with no kind is read as any other spreadsheet's."""
    parcel = Parcel([])
    named = [column for column in header if column]
    if twice := [column for column in named if named.count(column) > 1]:
        raise Refused(f"Row {header_row.number}: there are two columns for {twice[0]}. Remove one.")
    without_kind = ["" if column == "kind" else cell for cell, column in zip(header_row.cells, header, strict=True)]
    others = columns.Header([None if column == "kind" else column for column in header], [])
    headers = _headers(NumberedRow(header_row.number, without_kind), by_class.values())
    unknown = [cell for cell, column in zip(header_row.cells, header, strict=True) if column == ""]
    left_out = dict.fromkeys(cell for cell in unknown if all(cell in one.left_out for one in headers.values()))
    for row in rows:
        with _naming_row(row.number):
            cells = _cells_by_column(header, row)
            if "kind" in cells:
                arrival, unused_columns = forms.of_kind(cells, kinds, parcel.notes)
                arrival = replace(arrival, where=f"Row {row.number}", encounter=cells.get("encounter", ""))
            elif cells:
                noun = by_class.get(row.number)
                own = headers.get(noun, others)
                arrival, unused_columns = _read_row(_cells_by_column(own.columns, row), {}, row.number, own, noun)
            else:
                continue
        parcel.arrivals.append(arrival)
        left_out |= dict.fromkeys(unused_columns)
    parcel.notes = [*dict.fromkeys(parcel.notes), *_notes(parcel.arrivals, list(left_out))]
    return parcel


def _read_forms(header_row: NumberedRow, character_rows: Rows, make: str | None, by_class: dict[int, str]) -> Parcel:
    """Read each row as one of the /create forms, or as an exported character.

    `by_class` has the form of each row whose class decides it, by the row's number.
    """
    nouns = [by_class.get(row.number, make) for row in character_rows]
    headers = _headers(header_row, nouns or [make])
    arrivals = []
    unused: list[str] = []
    read_places = {place for header in headers.values() for place, column in enumerate(header.columns) if column}
    unknown_classes = []
    for row, noun in zip(character_rows, nouns, strict=True):
        header = headers[noun]
        with _naming_row(row.number):
            cells = _cells_by_column(header.columns, row)
            if not cells:
                continue
            extras = _extras(header, row)
            arrival, unused_columns = _read_row(cells, extras, row.number, header, noun)
        arrivals.append(arrival)
        read_places |= {place for place, name in header.extras.items() if name in extras.keys() - unused_columns}
        unused += [column for column in unused_columns if column not in header.extras.values()]
        if "class" in unused_columns and arrival.numbered is None and "designation" not in extras:
            unknown_classes.append(extras["class"])
    unread = [heading for place, heading in enumerate(header_row.cells) if heading and place not in read_places]
    parcel = Parcel(arrivals, notes=_notes(arrivals, list(dict.fromkeys([*unread, *unused]))))
    if make and forms.lacks_con(headers[make].columns, FORMS[make]):
        parcel.notes.append("The file has no CON, so each has 10. /character edit changes it.")
    if not make:
        parcel.notes += classes.notes(unknown_classes)
        parcel.could_be = forms.in_doubt(arrivals, set(columns.meanings(header_row.cells)))
    return parcel


def _headers(header_row: NumberedRow, nouns: Iterable[str | None]) -> dict[str | None, columns.Header]:
    with _naming_row(header_row.number):
        return {noun: columns.header(header_row.cells, noun) for noun in dict.fromkeys(nouns)}


def _extras(header: columns.Header, row: NumberedRow) -> dict[str, str]:
    cells = {name: row.cells[place] for place, name in header.extras.items() if place < len(row.cells)}
    for name, cell in cells.items():
        bounds.require_short(cell, name, limits.LIST_LENGTH)
    return {name: cell for name, cell in cells.items() if has_value(cell)}


def _header_index(rows: Rows) -> int:
    scores = [min(columns.sense(row.cells), CONVINCING_HEADER) for row in rows]
    if not any(scores):
        raise Refused("No row has a column headed “name”. The header needs name and the options of a /create command.")
    return scores.index(max(scores))


@contextmanager
def _naming_row(number: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"Row {number}: {refusal}") from refusal


def _cells_by_column(header: list[str | None], row: NumberedRow) -> dict[str, str]:
    cells = {}
    for index, cell in enumerate(row.cells):
        column = header[index] if index < len(header) else None
        if not cell or (cell == NO_VALUE and not column):
            continue
        if column and "rules" not in header:
            bounds.require_short(cell, column, limits.LIST_LENGTH)
        # An export's names are whatever people called their characters.
        if column and not (column == "name" and "rules" in header):
            require_value(cell, column, f"{column_letters(index)}{row.number}")
        if column is None:
            raise Refused(f"{quoted(cell)} is under no heading. Remove it, or put a value with commas in quotes.")
        if column:
            cells[column] = without_formula_guard(cell)
    return cells


def _read_row(
    cells: dict[str, str], extras: dict[str, str], number: int, header: columns.Header, make: str | None
) -> tuple[Arrival, list[str]]:
    """Return the row's character, and the columns that it has no use for."""
    where = f"Row {number}"
    encounter = cells.pop("encounter", "")
    player = cells.get("player", "")
    bounds.require_short(encounter, "encounter")
    bounds.require_short(player, "player")
    unused_columns: list[str] = []
    if "rules" in header.columns:
        arrival = _from_export(cells, where)
    else:
        form_columns = {column for column in header.columns if column and column != "encounter"}
        is_the_gms = bool(encounter or "count" in cells or "cr" in extras) and not player
        arrival, unused_columns = forms.arrival(cells, form_columns, make, extras, is_the_gms=is_the_gms)
    player_id = document.player_id(player)
    player_name = "" if player_id else player.removeprefix("@")
    arrival = replace(arrival, where=where, player=player_id, player_name=player_name, encounter=encounter)
    return arrival, unused_columns


def _from_export(cells: dict[str, str], where: str) -> Arrival:
    game = GAMES.get(cells.get("rules", "").lower())
    return document.arrival(to_values(game.sheet_for(cells), cells) if game else cells, where)


def _notes(arrivals: list[Arrival], left_out: list[str]) -> list[str]:
    notes = []
    if arrivals:
        last = arrivals[-1]
        if names.key(last.source.name) in _NAMES_OF_SUMS:
            notes.append(f"⚠️ {last.where}, {quoted(last.source.name)}, became a character. If it is a sum, delete it.")
    if left_out:
        headings = [quoted(heading) for heading in left_out[:MOST_HEADINGS_NAMED]]
        notes.append(f"Left out: {series(headings)}.")
    return notes
