"""The largest sheets and files that the limits allow, and files made to be costly."""

import gzip
import io
import json
import zipfile
from typing import Any

import openpyxl

from rules.core import limits

Record = dict[str, Any]


def _name(number: int) -> str:
    return f"{number:03}".rjust(limits.NAME_LENGTH, "n")


def plain(name: str, **more: object) -> Record:
    return {"name": name, "rules": "triage", "hp": 9999, "max_hp": 9999, **more}


def laden(name: str, **more: object) -> Record:
    """A sheet with all the conditions, counters and weapons that it can have."""
    weapon = {"damage": "25d1000 cold + 25d1000 fire", "magazine": 9999, "spares": limits.SPARES}
    return plain(
        name,
        dex=30,
        conditions=[{"name": _name(n), "rounds": 9999} for n in range(limits.CONDITIONS)],
        counters=[{"name": _name(n), "max": 9999, "left": 9999} for n in range(limits.COUNTERS)],
        weapons=[{"name": _name(n), **weapon} for n in range(limits.WEAPONS)],
        **more,
    )


def export(characters: list[Record], encounters: list[list[Record]]) -> bytes:
    shelved = [{"name": f"Encounter {n}", "characters": members} for n, members in enumerate(encounters, 1)]
    return gzip.compress(json.dumps({"format": 1, "characters": characters, "encounters": shelved}).encode(), 3)


def empty_records(count: int) -> bytes:
    return gzip.compress(b'{"format": 1, "characters": [' + b"{}," * count + b"{}]}")


def workbook(part: str, old: bytes, new: bytes) -> bytes:
    """A small roster, with one piece of its XML replaced."""
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["Name", "HP"], ["Guard", 9]):
        book.worksheets[0].append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new, 1) if name == part else source.read(name))
    return changed.getvalue()


def with_rows(rows: bytes) -> bytes:
    return workbook("xl/worksheets/sheet1.xml", b"</sheetData>", rows + b"</sheetData>")


def with_far_row() -> bytes:
    return with_rows(b'<row r="1000000000000"><c t="n"><v>1</v></c></row>')


def with_entities() -> bytes:
    nested = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(5))
    doctype = b'<!DOCTYPE worksheet [<!ENTITY e0 "words">' + nested + b"]>"
    return workbook("xl/worksheets/sheet1.xml", b"<worksheet", doctype + b'<worksheet note="&e5;"')


def with_styles(count: int) -> bytes:
    return workbook("xl/styles.xml", b"</cellXfs>", b'<xf numFmtId="0"/>' * count + b"</cellXfs>")
