"""What the board says of a hero or a monster."""

from rules.classic import conditions
from rules.classic.sheet import ClassicSheet
from rules.core import describing
from rules.core.by_game import by_game
from rules.core.status import Status
from rules.fifth import describing as fifth_describing


@describing.status.register(ClassicSheet)
def status(creature: ClassicSheet, *, for_players: bool = False) -> Status:
    usual = fifth_describing.status(creature, for_players=for_players)
    if creature.dead:
        return usual
    return usual._replace(
        marks=(*usual.marks, *own_marks(creature, for_players=for_players)),
        meaning=conditions.meaning(creature.exhaustion, creature.edition),
    )


@by_game
def own_marks(creature: ClassicSheet, *, for_players: bool) -> list[str]:
    """What the board says besides the marks of every 5E game."""
    marks = [f"Exhaustion {creature.exhaustion}"] if creature.exhaustion else []
    if creature.raised and not for_players:
        marks.append(f"Maximum +{creature.raised}")
    if creature.drained and not for_players:
        marks.append(f"Maximum −{creature.drained}")
    return marks
