"""Which rows of a spreadsheet its Class column makes heroes of."""

from bot.transfer import columns, forms
from bot.transfer.cells import has_value
from bot.transfer.grid import Rows
from rules.core import limits
from rules.core.game import Form
from rules.core.wording import quoted
from rules.games import FORMS

_FILLED_FOR_ENEMIES = {"encounter", "count", "cr"}


def forms_of_rows(headings: list[str], rows: Rows, *, for_a_player: bool) -> dict[int, str]:
    """The noun of each such row's form, by the row's number. Any other row is judged by its columns.

    Once a file has one hero, a class that no game knows is a hero's too. So it is in a player's own file.
    """
    meanings = columns.meanings(headings)
    if "class" not in meanings:
        return {}
    may_have_enemies = columns.has_room_for_enemies(headings)
    players = {}
    for row in rows:
        cells = _filled(meanings, row.cells)
        if not _is_an_enemy(cells, meanings, may_have_enemies=may_have_enemies):
            players[row.number] = cells
    nouns: dict[int, str] = {}
    for form in _forms_with_classes():
        if for_a_player or any(form.has_class(cells.get("class", "")) for cells in players.values()):
            nouns |= {number: form.noun for number, cells in players.items() if _is_of(form, cells)}
    return nouns


def notes(unknown_classes: list[str]) -> list[str]:
    return [
        f"⚠️ I don't know the class {quoted(typed)}. "
        f"If these are meant to be {form.plural}, use /undo, and import again with make:{form.noun}."
        for form in _forms_with_classes()
        for typed in unknown_classes[:1]
    ]


def _forms_with_classes() -> list[type[Form]]:
    return [form for form in FORMS.values() if form not in columns.FORMS_BY_COLUMNS]


def _filled(meanings: list[str], row: list[str]) -> dict[str, str]:
    cells = {column: cell[: limits.TEXT_LENGTH] for column, cell in zip(meanings, row, strict=False) if column}
    return {column: cell for column, cell in cells.items() if has_value(cell)}


def _decides(column: str) -> bool:
    return bool(column) and column != "encounter" and not columns.is_extra(column)


def _is_an_enemy(cells: dict[str, str], meanings: list[str], *, may_have_enemies: bool) -> bool:
    """Whether a row is one of the GM's characters.

    An enemy can be a Wizard too, and must not become a character whose numbers players see.
    """
    if "player" not in cells and not _FILLED_FOR_ENEMIES.isdisjoint(cells):
        return True
    if "class" in cells and not may_have_enemies:
        return False
    deciding = {column: cell for column, cell in cells.items() if _decides(column)}
    return forms.is_an_enemy(deciding, set(filter(_decides, meanings)))


def _is_of(form: type[Form], cells: dict[str, str]) -> bool:
    """Whether a row is for this form.

    A row with no class counts if nothing else in it is another game's, so that it is refused for the lack.
    """
    if typed := cells.get("class"):
        return form.has_class(typed) or not any(other.has_class(typed) for other in FORMS.values())
    return "designation" not in cells and not forms.unknown_to(form, list(filter(_decides, cells)))
