from collections.abc import Callable
from sqlite3 import Connection

from bot.store import version_2

APPLICATION_ID = 0x436F7270  # "Corp"

# Step N takes a database from version N to N + 1. A released step is never edited.
# It is SQL, or a function that begins a transaction and leaves it open.
MIGRATIONS: list[str | Callable[[Connection], None]] = [
    f"""
    PRAGMA application_id = {APPLICATION_ID};

    CREATE TABLE servers (guild INTEGER PRIMARY KEY, due REAL, left_at REAL, data TEXT NOT NULL);
    CREATE INDEX servers_due ON servers (due) WHERE due IS NOT NULL;
    CREATE INDEX servers_left ON servers (left_at) WHERE left_at IS NOT NULL;

    CREATE TABLE characters (
        guild INTEGER, id INTEGER, name TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (guild, id)
    ) WITHOUT ROWID;

    CREATE TABLE fights (
        guild INTEGER, channel INTEGER, data TEXT NOT NULL, PRIMARY KEY (guild, channel)
    ) WITHOUT ROWID;

    CREATE TABLE entries (
        guild INTEGER NOT NULL,
        number INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        interaction INTEGER,
        moment INTEGER NOT NULL,
        actor INTEGER,
        kind TEXT NOT NULL,
        state TEXT NOT NULL,
        audience TEXT NOT NULL,
        undoable INTEGER NOT NULL,
        open INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        shown INTEGER NOT NULL DEFAULT 0,
        message INTEGER,
        concerns TEXT NOT NULL,
        data TEXT NOT NULL,
        UNIQUE (guild, number)
    );
    CREATE UNIQUE INDEX entries_once ON entries (interaction) WHERE interaction IS NOT NULL;
    CREATE INDEX entries_in_order ON entries (guild, moment, channel, actor);
    CREATE INDEX entries_open ON entries (guild, number) WHERE open;
    CREATE INDEX entries_behind ON entries (guild, channel, number) WHERE revision > shown;

    -- A subject is a character's id, or minus the channel of a fight.
    CREATE TABLE concerns (
        guild INTEGER, subject INTEGER, number INTEGER, PRIMARY KEY (guild, subject, number)
    ) WITHOUT ROWID;
    -- A trigger, because each statement from Python costs a hand-off to the database thread.
    CREATE TRIGGER entries_concern AFTER INSERT ON entries BEGIN
        INSERT INTO concerns SELECT new.guild, value, new.number FROM json_each(new.concerns);
    END;
    """,
    version_2.migrate,
]
