"""A CSV file or a workbook as numbered rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

from bot.transfer import faults, workbook
from rules.core import limits
from rules.core.refusal import Refused
from rules.core.wording import quoted, series

CELLS = 2_000_000  # A workbook's sheet may have this many cells, the empty ones included.
LAST_ROW = 1_048_576  # No spreadsheet program has more rows than this.
# Each XML tag becomes an object, and those outside a sheet and its texts, such as styles, become large ones.
TAGS_OF_CELLS = 200_000
OTHER_TAGS = 40_000
TITLE_ROWS = 50  # A delimiter is judged by this many rows, since titles may come before the header.
DELIMITERS = (",", ";", "\t")
MEGABYTE = 1 << 20
_HIDDEN_NAMED = 10
_LINE = re.compile(rf"(?!\Z)[^\r\n]{{0,{limits.ROW_LENGTH + 1}}}(?:\r\n?|\n)?")
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\x00\s]*+<")


class NumberedRow(NamedTuple):
    number: int
    cells: list[str]


Rows = list[NumberedRow]  # Empty rows are left out.


def _filled_rows(rows: Iterable[Sequence[object]]) -> Iterator[NumberedRow]:
    count = 0
    all_text = 0
    for number, row in enumerate(_bounded(rows), 1):
        if not row or all(cell is None or cell == "" for cell in row):
            continue
        length = sum(len(cell) for cell in row if isinstance(cell, str))
        _require_short_row(number, length)
        # A workbook stores a text once, however many cells hold it.
        all_text += length
        if all_text > limits.WORKBOOK_BYTES:
            raise Refused(f"The cells hold over {limits.WORKBOOK_BYTES // MEGABYTE} MB of text. Remove the long ones.")
        cells = ["" if cell is None else str(cell).strip() for cell in row]
        count += 1
        if count > limits.ROWS:
            raise Refused(
                f"The file has more than {limits.ROWS:,} rows, and a campaign holds at most {limits.CHARACTERS} "
                "characters. Split it, or remove what is not a character."
            )
        if any(cells[limits.COLUMNS :]):
            raise Refused(f"Row {number} has more than {limits.COLUMNS} columns. Remove those that are not needed.")
        yield NumberedRow(number, cells[: limits.COLUMNS])


def _require_short_row(number: int, length: int) -> None:
    if length > limits.ROW_LENGTH:
        raise Refused(
            f"Row {number} has over {limits.ROW_LENGTH:,} characters. "
            "Shorten its longest cell, or close any quotation mark that is open."
        )


def _csv_rows(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    """Yield the rows of a CSV text. The reader builds a whole row before it returns, so each is measured going in."""
    number, length = 1, 0

    def lines() -> Iterator[str]:
        nonlocal length
        for line in _LINE.finditer(text):
            length += len(line[0])
            _require_short_row(number, length)
            yield line[0]

    for row in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=strict):
        yield row
        number, length = number + 1, 0


def from_csv(text: str, sense: Callable[[list[str]], int]) -> Rows:
    """Read a CSV text as numbered rows.

    `sense` scores a row as a header. The delimiter that gives the best score is the one that is used.
    """

    def read(delimiter: str, *, strict: bool = False) -> Iterator[NumberedRow]:
        return _filled_rows(_csv_rows(text, delimiter, strict=strict))

    def best_score(delimiter: str) -> int:
        best = 0
        with suppress(csv.Error, Refused):
            for row in islice(read(delimiter), TITLE_ROWS):
                best = max(best, sense(row.cells))
        return best

    delimiter = max(DELIMITERS, key=best_score)
    with suppress(csv.Error):
        return list(read(delimiter, strict=True))
    try:
        rows = list(read(delimiter))
    except csv.Error as error:
        raise Refused(f"The file cannot be read as CSV: {error}.") from error
    # A stray quotation mark is harmless, unless it swallows the rows after it.
    for row in rows:
        if any(delimiter in cell and "\n" in cell for cell in row.cells):
            raise Refused(f"Row {row.number}: a quotation mark is never closed.")
    return rows


def from_workbook(data: bytes, fills_down: Callable[[str], bool] = bool) -> tuple[Rows, list[str]]:
    """Return the rows of the sheet that was open when the workbook was saved, and notes on what was not plain.

    `fills_down` says from its heading whether a column's merged cell counts for every row that it spans.
    """
    import openpyxl

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        _require_small(archive)
        with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
            sheet = book.active
            assert sheet
            # Some programs state a size that is too small, or as large as can be.
            sheet.reset_dimensions()
            notes = []
            if len(book.sheetnames) > 1:
                notes.append(f"Only the sheet {quoted(sheet.title)} was read.")
            rows = list(_filled_rows(sheet.iter_rows(values_only=True)))
            layout = workbook.layout(archive, getattr(sheet, "_worksheet_path"))  # noqa: B009 (it has no public name)
            _apply(layout, rows, fills_down)
            if hidden := [str(row.number) for row in rows if row.number in layout.hidden_rows]:
                listed = series([*hidden[:_HIDDEN_NAMED], *(["others"] if len(hidden) > _HIDDEN_NAMED else [])])
                notes.append(f"⚠️ Hidden rows were imported too: {listed}.")
            return rows, notes
    except Refused:
        raise
    except Exception as error:
        faults.record("workbook", error)
        raise Refused("The file cannot be read as a workbook. Save it again as .xlsx, or as CSV UTF-8.") from error


def _apply(layout: workbook.Layout, rows: Rows, fills_down: Callable[[str], bool]) -> None:
    by_number = {row.number: row.cells for row in rows}

    def put(number: int, column: int, text: str) -> None:
        if number in by_number and column < limits.COLUMNS:
            cells = by_number[number]
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text

    # A row that has nothing but such formulas has been taken for an empty one.
    for number in sorted({number for number, _ in layout.without_value} - by_number.keys())[: limits.ROWS]:
        by_number[number] = []
        rows.append(NumberedRow(number, by_number[number]))
    rows.sort()
    for number, column in layout.without_value:
        put(number, column, workbook.NO_VALUE)
    filling = {place for row in rows[:TITLE_ROWS] for place, cell in enumerate(row.cells) if fills_down(cell)}
    for column, top, bottom in [merge for merge in layout.merged_down if merge[0] in filling][: limits.ROWS]:
        first = by_number.get(top, [])[column : column + 1]
        for number in [number for number in by_number if top < number <= bottom] if first else ():
            put(number, column, "" if fills_down(first[0]) else first[0])


def _require_small(archive: zipfile.ZipFile) -> None:
    advice = "Save the one sheet as CSV."
    if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
        raise Refused(f"The workbook unpacks to over {limits.WORKBOOK_BYTES // MEGABYTE} MB. {advice}")
    for part in archive.infolist():
        with archive.open(part) as file:
            content = file.read(part.file_size)
        if not _XML_START.match(content):
            continue
        holds_cells = "worksheets/" in part.filename or part.filename.endswith(("sharedStrings.xml", "calcChain.xml"))
        limit = TAGS_OF_CELLS if holds_cells else OTHER_TAGS
        if content.count(b"<") > limit:
            raise Refused(f"A part of the workbook has over {limit:,} XML tags, far more than a roster needs. {advice}")
        if max(map(len, content.split(b"<"))) > limits.RECORD_BYTES:
            raise Refused(f"The workbook has a text of over {limits.RECORD_BYTES // 1024} KB. Shorten it. {advice}")


def _bounded(rows: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
    cells = 0
    for number, row in enumerate(rows, 1):
        if number > LAST_ROW:
            raise Refused(f"The sheet has more than {LAST_ROW:,} rows, empty ones included. Save it again, or as CSV.")
        cells += len(row)
        if cells > CELLS:
            raise Refused(f"The sheet has more than {CELLS:,} cells. Copy the table to a new one, or save it as CSV.")
        yield row
