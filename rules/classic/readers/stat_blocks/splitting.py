"""Where each stat block of a longer text begins and ends, and which line names it."""

import re
from itertools import pairwise

from rules.classic.readers.stat_blocks.entry_names import is_another_heading
from rules.classic.readers.stat_blocks.labels import is_size_and_type, label_of
from rules.core import limits

_LINES_TO_STATISTICS = 4  # AC or HP comes within this many lines of the size and type.
_LINES_TO_NAME = 6  # A name is at most this many lines above the size and type, or the AC.
_LINES_OF_PREFACE = 40  # Further into a text than this, a lone AC or HP is part of some prose.
_SOURCE = r"[A-Z][A-Za-z]{0,4}[A-Z0-9](?:'[0-9]{2})?"
_PAGE = r"pg?\.? ?[0-9]{1,3}"
_SOURCE_AND_PAGE = re.compile(rf" ?\b{_SOURCE} ?{_PAGE}$")
_NO_NAME = re.compile(rf"{_PAGE}|[0-9,]{{1,7}} XP|Legacy\b.*|(?:Source|Environment|Tags):.*|.*:|(?:\S+ ){{4}}.*[.!?]")


def name_line(lines: list[str]) -> int | None:
    """The last of these lines that can be a name. A page can put a source or a description below the name."""
    for index in reversed(range(len(lines))):
        line = without_source(lines[index])
        below = lines[index + 1] if index + 1 < len(lines) else ""
        is_source = re.fullmatch(_SOURCE, line) and re.fullmatch(_PAGE, below)
        can_be_name = len(line) <= limits.DETAIL_LENGTH and re.search(r"[^\W\d]", line)
        if can_be_name and not (is_source or label_of(line) or _NO_NAME.fullmatch(line)):
            return index
    return None


def without_source(line: str) -> str:
    return _SOURCE_AND_PAGE.sub("", line)


def blocks(lines: list[str]) -> list[list[str]]:
    """The lines of each stat block. One begins at the name above its size and type or, without those, above its AC."""
    starts: list[int] = []
    seen: set[str] = set()
    labels = [label_of(line) for line in lines]
    for index, line in enumerate(lines):
        following = labels[index + 1 : index + 1 + _LINES_TO_STATISTICS]
        is_size = is_size_and_type(line) and len(line) < 120
        opens_by_size = is_size and ("ac" in following or "hp" in following) and (seen or not starts)
        is_ac_above_hp = labels[index] == "ac" and "hp" in following[:2] and line[-1] not in ";,"
        opens_by_ac = is_ac_above_hp and ("ac" in seen or (not starts and _follows_a_preface(lines, index)))
        if opens_by_size or opens_by_ac:
            starts.append(_start_above(lines, index, earliest=starts[-1] + 1 if starts else 0))
            seen = set()
        if labels[index] in ("ac", "hp") and (starts or index < _LINES_OF_PREFACE):
            seen.add(labels[index])
            starts = starts or [0]
    starts = starts or [0]
    *earlier, last = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    return [*map(_without_next_heading, earlier), last]


def _follows_a_preface(lines: list[str], index: int) -> bool:
    """Whether the AC on this line is that of a stat block far into a text.

    An object in a book's prose has AC and HP too, but no ability scores.
    """
    nearby = lines[index : index + _LINES_TO_NAME]
    return index >= _LINES_OF_PREFACE and any(line.upper().startswith("STR") for line in nearby)


def _start_above(lines: list[str], index: int, earliest: int) -> int:
    top = max(index - _LINES_TO_NAME, earliest)
    name = name_line(lines[top:index])
    return index if name is None else top + name


def _without_next_heading(block: list[str]) -> list[str]:
    """Drop any headings from the end of a stat block.

    A book has a heading above each family of monsters, which is no part of the stat block before it.
    """
    end = len(block)
    while end > 1 and not block[end - 2].endswith((",", ":")) and is_another_heading(block[end - 1]):
        if label_of(block[end - 1]):
            break
        end -= 1
    return block[:end]
