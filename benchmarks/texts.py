"""Files whose text is made to be costly, each with the command that takes it and a part of the answer."""

import gzip
import json
import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from benchmarks import extremes
from rules.core import limits

ACCENTS = "\u0301\u0316"  # Normalizing has to sort a run of these.
LIGATURE = "\ufdfa"  # It is spelled out as 18 characters.
WIDE = "\U0001f409"  # One of these makes Python keep a whole text at four bytes a character.
STAT_BLOCK = "Newt\nArmor Class 10\nHit Points 5\nOdd. It says "
ROOM = limits.IMPORT_BYTES - 1000
EXPORT_ROOM = limits.EXPORT_BYTES - 10_000


class File(NamedTuple):
    command: str
    filename: str
    make: Callable[[], bytes]
    expected: str


def roster(name: str) -> bytes:
    return f"Name,CON\n{name},10".encode()


def export(characters: list[extremes.Record]) -> bytes:
    return gzip.compress(json.dumps({"format": 1, "characters": characters}, ensure_ascii=False).encode(), 3)


def workbook(text: str, rows: int = 1) -> bytes:
    cell = f'<row><c t="inlineStr"><is><t>{text}</t></is></c></row>'
    return extremes.with_rows(cell.encode() * rows)


def pdf(objects: list[bytes], packed: Sequence[bytes] = ()) -> bytes:
    """One page, with these boxes. Each of the `packed` ones is in a compressed stream of its own."""
    first_packed = 4 + len(objects) + len(packed)
    inner = range(first_packed, first_packed + len(packed))
    boxes = b" ".join(b"%d 0 R" % number for number in (*range(4, 4 + len(objects)), *inner))
    bodies = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Kids[3 0 R]>>", b"<</Annots[%s]>>" % boxes, *objects]
    for number, body in zip(inner, packed, strict=True):
        stream = zlib.compress((b"%d 0" % number).ljust(16) + body, 1)
        bodies.append(_stream(b"/Type/ObjStm/N 1/First 16/Filter/FlateDecode", stream))
    data, index = b"%PDF-1.5\n", [bytes(6)]
    for number, body in enumerate(bodies, 1):
        index.append(b"\x01" + len(data).to_bytes(4) + b"\x00")
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    index += [b"\x02" + (number - len(packed)).to_bytes(4) + b"\x00" for number in inner]
    table = _stream(b"/Type/XRef/W[1 4 1]/Root 1 0 R/Size %d" % len(index), b"".join(index))
    return data + b"%d 0 obj\n%s\nendobj\nstartxref\n%d\n%%%%EOF" % (len(index), table, len(data))


def _stream(keys: bytes, content: bytes) -> bytes:
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (keys, len(content), content)


def box(name: str, text: str) -> bytes:
    return b"<</T(%s)/V<FEFF%s>>>" % (name.encode(), text.encode("utf-16-be").hex().encode())


def sheet(text: str) -> bytes:
    names = ["CharacterName", "ClassLevel", "STR", "Defenses", *(f"SlotsTotal {19 + n}" for n in range(9))]
    return pdf([box(name, text) for name in names])


def _players(filename: str, make: Callable[[], bytes], expected: str) -> File:
    return File("character import", filename, make, expected)


def _gms(filename: str, make: Callable[[], bytes], expected: str) -> File:
    return File("gm import", filename, make, expected)


CASES = {
    "A name of 125,000 accents": _players("a.csv", lambda: roster("a" + ACCENTS * 62_500), "over 100,000 characters"),
    "A name of 90,000 accents": _players("a.csv", lambda: roster("a" + ACCENTS * 45_000), "name is over 3,500"),
    "A workbook's name of 90,000 accents": _gms("a.xlsx", lambda: workbook(ACCENTS * 45_000), "name is over 3,500"),
    "A workbook's cell of 16 MB": _gms("a.xlsx", lambda: workbook(WIDE + "a" * (EXPORT_ROOM - 20_000)), "over 256 KB"),
    "An export's name of 100,000 accents": _gms(
        "a.json.gz", lambda: export([extremes.plain(ACCENTS * 50_000)]), "“name” is over 400"
    ),
    "An export's name of 16 MB": _gms(
        "a.json.gz", lambda: export([extremes.plain(WIDE + "ab " * (EXPORT_ROOM // 3))]), "over 256 KB"
    ),
    "An export's list of 700,000 conditions": _gms(
        "a.json.gz", lambda: export([extremes.plain("A", conditions=[{}] * 700_000)]), "10,000 values"
    ),
    "An export with 16 MB of short texts": _gms(
        "a.json.gz", lambda: export([extremes.plain(WIDE + "a" * 390)] * 36_000), "at most 500"
    ),
    "An exported row of 16 million cells": _gms(
        "a.csv.gz", lambda: gzip.compress(b"name,rules,\n" + b";" * EXPORT_ROOM), "over 100,000 characters"
    ),
    "16 MB of stat blocks": _gms("a.md", lambda: b"{{monster\n" + b"a\n" * (EXPORT_ROOM // 2), "over 1 MB"),
    "A stat block with 1 MB of U+FDFA": _gms(
        "a.txt", lambda: (STAT_BLOCK + LIGATURE * (ROOM // 3)).encode(), "spelling them out"
    ),
    "A stat block with 1 MB of accents": _gms(
        "a.txt", lambda: (STAT_BLOCK + ACCENTS * (ROOM // 4)).encode(), "Imported 1 monster"
    ),
    "A stat block with a line of 1 MB": _gms(
        "a.txt", lambda: (STAT_BLOCK + "&#" + "1" * 5000 + " Aa" * (ROOM // 3 - 2000)).encode(), "Imported 1 monster"
    ),
    "A weapon table with 1 MB of accents": _gms(
        "a.txt", lambda: ("Weapon\tDamage\tMisfire/Crit\n" + f"{ACCENTS * 200}\t1d6\t1/20\n" * 1200).encode(), "1 to 32"
    ),
    "A PDF with 8,000 digits in each box": _players("a.pdf", lambda: sheet("1" * 8000), "Left out"),
    "A PDF with a text of 19 MB": _players("a.pdf", lambda: pdf([b"<</V(%s)>>" % (b"a" * 19_000_000)]), "far larger"),
    "A PDF with 200 MB of packed texts": _players(
        "a.pdf", lambda: pdf([], [b"<</V<%s>>>" % (b"61" * 1_000_000)] * 100), "far larger"
    ),
}
