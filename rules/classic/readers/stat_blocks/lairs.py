"""A lair's actions, which books print as a list with no names, and the larger numbers of uses that a lair gives."""

import re

from rules.classic.readers.stat_blocks import entry_names
from rules.classic.readers.stat_blocks.labels import heading_of, label_of
from rules.classic.readers.stat_blocks.text import Line

PREFACE = re.compile(r"(?<!until )initiative count 20|following (?:magical )?effects", re.IGNORECASE)
NEVER_TWICE_RUNNING = re.compile(r"two rounds in a row|twice in a row", re.IGNORECASE)
_MORE_USES = re.compile(r"([1-9])(?: ?/ ?day)? in (?:its )?lair", re.IGNORECASE)
_PARAGRAPH = 110  # A longer line has not been wrapped.
_NO_PART_OF_A_NAME = re.compile(r"an?|the|each|one|any|all|of|from|in|on|to|with|and|or|that|is|are|can|at", re.I)
_WORDS_IN_A_NAME = 2


def uses_in(words: str) -> int:
    more = _MORE_USES.search(words)
    return int(more[1]) if more else 0


def with_names(lines: list[Line]) -> list[str]:
    """The lines, in which each item of a lair's lists begins with a name that is made of its first words."""
    result: list[str] = []
    is_in_a_list = False
    for words, had_a_bullet in lines:
        if heading_of(words) or label_of(words) == "hp":
            is_in_a_list = heading_of(words) == "lair" or words.lower().startswith("regional effects")
        above = result[-1] if result else ""
        begins_a_paragraph = above.endswith((".", ":")) and max(len(above), len(words)) > _PARAGRAPH
        is_an_item = is_in_a_list and (had_a_bullet or begins_a_paragraph) and not PREFACE.search(words[:200])
        is_prose = words.count(" ") > _WORDS_IN_A_NAME and not label_of(words)
        needs_a_name = is_an_item and is_prose and not entry_names.TITLED.match(words)
        result.append(f"{_name(words)}. {words}" if needs_a_name else words)
    return result


def _name(words: str) -> str:
    telling = [
        word for word in re.findall(r"\b[A-Za-z]{2,14}\b", words[:100]) if not _NO_PART_OF_A_NAME.fullmatch(word)
    ]
    return " ".join(telling[:_WORDS_IN_A_NAME]).title() or "Lair Action"
