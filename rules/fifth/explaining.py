"""What the bot does for a feature or a condition, in the notation, as /feature show says it."""

from collections.abc import Iterator

from rules.core import counters, names
from rules.core.features import Definition, Explanation
from rules.core.house import House
from rules.fifth.features import tables
from rules.fifth.features.feature import Feature, Row
from rules.fifth.features.tables import Tables
from rules.fifth.sheet import FifthSheet

_REFILLS = {
    "short": "a short rest",
    "long": "a long rest",
    "one": "a long rest, and one with a short",
    "never": "no rest",
}


def on_sheet(sheet: FifthSheet, name: str, house: House) -> Iterator[Explanation]:
    """The feature and the condition of this name, as they are for one character."""
    known = sheet.tables.named(name)
    if feature := sheet.feature(name) or (known and sheet.feature(known.row.name)):
        counter = names.among(sheet.counters, feature.name)
        uses = [f"{counter}. {counters.how_it_refills(counter)}"] if counter else []
        yield _explained(sheet.tables.under(house, feature), f"As {sheet.name} has it", uses)
    for condition in sheet.conditions:
        if tables.key(condition.name) == tables.key(name) and (held := sheet.rules_of(condition)).rules:
            yield _explained(held, f"While it lasts on {sheet.name}", [])


def bundled(game: Tables, name: str, house: House, *, for_gm: bool) -> Iterator[Explanation]:
    known = game.named(name)
    if known and (for_gm or not known.row.is_a_monsters):
        row = known.row
        picked = (known.choice,) if known.choice else tuple(game.choices_for(row))[:1]
        grows = row.values or row.more or "{level}" in row.does
        whose = f"At level {row.level}" if grows else "The bot's own"
        yield _explained(game.under(house, game.feature(row, row.level, picked=picked)), whose, _uses(row))
    if condition := game.conditions.get(tables.key(name)):
        yield _explained(tables.condition(game, name, level=1 if condition.values else 0), "While it lasts", [])


def from_library(definition: Definition) -> Explanation:
    uses = [f"Uses: {definition.uses}, back with {_REFILLS[definition.refill or 'long']}."] if definition.uses else []
    whose = "In the library, hidden from players" if definition.hidden else "In the library"
    return Explanation(definition.name, whose, [definition.does.replace("; ", ";\n")], uses)


def names_known(game: Tables, *, for_gm: bool) -> list[str]:
    """The names of the bundled features that can be given."""
    rows = game.features.values()
    return [row.name for row in rows if "everyone" not in row.comes_with and (for_gm or not row.is_a_monsters)]


def _uses(row: Row) -> list[str]:
    if not row.uses:
        return []
    count = row.uses if isinstance(row.uses, str) else tables.at_level(row.uses, row.level)
    refill = row.refill if isinstance(row.refill, str) else tables.at_level(row.refill, row.level)
    return [f"Uses: {count}, back with {_REFILLS[refill]}."]


def without_rules(row: Row) -> str:
    if row.played_by:
        return f"It is played by {row.played_by}."
    if row.choices or row.chosen_in:
        return f"It is played by what is picked for {row.chosen_in or 'it'}."
    if row.not_played:
        return "It is not played. To teach it: /feature add with does."
    return row.summary or ("Only its uses are counted." if row.uses else "It changes no number of a fight.")


def _explained(feature: Feature, whose: str, notes: list[str]) -> Explanation:
    if feature.row and not feature.rules:
        notes = [without_rules(feature.row), *notes]
    if feature.row and feature.row.choices:
        notes = [*notes, f"Its choices: {', '.join(feature.row.choices)}."]
    return Explanation(feature.name, whose, [str(rule) for rule in feature.rules], notes, feature.is_condition)
