"""A server's campaigns, and the channels and categories of each."""

from bot.store.table import Table


async def ids(table: Table) -> list[int]:
    """Return the ids of the server's campaigns.

    The first campaign, 0, exists even if nothing has been stored for it.
    """
    rows = await table.queries.read("SELECT id FROM campaigns WHERE guild = :guild AND id")
    return [0] + [id_ for (id_,) in rows]


async def records(table: Table) -> dict[int, bytes]:
    return dict(await table.queries.read("SELECT id, CAST(data AS BLOB) FROM campaigns WHERE guild = :guild"))


async def places(table: Table) -> dict[int, int]:
    """Return the campaign of each channel or category that has been given one."""
    return dict(await table.queries.read("SELECT id, campaign FROM places WHERE guild = :guild"))


async def served_by(table: Table, channel: int) -> dict[int, bytes]:
    """Return the campaigns that keep their screen in a channel and, if there are any, the one that it was given to."""
    screens = (
        "SELECT id FROM campaigns WHERE guild = :guild"
        " AND iif(json_valid(data), json_extract(data, '$.settings.screen'), NULL) = :channel"
    )
    rows = await table.queries.read(
        f"WITH screens AS ({screens}) SELECT id, CAST(data AS BLOB) FROM campaigns WHERE guild = :guild AND ("
        " id IN screens OR EXISTS (SELECT 1 FROM screens)"
        " AND id = (SELECT campaign FROM places WHERE guild = :guild AND places.id = :channel))",
        channel=channel,
    )
    return dict(rows)


async def busy(table: Table) -> set[int]:
    """Return the channels that have a fight or a waiting roll, in themselves or in a thread."""
    rows = await table.queries.read(
        "SELECT coalesce(parent, channel) FROM ("
        " SELECT channel FROM fights WHERE guild = :guild UNION"
        " SELECT channel FROM entries INDEXED BY entries_open WHERE guild = :guild AND open"
        " AND state IN ('waiting', 'held')"
        ") LEFT JOIN threads ON guild = :guild AND id = channel"
    )
    return {channel for (channel,) in rows}


def assign(table: Table, place: int, campaign: int | None) -> None:
    if campaign is None:
        table.changes.also.append(("DELETE FROM places WHERE guild = ? AND id = ?", (table.guild, place)))
    else:
        table.changes.also.append(("REPLACE INTO places VALUES (?, ?, ?)", (table.guild, place, campaign)))
