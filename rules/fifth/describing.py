"""What cards say of any 5E sheet."""

from rules.core import describing
from rules.core.by_game import by_game
from rules.core.status import BLACK, GREEN, ORANGE, RED, Status
from rules.fifth import dying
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


@describing.facts.register(FifthSheet)
def facts(sheet: FifthSheet, *, gm: bool) -> dict[str, str]:
    return {f"Level {sheet.level}": f"AC {sheet.armor_class} · Hit Dice {sheet.hit_dice}/{sheet.level}"}
