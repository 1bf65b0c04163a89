"""What each line of a stat block is, told from what it says and not from where it stands."""

import re
from dataclasses import dataclass, field

from rules.classic.readers.stat_blocks import entry_names, text
from rules.classic.readers.stat_blocks.labels import (
    ABILITY_LINE,
    LABEL_AT_START,
    Section,
    heading_of,
    is_size_and_type,
    label_of,
)

_WIDEST_COLUMN = 110  # A longer line is a whole paragraph.
_LEGENDARY_PREFACE = re.compile(r"[\w' ,-]{1,50} can take \w{1,5} legendary actions|Legendary Action Uses")
_FOOTER = re.compile(
    r"(?:[0-9]{1,3} )?(?:(?:CHAPTER|APPENDIX|PART|Chapter) \w{1,5}\b[^.]{0,60}|Not for resale\..*|©.*)"
)
_PAGE_AND_TITLE = re.compile(rf"[0-9]{{1,3}} {entry_names.TITLE}|{entry_names.TITLE} [0-9]{{1,3}}")
_AWAITS_A_NUMBER = re.compile(r"(?:[:(+-]|\b(?:DC|plus|or|and|takes?|taking|regains|for|within|of))$")
# A web page ends a stat block with its source or tags, and a book can print one among its magic items.
_AFTERWORD = re.compile(
    r"(?:Source|Environments?|(?:Monster )?Tags):|[A-Z][\w ]{1,40}\((?:Uncommon|Rare|Very Rare)\)\."
)


@dataclass
class Entry:
    """A trait or an action."""

    section: Section
    name: str
    text: str = ""


@dataclass
class Layout:
    titles: list[str] = field(default_factory=list)  # These lines come first, and one of them is the name.
    size_and_type: str = ""
    labelled: dict[str, str] = field(default_factory=dict)
    abilities: str = ""
    entries: list[Entry] = field(default_factory=list)
    legendary_preface: str = ""
    lair_preface: str = ""


class _Sorter:
    """Puts each line in its place. A line that begins nothing continues whatever came before it."""

    def __init__(self, margin: int) -> None:
        self.margin = margin
        self.line_above = ""
        self.layout = Layout()
        self.section: Section = "traits"
        self.label = ""
        self.entry: Entry | None = None
        self.heading = ""  # The last line looked like a heading that is no part of a stat block.
        self.has_ended = False

    def take(self, line: str) -> None:
        if not self._is_footer(line):
            self._place(line)
            self.line_above = line

    def _is_footer(self, line: str) -> bool:
        if _FOOTER.fullmatch(line):
            return True
        if not self.entry:
            return False
        if line.isdecimal():
            return not _AWAITS_A_NUMBER.search(self.line_above[-12:])
        return self.line_above.endswith(".") and not label_of(line) and bool(_PAGE_AND_TITLE.fullmatch(line))

    def _may_be_wrapped(self, line: str) -> bool:
        """Whether this line's first word would have been too near the margin on the line above."""
        reach = len(self.line_above) + len(line.partition(" ")[0])
        return len(self.line_above) < _WIDEST_COLUMN and reach >= 0.75 * self.margin

    def _place(self, line: str) -> None:
        layout = self.layout
        in_mid_sentence = bool(self.entry and not self.entry.text.endswith((".", ")")))
        label = label_of(line)
        if section := heading_of(line):
            self._begin_section(section, line)
        elif self.has_ended or (layout.labelled and _AFTERWORD.match(line)):
            self.has_ended = True
        elif self.section == "actions" and not in_mid_sentence and _LEGENDARY_PREFACE.match(line):
            self._begin_section("legendary", line)
        elif label and not (self.entry and (in_mid_sentence or label in layout.labelled)):
            self._begin_label(label, line)
        elif not self.entry and self._is_abilities(line):
            layout.abilities += f" {line}"
            self.label = ""
        elif not layout.size_and_type and not self.entry and is_size_and_type(line):
            layout.size_and_type, self.label = line, ""
        elif not (layout.labelled or layout.size_and_type or layout.abilities):
            layout.titles.append(line)
        else:
            self._take_prose(line)

    def _is_abilities(self, line: str) -> bool:
        """Whether a line belongs to the ability scores.

        A line such as "Wis +4", or a bare number, may instead be the rest of the label before it.
        """
        if not ABILITY_LINE.fullmatch(line):
            return False
        if self.label == "saves":
            return "+" not in line and line[:3].isalpha()
        return not self.label or bool(re.search(r"[A-Za-z]{3}|\) [0-9]", line[:200]))

    def _begin_section(self, section: Section, line: str) -> None:
        self.section, self.label, self.entry = section, "", None
        self.heading, self.has_ended = "", False
        if "spells" in line.lower():
            self._begin_entry("Spellcasting", "")
        if section == "legendary":
            self.layout.legendary_preface += f" {line}"

    def _begin_label(self, label: str, line: str) -> None:
        match = LABEL_AT_START.match(line)
        assert match
        value = line[match.end() :].lstrip(":. ")
        earlier = self.layout.labelled.get(label)
        self.layout.labelled[label] = f"{earlier}; {value}" if earlier else value
        self.label, self.entry = label, None

    def _take_prose(self, line: str) -> None:
        layout = self.layout
        previous = self.entry.text if self.entry else ""
        heading, self.heading = self.heading, ""
        if previous.endswith(".") and entry_names.is_another_heading(line):
            self.heading = line
        elif name := entry_names.name_in(line, previous, may_be_wrapped=self._may_be_wrapped(line)):
            self._begin_entry(name["name"], line[name.end() :])
        elif heading and line[0].isupper():
            # A page's footer is followed by more of the stat block, and a new chapter's heading by prose.
            self.has_ended = True
        elif self.entry:
            self.entry.text = text.joined(self.entry.text, f"{heading} {line}".strip())
        elif self.label:
            layout.labelled[self.label] = text.joined(layout.labelled[self.label], line)
        elif self.section == "legendary":
            layout.legendary_preface += f" {line}"
        elif self.section == "lair":
            layout.lair_preface += f" {line}"

    def _begin_entry(self, name: str, words: str) -> None:
        name = re.sub(r"^multi[- ]?attack", "Multiattack", name, flags=re.IGNORECASE)
        is_an_action = name == "Multiattack" or entry_names.OPENS_AN_ATTACK.match(words)
        if self.section == "traits" and is_an_action:
            self.section = "actions"
        self.entry = Entry(self.section, name, words)
        self.layout.entries.append(self.entry)
        self.label = ""


def arranged(lines: list[str]) -> Layout:
    # The longest lines may be two that were joined, so they do not show where the margin is.
    margin = min(sorted(map(len, lines))[-3:], default=0)
    sorter = _Sorter(margin)
    for line in entry_names.beside_their_text(lines):
        sorter.take(line)
    return sorter.layout
