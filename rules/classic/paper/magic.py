"""A sheet's slots, spells and spellcasting numbers."""

import re
from collections.abc import Iterator

from rules import limits, names
from rules.classic.body import BASE_DC, SPELLS
from rules.classic.hero import Hero
from rules.classic.own_spells import Described
from rules.classic.paper.form import Form, numbers_in
from rules.classic.spells import tables
from rules.wording import series

_FIRST_SLOTS_BOX = 19  # The publisher's form has the slots of level 1 in this box, and each level in the next.
# Its lines for spells are numbered from "Spells 1014" to "Spells 101013". These are the last line of each level.
_LAST_LINES = (22, 33, 46, 59, 72, 81, 90, 99, 106)
_STRAY_LINE_OF_LEVEL_1 = 15
_MOST_SLOTS = 9
_UNKNOWN_NAMED = 8


def with_slots(hero: Hero, form: Form) -> Hero:
    slots: dict[int, int] = {}
    pact: dict[int, int] = {}
    for level, text in _slot_boxes(form):
        of_pact = re.search(r"([0-9]+) ?pact", text, re.IGNORECASE)
        counts = numbers_in(re.sub(r"[0-9]+ ?pact", "", text, flags=re.IGNORECASE).rpartition("/")[2])
        if of_pact and 0 < int(of_pact[1]) <= _MOST_SLOTS:
            pact = {level: int(of_pact[1])}
        if counts and 0 <= counts[0] <= _MOST_SLOTS:
            slots |= {level: counts[0]} if counts[0] else {}
        elif not of_pact:
            form.leave_out(f"the level {level} slots", text)
    # A warlock writes their pact slots where anyone else writes ordinary ones.
    if hero.pact_magic and not hero.all_slots and not pact and len(slots) == 1:
        slots, pact = {}, slots
    own_slots = slots if slots and slots != hero.all_slots else None
    return hero.but(own_slots=own_slots, own_pact_slots={} if pact == hero.pact_magic else pact)


def _slot_boxes(form: Form) -> Iterator[tuple[int, str]]:
    level = 0
    for name, text in form.matching(r"spellheader[0-9]+|spellslotheader[0-9]+|slotstotal([0-9]{2})"):
        if name[1]:
            level = int(name[1]) - _FIRST_SLOTS_BOX + 1
        elif name[0].startswith("spellheader"):
            level = _level_of_header(text)
            continue
        if 1 <= level <= 9:
            yield level, text


def _level_of_header(text: str) -> int:
    digit = re.search("[1-9]", text)
    return int(digit[0]) if digit else 0


def _listed(form: Form) -> Iterator[tuple[str, int, bool]]:
    """Each spell as it is written, with its level and whether it is said to take concentration."""
    level = 0
    for name, text in form.matching(r"spellheader[0-9]+|spellname([0-9]+)|spells10([0-9]{2,4})"):
        if name[1]:
            yield text, level, "concentration" in form.text(f"spellduration{name[1]}").lower()
        elif name[2]:
            line = int(name[2])
            own_level = 1 if line == _STRAY_LINE_OF_LEVEL_1 else sum(line > last for last in _LAST_LINES)
            yield text, own_level, bool(re.search(r"\(c\)|\[c\]|\bconc", text, re.IGNORECASE))
        else:
            level = _level_of_header(text)


def bare_name(written: str) -> str:
    """A name without the notes that people put after it, such as (WIS DC 12) or [R]."""
    return " ".join(re.split(r"[(\[*·:,;\n]| - |\s[0-9+]", written.lstrip("*•- "))[0].split())


def with_spells(hero: Hero, form: Form) -> Hero:
    spells: dict[str, str] = {}
    described: dict[str, Described] = {}
    for written, level, concentration in _listed(form):
        name = bare_name(written[: limits.TEXT_LENGTH])
        known = tables.find(name, hero.edition)
        name = known.name if known else name
        if not re.search(r"\w", name) or len(name) > limits.NAME_LENGTH or len(spells) == SPELLS:
            form.leave_out("the spell", written)
        elif names.key(name) not in spells:
            spells[names.key(name)] = name
            described |= {} if known else {name: Described(level=level, concentration=concentration)}
    if described:
        unknown = [*list(described)[:_UNKNOWN_NAMED], *(["others"] if len(described) > _UNKNOWN_NAMED else [])]
        form.remark(f"I don't know what {series(unknown)} do. Give each its damage, heal or save once, in /cast.")
    return _with_casting_numbers(hero.but(spells=tuple(spells.values()), described=described), form)


def _with_casting_numbers(hero: Hero, form: Form) -> Hero:
    """A sheet with several classes that cast states each number for each of them, and the first is taken."""
    ability = re.search("int|wis|cha", form.text("spellcastingability0", "spellcastingability2").lower())
    if ability and ability[0] != hero.casting_ability:
        hero = hero.but(casts_with=ability[0])
    dc = form.number("the spell save DC", "spellsavedc0", "spellsavedc2", least=1)
    if dc and dc != hero.spell_save_dc:
        hero = hero.but(spell_dc=dc)
    to_hit = form.number("the spell attack bonus", "spellatkbonus0", "spellatkbonus2")
    if to_hit is not None and to_hit + BASE_DC != hero.spell_save_dc:
        hero = hero.but(spell_attack=to_hit)
    return hero
