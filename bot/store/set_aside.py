"""Rows that no longer parse are moved out of the way, and kept for the host to look at."""

import logging

from bot.store.database import Statement
from bot.store.table import Table

log = logging.getLogger(__name__)

_ROW = {
    "servers": "guild = :guild",
    "campaigns": "guild = :guild AND id = :key",
    "characters": "guild = :guild AND campaign = :campaign AND id = :key",
    "fights": "guild = :guild AND channel = :key",
    "encounters": "guild = :guild AND rowid = :key",
    "entries": "guild = :guild AND number = :key",
}


async def unreadable(table: Table) -> None:
    """Move the rows that this table could not parse into `set_aside`."""
    if not table.unreadable:
        return
    statements: list[Statement] = []
    for (source, key), label in table.unreadable.items():
        values = table.queries.values(source=source, key=key, label=label)
        statements += [(_copying(source), values), (_removal(source), values)]
    labels = list(table.unreadable.values())
    await table.database.write(*statements)
    for label in labels:
        log.warning("In server %s, %s cannot be read, and is now in the table set_aside", table.guild, label)
    table.untold += labels
    table.unreadable.clear()


def _copying(source: str) -> str:
    """Return the SQL that copies a row into `set_aside`.

    Two commands may find the same row at once, and it is copied only for the first.
    """
    people = "people" if source == "entries" else "''"
    return (
        f"INSERT INTO set_aside SELECT :guild, :campaign, :source, :key, :label, 0, {people}, data FROM {source}"
        f" WHERE {_ROW[source]} AND data != '' AND NOT EXISTS (SELECT 1 FROM set_aside AS copied"
        " WHERE copied.guild = :guild AND copied.source = :source AND copied.key = :key"
        f" AND copied.data = {source}.data)"
    )


def _removal(source: str) -> str:
    """Return the SQL that removes a damaged row.

    Some rows are emptied and not deleted, so that no id or entry number is given out again.
    """
    emptied = {
        "servers": "data = json_object('last_id', (SELECT coalesce(max(subject), 0) FROM concerns"
        " WHERE guild = :guild AND subject > 0), 'last_campaign', (SELECT coalesce(max(id), 0) FROM campaigns"
        " WHERE guild = :guild))",
        "campaigns": "data = '{}'",
        "entries": "campaign = -1, open = 0, revision = 0, actor = NULL, people = '', data = ''",
    }
    change = f"UPDATE {source} SET {emptied[source]}" if source in emptied else f"DELETE FROM {source}"
    return f"{change} WHERE {_ROW[source]}"


async def told(table: Table) -> None:
    """Note that a GM has been told of every row that this campaign has lost."""
    sql = "UPDATE set_aside SET told = 1 WHERE guild = :guild AND campaign = :campaign"
    await table.database.write((sql, table.queries.values()))
