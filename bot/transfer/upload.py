"""An uploaded file, of whichever kind, as what it holds."""

import gzip
import io
import zlib

from bot.journal.encounters import LIBRARY_FULL
from bot.journal.importing import Parcel
from bot.transfer import columns, document, grid, spreadsheet
from rules import limits
from rules.refusal import Refused

_TOO_BIG = "The file is over 1 MB: split it, or remove what is not a character."


_EXPORT_TOO_BIG = (
    f"An export can be at most {limits.EXPORT_BYTES >> 20} MB, with {limits.FILE_VALUES:,} values, which is more than "
    "a campaign can hold. Split it, or remove some encounters."
)


def require_small(size: int) -> None:
    if size > limits.EXPORT_BYTES:
        raise Refused(f"Nothing was imported. {_EXPORT_TOO_BIG} Any other file can be 1 MB.")


def read(filename: str, data: bytes, make: str | None = None) -> Parcel:
    try:
        parcel = _read(filename.lower(), data, make)
    except UnicodeDecodeError as error:
        advice = "save it as “CSV UTF-8” or .xlsx"
        raise Refused(f"Nothing was imported. The file is not UTF-8 text: {advice}.") from error
    except Refused as refusal:
        raise Refused(f"Nothing was imported. {refusal}") from refusal
    if sum(arrival.count for arrival in parcel.arrivals if not arrival.encounter) > limits.CHARACTERS:
        raise Refused(f"Nothing was imported. A campaign holds at most {limits.CHARACTERS} characters.")
    if sum(arrival.count for arrival in parcel.arrivals if arrival.encounter) > limits.LIBRARY_CHARACTERS:
        raise Refused(f"Nothing was imported. {LIBRARY_FULL}")
    return parcel


def _read(filename: str, data: bytes, make: str | None) -> Parcel:
    if filename.endswith(".gz"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.EXPORT_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Refused("The file cannot be unpacked. Import it as /gm export made it.") from error
    exported = data.removeprefix(b"\xef\xbb\xbf").startswith((b"{", b"name,rules,"))
    if not exported and len(data) > limits.IMPORT_BYTES:
        raise Refused(_TOO_BIG)
    # Each value becomes an object many times the size of its text, so they are counted before any is made.
    if len(data) > limits.EXPORT_BYTES or sum(map(data.count, (b",", b"{", b"["))) > limits.FILE_VALUES:
        raise Refused(_EXPORT_TOO_BIG)
    if filename.endswith((".xlsx", ".xlsm")) or data.startswith(b"PK\x03\x04"):
        rows, notes = grid.from_workbook(data)
        parcel = spreadsheet.read(rows, make)
        parcel.notes += notes
        return parcel
    text = data.decode("utf-8-sig")
    if filename.endswith(".json") or text.lstrip().startswith("{"):
        return document.read(text)
    return spreadsheet.read(grid.from_csv(text, columns.sense), make)
