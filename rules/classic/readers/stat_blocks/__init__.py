"""The one reader of stat blocks. It serves a GM's paste, and makes the bundled bestiary."""

import re
from itertools import pairwise
from typing import NamedTuple

from rules.classic.creatures.parts import LONGEST_NOTE, MOST_ACTIONS
from rules.classic.monsters.monster import LONGEST_SHEET, Monster
from rules.classic.readers.stat_blocks import breaks, lairs, layout, splitting, statistics, text
from rules.classic.readers.stat_blocks.entries import Entries
from rules.classic.readers.stat_blocks.labels import label_of
from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.wording import quoted, series

_MOST_LINES = 400  # Whatever follows this many lines of one stat block is some other text.
_ROOM_FOR_NUMBER = 4


class Read(NamedTuple):
    monster: Monster
    texts: dict[str, str]  # This is what the stat block says of each thing that is not wholly played.


def blocks(copied: str) -> list[list[str]]:
    return splitting.blocks(breaks.separated(lairs.with_names(text.marked_lines(copied))))


def read_all(copied: str) -> list[Read]:
    found = blocks(copied)
    if len(found) > limits.SHELF:
        raise Refused(f"That has {len(found)} stat blocks, and a library holds {limits.SHELF}. Split it.")
    for earlier, lines in pairwise(found):
        if label_of(lines[0]) == "ac" and (kind := _kind(layout.arranged(earlier).titles)):
            raise Refused(f"{quoted(kind)} has two sets of AC and HP. Keep one, or put a name above the second.")
    return [read(lines) for lines in found]


def read(lines: list[str]) -> Read:
    arranged = layout.arranged(_bounded(lines))
    kind = _kind(arranged.titles)
    lacking = {"a name": not kind, "AC": "ac" not in arranged.labelled, "HP": "hp" not in arranged.labelled}
    whose = quoted(kind) if kind else "The stat block"
    if missing := [what for what, lacks in lacking.items() if lacks]:
        raise Refused(
            f"{whose} lacks {series(missing)}. A stat block needs its name on the first line, and lines such as "
            "“Armor Class 13” and “Hit Points 22”."
        )
    remarks: list[str] = []
    try:
        values = statistics.read(arranged, remarks)
        entries = Entries(arranged, remarks)
        notes = [remark[:LONGEST_NOTE] for remark in dict.fromkeys(remarks)][:MOST_ACTIONS]
        monster = Monster.checked({"name": _name(kind), "kind": kind, **values, **entries.values(), "remarks": notes})
    except Refused as refusal:
        raise Refused(f"{whose}: {refusal}") from refusal
    if len(monster.model_dump_json()) > LONGEST_SHEET:
        monster = _without_sentences(monster)
    if len(monster.model_dump_json()) > LONGEST_SHEET:
        raise Refused(f"{whose} has more actions and spells than a sheet holds. Leave some out.")
    return Read(monster, entries.texts)


def _without_sentences(monster: Monster) -> Monster:
    """The monster with its longer notes left to the library, which has the whole text."""
    actions = [one.but(left_to_gm=("/sheet has its text",)) if one.left_to_gm else one for one in monster.actions]
    return monster.but(actions=actions)


def _bounded(lines: list[str]) -> list[str]:
    """The lines up to the limit. In a file, the last stat block runs on into whatever text follows it."""
    kept, room = [], limits.STAT_BLOCK
    for line in lines[:_MOST_LINES]:
        if room > 0:
            kept.append(line[:room])
        room -= len(line)
    return kept


def _kind(titles: list[str]) -> str:
    index = splitting.name_line(titles)
    if index is None:
        return ""
    title = re.sub(r"^name: ?", "", splitting.without_source(titles[index]), flags=re.IGNORECASE)
    title = title.replace("·", "").strip(" :-—")
    # A PDF can part a word's last letter from it, and run a family's heading into the name, as in Wolf Dire Wolf.
    title = re.sub(r" ([b-z])$", r"\1", " ".join(title.split()))
    title = re.sub(r"^(.{3,30}) (?=\w+ \1$)", "", title)
    return title.title() if title.isupper() or title.islower() else title


def _name(kind: str) -> str:
    """What players call one, which has to be a name that a character can have."""
    name = re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])", " ", kind.replace(",", ""))
    name = name[: limits.NAME_LENGTH - _ROOM_FOR_NUMBER].strip()
    return f"The {name}" if names.key(name) in names.KEYWORDS else name
