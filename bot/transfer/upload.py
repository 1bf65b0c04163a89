"""An uploaded file, of whichever kind, as what it holds."""

import codecs
import gzip
import io
import zlib

from bot.journal.imports.importing import Parcel
from bot.journal.library import armoury, templates
from bot.journal.library.shelves import LIBRARY_FULL
from bot.journal.library.templates import Kinds
from bot.transfer import bounds, columns, document, grid, pdf, spreadsheet
from rules.core import limits
from rules.core.house import House
from rules.core.refusal import Refused

_EXPORT_STARTS = (b"{", b"name,rules,")  # /gm export begins its JSON and its CSV with these.
_PROSE = (".txt", ".md", ".markdown")
_ZIP_START = b"PK\x03\x04"  # A workbook is a zip archive.

_OF_OTHER_PROGRAMS = {
    "a character in D&D Beyond's JSON": (b'"baseHitPoints"', b'"stats"'),
    "a character in Foundry's JSON": (b'"abilities"', b'"items"', b'"img"'),
    "a character in Aurora's XML": (b"<character", b"<build"),
}

_TOO_BIG = "The file is over 1 MB: split it, or remove what is not a character."
_EXPORT_TOO_BIG = (
    f"An export can be at most {limits.EXPORT_BYTES // grid.MEGABYTE} MB, with {limits.FILE_VALUES:,} values, "
    "which is more than a campaign can hold. Split it, or remove some encounters."
)


def require_small(size: int) -> None:
    if size > limits.EXPORT_BYTES:
        raise Refused(f"Nothing was imported. {_EXPORT_TOO_BIG} Any other file can be 1 MB.")


def read(
    filename: str, data: bytes, make: str | None = None, kinds: Kinds | None = None, *, for_a_player: bool = False
) -> Parcel:
    try:
        parcel = _read(filename.lower(), data, make, kinds, for_a_player)
    except UnicodeDecodeError as error:
        advice = "save it as UTF-8" if filename.lower().endswith(_PROSE[1:]) else "save it as “CSV UTF-8” or .xlsx"
        raise Refused(f"Nothing was imported. The file is not UTF-8 text: {advice}.") from error
    except Refused as refusal:
        raise Refused(f"Nothing was imported. {refusal}") from refusal
    for_campaign = sum(arrival.count for arrival in parcel.arrivals if not arrival.encounter)
    if for_campaign > limits.CHARACTERS:
        raise Refused(f"Nothing was imported. A campaign holds at most {limits.CHARACTERS} characters.")
    for_library = sum(arrival.count for arrival in parcel.arrivals if arrival.encounter)
    if for_library > limits.LIBRARY_CHARACTERS:
        raise Refused(f"Nothing was imported. {LIBRARY_FULL}")
    return parcel


def _read(filename: str, data: bytes, make: str | None, kinds: Kinds | None, for_a_player: bool) -> Parcel:
    def from_rows(rows: grid.Rows) -> Parcel:
        if for_a_player:
            return spreadsheet.read(rows, make, for_a_player=True)
        return (None if make else _weapons([row.cells for row in rows])) or spreadsheet.read(rows, make, kinds)

    if pdf.is_pdf(filename, data):
        raise Refused("That is a PDF. A character's sheet goes to /character import, and a stat block to /gm paste.")
    if filename.endswith(".gz"):
        data = _unpacked(data)
    _refuse_other_programs_files(data)
    _require_small_content(data)
    if filename.endswith((".xlsx", ".xlsm")) or data.startswith(_ZIP_START):
        rows, notes = grid.from_workbook(data, columns.is_encounter)
        parcel = from_rows(rows)
        parcel.notes += notes
        return parcel
    text = data.decode("utf-8-sig")
    bounds.require_few_rules(text)
    if filename.endswith(".json") or (text.lstrip().startswith("{") and not text.lstrip().startswith("{{")):
        return document.read(text)
    if filename.endswith(_PROSE) and not _is_a_roster(text) and not for_a_player:
        found, notes = templates.read(text, kinds.house if kinds else House())
        return Parcel([], notes=notes, templates=found)
    return from_rows(grid.from_csv(text, columns.sense))


def _refuse_other_programs_files(data: bytes) -> None:
    start = data.removeprefix(codecs.BOM_UTF8).lstrip()[: limits.IMPORT_BYTES]
    if not start.startswith((b"{", b"<")) or b'"characters"' in start:
        return
    for kind, marks in _OF_OTHER_PROGRAMS.items():
        if all(mark in start for mark in marks):
            raise Refused(
                f"That is {kind}, which I cannot read. Send the character to /character import as D&D Beyond's PDF, "
                "or on the publisher's fillable sheet."
            )


def _weapons(rows: list[list[str]]) -> Parcel | None:
    """Read rows as a table of weapons, or return None if they are not one.

    A table whose header names any column of a character's is a roster.
    """
    if any(columns.names_a_number(row) for row in rows[: grid.TITLE_ROWS]):
        return None
    found = armoury.read(rows)
    return Parcel([], templates=found[0], notes=found[1]) if found else None


def _is_a_roster(text: str) -> bool:
    """Whether a text file is a roster. A spreadsheet can be saved as .txt too, and is known by its header."""
    lines = [line[: limits.PASTE_FIELD] for line in text[: limits.IMPORT_BYTES].splitlines()[: grid.TITLE_ROWS]]
    rows = [line.replace('"', "").split(delimiter) for line in lines for delimiter in grid.DELIMITERS]
    return any(columns.names_a_number(row) or row == ["Name"] for row in rows)


def _unpacked(data: bytes) -> bytes:
    """Unpack at most one byte more than the limit, which is enough to show that a file is over it."""
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.EXPORT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refused("The file cannot be unpacked. Import it as /gm export made it.") from error


def _require_small_content(data: bytes) -> None:
    start = data.removeprefix(codecs.BOM_UTF8)
    is_export = start.startswith(_EXPORT_STARTS) and not start.startswith(b"{{")  # A homebrew editor begins with {{.
    if not is_export and len(data) > limits.IMPORT_BYTES:
        raise Refused(_TOO_BIG)
    if len(data) > limits.EXPORT_BYTES:
        raise Refused(_EXPORT_TOO_BIG)
    # Each value becomes an object many times the size of its text, so they are counted before any is made.
    values = data.count(b",") + data.count(b"{") + data.count(b"[")
    if values > limits.FILE_VALUES:
        raise Refused(_EXPORT_TOO_BIG)
