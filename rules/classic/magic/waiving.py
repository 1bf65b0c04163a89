"""The features that are chosen to pay for a spell in place of a slot."""

from rules.classic.classes import CLASSES
from rules.classic.magic import sources
from rules.classic.magic.paying import Payment
from rules.classic.sheet import ClassicSheet
from rules.classic.spells.spell import Spell
from rules.core.refusal import Unable
from rules.core.situation import Surroundings
from rules.fifth import costs
from rules.fifth.features.facts import Facts, explained, first_to_fail
from rules.fifth.features.feature import Active
from rules.fifth.notation.effects import WaiveSlot
from rules.fifth.notation.words import Moment


def rules_of(sheet: ClassicSheet) -> dict[str, list[Active]]:
    found: dict[str, list[Active]] = {}
    for active in sheet.rules_at(Moment.CAST):
        if active.rule.has(WaiveSlot):
            found.setdefault(active.feature.name, []).append(active)
    return found


def payment(sheet: ClassicSheet, feature: str, spell: Spell, slot: int | None) -> Payment:
    """What it costs to cast a spell by this feature. It raises `Unable` if the feature cannot do that."""
    if slot and slot != spell.level:
        raise Unable(f"{feature} casts {spell.name} at its own level. Leave out slot.")
    obstacles = {active: _obstacle(active, sheet, spell) for active in rules_of(sheet)[feature]}
    for active, obstacle in obstacles.items():
        if not obstacle:
            price = costs.price(active, sheet, {}, Surroundings(), spell_level=spell.level)
            return Payment(spell.level, price.costs, feature)
    raise Unable(f"{feature} cannot cast {spell.name}. {next(iter(obstacles.values()))}")


def could_pay_for(sheet: ClassicSheet, spell: Spell) -> bool:
    for feature in rules_of(sheet):
        try:
            payment(sheet, feature, spell, None)
        except Unable:
            continue
        return True
    return False


def _obstacle(active: Active, sheet: ClassicSheet, spell: Spell) -> str:
    tags = sources.tags_of(sheet, spell, "") | sources.tags_of_givers(sheet, spell)
    if not sources.is_known(sheet, spell.name):
        tags -= CLASSES.keys() - set(spell.classes.split())
    if failing := first_to_fail(active, sheet, Facts(tags=tags)):
        return explained(failing)
    highest = active.rule.all(WaiveSlot)[0].highest
    if highest and spell.level > highest:
        return f"It works only up to level {highest}."
    if spell.is_reaction:
        return "It works on no spell that takes a reaction."
    return "" if spell.level else "A cantrip takes no slot."
