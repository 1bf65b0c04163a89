"""The features that the caller may know of: on a sheet, in the library, or in the bot's tables."""

from collections.abc import Iterator

from bot.journal import lookup
from bot.journal.library import features
from bot.journal.transaction import Transaction
from rules import games
from rules.core.features import Explanation
from rules.core.refusal import Refused
from rules.core.wording import did_you_mean, quoted
from rules.fifth import explaining
from rules.fifth.features.tables import Tables
from rules.fifth.sheet import FifthSheet


def _sheets(transaction: Transaction) -> list[FifthSheet]:
    """The sheets that the caller may read. Those who are acting come first, and then the caller's own."""
    view = transaction.view
    first = [one.id for one in (*lookup.active(transaction), *filter(None, [lookup.current(transaction)]))]
    known = sorted(
        view.characters(transaction.table), key=lambda one: (not transaction.plays(one), one.id not in first)
    )
    sheets = [one.sheet for one in known if view.opens(one.sheet)]
    return [sheet.under(transaction.settings) for sheet in sheets if isinstance(sheet, FifthSheet)]


def _games(transaction: Transaction, sheets: list[FifthSheet]) -> list[Tables]:
    return list(dict.fromkeys(sheet.tables for sheet in sheets)) or games.feature_tables(transaction.settings)


async def of(transaction: Transaction, name: str) -> list[Explanation]:
    sheets, house = _sheets(transaction), transaction.settings
    kept = await features.find(transaction, name)

    def each_source() -> Iterator[list[Explanation]]:
        own = sheets[:1] if lookup.current(transaction) else []
        yield from (list(explaining.on_sheet(sheet, name, house)) for sheet in own)
        yield [explaining.from_library(kept)] if kept else []
        yield from (list(explaining.on_sheet(sheet, name, house)) for sheet in sheets)

    found = next(filter(None, each_source()), [])
    for game in _games(transaction, sheets):
        if bundled := list(explaining.bundled(game, name, house, for_gm=transaction.gm)):
            found += [one for one in bundled if all(one.is_condition != other.is_condition for other in found)]
            break
    if not found:
        nearest = did_you_mean(name, await to_show(transaction))
        raise Refused(f"I play nothing named {quoted(name)}.{nearest} To teach it: /feature add with does.")
    return found


async def to_give(transaction: Transaction) -> dict[str, str]:
    """The labels of the features that can be taken by name, with the table's own first."""
    own = {name: f"{name} · {summary}" for name, summary in (await features.summaries(transaction)).items()}
    tables = _games(transaction, _sheets(transaction))
    bundled = [name for game in tables for name in explaining.names_known(game, for_gm=transaction.gm)]
    return own | {name: name for name in bundled if name not in own}


async def to_show(transaction: Transaction) -> dict[str, str]:
    sheets = _sheets(transaction)
    held = [feature.name for sheet in sheets for feature in sheet.in_force.features.values()]
    held += [condition.name for sheet in sheets for condition in sheet.conditions if condition.does]
    conditions = [row.name for game in _games(transaction, sheets) for row in game.conditions.values()]
    return {name: name for name in held} | await to_give(transaction) | {name: name for name in conditions}
