"""A sheet's species, subclasses, features and magic items, by name."""

import re
from collections.abc import Iterator
from contextlib import suppress

from rules.classic import origins, weapons
from rules.classic.classes import ClassLevel
from rules.classic.features import TABLES
from rules.classic.heroes import background
from rules.classic.readers.paper.form import Form
from rules.classic.readers.paper.listing import Entry
from rules.core import limits
from rules.core.house import Edition
from rules.core.refusal import Refused
from rules.fifth import giving
from rules.fifth.features import tables
from rules.fifth.features.tables import Named, Tables

_NAMES_THE_SUBCLASS = re.compile(
    r"(?:\w+ )?(?:subclass|archetype|tradition|specialist)|primal path|bard college|divine domain|druid circle"
    r"|sacred oath|sorcerous origin|otherworldly patron",
    re.IGNORECASE,
)
_CLASS_BY_HEADING = {
    "primal": "Barbarian", "divine": "Cleric", "martial": "Fighter", "monastic": "Monk", "sacred": "Paladin",
    "roguish": "Rogue", "sorcerous": "Sorcerer", "otherworldly": "Warlock", "arcane": "Wizard",
    **{name.lower(): name for name in origins.SUBCLASSES},
}  # fmt: skip
_IS_ATTUNED = re.compile(r"[(\[] ?(?:a|att\.?|attuned) ?[)\]]|\battuned\b", re.IGNORECASE)
# The numbers that these stand for are in the sheet's other boxes.
_NO_FEATURE = re.compile(
    r"core \w+ traits|hit points|proficiencies|equipment|languages?|creature type|size|speed|age|alignment|skills?"
    r"|pact magic|fighting style feat|feats?|(?:class |racial |species )?(?:features|traits)|.*ability scores?\b.*",
    re.IGNORECASE,
)


def species(form: Form) -> str:
    return " ".join(re.sub("[,;·]", " ", form.text("race", "race2", "species")).split())[: limits.NAME_LENGTH].strip()


def with_subclasses(held: tuple[ClassLevel, ...], form: Form, listed: list[Entry]) -> tuple[ClassLevel, ...]:
    if own_box := form.text("subclass"):
        with suppress(Refused):
            return background.with_subclasses(held, re.sub("[,;&]", "/", own_box))
        form.leave_out("the subclass", own_box)
    return tuple(one.but(subclass=one.subclass or _subclass_of(one.name, form, listed)) for one in held)


def _subclass_of(class_: str, form: Form, listed: list[Entry]) -> str:
    own = [entry for entry in listed if entry.section.startswith(class_.upper()) or not entry.section]
    own = [entry for entry in own if _CLASS_BY_HEADING.get(entry.name.partition(" ")[0].lower(), class_) == class_]
    stated = [
        entry.choices[0]
        for entry in own
        if entry.choices and _NAMES_THE_SUBCLASS.fullmatch(entry.name) and class_ in origins.SUBCLASSES
    ]
    stated += [entry.name for entry in own if not entry.section and origins.subclass_section(class_, entry.name)]
    in_brackets = re.findall(rf"{re.escape(class_)}[ 0-9]*\(([^()0-9]+)\)", form.text("classlevel"), re.IGNORECASE)
    stated += [name for name in in_brackets if not origins.species(name).sections]
    name = re.sub("[,;·]", "", stated[0].partition("(")[0])[: limits.NAME_LENGTH] if stated else ""
    return origins.subclass_name(class_, name) if name[:1].isalpha() else ""


def names(form: Form, listed: list[Entry], held: tuple[ClassLevel, ...], edition: Edition) -> list[str]:
    """The features to give. Whatever follows from the class or the species may be among them."""
    game = TABLES[edition]
    sections = [one.name for one in held] + [origins.subclass_section(one.name, one.subclass) for one in held]
    sections += origins.species(species(form)).sections
    own_rows = [row for section in sections for row in game.of_class(section).values()]
    taken = {tables.key(name) for row in own_rows for name in row.listed_as}
    taken |= {tables.key(one.subclass) for one in held}
    found: dict[str, str] = {}
    for name in (*(name for entry in listed for name in _in_entry(entry, game)), *_items(form, edition)):
        known = game.named(name)
        is_a_subclass = any(origins.subclass_section(one.name, name) for one in held)
        try:
            name = giving.checked_name(known.name if known else name.replace(",", ""))
        except Refused:
            form.leave_out("the feature", name)
            continue
        if tables.key(name) not in taken and not is_a_subclass:
            found.setdefault(tables.key(name), name)
    if len(found) > limits.FEATURES:
        form.leave_out(f"the features after the first {limits.FEATURES}")
    return list(found.values())[: limits.FEATURES]


def _in_entry(entry: Entry, game: Tables) -> Iterator[str]:
    is_a_heading = entry.name.title() in origins.SUBCLASSES and not entry.choices
    if is_a_heading or _NO_FEATURE.fullmatch(entry.name) or _NAMES_THE_SUBCLASS.fullmatch(entry.name):
        return
    known = game.named(entry.name)
    if not (known or entry.is_sure):
        return
    picks = [pick for choice in entry.choices if (pick := _pick(entry.name, choice, game))]
    if not any(known and pick.row.name == known.row.name for pick in picks):
        yield entry.name
    yield from (pick.name for pick in picks)
    # The choices of a fighting style, of invocations or of manoeuvres are features that a table can teach.
    lists_features = bool(known.row.choices and not known.row.named) if known else bool(entry.source)
    for choice in entry.choices if lists_features else ():
        if not _pick(entry.name, choice, game) and not _NO_FEATURE.fullmatch(choice) and ":" not in choice:
            yield choice


def _pick(feature: str, choice: str, game: Tables) -> Named | None:
    """What a choice stands for, as in "Brass Dragon", "Longbow (Slow)" or "Archery"."""
    bare = choice.partition("(")[0].strip()
    for words in filter(None, [bare, *bare.split()[:1]]):
        if (known := game.named(f"{feature} {words}")) and (known.choice or known.row.name != feature):
            return known
    offering, known = game.named(feature), game.named(choice)
    return known if known and not (offering and offering.row.is_of_weapons) else None


def _items(form: Form, edition: Edition) -> Iterator[str]:
    """Whatever is attuned, and any item in the equipment that has rules and is not shown to lack attuning."""
    game = TABLES[edition]
    in_hand = [weapons.item_in(text, edition) for _, text in form.matching(r"wpnname[0-9]*")]
    for _, written in form.matching(r"attunedname[0-9]*"):
        item = weapons.item_in(written, edition)
        if not item or item not in in_hand:
            yield item.name if item else written
    carried = [text for _, text in form.matching(r"eqname[0-9]+")]
    carried += re.split(r"[\n;]|,(?! ?\+)", form.text("equipment", longest=limits.LIST_LENGTH))
    # Only the publisher's form of 2014 has no boxes for what is attuned.
    says_what_is_attuned = form.has("attunedname1") or form.has("eqname0") or any(map(_IS_ATTUNED.search, carried))
    attuned = [game.named(text) for _, text in form.matching(r"attunedname[0-9]*")]
    for written in carried:
        name = _IS_ATTUNED.sub("", written).strip(" -*•")
        known = game.named(name) if name else None
        if not (known and known.row.is_item and known.row.does) or "weapon" in known.row.comes_with:
            continue
        if known.row.needs_attuning and says_what_is_attuned and not _IS_ATTUNED.search(written):
            if known not in attuned:
                form.remark(f"{known.name} is not attuned, so it is not played.")
        elif known.choice or not known.row.choices:
            yield known.name
