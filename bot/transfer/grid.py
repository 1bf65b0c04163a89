"""A CSV file or a workbook as numbered rows of text."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice

from rules import limits
from rules.refusal import Refused
from rules.wording import quoted

Rows = list[tuple[int, list[str]]]  # Without the empty ones.

CELLS = 2_000_000  # In a workbook, the empty ones included.
LAST_ROW = 1_048_576  # Of any spreadsheet program.
# Each XML tag becomes an object, and those outside a sheet and its texts, such as styles, become large ones.
TAGS_OF_CELLS, OTHER_TAGS = 200_000, 40_000
TITLE_ROWS = 50


def _filled(rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, list[str]]]:
    count = 0
    for number, row in enumerate(rows, 1):
        if not row or all(cell is None or cell == "" for cell in row):
            continue
        cells = ["" if cell is None else str(cell).strip() for cell in row]
        if (count := count + 1) > limits.ROWS:
            raise Refused(
                f"The file has more than {limits.ROWS:,} rows, and a campaign holds at most {limits.CHARACTERS} "
                "characters. Split it, or remove what is not a character."
            )
        if any(cells[limits.COLUMNS :]):
            raise Refused(f"Row {number} has more than {limits.COLUMNS} columns. Remove those that are not needed.")
        yield number, cells[: limits.COLUMNS]


def from_csv(text: str, sense: Callable[[list[str]], int]) -> Rows:
    """The delimiter is the one under which the header makes most `sense`."""

    def reader(delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)

    def best(delimiter: str) -> int:
        scores = [0]
        with suppress(csv.Error, Refused):
            scores.extend(sense(row) for _, row in islice(_filled(reader(delimiter)), TITLE_ROWS))
        return max(scores)

    delimiter = max(",;\t", key=best)
    with suppress(csv.Error):
        return list(_filled(reader(delimiter, strict=True)))
    try:
        rows = list(_filled(reader(delimiter)))
    except csv.Error as error:
        raise Refused(f"The file cannot be read as CSV: {error}.") from error
    # A stray quotation mark is harmless, unless it swallows the rows after it.
    if torn := next((number for number, row in rows for cell in row if delimiter in cell and "\n" in cell), None):
        raise Refused(f"Row {torn}: a quotation mark is never closed.")
    return rows


def from_workbook(data: bytes) -> tuple[Rows, list[str]]:
    """The sheet that was open when it was saved, as its CSV would be, and a note if there are others."""
    import openpyxl

    try:
        _require_small(zipfile.ZipFile(io.BytesIO(data)))
        with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
            sheet = book.active
            assert sheet
            # Some programs state a size that is too small, or as large as can be.
            sheet.reset_dimensions()
            notes = [f"Only the sheet {quoted(sheet.title)} was read."] if len(book.sheetnames) > 1 else []
            return list(_filled(_bounded(sheet.iter_rows(values_only=True)))), notes
    except Refused:
        raise
    except Exception as error:
        raise Refused("The file cannot be read as a workbook. Save it again as .xlsx, or as CSV UTF-8.") from error


def _require_small(archive: zipfile.ZipFile) -> None:
    advice = "Save the one sheet as CSV."
    if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
        raise Refused(f"The workbook unpacks to over {limits.WORKBOOK_BYTES >> 20} MB. {advice}")
    for part in archive.infolist():
        with archive.open(part) as file:
            content = file.read(part.file_size)
        holds_cells = "worksheets/" in part.filename or part.filename.endswith(("sharedStrings.xml", "calcChain.xml"))
        most = TAGS_OF_CELLS if holds_cells else OTHER_TAGS
        if content.count(b"<") > most and "/media/" not in part.filename:
            raise Refused(f"A part of the workbook has over {most:,} XML tags, far more than a roster needs. {advice}")


def _bounded(rows: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
    cells = 0
    for number, row in enumerate(rows, 1):
        if number > LAST_ROW:
            raise Refused(f"The sheet has more than {LAST_ROW:,} rows, empty ones included. Save it again, or as CSV.")
        if (cells := cells + len(row)) > CELLS:
            raise Refused(f"The sheet has more than {CELLS:,} cells. Copy the table to a new one, or save it as CSV.")
        yield row
