"""An entry as it is stored: a version byte, then its JSON, deflated.

Deflate writes a sheet's "after" as references to its "before", and both as references to a dictionary of
typical entries, so little is stored but what changed. Every default is written out, so none is part of the format.

A large entry has version 2: the length of its outline, that outline, and then the whole entry, each deflated as in
version 1. A list of entries opens only the outline.

Discord ids, and the names beside them, are kept apart as plain text. /forget edits that, and opens no entry.
They are found by their digits, and not by their fields, so that /forget also reaches an id in a mention or a note.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from importlib import resources
from typing import TypeVar

from pydantic_core import from_json

from bot.records.entry import Entry
from bot.records.outline import Deed, Outline
from bot.records.table import FORMER_MEMBER
from rules.core.sheet_pool import SheetPool

_Entry = TypeVar("_Entry", bound=Entry)

VERSION = b"\x01"
WITH_OUTLINE = b"\x02"
LARGE = 50_000  # An entry with more bytes of JSON than this has an outline.
_SLOW = 5_000  # An entry from before there were outlines may be large if it has more stored bytes than this.
_OUTLINE_HEAD = struct.Struct(">cI")  # It holds the version byte and the length of the outline.
# No part of the dictionary must ever change, since stored entries need exactly these bytes. A new part goes in front,
# because deflate counts back from the end.
_PARTS = ("dictionary-2.txt", "dictionary-1.txt")
_DICTIONARY = b"".join(resources.files(__package__).joinpath(part).read_bytes() for part in _PARTS)
# This is copied for each entry, which is quicker than reading the dictionary again.
_PACKER = zlib.compressobj(3, wbits=-13, memLevel=4, zdict=_DICTIONARY)
_LONG = 6_000  # JSON longer than this would push the dictionary out of that packer's window, so it gets a wider one.
_WIDE_PACKER = zlib.compressobj(6, wbits=-15, memLevel=6, zdict=_DICTIONARY)

_OWNER = '"owner":'
# The patterns work on UTF-8 bytes, since one emoji makes a Python string four times the size.
# A person is a Discord id, with the name that follows it if there is one.
_PERSON = re.compile(rb'([0-9][0-9]{14,}(?:,"name":"(?:[^"\\]|\\.)*")?)')
_DIGITS_ALIKE = bytes.maketrans(b"123456789", b"0" * 9)
_SHORTEST_ID = b"0" * 15
# A gap is where a person was taken out: their line number between NUL bytes, which JSON never contains.
_GAP = re.compile(b"\x00([0-9]+)\x00")


def _people_in(json: bytes) -> Iterator[tuple[int, int]]:
    """Where each person is. With all digits made alike, a plain search finds them far sooner than the pattern does."""
    if len(json) > LARGE:
        yield from (match.span() for match in _PERSON.finditer(json))
        return
    alike, end = json.translate(_DIGITS_ALIKE), 0
    while (start := alike.find(_SHORTEST_ID, end)) >= 0 and (match := _PERSON.match(json, start)):
        end = match.end()
        yield start, end


def _with_gaps(json: bytes, people: dict[bytes, int]) -> Iterator[bytes]:
    """Yield the JSON with each person moved to `people`, and a gap with their line number left behind.

    It comes a piece at a time, so that a large entry is never copied whole.
    """
    owner = _OWNER.encode()
    done = 0
    for start, end in _people_in(json):
        if json.endswith(owner, done, start):
            # The key moves with the id, so that `without` can tell who owns a character.
            start -= len(owner)
        line_number = people.setdefault(json[start:end], len(people))
        yield b"%b\x00%d\x00" % (json[done:start], line_number)
        done = end
    yield json[done:]


def _deflated(json: bytes, people: dict[bytes, int]) -> bytes:
    packer = (_WIDE_PACKER if _LONG < len(json) <= LARGE else _PACKER).copy()
    pieces = _with_gaps(json, people)
    if len(json) <= LARGE:
        # Each call lets go of the interpreter, and may have to wait to get it back.
        return packer.compress(b"".join(pieces)) + packer.flush()
    return b"".join(map(packer.compress, pieces)) + packer.flush()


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
    _, outline_length = _OUTLINE_HEAD.unpack_from(data)
    end = _OUTLINE_HEAD.size + outline_length
    return data[_OUTLINE_HEAD.size : end], data[end:]


def pack(text: str) -> tuple[str, bytes]:
    """Split JSON into its people, one on each line, and the rest of it, deflated."""
    people: dict[bytes, int] = {}
    data = VERSION + _deflated(text.encode(), people)
    return b"\n".join(people).decode(), data


def unpack(people: str, data: bytes) -> str:
    _, whole = _sections(data)
    return _inflated(people, whole).decode()


def encode(entry: Entry) -> tuple[str, bytes]:
    people: dict[bytes, int] = {}
    json = entry.__pydantic_serializer__.to_json(entry)
    head = VERSION
    if len(json) > LARGE:
        outline = _deflated(Outline.of(entry).model_dump_json().encode(), people)
        head = _OUTLINE_HEAD.pack(WITH_OUTLINE, len(outline)) + outline
    data = head + _deflated(json, people)
    return b"\n".join(people).decode(), data


def _parsed(model: type[_Entry], json: bytes) -> _Entry:
    try:
        data = from_json(json)
        data.setdefault("rules_version", 0)
        pool = SheetPool() if len(json) > LARGE else None
        del json  # It can take 10 MB, which the models are about to need.
        return model.model_validate(data, context=pool)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("not an entry") from error


def decode(people: str, data: bytes) -> Entry:
    """Return the whole of a stored entry. Raise ValueError for anything that cannot be read."""
    _, whole = _sections(data)
    return _parsed(Entry, _inflated(people, whole))


def decode_with_size(people: str, data: bytes) -> tuple[Entry, int]:
    """Also give how many bytes of JSON it unpacks to."""
    _, whole = _sections(data)
    if is_slow(data):
        return decode(people, data), json_size(data)
    json = _inflated(people, whole)
    return _parsed(Entry, json), len(json)


def decode_deed(people: str, data: bytes) -> Deed:
    outline, whole = _sections(data)
    return Deed.model_validate_json(_inflated(people, outline or whole))


def json_size(data: bytes) -> int:
    """How many bytes of JSON an entry that can be read unpacks to."""
    _, whole = _sections(data)
    return len(_decompress(whole))


def decode_outline(people: str, data: bytes) -> Entry:
    """Enough of an entry for its line in a list. It must never be saved."""
    outline, _ = _sections(data)
    if outline is not None:
        return _parsed(Outline, _inflated(people, outline))
    entry = decode(people, data)
    if is_slow(data) and json_size(data) > LARGE:
        return Outline.of(entry)
    return entry


def is_slow(data: bytes) -> bool:
    """Whether decoding this entry could block the event loop for long enough to delay other servers."""
    return data[:1] == WITH_OUTLINE or len(data) > _SLOW


def without(people: str, member: int) -> tuple[str, bool]:
    """The people without this member, and whether the entry holds a character of theirs."""
    as_owner = f"{_OWNER}{member}"
    lines = people.split("\n")
    kept = []
    for line in lines:
        if line.startswith(f'{member},"name":'):
            kept.append(f'{FORMER_MEMBER.id},"name":"{FORMER_MEMBER.name}"')
        elif line == as_owner:
            kept.append(f"{_OWNER}0")
        elif line == str(member):
            kept.append("0")
        else:
            kept.append(line)
    return "\n".join(kept), as_owner in lines
