"""A sheet's slots, spells and spellcasting numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.classic.heroes.hero import Hero
from rules.classic.magic import sources
from rules.classic.own_spells import Described
from rules.classic.readers.paper.form import Form, numbers_in
from rules.classic.sheet import SPELLS
from rules.classic.spells import tables
from rules.core import limits, names
from rules.core.actions import Refill
from rules.core.counters import Counter
from rules.fifth.features import stated
from rules.fifth.features.activities import BASE_DC

_FIRST_SLOTS_BOX = 19  # The publisher's form has the slots of level 1 in this box, and each level in the next.
# Its lines for spells are numbered from "Spells 1014" to "Spells 101013". These are the last line of each level.
_LAST_LINES = (22, 33, 46, 59, 72, 81, 90, 99, 106)
_STRAY_LINE_OF_LEVEL_1 = 15
SAVE = re.compile(r"\b(str|dex|con|int|wis|cha)", re.IGNORECASE)
_MOST_SLOTS = 9
_FREE_CASTS = re.compile(r"\b([1-9]) ?/ ?(lr|sr|day|long|short)\b", re.IGNORECASE)


def with_slots(hero: Hero, form: Form) -> Hero:
    slots: dict[int, int] = {}
    pact: dict[int, int] = {}
    for level, text in _slot_boxes(form):
        of_pact = re.search(r"([0-9]+) ?pact", text, re.IGNORECASE)
        counts = numbers_in(re.sub(r"[0-9]+ ?pact", "", text, flags=re.IGNORECASE).rpartition("/")[2])
        if of_pact and 0 < int(of_pact[1]) <= _MOST_SLOTS:
            pact = {level: int(of_pact[1])}
        counts = counts or ([len(text.replace(" ", ""))] if re.fullmatch("[Oo0○ ]+", text) else [])
        if counts and 0 <= counts[0] <= _MOST_SLOTS:
            slots |= {level: counts[0]} if counts[0] else {}
        elif not of_pact:
            form.leave_out(f"the level {level} slots", text)
            slots |= {level: hero.all_slots[level]} if level in hero.all_slots else {}
    # A warlock writes their pact slots where anyone else writes ordinary ones.
    if hero.pact_magic and not hero.all_slots and not pact:
        slots, pact = {}, slots if len(slots) == 1 else {}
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


@dataclass
class _Line:
    written: str
    said: Described
    free_casts: int = 0
    refill: Refill = "long"


def _listed(form: Form) -> list[_Line]:
    """Each spell as it is written, with what the sheet says of it. Each page uses the same names for its boxes."""
    found: list[_Line] = []
    level = 0
    for name, text in form.matching(r"spell(header|name|duration|savehit|notes)[0-9]+|spells10([0-9]{2,4})"):
        if name[2]:
            line = int(name[2])
            own_level = 1 if line == _STRAY_LINE_OF_LEVEL_1 else sum(line > last for last in _LAST_LINES)
            found += [_line(written.strip(), own_level) for written in re.split(r"[,;](?![^()]*\))", text)]
        elif name[1] == "header":
            level = _level_of_header(text)
        elif name[1] == "name":
            found.append(_line(text, level))
        elif found and name[1] == "notes":
            _note_free_casts(found[-1], text)
        elif found and name[1] == "duration":
            found[-1].said = found[-1].said.but(concentration="concentration" in text.lower())
        elif found and (save := SAVE.search(text)):
            dc = next((number for number in numbers_in(text) if number > 0), 0)
            found[-1].said = found[-1].said.but(save=save[1].lower(), half=bool(level), dc=dc)
        elif found and re.fullmatch(r"\+ ?[0-9]{1,2}", text):
            found[-1].said = found[-1].said.but(to_hit=numbers_in(text)[0])
    return [line for line in found if line.written and not line.written.startswith("--")]


def _line(written: str, level: int) -> _Line:
    concentration = bool(re.search(r"[(\[<]c[)\]>]|\bconc", written, re.IGNORECASE))
    line = _Line(written, Described(level=level, concentration=concentration))
    _note_free_casts(line, written)
    return line


def _note_free_casts(line: _Line, text: str) -> None:
    if free := _FREE_CASTS.search(text):
        line.free_casts, line.refill = int(free[1]), "short" if free[2].lower().startswith("s") else "long"


def bare_name(written: str) -> str:
    """A name without the marks and notes that people put round it, such as (WIS DC 12) or [R]."""
    text = re.sub(r"^(?:[*•\- ]|[0-9]+[.)]|[(\[][RC][)\]])+", "", written).replace("&", "and")
    return " ".join(re.split(r"[(\[<{*·:,;\n]| - |[\s-][0-9+]|\s[RC]$", text)[0].split())


def with_spells(hero: Hero, form: Form) -> Hero:
    spells: dict[str, str] = {}
    described: dict[str, Described] = {}
    lines = _listed(form)
    for line in lines:
        written, said = line.written, line.said
        name = bare_name(written)
        known = tables.find(name, hero.edition)
        name = known.name if known else name
        if not re.search(r"\w", name) or len(name) > limits.NAME_LENGTH or len(spells) == SPELLS:
            form.leave_out("the spell", written)
        elif names.key(name) not in spells:
            spells[names.key(name)] = name
            described |= {} if known else {name: said.but(dc=0, to_hit=None)}
    if warning := tables.warning_of_unknown(described, hero.edition):
        form.remark(warning)
    hero = _with_casting_numbers(hero.but(spells=tuple(spells.values()), described=described), form)
    for line in lines:
        known = tables.find(bare_name(line.written), hero.edition)
        if listed := spells.get(names.key(known.name if known else bare_name(line.written))):
            hero = _with_own_numbers(hero, listed, line)
    return hero


def _with_own_numbers(hero: Hero, name: str, line: _Line) -> Hero:
    """The hero with a spell's own DC and free casts, unless their features give those already."""
    known = tables.find(name, hero.edition)
    usual_dc, usual_to_hit, _ = sources.numbers(hero, known, "") if known else hero.spell_numbers
    to_hit = stated.moved(line.said.to_hit, -stated.bonus_to_spell_attacks(hero))
    own = hero.described.get(name, Described())
    if to_hit not in (None, usual_to_hit):
        own = own.but(to_hit=to_hit)
    if line.said.dc not in (0, usual_dc):
        own = own.but(dc=line.said.dc)
    has_room = name in hero.described or len(hero.described) < SPELLS
    if own != Described() and has_room:
        hero = hero.but(described={**hero.described, name: own})
    is_counted = sources.without_a_slot(hero, name) or names.among(hero.counters, name)
    if line.free_casts and not is_counted and len(hero.counters) < limits.ALL_COUNTERS:
        counter = Counter(name=name, max=line.free_casts, left=line.free_casts, refill=line.refill)
        hero = hero.but(counters=(*hero.counters, counter))
    return hero


def _with_casting_numbers(hero: Hero, form: Form) -> Hero:
    """The hero with the sheet's spellcasting ability, save DC and attack bonus.

    A sheet with several classes that cast states each number for each of them, and the first is taken.
    """
    ability = re.search("int|wis|cha", form.text("spellcastingability0", "spellcastingability2").lower())
    if ability and ability[0] != hero.casting_ability:
        hero = hero.but(casts_with=ability[0])
    dc = form.number("the spell save DC", "spellsavedc0", "spellsavedc2", least=1)
    dc = dc and max(dc - stated.bonus_to_spell_dc(hero), 1)
    if dc and dc != hero.spell_save_dc:
        hero = hero.but(spell_dc=dc)
    to_hit = form.number("the spell attack bonus", "spellatkbonus0", "spellatkbonus2")
    to_hit = stated.moved(to_hit, -stated.bonus_to_spell_attacks(hero))
    if to_hit is not None and to_hit + BASE_DC != hero.spell_save_dc:
        hero = hero.but(spell_attack=to_hit)
    return hero
