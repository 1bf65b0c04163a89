"""What cards say of a sheet."""

from rules.core.by_game import by_game
from rules.core.sheet import Sheet
from rules.core.status import Status

# In these sections of `facts`, a line is one thing, and what follows its name means nothing by itself.
ONE_TO_A_LINE = ("Weapons", "Actions")


@by_game
def status(sheet: Sheet, *, for_players: bool = False) -> Status:
    """How the character is doing, as cards and the board show it: a colour, a label, marks and warnings."""
    raise NotImplementedError


@by_game
def facts(sheet: Sheet, *, gm: bool) -> dict[str, str]:
    """The rest of the sheet, beyond its `status`, as text under headings."""
    raise NotImplementedError


@by_game
def passive_perception(sheet: Sheet) -> int | None:
    return None
