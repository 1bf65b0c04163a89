"""A hero from the boxes of a filled-in character sheet: D&D Beyond's export, or the publisher's form of 2014.

A number that a box states wins over one that would be worked out. A box that cannot be read is named and left out.
"""

from rules.classic.heroes.hero import Hero
from rules.classic.readers.paper import arms, magic, numbers, uses
from rules.classic.readers.paper.form import Form
from rules.core import export
from rules.core.game import Boxes, Reading
from rules.core.house import House
from rules.core.refusal import Refused

_IN_BOTH_FORMS = ("charactername", "classlevel", "str", "strmod", "dex", "dexmod", "ac", "ststrength", "profbonus")
_FEWEST_KNOWN = 3


def read(boxes: Boxes, house: House) -> Reading | None:
    form = Form(boxes)
    if sum(map(form.has, _IN_BOTH_FORMS)) < _FEWEST_KNOWN:
        return None
    if not any(map(form.text, _IN_BOTH_FORMS)):
        raise Refused("That sheet is blank. Fill it in, and save it before you send it.")
    hero = export.imported(Hero, {**numbers.basics(form), "edition": house.edition})
    hero = hero.refreshed(hero)
    for step in (numbers.with_saves, numbers.with_skills, numbers.with_defences, magic.with_slots, magic.with_spells):
        hero = step(hero, form)
    hero = uses.with_counters(arms.with_weapons(hero, form), form)
    return Reading(
        hero.but(slots=hero.all_slots, pact_slots=hero.all_pact_slots), form.notes(), frozenset(form.unstated)
    )
