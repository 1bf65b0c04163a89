"""The names that a sheet lists among its features, whatever they mean. Any prose around them is left behind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.classic.readers.paper.form import Form
from rules.core import limits
from rules.core.house import Edition

_LONGEST_LINE = 200
_MOST_ENTRIES = 300
_MOST_WORDS = 5
_SMALL_WORDS = frozenset({"of", "the", "and", "on", "in", "with", "against", "a", "from", "to"})
_IS_A_USE = re.compile(
    r"\d ?/ ?\w+ rest|(?:^|: ?)(?:\d+ )?(?:(?:bonus |no |re)?action|special|minutes?|hours?)\b", re.I
)
_BULLET = re.compile(r"^(?:[-*•·+> ]|[0-9]+[.)]|(?:lvl?|level) ?[0-9]+\W+)+", re.IGNORECASE)
_HEADING = re.compile(r"^(?:(?:class|racial|species|origin) )?(?:feats?|features?|traits?|invocations?) ?[:-]", re.I)
_SOURCES_OF_2024 = ("phb-2024", "free-rules", "br-2024")


@dataclass
class Entry:
    name: str
    choices: list[str] = field(default_factory=list)
    section: str = ""  # D&D Beyond has one for each class, such as "RANGER FEATURES".
    source: str = ""
    is_sure: bool = True  # It is not from a box that may hold a backstory.


def entries(form: Form) -> list[Entry]:
    found = list(_of_beyond(form))
    for box, is_sure in (("featuresandtraits", True), ("feattraits", False)):
        lines = form.text(box, longest=limits.STAT_BLOCK).splitlines()
        found += [entry for line in lines for entry in _in_free_text(line[:_LONGEST_LINE], is_sure=is_sure)]
    return found[:_MOST_ENTRIES]


def edition_of(listed: list[Entry]) -> Edition | None:
    """The edition that the classes' features are from, if the sheet names its sources."""
    sources = [entry.source.lower() for entry in listed if entry.section.endswith("FEATURES")]
    if any(source.startswith(_SOURCES_OF_2024) for source in sources):
        return "2024"
    return "2014" if any(source.startswith(("phb", "br")) for source in sources) else None


def _of_beyond(form: Form) -> Iterator[Entry]:
    section, entry = "", None
    for line in "\n".join(text for _, text in form.matching(r"featurestraits[0-9]*", longest=None)).splitlines():
        line = line[:_LONGEST_LINE].strip()
        name, has_source, source = (part.strip() for part in line[1:].partition("•"))
        if line.startswith("==="):
            section, entry = line.strip("= ").upper(), None
        elif line.startswith("*") and has_source:
            entry = Entry(name, section=section, source=source)
            yield entry
        elif line.startswith("|") and entry and name and not _IS_A_USE.search(name) and not _IS_A_USE.match(source):
            entry.choices.append(name)


def _in_free_text(line: str, *, is_sure: bool) -> Iterator[Entry]:
    """A line holds one name, a list of names, or a name and then its choice or its description."""
    line = _HEADING.sub("", _BULLET.sub("", line)).strip()
    line = re.sub(r"\([^()]*[0-9][^()]*\)|\b[0-9]+ ?(?:/.*|ft\.?|feet|')", "", line)
    head, *rest = (part.strip() for part in re.split(r" ?: ?| - |\. |\(", line, maxsplit=1))
    names = [part.strip(" .") for part in re.split(r"[,;]", head)]
    choices = [part.strip(" .)") for part in re.split(r"[,;]| and ", "".join(rest))]
    if all(map(_could_be_a_name, names)):
        own_choices = choices if len(names) == 1 and all(map(_could_be_a_name, choices)) else []
        yield from (Entry(name, own_choices, is_sure=is_sure and _is_titled(name)) for name in names)


def _could_be_a_name(text: str) -> bool:
    return text[:1].isalpha() and len(text) <= limits.NAME_LENGTH and len(text.split()) <= _MOST_WORDS


def _is_titled(name: str) -> bool:
    words = name.split()
    return len(words) <= 2 or all(word[0].isupper() or word in _SMALL_WORDS for word in words)
