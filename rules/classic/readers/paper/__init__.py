"""A hero from the boxes of a filled-in character sheet: D&D Beyond's export, or either of the publisher's forms.

A number that a box states wins over one that would be worked out. A box that cannot be read is named and left out.
"""

from rules.classic.heroes.hero import Hero
from rules.classic.readers.paper import arms, features, form_of_2024, listing, magic, numbers, uses
from rules.classic.readers.paper.form import Form
from rules.core import export
from rules.core.game import Boxes, Reading
from rules.core.house import Edition, House
from rules.core.refusal import Refused

_IN_BOTH_FORMS = ("charactername", "classlevel", "str", "strmod", "dex", "dexmod", "ac", "ststrength", "profbonus")
_FEWEST_KNOWN = 3


def read(boxes: Boxes, house: House) -> Reading | None:
    of_2024 = form_of_2024.translated(boxes)
    form = Form(of_2024 or boxes)
    if sum(map(form.has, _IN_BOTH_FORMS)) < _FEWEST_KNOWN:
        return None
    if not any(map(form.text, _IN_BOTH_FORMS)):
        raise Refused("That sheet is blank. Fill it in, and save it before you send it.")
    listed = listing.entries(form)
    is_the_form_of_2014 = form.has("featuresandtraits") or form.has("hdtotal")
    made_for = "2024" if of_2024 else listing.edition_of(listed) or ("2014" if is_the_form_of_2014 else None)
    _remark_on_edition(form, made_for, house)
    values = numbers.basics(form)
    held = features.with_subclasses(values["classes"], form, listed)
    values |= {"classes": held, "edition": house.edition, "species": features.species(form)}
    values["features"] = features.names(form, listed, held, house.edition)
    # The sheet's numbers hold what its magic weapons add, so those have to be in hand before any number is read.
    values["weapons"] = [weapon.model_dump() for weapon in arms.magic_weapons(form, house.edition)]
    hero = export.imported(Hero, values)
    hero = numbers.with_usual_initiative(numbers.with_hit_dice(hero.refreshed(hero), form))
    for step in (numbers.with_saves, numbers.with_skills, numbers.with_defences, magic.with_slots, magic.with_spells):
        hero = step(hero, form)
    hero = uses.with_counters(arms.with_weapons(hero, form), form)
    return Reading(
        hero.but(slots=hero.all_slots, pact_slots=hero.all_pact_slots), form.notes(), frozenset(form.unstated)
    )


def _remark_on_edition(form: Form, made_for: Edition | None, house: House) -> None:
    if made_for not in (None, house.edition):
        form.remark(
            f"This is a sheet of {made_for}, and the campaign plays the rules of {house.edition}. "
            f"To switch, a GM types /gm settings edition:{made_for}"
        )
