"""An entry as it is stored: a version byte, then its JSON, deflated.

Deflate writes a sheet's "after" as references to its "before", and both as references to a dictionary of
typical entries, so little is stored but what changed. Every default is written out, so none is part of the format.

A large entry has version 2: the length of its outline, that outline, and then the whole entry, each deflated as in
version 1. A list of entries opens only the outline.

Discord ids, and the names beside them, are kept apart as plain text. /forget edits that, and opens no entry.
"""

import re
import struct
import zlib
from importlib import resources
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json

from bot.records import Entry
from bot.records.outline import Outline
from bot.records.table import FORMER_MEMBER
from rules.games import AnySheet

_Entry = TypeVar("_Entry", bound=Entry)

VERSION = b"\x01"
WITH_OUTLINE = b"\x02"
LARGE = 50_000  # Characters of JSON, above which an entry has an outline.
_SLOW = 5_000  # Stored bytes, above which an entry from before there were outlines may be large too.
_OUTLINE_HEAD = struct.Struct(">cI")
# Frozen: every entry of these versions needs exactly these bytes.
_DICTIONARY = resources.files(__package__).joinpath("dictionary-1.txt").read_bytes()
# Copied for each entry, which is quicker than reading the dictionary again.
_PACKER = zlib.compressobj(3, wbits=-13, memLevel=4, zdict=_DICTIONARY)

_SHEET: TypeAdapter[AnySheet] = TypeAdapter(AnySheet)
_OWNER = '"owner":'
# Entries are handled as UTF-8, since one emoji makes a Python string four times the size.
_PERSON = re.compile(rb'([0-9][0-9]{14,}(?:,"name":"(?:[^"\\]|\\.)*")?)')
_GAP = re.compile(b"\x00([0-9]+)\x00")  # JSON has no bare control character.


def _deflated(json: bytes, people: dict[bytes, int]) -> bytes:
    """Each person in the JSON is added to `people`, and leaves behind their place in that."""
    parts, owner = _PERSON.split(json), _OWNER.encode()
    for at in range(1, len(parts), 2):
        if parts[at - 1].endswith(owner):
            parts[at - 1], parts[at] = parts[at - 1].removesuffix(owner), owner + parts[at]
        parts[at] = b"%d" % people.setdefault(parts[at], len(people))
    packer = _PACKER.copy()
    return packer.compress(b"\x00".join(parts)) + packer.flush()


def _decompress(deflated: bytes) -> bytes:
    return zlib.decompressobj(-15, zdict=_DICTIONARY).decompress(deflated)


def _inflated(people: str, deflated: bytes) -> bytes:
    lines = people.encode().split(b"\n")
    try:
        return _GAP.sub(lambda gap: lines[int(gap[1])], _decompress(deflated))
    except (zlib.error, IndexError) as error:
        raise ValueError("damaged") from error


def _sections(data: bytes) -> tuple[bytes | None, bytes]:
    """The outline, if there is one, and the whole entry, both still deflated."""
    if data[:1] == VERSION:
        return None, data[1:]
    if data[:1] != WITH_OUTLINE or len(data) < _OUTLINE_HEAD.size:
        raise ValueError("unknown version")
    end = _OUTLINE_HEAD.size + _OUTLINE_HEAD.unpack_from(data)[1]
    return data[_OUTLINE_HEAD.size : end], data[end:]


def pack(text: str) -> tuple[str, bytes]:
    """The people, one on each line, and the rest."""
    people: dict[bytes, int] = {}
    data = VERSION + _deflated(text.encode(), people)
    return b"\n".join(people).decode(), data


def unpack(people: str, data: bytes) -> str:
    return _inflated(people, _sections(data)[1]).decode()


def encode(entry: Entry) -> tuple[str, bytes]:
    people: dict[bytes, int] = {}
    json = entry.__pydantic_serializer__.to_json(entry)
    head = VERSION
    if len(json) > LARGE:
        outline = _deflated(Outline.of(entry).model_dump_json().encode(), people)
        head = _OUTLINE_HEAD.pack(WITH_OUTLINE, len(outline)) + outline
    data = head + _deflated(json, people)
    return b"\n".join(people).decode(), data


def _make_sheets(data: Any, made: dict[str, AnySheet]) -> None:
    """Turn each sheet's JSON into a sheet where it stands, and share equal ones, so that less is in memory at once."""
    places = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for place, value in places:
        if isinstance(value, dict) and "rules" in value and "max_hp" in value:
            sheet = _SHEET.validate_python(value)
            if made.get(sheet.name) != sheet:
                made[sheet.name] = sheet
            data[place] = made[sheet.name]
        else:
            _make_sheets(value, made)


def _parsed(model: type[_Entry], json: bytes) -> _Entry:
    try:
        data = from_json(json)
        if len(json) > LARGE:
            _make_sheets(data, {})
        return model.model_validate(data)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("not an entry") from error


def decode(people: str, data: bytes) -> Entry:
    """Raises ValueError for anything that it cannot read."""
    return _parsed(Entry, _inflated(people, _sections(data)[1]))


def json_size(data: bytes) -> int:
    """How many bytes of JSON an entry that can be read unpacks to."""
    return len(_decompress(_sections(data)[1]))


def decode_outline(people: str, data: bytes) -> Entry:
    """Enough of an entry for its line in a list. It must never be saved."""
    outline, _ = _sections(data)
    if outline is not None:
        return _parsed(Outline, _inflated(people, outline))
    entry = decode(people, data)
    return Outline.of(entry) if is_slow(data) and json_size(data) > LARGE else entry


def is_slow(data: bytes) -> bool:
    """Whether opening it could keep the event loop from every other server."""
    return data[:1] == WITH_OUTLINE or len(data) > _SLOW


def without(people: str, member: int) -> tuple[str, bool]:
    """The people without this member, and whether the entry holds a character of theirs."""
    lines = people.split("\n")
    swaps = {str(member): "0", f"{_OWNER}{member}": f"{_OWNER}0"}
    named, former = f'{member},"name":', f'{FORMER_MEMBER.id},"name":"{FORMER_MEMBER.name}"'
    kept = [former if line.startswith(named) else swaps.get(line, line) for line in lines]
    return "\n".join(kept), f"{_OWNER}{member}" in lines
