"""The weapons in a campaign's library, which a GM pastes from the tables of a book."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.journal.characters.roster import Arrival
from bot.journal.transaction import Transaction
from bot.records.table import Template
from bot.store import library
from rules import games
from rules.core import limits, names
from rules.core.game import WeaponOptions, WeaponTable
from rules.core.refusal import Refused
from rules.core.wording import did_you_mean, quoted

_LEFT_OUT_NAMED = 8


def rows_of(text: str) -> list[list[str]]:
    """Split a pasted table into rows of cells, which are parted by bars, tabs, runs of spaces or commas."""
    rows = []
    for line in text.splitlines()[: limits.ROWS]:
        line = line[: limits.PASTE_FIELD]
        if "|" in line and (line.lstrip().startswith("|") or "\t" not in line):
            rows.append(line.strip().strip("|").split("|"))
        elif "\t" in line:
            rows.append(line.split("\t"))
        else:
            spaced = re.split(r" {2,}", line.strip())
            rows.append(spaced if len(spaced) > 2 else next(csv.reader([line.replace("\0", "")]), []))
    return rows


def read(rows: Sequence[Sequence[str]]) -> tuple[list[Template], list[str]] | None:
    """The weapons, and notes on the rows that were left out. It gives None if the rows are no weapon table."""
    table: WeaponTable | None = games.weapon_table(rows)
    if table is None:
        return None
    notes = [f"⚠️ Left out {why}" for why in table.left_out[:_LEFT_OUT_NAMED]]
    if len(table.left_out) > _LEFT_OUT_NAMED:
        notes.append(f"⚠️ {len(table.left_out) - _LEFT_OUT_NAMED} more rows were left out.")
    if not table.weapons:
        raise Refused(" ".join(["That weapon table has no row with damage that I can roll.", *notes]))
    return [template(options) for options in table.weapons], notes


def template(options: WeaponOptions) -> Template:
    summary = str(options["damage"])[: limits.DETAIL_LENGTH]
    return Template(shelf="weapon", name=str(options["name"]), summary=summary, options=options)


def checked(given: Template) -> Template:
    """A weapon that a file brings in, as it is after being read like a row of a table."""
    columns = ("name", "damage", "misfire", "crit", "properties", "magazine")
    found = read([columns, [str(given.options.get(column, "")) for column in columns]])
    assert found
    return found[0][0]


async def find(transaction: Transaction, typed: str) -> WeaponOptions | None:
    """Return the library's weapon with this name, or else the only one whose name contains it."""
    known = await library.summaries(transaction.table, "weapon")
    wanted = names.key(names.unlabelled(typed))
    matching = [name for name in known if names.key(name) == wanted]
    matching = matching or [name for name in known if wanted in names.key(name)]
    found = await library.template(transaction.table, "weapon", matching[0]) if len(matching) == 1 else None
    return found.options if found else None


async def armed(transaction: Transaction, arrival: Arrival) -> Arrival:
    (only,) = await all_armed(transaction, [arrival])
    return only


async def all_armed(transaction: Transaction, arrivals: list[Arrival]) -> list[Arrival]:
    """Fill in from the library each weapon that a file only names, for characters whose game uses the library."""
    forms = [form for game in games.GAMES.values() if game.sheet.takes_library_weapons for form in game.forms]
    is_wanted = any("damage" not in weapon for arrival in arrivals for weapon in arrival.weapons)
    weapons = await library.templates(transaction.table, "weapon") if is_wanted else []
    kept = {names.key(one.name): one.options for one in weapons}

    def whole(weapon: WeaponOptions) -> WeaponOptions:
        return weapon if "damage" in weapon else {**weapon, **kept.get(names.key(str(weapon["name"])), {})}

    return [
        replace(arrival, weapons=tuple(map(whole, arrival.weapons))) if type(arrival.source) in forms else arrival
        for arrival in arrivals
    ]


async def listed(transaction: Transaction, text: str) -> tuple[WeaponOptions, ...]:
    wanted = [part.strip() for part in re.sub(r" · [^,]*", "", text).split(",") if part.strip()]
    if len(wanted) > limits.WEAPONS:
        raise Refused(f"A character carries at most {limits.WEAPONS} weapons. Name fewer.")
    weapons: list[WeaponOptions] = []
    for name in wanted:
        options = await find(transaction, name)
        if not options:
            nearest = did_you_mean(name, await library.summaries(transaction.table, "weapon"))
            raise Refused(
                f"The library has no one weapon named {quoted(name)}.{nearest} "
                "A GM pastes the rows of the book's weapon tables with /gm paste."
            )
        weapons += [] if options in weapons else [options]
    return tuple(weapons)
