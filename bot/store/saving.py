"""The statements that write what a transaction has changed."""

from collections.abc import Iterator

from bot.store import entry_columns, statements
from bot.store.database import Statement
from bot.store.table import Table


def statements_for(table: Table) -> Iterator[Statement]:
    changes, loaded = table.changes, table.loaded
    guild = table.guild
    server = table.numbering.server
    for entry in changes.to_save.values():
        yield (
            statements.SAVE_ENTRY,
            entry_columns.values(entry, guild, table.id, revised=entry.number in changes.revised),
        )
    # A tuple compares its items by identity first, so an untouched campaign is not compared field by field.
    campaign_changed = (table.campaign, table.due) != (loaded.campaign, loaded.due)
    if campaign_changed:
        yield statements.SAVE_CAMPAIGN, (guild, table.id, table.due, table.campaign.model_dump_json())
    server_in_use = loaded.server or campaign_changed or changes.added
    if server_in_use and server is not loaded.server:
        yield statements.SAVE_SERVER, (guild, server.model_dump_json())
    for id_ in changes.old_characters:
        key = (guild, table.id, id_)
        if character := table.character(id_):
            yield statements.SAVE_CHARACTER, (*key, character.hidden, character.name, character.model_dump_json())
        else:
            yield statements.DELETE_CHARACTER, key
    for channel in changes.old_fights:
        if fight := table.fights.get(channel):
            yield statements.SAVE_FIGHT, (guild, channel, fight.model_dump_json(), table.id)
        else:
            yield statements.DELETE_FIGHT, (guild, channel)
    for number in changes.touched:
        yield statements.TOUCH, (guild, number, number not in changes.revised)
    for channel, fight in table.fights.items():
        has_new_card = any(entry.channel == channel and entry.posted for entry in changes.added)
        if fight.turn in changes.touched and not has_new_card:
            yield statements.TOUCH_NEWEST, (guild, channel, fight.turn, str([fight.turn, *changes.revised]))
    yield from changes.also
