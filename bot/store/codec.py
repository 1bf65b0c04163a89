"""An entry as it is stored: a version byte, then its JSON, deflated.

Deflate writes a sheet's "after" as references to its "before", and both as references to a dictionary of
typical entries, so little is stored but what changed. Every default is written out, so none is part of the format.

Discord ids, and the names beside them, are kept apart as plain text. /forget edits that, and opens no entry.
"""

import re
import zlib
from importlib import resources

from pydantic_core import from_json

from bot.records import Entry
from bot.records.table import FORMER_MEMBER

VERSION = b"\x01"
# Frozen: every entry of this version needs exactly these bytes.
_DICTIONARY = resources.files(__package__).joinpath("dictionary-1.txt").read_bytes()
# Copied for each entry, which is quicker than reading the dictionary again.
_PACKER = zlib.compressobj(3, wbits=-13, memLevel=4, zdict=_DICTIONARY)

_OWNER = '"owner":'
_PERSON = re.compile(r'([0-9][0-9]{14,}(?:,"name":"(?:[^"\\]|\\.)*")?)')
_GAP = re.compile("\x00([0-9]+)\x00")  # JSON has no bare control character.


def pack(text: str) -> tuple[str, bytes]:
    """The people, one on each line, and the rest."""
    parts = _PERSON.split(text)
    people: dict[str, int] = {}
    for at in range(1, len(parts), 2):
        if parts[at - 1].endswith(_OWNER):
            parts[at - 1], parts[at] = parts[at - 1].removesuffix(_OWNER), _OWNER + parts[at]
        parts[at] = str(people.setdefault(parts[at], len(people)))
    packer = _PACKER.copy()
    return "\n".join(people), VERSION + packer.compress("\x00".join(parts).encode()) + packer.flush()


def unpack(people: str, data: bytes) -> str:
    if data[:1] != VERSION:
        raise ValueError("unknown version")
    lines = people.split("\n")
    try:
        text = zlib.decompressobj(-15, zdict=_DICTIONARY).decompress(data[1:]).decode()
        return _GAP.sub(lambda gap: lines[int(gap[1])], text)
    except (zlib.error, IndexError) as error:
        raise ValueError("damaged") from error


def encode(entry: Entry) -> tuple[str, bytes]:
    return pack(entry.model_dump_json())


def decode(people: str, data: bytes) -> Entry:
    """Raises ValueError for anything that it cannot read."""
    try:
        return Entry.model_validate(from_json(unpack(people, data)))
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("not an entry") from error


def without(people: str, member: int) -> tuple[str, bool]:
    """The people without this member, and whether the entry holds a character of theirs."""
    lines = people.split("\n")
    swaps = {str(member): "0", f"{_OWNER}{member}": f"{_OWNER}0"}
    named, former = f'{member},"name":', f'{FORMER_MEMBER.id},"name":"{FORMER_MEMBER.name}"'
    kept = [former if line.startswith(named) else swaps.get(line, line) for line in lines]
    return "\n".join(kept), f"{_OWNER}{member}" in lines
