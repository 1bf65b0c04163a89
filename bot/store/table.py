"""One server's game, read in one statement and written back in as few as possible."""

import json
from typing import Any

import aiosqlite

from bot.records import Character, Entry, Fight, Server
from bot.store import servers

_LOAD = """
SELECT 'character', id, name, data FROM characters WHERE guild = :guild
UNION ALL SELECT 'fight', channel, NULL, data FROM fights WHERE guild = :guild
UNION ALL SELECT 'entry', message, shown, data FROM entries INDEXED BY entries_open WHERE guild = :guild AND open
UNION ALL SELECT 'server', due, NULL, data FROM servers WHERE guild = :guild
UNION ALL SELECT 'last',
    (SELECT max(number) FROM entries WHERE guild = :guild),
    (SELECT max(moment) FROM entries WHERE guild = :guild),
    EXISTS (SELECT 1 FROM entries WHERE interaction = :interaction)
"""
_SAVE_SERVER = """
INSERT INTO servers (guild, due, data) VALUES (?, ?, ?)
ON CONFLICT (guild) DO UPDATE SET due = excluded.due, data = excluded.data
"""
_SAVE_ENTRY = """
INSERT INTO entries (
    guild, number, channel, interaction, moment, actor, kind, state, audience, undoable, open, revision, concerns, data
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (guild, number) DO UPDATE SET
    moment = excluded.moment, actor = excluded.actor, state = excluded.state, undoable = excluded.undoable,
    open = excluded.open, revision = excluded.revision, data = excluded.data
"""
_NEW_SERVER = Server()


class Table:
    """Valid until its transaction ends. It remembers what was changed, and `save` writes that."""

    def __init__(self, db: aiosqlite.Connection, guild: int) -> None:
        self.db = db
        self.guild = guild
        self.server = _NEW_SERVER
        self.due: float | None = None
        self.names: dict[int, str] = {}
        self.fights: dict[int, Fight] = {}
        self.entries: dict[int, Entry] = {}  # Those that are open, and any read or made since.
        self.last_number = 0
        self.last_moment = 0
        self.repeated = False
        self.old_characters: dict[int, Character | None] = {}
        self.old_fights: dict[int, Fight | None] = {}
        self.added: list[Entry] = []
        self.revised: dict[int, Entry] = {}
        self._kept: dict[int, Entry] = {}
        self._characters: dict[int, Character | str] = {}  # Parsed on first use.
        self._stored: tuple[Server, float | None] | None = None

    @classmethod
    async def load(cls, db: aiosqlite.Connection, guild: int, interaction: int | None = None) -> "Table":
        table = cls(db, guild)
        for kind, first, second, data in await db.execute_fetchall(_LOAD, {"guild": guild, "interaction": interaction}):
            match kind:
                case "character":
                    table.names[first], table._characters[first] = second, data
                case "fight":
                    table.fights[first] = Fight.model_validate_json(data)
                case "entry":
                    table._read(first, second, data)
                case "server":
                    table.server, table.due = table._stored = Server.model_validate_json(data), first
                case "last":
                    table.last_number, table.last_moment, table.repeated = first or 0, second or 0, bool(data)
        table.last_number = max(table.last_number, table.server.erased_up_to)
        return table

    async def erase(self) -> None:
        await servers.erase(self.db, self.guild)
        self.server = Server(last_id=self.server.last_id, erased_up_to=self.last_number)
        self.names, self.fights, self.entries, self._characters = {}, {}, {}, {}
        self.due = self._stored = None

    def character(self, id_: int) -> Character | None:
        character = self._characters.get(id_)
        if isinstance(character, str):
            character = self._characters[id_] = Character.model_validate_json(character)
        return character

    def characters(self, ids: list[int] | None = None) -> list[Character]:
        return [character for id_ in (self.names if ids is None else ids) if (character := self.character(id_))]

    def put(self, id_: int, character: Character | None) -> None:
        self.old_characters.setdefault(id_, self.character(id_))
        if character:
            self.names[id_], self._characters[id_] = character.name, character
        else:
            del self.names[id_], self._characters[id_]

    def fight_of(self, id_: int) -> Fight | None:
        return next((fight for fight in self.fights.values() if id_ in fight.order.ids), None)

    def put_fight(self, channel: int, fight: Fight | None) -> None:
        self.old_fights.setdefault(channel, self.fights.get(channel))
        if fight:
            self.fights[channel] = fight
        else:
            del self.fights[channel]

    def waiting(self) -> list[Entry]:
        return [entry for _, entry in sorted(self.entries.items()) if entry.waiting]

    def inbox(self) -> list[Entry]:
        return [entry for _, entry in sorted(self.entries.items()) if entry.needs_gm]

    async def entry(self, number: int) -> Entry | None:
        if number not in self.entries and 0 < number <= self.last_number:
            await self.select("WHERE guild = :guild AND number = :number", number=number)
        return self.entries.get(number)

    async def select(self, clauses: str, **values: object) -> list[Entry]:
        sql = f"SELECT number, message, shown, data FROM entries {clauses}"
        rows = await self.db.execute_fetchall(sql, {"guild": self.guild, **values})
        return [self.entries.get(number) or self._read(*row) for number, *row in rows]

    def _read(self, message: int | None, shown: int, data: str) -> Entry:
        entry = Entry.model_validate_json(data)
        entry.message, entry.shown = message, shown
        self.entries[entry.number] = entry
        return entry

    def add(self, entry: Entry) -> None:
        self.added.append(entry)
        self.entries[entry.number] = self.revised[entry.number] = self._kept[entry.number] = entry

    def keep(self, entry: Entry) -> None:
        """Save a change that the entry's card does not show."""
        self.entries[entry.number] = self._kept[entry.number] = entry

    def revise(self, entry: Entry) -> None:
        if entry.number not in self.revised:
            entry.revision += 1
        self.revised[entry.number] = self._kept[entry.number] = entry

    async def save(self) -> None:
        guild = self.guild
        writes: dict[str, list[tuple[Any, ...]]] = {_SAVE_ENTRY: [self._row(entry) for entry in self._kept.values()]}
        if (self.server, self.due) != (self._stored or (_NEW_SERVER, None)) or (self.added and not self._stored):
            writes[_SAVE_SERVER] = [(guild, self.due, self.server.model_dump_json())]
        for id_ in self.old_characters:
            if character := self.character(id_):
                row = (guild, id_, character.name, character.model_dump_json())
                writes.setdefault("REPLACE INTO characters VALUES (?, ?, ?, ?)", []).append(row)
            else:
                writes.setdefault("DELETE FROM characters WHERE guild = ? AND id = ?", []).append((guild, id_))
        for channel in self.old_fights:
            if fight := self.fights.get(channel):
                writes.setdefault("REPLACE INTO fights VALUES (?, ?, ?)", []).append(
                    (guild, channel, fight.model_dump_json())
                )
            else:
                writes.setdefault("DELETE FROM fights WHERE guild = ? AND channel = ?", []).append((guild, channel))
        for sql, rows in writes.items():
            if rows:
                await self.db.executemany(sql, rows)

    def _row(self, entry: Entry) -> tuple[object, ...]:
        concerns = {effect.character.id for effect in entry.effects} | {-change.channel for change in entry.fights}
        if entry.request:
            concerns |= {*entry.request.targets, *filter(None, [entry.request.helper])}
        return (
            self.guild,
            entry.number,
            entry.channel,
            entry.interaction,
            entry.moment,
            None if entry.automatic else entry.actor.id,
            entry.kind,
            entry.state,
            "nobody" if not entry.logged else "gm" if entry.private else "all",
            not entry.final and entry.state in ("waiting", "applied"),
            entry.waiting or entry.needs_gm,
            0 if entry.private else entry.revision,  # A private card is never the courier's to show.
            json.dumps(sorted(concerns)),
            entry.model_dump_json(),
        )
