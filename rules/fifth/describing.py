"""What cards say of any 5E sheet."""

from rules.core import describing
from rules.core.by_game import by_game
from rules.core.status import BLACK, GREEN, ORANGE, RED, Status
from rules.fifth import costs, dying
from rules.fifth.features import tables
from rules.fifth.features.feature import Feature
from rules.fifth.sheet import FifthSheet

_WORDS = {GREEN: "Healthy", ORANGE: "Bloodied", RED: "Down", BLACK: "Dead"}


@describing.status.register(FifthSheet)
def status(sheet: FifthSheet, *, for_players: bool = False) -> Status:
    if sheet.dead:
        return Status(BLACK, _WORDS[BLACK], _WORDS[BLACK], failures=sheet.failures)
    shade = sheet.shade
    return Status(
        shade,
        _WORDS[shade],
        _WORDS[shade],
        marks=(*hit_point_marks(sheet, for_players=for_players), *map(str, sheet.conditions)),
        background=tuple(str(condition) for condition in sheet.conditions if sheet.is_in_background(condition)),
        danger="dying" if sheet.state == "dying" else "",
        failures=sheet.failures,
    )


@by_game
def hit_point_marks(sheet: FifthSheet, *, for_players: bool) -> list[str]:
    """The board's marks for temporary HP, and for being at 0 HP."""
    marks = []
    if sheet.temp_hp and not for_players:
        marks.append(f"{sheet.temp_hp} temporary HP")
    if not sheet.hp:
        marks.append(dying.mark(sheet))
    return marks


def features(sheet: FifthSheet, heading: str = "Features") -> dict[str, str]:
    """The sections of a sheet that list its features."""
    sections = {heading: played(sheet)}
    if unknown := sheet.in_force.not_played:
        sections["Not played"] = f"{', '.join(unknown)}\nTo teach one: /feature add name:{unknown[0]} does:…"
    return sections


def played(sheet: FifthSheet) -> str:
    features = [feature for feature in sheet.in_force.features.values() if feature.rules and not feature.is_common]
    return " · ".join(with_its_state(sheet, feature) for feature in features)


def with_its_state(sheet: FifthSheet, feature: Feature) -> str:
    """A feature's name, and whether it has been used if it works once a rest."""
    limits = {mark for rule in feature.rules if (mark := costs.mark_until_a_rest(feature, rule))}
    picks = sheet.in_force.picks.get(tables.key(feature.name))
    if not limits:
        return f"{feature.name} ({', '.join(picks)})" if picks else feature.name
    if limits.isdisjoint(sheet.used):
        return f"{feature.name} ready"
    return f"{feature.name} {'used' if limits.issubset(sheet.used) else 'partly used'}"


@describing.facts.register(FifthSheet)
def facts(sheet: FifthSheet, *, gm: bool) -> dict[str, str]:
    numbers = f"AC {sheet.armor_class} · Hit Dice {sheet.hit_dice}/{sheet.level}"
    return {heading: text for heading, text in {f"Level {sheet.level}": numbers, **features(sheet)}.items() if text}
