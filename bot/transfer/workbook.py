"""What a workbook's sheet says that is not in its cells' values. openpyxl leaves it out when it reads only those."""

import re
import zipfile
from dataclasses import dataclass, field

NO_VALUE = "#FORMULA!"  # This stands in a cell for a formula whose result was not saved.
_CELL = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")


@dataclass
class Layout:
    """Rows are counted from 1, and columns from 0."""

    without_value: set[tuple[int, int]] = field(default_factory=set)
    merged_down: list[tuple[int, int, int]] = field(default_factory=list)  # Each is a column, and two rows.
    hidden_rows: set[int] = field(default_factory=set)


def column_letters(index: int) -> str:
    first, last = divmod(index, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


def _place(reference: str) -> tuple[int, int]:
    match = _CELL.fullmatch(reference)
    if not match:
        return 0, 0
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]), column - 1


def layout(archive: zipfile.ZipFile, path: str) -> Layout:
    from defusedxml import ElementTree

    # A program that cannot work out formulas saves 0 for each, and asks for them to be worked out on opening.
    is_unworked = "xl/workbook.xml" in archive.namelist() and b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    found = Layout()
    with archive.open(path) as file:
        for _, element in ElementTree.iterparse(file):
            tag = element.tag.rpartition("}")[2]
            if tag == "c" and element.find("{*}f") is not None:
                value = element.findtext("{*}v") or ""
                if (not value and element.get("t") != "str") or (is_unworked and value == "0"):
                    found.without_value.add(_place(element.get("r", "")))
            elif tag == "mergeCell":
                first, _, last = element.get("ref", "").partition(":")
                (top, column), (bottom, _) = _place(first), _place(last)
                found.merged_down.append((column, top, bottom))
            elif tag == "row":
                if element.get("hidden") in ("1", "true"):
                    found.hidden_rows.add(int(element.get("r", 0)))
                element.clear()
    return found
