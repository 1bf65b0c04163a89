"""The features that a table has defined. The library has one definition of each, and a sheet keeps a copy of it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.journal.characters.roster import Arrival
from bot.journal.transaction import Transaction
from bot.records.table import Shelf, Template
from bot.store import library
from rules import games
from rules.core import limits, names
from rules.core.features import Definition
from rules.core.game import Form
from rules.core.house import House
from rules.fifth import feature_files
from rules.fifth.features import tables

KNOWN: Shelf = "feature"
HIDDEN: Shelf = "hidden feature"

_MOST_NAMED = 10


def template(definition: Definition) -> Template:
    return Template(
        shelf=HIDDEN if definition.hidden else KNOWN,
        name=definition.name,
        summary=definition.does[: limits.DETAIL_LENGTH],
        options=definition.model_dump(exclude={"name", "hidden"}),
    )


def definition_in(kept: Template) -> Definition:
    return Definition.model_validate({**kept.options, "name": kept.name, "hidden": kept.shelf == HIDDEN})


def read(text: str, house: House) -> list[Template] | None:
    """The features in some text. It gives None if the text is no file of features."""
    every_game = games.feature_tables(house)
    if not feature_files.is_one(text, every_game):
        return None
    return [template(definition) for definition in feature_files.read(text, every_game)]


def checked(given: Template) -> Template:
    """A feature that an export brings in, as it is after being read like a line of a file."""
    values: dict[str, object] = {**given.options, "name": given.name, "hidden": given.shelf == HIDDEN}
    return template(feature_files.checked(values, games.feature_tables(House())))


async def find(transaction: Transaction, name: str, *, for_an_enemy: bool = False) -> Definition | None:
    """The library's feature of this name. To a player, a hidden one does not exist."""
    in_order = [HIDDEN, KNOWN] if for_an_enemy else [KNOWN, HIDDEN]
    for shelf in in_order if transaction.gm else [KNOWN]:
        if kept := await library.template(transaction.table, shelf, name):
            return definition_in(kept)
    return None


async def with_secrets_kept(transaction: Transaction, coming: list[Template], notes: list[str]) -> list[Template]:
    """A file cannot say that a feature is hidden, so a new wording of one that only enemies have stays hidden."""
    if all(one.shelf != KNOWN for one in coming) or any(one.shelf == HIDDEN for one in coming):
        return coming
    hidden, known = [set(map(tables.key, await library.summaries(transaction.table, one))) for one in (HIDDEN, KNOWN)]
    secret = [one for one in coming if one.shelf == KNOWN and tables.key(one.name) in hidden - known]
    if secret:
        notes.append(f"Still hidden from players: {names.roll_call([one.name for one in secret], _MOST_NAMED)}.")
    return [one.but(shelf=HIDDEN) if one in secret else one for one in coming]


async def summaries(transaction: Transaction) -> dict[str, str]:
    hidden = await library.summaries(transaction.table, HIDDEN) if transaction.gm else {}
    return hidden | await library.summaries(transaction.table, KNOWN)


async def for_form(transaction: Transaction, form: Form) -> tuple[Definition, ...]:
    (arrival,) = await for_arrivals(transaction, [Arrival(form)])
    return arrival.definitions


async def for_arrivals(
    transaction: Transaction, arrivals: list[Arrival], coming: Iterable[Template] = ()
) -> list[Arrival]:
    """Give each arrival the definitions of the features that it names. `coming` is to join the library."""
    wanted = [set(map(tables.key, arrival.source.given_features)) for arrival in arrivals]
    kept = await _every_one(transaction) if any(wanted) else []
    kept += [definition_in(one) for one in coming if one.shelf in (KNOWN, HIDDEN)]
    return [
        replace(arrival, definitions=tuple(one for one in kept if tables.key(one.name) in keys))
        for arrival, keys in zip(arrivals, wanted, strict=True)
    ]


async def _every_one(transaction: Transaction) -> list[Definition]:
    wanted = [KNOWN, HIDDEN] if transaction.gm else [KNOWN]
    return [definition_in(kept) for shelf in wanted for kept in await library.templates(transaction.table, shelf)]
