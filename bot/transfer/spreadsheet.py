"""The roster as CSV, and the rows of that or of a GM's own sheet as characters."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.journal.importing import Parcel
from bot.journal.roster import Arrival
from bot.journal.templates import Kinds
from bot.records import Character
from bot.transfer import columns, document, forms
from bot.transfer.cells import has_value, require_value, to_cell, to_values, without_formula_guard
from bot.transfer.grid import NumberedRow, Rows
from bot.transfer.workbook import NO_VALUE, column_letters
from rules import names
from rules.game import Form
from rules.games import FORMS, GAMES
from rules.refusal import Refused
from rules.wording import quoted, series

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
        writer.writerow({heading: to_cell(value) for heading, value in record.items()})
    # Excel reads a file without the BOM in a local encoding.
    return out.getvalue().encode("utf-8-sig")


def read(rows: Rows, make: str | None = None, kinds: Kinds | None = None) -> Parcel:
    """A file that could be read before there were kinds keeps its meaning, unless its Kind column names real ones."""
    header_row, *character_rows = rows[_header_index(rows) :]
    kind_columns = columns.with_kind(header_row.cells)
    if make or not kinds or not kind_columns:
        return _read_forms(header_row, character_rows, make)
    try:
        as_forms = _read_forms(header_row, character_rows, make)
    except Refused:
        as_forms = Parcel([])
    if not as_forms.arrivals:
        return _read_kinds(header_row, kind_columns, character_rows, kinds)
    kind_was_left_out = columns.header(header_row.cells).columns[kind_columns.index("kind")] == ""
    if kind_was_left_out and all(arrival.numbered is not None for arrival in as_forms.arrivals):
        try:
            return _read_kinds(header_row, kind_columns, character_rows, kinds)
        except Refused as refusal:
            as_forms.notes.append(f"Kind was not read as kinds of monster. {refusal}")
    return as_forms


def form_for_a_player(rows: Rows) -> str | None:
    """A form that is never guessed for a GM's roster is the one meant if a player's own file has its columns."""
    headings = {cell.strip().lower() for cell in rows[_header_index(rows)].cells}
    for noun, form in FORMS.items():
        if not form.guessed and _required(form) <= {form.other_headings.get(one, one) for one in headings}:
            return noun
    return None


def _required(form: type[Form]) -> set[str]:
    return forms.required(form) - {"name"}


def _read_kinds(header_row: NumberedRow, header: list[str | None], rows: Rows, kinds: Kinds) -> Parcel:
    """A row with no kind is read as any other spreadsheet's."""
    parcel = Parcel([])
    named = [column for column in header if column]
    if twice := [column for column in named if named.count(column) > 1]:
        raise Refused(f"Row {header_row.number}: there are two columns for {twice[0]}. Remove one.")
    left_out = dict.fromkeys(cell for cell, column in zip(header_row.cells, header, strict=True) if column == "")
    others = columns.Header([None if column == "kind" else column for column in header], [])
    for row in rows:
        with _naming_row(row.number):
            cells = _cells_by_column(header, row)
            if "kind" in cells:
                arrival, unused_columns = forms.of_kind(cells, kinds, parcel.notes)
                arrival = replace(arrival, where=f"Row {row.number}", encounter=cells.get("encounter", ""))
            elif cells:
                arrival, unused_columns = _read_row(cells, {}, row.number, others, None)
            else:
                continue
        parcel.arrivals.append(arrival)
        left_out |= dict.fromkeys(unused_columns)
    parcel.notes = [*dict.fromkeys(parcel.notes), *_notes(parcel.arrivals, list(left_out), others, None)]
    return parcel


def _read_forms(header_row: NumberedRow, character_rows: Rows, make: str | None) -> Parcel:
    with _naming_row(header_row.number):
        header = columns.header(header_row.cells, make)
    arrivals = []
    left_out = dict.fromkeys(header.left_out)
    read_later: set[str] = set()
    for row in character_rows:
        with _naming_row(row.number):
            cells = _cells_by_column(header.columns, row)
            later = {name: row.cells[place] for place, name in header.later.items() if place < len(row.cells)}
            later = {name: cell for name, cell in later.items() if has_value(cell)}
            if cells:
                arrival, unused_columns = _read_row(cells, later, row.number, header, make)
                arrivals.append(arrival)
                read_later |= later.keys() - unused_columns
                left_out |= dict.fromkeys(column for column in unused_columns if column not in header.later.values())
    for place, name in header.later.items():
        if name in read_later:
            left_out.pop(header_row.cells[place], None)
    parcel = Parcel(arrivals, notes=_notes(arrivals, list(left_out), header, make))
    if not make:
        parcel.could_be = forms.in_doubt(arrivals, {*filter(None, header.columns), *header.later.values()})
    return parcel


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
        # An export's names are whatever people called their characters.
        if column and not (column == "name" and "rules" in header):
            require_value(cell, column, f"{column_letters(index)}{row.number}")
        if column is None:
            raise Refused(f"{quoted(cell)} is under no heading. Remove it, or put a value with commas in quotes.")
        if column:
            cells[column] = without_formula_guard(cell)
    return cells


def _read_row(
    cells: dict[str, str], later: dict[str, str], number: int, header: columns.Header, make: str | None
) -> tuple[Arrival, list[str]]:
    """Return the row's character, and the columns that it has no use for."""
    where = f"Row {number}"
    encounter = cells.pop("encounter", "")
    player = cells.get("player", "")
    unused_columns: list[str] = []
    if "rules" in header.columns:
        arrival = _from_export(cells, where)
    else:
        form_columns = {column for column in header.columns if column and column != "encounter"}
        is_the_gms = bool(encounter or "count" in cells or "cr" in later) and not player
        arrival, unused_columns = forms.arrival(cells, form_columns, make, later, is_the_gms=is_the_gms)
    player_id = document.player_id(player)
    player_name = "" if player_id else player.removeprefix("@")
    arrival = replace(arrival, where=where, player=player_id, player_name=player_name, encounter=encounter)
    return arrival, unused_columns


def _from_export(cells: dict[str, str], where: str) -> Arrival:
    game = GAMES.get(cells.get("rules", "").lower())
    return document.arrival(to_values(game.sheet_for(cells), cells) if game else cells, where)


def _notes(arrivals: list[Arrival], left_out: list[str], header: columns.Header, make: str | None) -> list[str]:
    notes = []
    if arrivals:
        last = arrivals[-1]
        if names.key(last.source.name) in _NAMES_OF_SUMS:
            notes.append(f"⚠️ {last.where}, {quoted(last.source.name)}, became a character. If it is a sum, delete it.")
    if left_out:
        headings = [quoted(heading) for heading in left_out[:MOST_HEADINGS_NAMED]]
        notes.append(f"Left out: {series(headings)}.")
    for form in FORMS.values():
        if not make and not form.guessed and _required(form) <= {heading.strip().lower() for heading in left_out}:
            notes.append(f"If these are meant to be {form.plural}, use /undo, and import again with make:{form.noun}.")
    if make and forms.lacks_con(header.columns, FORMS[make]):
        notes.append("The file has no CON, so each has 10. /character edit changes it.")
    return notes
