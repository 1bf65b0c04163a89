"""What each line of a stat block is, told from what it says and not from where it stands."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from rules.classic.monsters.reader import text

Section = Literal["traits", "actions", "bonus", "reactions", "legendary", "other"]

_HEADINGS: dict[str, Section] = {
    **dict.fromkeys(("traits", "features", "special traits", "special abilities", "abilities"), "traits"),
    **dict.fromkeys(("actions", "action", "attacks"), "actions"),
    **dict.fromkeys(("bonus actions", "bonus action"), "bonus"),
    **dict.fromkeys(("reactions", "reaction"), "reactions"),
    **dict.fromkeys(("legendary actions", "legendary action"), "legendary"),
    **dict.fromkeys(("lair actions", "mythic actions", "villain actions", "regional effects", "description"), "other"),
}
_SQUEEZED_HEADINGS = {heading.replace(" ", ""): section for heading, section in _HEADINGS.items()}

# A PDF loses the space after a label, so a label is known by what follows it. The longer spellings come first.
_NUMBER = r"(?=[:. ]{0,3}[0-9])"
_BONUS = r"(?=[:. ]{0,3}[-+]?[0-9])"
_WORDS = r"(?![a-z]{0,2}\.)"
_LABELS = {
    "ac": rf"(?:armou?r ?class|ac){_NUMBER}",
    "hp": rf"(?:hit ?points?|hp){_NUMBER}",
    "initiative": rf"init(?:iative)?{_BONUS}",
    "cr": r"(?:challenge(?: rating)?|cr)(?=[:. ]{0,3}(?:[-0-9—]|none))",
    "proficiency": rf"(?:proficiency(?: bonus)?|pb){_BONUS}",
    "saves": r"(?:saving ?throws?|saves)(?=[:. ]{0,3}(?:(?:str|dex|con|int|wis|cha)[a-z]{0,9}\.? ?[-+]|[-—]|$))",
    "skills": rf"skills{_WORDS}",
    "vulnerable": rf"(?:(?:damage ?)?vulnerabilit(?:ies|y)|vulnerable){_WORDS}",
    "resist": rf"(?:damage ?resistances?|resistances?|resistant){_WORDS}",
    "immune": rf"(?:(?:damage|condition) ?immunit(?:ies|y)|immunities|immune){_WORDS}",
    "unused": r"speed(?=[:. ]{0,3}(?:[0-9]|walk|fly|swim))|(?:senses|languages?|gear|habitat|treasure)(?!\.)",
}
_ANY_LABEL = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _LABELS.items())
_LABEL_AT_START = re.compile(_ANY_LABEL, re.IGNORECASE)
_LABEL_WITHIN = re.compile(rf"(?<![A-Za-z])(?=[A-Z])(?i:{_ANY_LABEL})")

SIZES = "tiny|small|medium|large|huge|gargantuan"
TYPES = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead|swarm"
)
_SIZE_AND_TYPE = re.compile(rf"(?:{SIZES})(?: or (?:{SIZES}|smaller|larger))?,? ?(?:{TYPES})", re.IGNORECASE)
_SIZE_AND_ALIGNMENT = re.compile(rf"(?:{SIZES}) [^.]{{1,50}}, ?[^.]{{0,12}}(?:neutral|good|evil|align)", re.IGNORECASE)
_SIZE_WITHIN = re.compile(rf"(?<=[a-z)]) (?=(?:{SIZES.title()}) (?i:{TYPES})[^.]{{0,40}},)")

ABILITY = (
    r"s ?t ?r(?:ength)?|d ?e ?x(?:terity)?|c ?o ?n(?:stitution)?"
    r"|i ?n ?t(?:elligence)?|w ?i ?s(?:dom)?|c ?h ?a(?:risma)?"
)
_ABILITY_LINE = re.compile(rf"(?:{ABILITY}|mod|save|score|ability|[-+0-9(),:;/— ])++", re.IGNORECASE)
_ABILITIES_WITHIN = re.compile(r"(?<=[.)a-z]) (?=STR\b|Str [0-9]|MOD SAVE)")

_LONGEST_TITLES = 200  # On a line that has them all, a name and a size and type take at most this many characters.
_SMALL_WORDS = "of|the|and|or|to|in|from|with|a|an|on|by|for|at|into"
_TITLE = rf"[A-Z][\w'/-]{{1,24}}(?:,? (?:[A-Z][\w'/-]{{0,24}}|{_SMALL_WORDS})){{0,6}}"
_BRACKETS = r"(?:\.? ?\([^()]{1,90}\)){0,2}"
_ENTRY = re.compile(
    rf"(?:[0-9] ?[.:] ?)?(?P<name>{_TITLE}{_BRACKETS}) ?(?:[.!?]|:(?= ?(?:Melee|Ranged|[A-Z]\w+ \w+ ))) ?"
)
_SENTENCE_CASE_ENTRY = re.compile(
    rf"(?P<name>[A-Z][\w'-]{{1,24}}(?: [\w'-]{{1,24}}){{1,2}}{_BRACKETS})[.:] ?(?=[A-Z+])"
)
_ENTRY_WITHIN = re.compile(rf"(?:(?<=[a-z0-9)][.)])|(?<=XP\))) ?(?={_TITLE}{_BRACKETS}\. ?[A-Z])")
_HEADING_WITHIN = re.compile(
    r"(?<=[.)]) ((?:(?:Bonus|Legendary|BONUS|LEGENDARY) )?(?:Actions|ACTIONS)|Reactions|REACTIONS|Traits) (?=[A-Z])"
)
_NOT_A_NAME = re.compile(
    r"(?:Hit|Miss|Success|(?:First |Second |Subsequent )?Failures?|Trigger|Response|Effect|At Will|Cantrips?|DC|HP|AC"
    r"|(?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack(?: Roll)?|Hit (?:Points?|or Miss)"
    r"|Legendary Action Uses|Failure (?:or|by) \w+|\w+ Saving Throw|(?:The|It|If|On|A|An|This|Each|While) [a-z].*"
    r")(?: ?\(.*)?"
)
_OTHER_HEADING = re.compile(rf"(?:[A-Z][\w' -]{{1,24}}: )?{_TITLE}")
_HALF_A_LABEL = ("Hit", "Armor", "Damage", "Condition", "Saving", "Legendary", "Bonus")
_OPENS_AN_ATTACK = re.compile("Melee|Ranged")
_UNFINISHED = re.compile(rf"(?:[,(+-]|\b(?:{_SMALL_WORDS}|its|is|be|has|uses?|casts?|either|one|two|[0-9]+))$")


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


def is_size_and_type(line: str) -> bool:
    return bool(_SIZE_AND_TYPE.match(line) or _SIZE_AND_ALIGNMENT.match(line))


def label_of(line: str) -> str:
    """A wrapped line can begin with a word such as "resistance", so only AC and HP may be in lower case."""
    match = _LABEL_AT_START.match(line)
    label = match.lastgroup if match else None
    return label if label and (line[0].isupper() or label in ("ac", "hp")) else ""


def _heading(line: str) -> Section | None:
    return _SQUEEZED_HEADINGS.get(line.partition("(")[0].replace(" ", "").rstrip(":").lower())


def separated(lines: list[str]) -> list[str]:
    """The lines, with a break wherever the copy has run two things together, and none inside a label."""
    whole: list[str] = []
    for line in lines:
        if whole and whole[-1] in _HALF_A_LABEL:
            whole[-1] += f" {line}"
        else:
            whole.append(line)
    result = []
    for line in whole:
        for part in _ENTRY_WITHIN.sub("\n", _HEADING_WITHIN.sub(r"\n\1\n", line)).split("\n"):
            result += _split_at_labels(part) if _holds_statistics(part) else [part]
    return [line.strip() for line in result if line.strip()]


def _holds_statistics(line: str) -> bool:
    """Prose mentions labels too, as in "(AC 10; HP 5)"."""
    if label_of(line):
        return True
    label = _LABEL_WITHIN.search(line, 0, _LONGEST_TITLES)
    if not label or _ENTRY.match(line):
        return False
    before = line[: label.start()]
    has_size = is_size_and_type(before) or _SIZE_WITHIN.search(before)
    is_name = label.lastgroup in ("ac", "hp", "cr") and _OTHER_HEADING.fullmatch(before.strip(" ,-—:"))
    return bool(has_size or is_name or _ABILITY_LINE.fullmatch(before))


def _split_at_labels(line: str) -> list[str]:
    cuts = [0, *(match.start() for match in _LABEL_WITHIN.finditer(line)), len(line)]
    parts = [line[start:end] for start, end in pairwise(cuts)]
    parts[0] = _SIZE_WITHIN.sub("\n", parts[0], count=1)
    return [piece for part in parts for piece in _after_abilities(part).split("\n")]


def _after_abilities(part: str) -> str:
    return part if label_of(part) == "saves" else _ABILITIES_WITHIN.sub("\n", part, count=1)


def _entry_name(line: str, previous: str, *, after_label: bool) -> re.Match[str] | None:
    if not after_label and _UNFINISHED.search(previous[-30:]):
        return None
    follows_a_sentence = after_label or previous.endswith((".", ")", '"')) or not previous
    match = _ENTRY.match(line)
    if not match and follows_a_sentence:
        match = _SENTENCE_CASE_ENTRY.match(line)
    if not match or _NOT_A_NAME.fullmatch(match["name"]):
        return None
    # The last words of a wrapped sentence can look like a name, but then nothing of their own follows them.
    ends_a_wrapped_sentence = not follows_a_sentence and (match.end() == len(line) or ":" not in previous[-200:])
    if ends_a_wrapped_sentence and not _OPENS_AN_ATTACK.match(line, match.end()):
        return None
    return match


class _Sorter:
    """Puts each line in its place. A line that begins nothing continues whatever came before it."""

    def __init__(self) -> None:
        self.layout = Layout()
        self.section: Section = "traits"
        self.label = ""
        self.entry: Entry | None = None
        self.heading = ""  # The last line looked like a heading that is no part of a stat block.
        self.has_ended = False

    def take(self, line: str) -> None:
        layout = self.layout
        in_mid_sentence = bool(self.entry and not self.entry.text.endswith((".", ")")))
        label = label_of(line)
        if section := _heading(line):
            self.section, self.label, self.entry = section, "", None
            self.heading, self.has_ended = "", False
        elif self.has_ended:
            return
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
        """A line such as "Wis +4", or a bare number, may instead be the rest of the label before it."""
        if not _ABILITY_LINE.fullmatch(line):
            return False
        if self.label == "saves":
            return "+" not in line and line[:3].isalpha()
        return not self.label or bool(re.search(r"[A-Za-z]{3}|\) [0-9]", line[:200]))

    def _begin_label(self, label: str, line: str) -> None:
        match = _LABEL_AT_START.match(line)
        assert match
        value = line[match.end() :].lstrip(":. ")
        earlier = self.layout.labelled.get(label)
        self.layout.labelled[label] = f"{earlier}; {value}" if earlier else value
        self.label, self.entry = label, None

    def _take_prose(self, line: str) -> None:
        layout = self.layout
        previous = self.entry.text if self.entry else ""
        heading, self.heading = self.heading, ""
        if previous.endswith(".") and _is_another_heading(line):
            self.heading = line
        elif name := _entry_name(line, previous, after_label=not self.entry):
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

    def _begin_entry(self, name: str, words: str) -> None:
        heading_was_lost = self.section == "traits" and (name == "Multiattack" or _OPENS_AN_ATTACK.match(words))
        if heading_was_lost:
            self.section = "actions"
        self.entry = Entry(self.section, name, words)
        self.layout.entries.append(self.entry)
        self.label = ""


def _is_another_heading(line: str) -> bool:
    return len(line) > 3 and bool(_OTHER_HEADING.fullmatch(line)) and not _NOT_A_NAME.fullmatch(line.split(":")[0])


def arranged(lines: list[str]) -> Layout:
    sorter = _Sorter()
    for line in lines:
        sorter.take(line)
    return sorter.layout


_LINES_TO_STATISTICS = 4  # AC or HP comes within this many lines of the size and type.


def blocks(lines: list[str]) -> list[list[str]]:
    """The lines of each stat block. One begins a line above its size and type or, without those, above its AC."""
    starts: list[int] = []
    seen: set[str] = set()
    labels = [label_of(line) for line in lines]
    for index, line in enumerate(lines):
        is_size = is_size_and_type(line) and len(line) < 120
        opens = is_size and not {"ac", "hp"}.isdisjoint(labels[index + 1 : index + 1 + _LINES_TO_STATISTICS])
        repeats_ac = labels[index] == "ac" and "ac" in seen and "hp" in labels[index + 1 : index + 3]
        if (opens and (seen or not starts)) or (repeats_ac and line.rstrip()[-1] not in ";,"):
            name_is_above = index - 1 - (labels[index - 1] == "cr")
            starts.append(max(name_is_above, 0))
            seen = set()
        if labels[index] in ("ac", "hp"):
            seen.add(labels[index])
            starts = starts or [0]
    starts = starts or [0]
    *earlier, last = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    return [*map(_without_next_heading, earlier), last]


def _without_next_heading(block: list[str]) -> list[str]:
    """A book has a heading above each family of monsters, which is no part of the stat block before it."""
    end = len(block)
    while end > 1 and not block[end - 2].endswith((",", ":")) and _is_another_heading(block[end - 1]):
        if label_of(block[end - 1]):
            break
        end -= 1
    return block[:end]
