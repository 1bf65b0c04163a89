"""How much text a file may hand on. One long text can hold up every server, so it is measured before any other work."""

import re
import sys
from collections.abc import Mapping

from rules.core import limits
from rules.core.refusal import Refused
from rules.core.wording import quoted

# This is JSON up to the end of its last whole record. A brace in a string ends nothing.
_RECORDS = re.compile(r'(?:(?:[^"}]++|"(?:[^"\\]++|\\.)*+")*+\})++', re.DOTALL)


_RULES = re.compile(r'"does"+\s{0,20}:([^}]*)')


def require_short(text: str, what: str, longest: int = limits.TEXT_LENGTH) -> None:
    if len(text) > longest:
        raise Refused(f"{what} is over {longest:,} characters long. Shorten it.")


def require_small(record: Mapping[str, object], longest: int = limits.TEXT_LENGTH) -> None:
    """Refuse a record that has too many values, or a text that is too long, however deep it lies."""
    found: list[tuple[str, object]] = [("", record)]
    for key, value in found:
        if isinstance(value, str) and len(value) > longest:
            require_short(value, quoted(key), longest)
        elif isinstance(value, list | tuple | Mapping):
            if len(found) + len(value) > limits.RECORD_VALUES:
                raise Refused(f"A record can have at most {limits.RECORD_VALUES:,} values. Shorten its longest list.")
            if isinstance(value, Mapping):
                require_short(max(value, key=len, default=""), "A key")
                found += value.items()
            else:
                found += [(key, item) for item in value]


def require_short_records(json_text: str) -> None:
    """Refuse JSON in which too much text comes between one record's end and the next.

    The parser holds the interpreter's lock from the end of one record to the end of the next.
    """
    start = 0
    while len(json_text) - start > limits.RECORD_BYTES:
        records = _RECORDS.match(json_text, start, start + limits.RECORD_BYTES)
        if not records:
            line = json_text.count("\n", 0, start) + 1
            raise Refused(
                f"From line {line:,}, the file has a text or a list of over {limits.RECORD_BYTES // 1024} KB, "
                "or a quotation mark that is never closed. Correct or remove it."
            )
        start = records.end()


def require_few_rules(text: str) -> None:
    """Refuse an export with more features of a table's own than could be read in good time."""
    if len(set(_RULES.findall(text))) > limits.DIFFERENT_FEATURES:
        raise Refused(f"A file can define at most {limits.DIFFERENT_FEATURES:,} different features. Split it.")


class Scales:
    """Weighs each record as the JSON parser makes it, since tiny values take many times the room of their text."""

    def __init__(self) -> None:
        self._bytes = 0

    def weigh(self, record: dict[str, object]) -> dict[str, object]:
        self._bytes += sys.getsizeof(record)
        values = list(record.values())
        for value in values:
            if isinstance(value, list):
                values += value
            if isinstance(value, str | list):
                self._bytes += sys.getsizeof(value)
        if self._bytes > limits.PARSED_BYTES:
            raise Refused("The file has far more in it than a campaign can hold. Split it, or remove some records.")
        return record
