"""Checks one edition's table of spells against its SRD, and prints the counts. It fails if anything differs.

python -m tools.spells 2014 srd-5.1.txt
python -m tools.spells 2024 spells.md
"""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import get_args

from rules.classic.creatures import book, summons
from rules.classic.readers.stat_blocks.text import plain_lines
from rules.classic.spells import tables
from rules.classic.spells.spell import Spell
from rules.core.house import Edition

_LEVEL = re.compile(r"([1-9])\w\w-level \w+|Level ([1-9]) \w+ \(|\w+ cantrip\b", re.IGNORECASE)
_DICE = re.compile(r"(?<![0-9])([0-9]*)d([0-9]+)\b")
_DURATION = re.compile(r"Duration: ?(Concentration)?,? ?(?:up to )?(?:([0-9]+|one) (round|minute|hour|day))?", re.I)
_MINUTES = {"minute": 1, "hour": 60, "day": 24 * 60}
_MATERIAL = {"2014": re.compile(r"\bM ?\("), "2024": re.compile(r"\bM ?\(.*(?:\b[CSG]P\b|Copper Piece|consume)")}
_LAST_SPELL_ENDS_AT = "Traps"
_STEPS = range(10)  # A text may give the dice at any step of a spell's growth, as a cantrip's does.
_FULLY_PLAYED_UP_TO = 4


@dataclass
class Printed:
    name: str
    level: int
    concentration: bool
    rounds: int
    minutes: int
    needs_material: bool
    text: str


def printed(text: str, edition: Edition) -> Iterator[Printed]:
    lines = plain_lines(text)
    starts = [
        index - 1
        for index, line in enumerate(lines[:-1])
        if _LEVEL.match(line) and any(near.startswith("Casting") for near in lines[index + 1 : index + 3])
    ]
    end = lines.index(_LAST_SPELL_ENDS_AT, starts[-1]) if _LAST_SPELL_ENDS_AT in lines[starts[-1] :] else len(lines)
    for start, following in pairwise([*starts, end]):
        body = " ".join(lines[start + 2 : following])
        level, duration = _LEVEL.match(lines[start + 1]), _DURATION.search(body)
        assert level and duration
        count, unit = int((duration[2] or "0").replace("one", "1")), (duration[3] or "").lower()
        minutes = count * _MINUTES.get(unit, 0)
        rounds = count if unit == "round" else 10 * (minutes == 1)
        spell_level = int(level[1] or level[2] or 0)
        material = bool(_MATERIAL[edition].search(body[: duration.start()]))
        yield Printed(lines[start], spell_level, bool(duration[1]), rounds, 0 if rounds else minutes, material, body)


def _dice_in(text: str) -> set[tuple[int, int]]:
    return {(int(count or 1), int(sides)) for count, sides in _DICE.findall(text)}


def _summoned_by(spell: Spell) -> str:
    """The stat blocks that a spell describes, at its own level, in whichever editions have it."""
    numbers = dict.fromkeys(("half_level", "ten_levels", "attack", "dc", "modifier"), 1) | {"level": spell.level}
    blocks = [
        summons.stat_block(kind, edition, numbers)
        for edition in get_args(Edition)
        if (summoning := summons.of(edition).get(spell.name))
        for kind in summoning.offered(edition, spell.level, 5, bool)
        if not book.lines_of(kind)
    ]
    # A slot of one level more adds one die of the size that they have.
    text = str(blocks)
    return text + "".join(f" 1d{sides}" for _, sides in _dice_in(text))


def _accounted_for(spell: Spell) -> set[tuple[int, int]]:
    data = spell.model_dump_json(exclude={"left_to_gm"}) + _summoned_by(spell)
    dice = _dice_in(data)
    growth = _dice_in(" ".join(re.findall(r'"more":"([^"]*)"', data))) if spell.level == 0 else set()
    grown = {
        (count + step * more, sides)
        for count, sides in dice
        for more, size in growth
        for step in _STEPS
        if size == sides
    }
    return dice | grown


def faults_of(source: Printed, spell: Spell | None) -> Iterator[str]:
    if not spell:
        yield "is missing"
        return
    for fact in ("level", "concentration", "rounds", "minutes", "needs_material"):
        if getattr(source, fact) != getattr(spell, fact):
            yield f"has {fact} {getattr(spell, fact)}, and not {getattr(source, fact)}"
    for count, sides in sorted(_dice_in(source.text) - _accounted_for(spell)):
        yield f"neither plays {count}d{sides} nor lists it as not played"
    for count, sides in sorted(_dice_in(spell.model_dump_json(exclude={"left_to_gm"})) - _dice_in(source.text)):
        yield f"has {count}d{sides}, which its text does not"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("edition", choices=("2024", "2014"))
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    table = tables.of(arguments.edition)
    text = arguments.file.read_text(encoding="utf-8-sig")
    sources = {tables.key(one.name): one for one in printed(text, arguments.edition)}
    faults = [f"{one.name} {fault}" for key, one in sources.items() for fault in faults_of(one, table.get(key))]
    faults += [f"{spell.name} is not in the SRD" for key, spell in table.items() if key not in sources]
    print(f"{len(sources)} spells in the SRD, {len(table)} in the table, {len(faults)} differences")
    for what, low in (("To level 4", True), ("Above level 4", False)):
        of_level = [spell for spell in table.values() if (spell.level <= _FULLY_PLAYED_UP_TO) == low]
        counted = [spell for spell in of_level if spell.has_effect or spell.again or not spell.in_full]
        partly = [spell.name for spell in counted if not spell.in_full]
        print(f"{what}: {len(counted) - len(partly)} of the {len(counted)} that have an effect are played in full")
        print(f"  not in full: {', '.join(partly) or 'none'}")
    print(f"{sum(len(spell.not_played) for spell in table.values())} dice expressions are listed as not played")
    print(*faults, sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
