"""Checks one edition's tables of features against its SRD, and prints the counts. It fails if anything differs.

python -m tools.features 2014 srd-5.1.txt
python -m tools.features 2024 classes.md character-origins.md feats.md magic-items.md
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rules.classic import origins
from rules.classic.classes import CLASSES
from rules.classic.features import TABLES
from rules.fifth.features import tables
from rules.fifth.features.feature import Row
from rules.fifth.features.tables import Tables
from rules.fifth.notation import effects

PLAYED, NAMED, NO_EFFECT = "played", "named at its moment", "of no effect on a fight"
_LOW_LEVEL = 10
_KIND_OF_ITEM = re.compile(r"_?(?:Armor \(|Weapon \(|Wondrous [Ii]tem|Potion,|Ring,|Rod,|Staff,|Wand,|Scroll,)")
# These headings are no features, or stand for what the rest of a sheet holds.
_NO_FEATURE = re.compile(
    r"Class Features|Hit Points|Proficiencies|Equipment|The \w+|Cantrips|Spell Slots|Spellcasting.*|Ritual Casting"
    r"|Preparing and Casting Spells|Spellbook|Your .*|Pact Magic|Ability Score In\w+|Age|Alignment|Size|Speed"
    r"|Languages|.* Subclass|Primal Path|Bard College|Divine Domain|Domain Spells|Druid Circle|.* Archetypes?"
    r"|.* Traditions?|Sacred Oaths?|Sorcerous Origins?|Otherworldly Patrons?|Tenets of Devotion|Breaking Your Oath"
    r"|Beast Shapes|Sacred Plants and Wood|Druids and the Gods|Creating Spell Slots|Fiend Expanded Spells"
    r"|Arctic|Coast|Desert|Forest|Grassland|Mountain|Swamp|Clockwork Toy|Fire Starter|Music Box|.*  .*"
    r"|Beyond 1st Level|.* of 1st Level and Higher|\w+ Extra Attacks"
)


class Printed(NamedTuple):
    name: str
    section: str = ""
    level: int = 0  # This is 0 if the text does not say.
    is_item: bool = False


def _of_2024(text: str) -> Iterator[Printed]:
    class_ = section = under = ""
    for heading in re.finditer(
        r"^(#{2,4}) (.+)\n+(.*)|^(?:\*\*_|_\*\*|_)([A-Z][\w' ]+)\.(?:_\*\*|\*\*_|_) ", text, re.M
    ):
        marks, title, below, trait = heading.groups("")
        if trait:
            yield from [Printed(trait, section)] if section in origins.SPECIES else []
        elif marks != "####":
            class_ = title if title in CLASSES else class_
            under = title
            section = origins.SUBCLASSES[class_].section if "Subclass:" in title else class_
        elif at_level := re.fullmatch(r"Level ([0-9]+): (.+)", title):
            yield Printed(at_level[2], section, int(at_level[1]))
        elif _KIND_OF_ITEM.match(below):
            yield Printed(title, is_item=True)
        elif title in origins.SPECIES:
            section = title
        elif under.endswith(("Options", "Feats")):
            yield Printed(title)


def _of_2014(text: str) -> Iterator[Printed]:
    lines = [line.strip() for line in text.splitlines()]
    first_race, first_class, end = lines.index("Dwarf"), lines.index("Barbarian"), lines.index("Beyond 1st Level")
    section = class_ = ""
    for line in lines[first_race:first_class]:
        section = next(iter(reversed(origins.species(line).sections)), section) if len(line) < 12 else section
        if trait := re.match(r"((?:[A-Z][\w']+ ?){1,3})\. ?[A-Z]", line):
            yield Printed(trait[1], section)
    for above, line, below in zip(
        lines[first_class - 1 :], lines[first_class:end], lines[first_class + 1 :], strict=False
    ):
        if line in CLASSES:
            section = class_ = line
        elif above or not line or len(line) > 40 or line.endswith("."):
            continue
        elif origins.subclass_section(class_, line):
            section = origins.SUBCLASSES[class_].section
        elif below:
            level = re.match(r"(?!Prerequisite)[^.]{0,70}?\b([0-9]+)(?:st|nd|rd|th) level", below)
            yield Printed(line.replace("A ttack", "Attack"), section, int(level[1]) if level else 0)
    yield Printed("Grappler")
    for place in range(lines.index("Magic Items A-Z"), lines.index("Sentient Magic Items")):
        if _KIND_OF_ITEM.match(lines[place]) and lines[place - 1] != "Location":
            yield Printed(lines[place - 1] or lines[place - 2], is_item=True)


def _row(printed: Printed, game: Tables) -> Row | None:
    wanted = tables.key(printed.name)
    for rows in (game.of_class(printed.section), game.features):
        for row in rows.values():
            if wanted in map(tables.key, (row.name, *row.also, *row.listed_as)):
                return row
    known = game.named(printed.name)
    return known.row if known else None


def mark(row: Row, game: Tables) -> str:
    picked = tuple(game.choices_for(row))[:1]
    rules = game.feature(row, 20, picked=picked).rules
    if any(not isinstance(one, effects.Remind | effects.Cost) for rule in rules for one in rule.effects):
        return PLAYED
    if rules:
        return NAMED
    return PLAYED if row.played_by or row.choices or row.uses else NO_EFFECT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("edition", choices=("2024", "2014"))
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    game, read = TABLES[arguments.edition], _of_2024 if arguments.edition == "2024" else _of_2014
    texts = [path.read_text(encoding="utf-8-sig").replace("’", "'") for path in arguments.files]
    faults, seen = [], set()
    marks: dict[str, Counter[str]] = defaultdict(Counter)
    only_named = defaultdict(list)
    for one in (one for text in texts for one in read(text) if not _NO_FEATURE.fullmatch(one.name)):
        row = _row(one, game)
        if (one.section, one.name) in seen or (row and (one.section, row.name) in seen):
            continue
        seen |= {(one.section, one.name), (one.section, row.name if row else "")}
        if not row:
            faults.append(f"{one.section} {one.name} is missing")
            continue
        if one.level and row in game.of_class(one.section).values() and row.level != one.level:
            faults.append(f"{one.section} {one.name} is at level {row.level}, and not {one.level}")
        group = (
            "Items" if one.is_item else f"Features {'to' if row.level <= _LOW_LEVEL else 'above'} level {_LOW_LEVEL}"
        )
        marks[group][mark(row, game)] += 1
        only_named[group] += [row.name] if mark(row, game) == NAMED else []
    for group, counts in marks.items():
        matter = counts[PLAYED] + counts[NAMED]
        print(f"{group}: {counts[PLAYED]} of {matter} are played, and {counts[NO_EFFECT]} more are {NO_EFFECT}")
        print(f"  {NAMED}: {', '.join(only_named[group]) or 'none'}")
    print(*faults, sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
