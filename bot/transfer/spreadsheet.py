"""The roster as CSV, and the rows of that or of a GM's own sheet as characters."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.journal.importing import Parcel
from bot.journal.roster import Arrival
from bot.records import Character
from bot.transfer import columns, document, forms
from bot.transfer.cells import to_cell, to_values, without_formula_guard
from bot.transfer.grid import Rows
from rules import names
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


def read(rows: Rows, make: str | None = None) -> Parcel:
    header_row, *character_rows = rows[_header_index(rows) :]
    with _naming_row(header_row.number):
        header = columns.header(header_row.cells, make)
    arrivals = []
    left_out = dict.fromkeys(header.left_out)
    for row in character_rows:
        with _naming_row(row.number):
            cells = _cells_by_column(header.columns, row.cells)
            if cells:
                arrival, unused_columns = _read_row(cells, row.number, header, make)
                arrivals.append(arrival)
                left_out |= dict.fromkeys(unused_columns)
    return Parcel(arrivals, notes=_notes(arrivals, list(left_out), header, make))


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


def _cells_by_column(header: list[str | None], row: list[str]) -> dict[str, str]:
    cells = {}
    for index, cell in enumerate(row):
        if not cell:
            continue
        column = header[index] if index < len(header) else None
        if column is None:
            raise Refused(f"{quoted(cell)} is under no heading. Remove it, or put a value with commas in quotes.")
        if column:
            cells[column] = without_formula_guard(cell)
    return cells


def _read_row(
    cells: dict[str, str], number: int, header: columns.Header, make: str | None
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
        arrival, unused_columns = forms.arrival(cells, form_columns, make)
    player_id = document.player_id(player)
    player_name = "" if player_id else player.removeprefix("@")
    arrival = replace(arrival, where=where, player=player_id, player_name=player_name, encounter=encounter)
    return arrival, unused_columns


def _from_export(cells: dict[str, str], where: str) -> Arrival:
    game = GAMES.get(cells.get("rules", "").lower())
    return document.arrival(to_values(game.sheet, cells) if game else cells, where)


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
        required = {name for name, field in form.options().items() if field.is_required()} - {"name"}
        if not make and not form.guessed and required <= {heading.strip().lower() for heading in left_out}:
            notes.append(f"If these are meant to be {form.plural}, use /undo, and import again with make:{form.noun}.")
    if make and forms.lacks_con(header.columns, FORMS[make]):
        notes.append("The file has no CON, so each has 10. /character edit changes it.")
    return notes
