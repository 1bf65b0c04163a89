"""Database version 2: campaigns, and packed entries. All that version 1 held becomes each server's first campaign."""

import logging
import time
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from pydantic_core import from_json

from bot.store import codec

log = logging.getLogger(__name__)

BATCH = 500
LOG_EVERY = 5  # Seconds.

_BEGIN = """
BEGIN IMMEDIATE;

CREATE TABLE campaigns (
    guild INTEGER, id INTEGER, due REAL, data TEXT NOT NULL, PRIMARY KEY (guild, id)
) WITHOUT ROWID;
CREATE INDEX campaigns_due ON campaigns (due) WHERE due IS NOT NULL;
INSERT INTO campaigns SELECT guild, 0, due,
    CASE WHEN json_valid(data) THEN json_remove(data, '$.last_id', '$.erased_up_to') ELSE data END FROM servers;
UPDATE servers SET data = json_remove(data, '$.settings', '$.last_gm', '$.current') WHERE json_valid(data);
DROP INDEX servers_due;
ALTER TABLE servers DROP COLUMN due;

-- A place is a channel or a category.
CREATE TABLE places (guild INTEGER, id INTEGER, campaign INTEGER NOT NULL, PRIMARY KEY (guild, id)) WITHOUT ROWID;
CREATE TABLE threads (
    guild INTEGER, id INTEGER, parent INTEGER NOT NULL, private INTEGER NOT NULL, PRIMARY KEY (guild, id)
) WITHOUT ROWID;
CREATE TABLE encounters (
    guild INTEGER, campaign INTEGER, key TEXT, name TEXT NOT NULL, size INTEGER NOT NULL, data TEXT NOT NULL,
    UNIQUE (guild, campaign, key)
);
CREATE TABLE set_aside (
    guild INTEGER, campaign INTEGER, source TEXT, key, label TEXT, told INTEGER DEFAULT 0, people TEXT, data
);
CREATE INDEX set_aside_by_campaign ON set_aside (guild, campaign);
CREATE TABLE jobs (guild INTEGER, kind TEXT, subject INTEGER, upto INTEGER, PRIMARY KEY (guild, kind, subject));

ALTER TABLE fights ADD COLUMN campaign INTEGER NOT NULL DEFAULT 0;

ALTER TABLE characters RENAME TO old_characters;
CREATE TABLE characters (
    guild INTEGER, campaign INTEGER, id INTEGER, unseen INTEGER NOT NULL, name TEXT NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (guild, campaign, id)
) WITHOUT ROWID;
INSERT INTO characters SELECT guild, 0, id, 0, name, data FROM old_characters;
DROP TABLE old_characters;

DROP TRIGGER entries_concern;
DROP TABLE concerns;
DROP INDEX entries_once;
DROP INDEX entries_in_order;
DROP INDEX entries_open;
DROP INDEX entries_behind;
ALTER TABLE entries RENAME TO old_entries;
CREATE TABLE entries (
    guild INTEGER NOT NULL,
    number INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    interaction INTEGER,
    moment INTEGER NOT NULL,
    actor INTEGER,
    kind TEXT NOT NULL,
    state TEXT NOT NULL,
    audience TEXT NOT NULL,
    undoable INTEGER NOT NULL,
    open INTEGER NOT NULL,
    quiet INTEGER NOT NULL,
    round INTEGER,     -- Of a turn.
    echoes INTEGER,    -- The turn that its card repeats.
    repeater INTEGER,  -- The character who could do it again.
    revision INTEGER NOT NULL,
    shown INTEGER NOT NULL DEFAULT 0,
    digest INTEGER,
    message INTEGER,
    concerns TEXT NOT NULL,
    people TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (guild, number)
);
CREATE UNIQUE INDEX entries_once ON entries (interaction) WHERE interaction IS NOT NULL;
CREATE INDEX entries_in_order ON entries (guild, campaign, moment);
CREATE INDEX entries_open ON entries (guild, campaign, number) WHERE open;
CREATE INDEX entries_behind ON entries (guild, channel, number) WHERE revision > shown;
CREATE INDEX entries_echoing ON entries (guild, echoes) WHERE echoes IS NOT NULL;
CREATE INDEX entries_repeatable ON entries (guild, repeater, moment) WHERE repeater IS NOT NULL;
CREATE INDEX entries_fights ON entries (guild, campaign, channel, moment) WHERE kind IN ('fight_start', 'fight_end');

-- A subject is a character's id, or minus the channel of a fight.
CREATE TABLE concerns (
    guild INTEGER, subject INTEGER, moment INTEGER, number INTEGER, PRIMARY KEY (guild, subject, moment, number)
) WITHOUT ROWID;
-- Triggers, because each statement from Python costs a hand-off to the database thread.
CREATE TRIGGER entries_inserted AFTER INSERT ON entries BEGIN
    INSERT INTO concerns SELECT new.guild, value, new.moment, new.number FROM json_each(new.concerns);
END;
CREATE TRIGGER entries_moved AFTER UPDATE OF moment, concerns ON entries
WHEN old.moment != new.moment OR old.concerns != new.concerns BEGIN
    DELETE FROM concerns WHERE guild = old.guild AND moment = old.moment AND number = old.number
        AND subject IN (SELECT value FROM json_each(old.concerns));
    INSERT INTO concerns SELECT new.guild, value, new.moment, new.number FROM json_each(new.concerns);
END;
CREATE TRIGGER entries_deleted AFTER DELETE ON entries BEGIN
    DELETE FROM concerns WHERE guild = old.guild AND moment = old.moment AND number = old.number
        AND subject IN (SELECT value FROM json_each(old.concerns));
END;
"""
_KEPT = (
    "guild, number, channel, interaction, moment, actor, kind, state, audience, undoable, open, revision, shown,"
    " message, concerns"
)
_INSERT = f"INSERT INTO entries ({_KEPT}, campaign, quiet, round, people, data) VALUES ({', '.join('?' * 20)})"


def migrate(db: Connection) -> None:
    db.executescript(_BEGIN)
    ((total,),) = db.execute("SELECT count(*) FROM old_entries")
    done, logged = 0, time.monotonic()
    old = db.execute(f"SELECT {_KEPT}, CAST(data AS BLOB) FROM old_entries")
    while rows := old.fetchmany(BATCH):
        db.executemany(_INSERT, [(*kept, 0, *_packed(data)) for *kept, data in rows])
        done += len(rows)
        if done == total or time.monotonic() - logged > LOG_EVERY:
            log.info("Migrated %s of %s entries", f"{done:,}", f"{total:,}")
            logged = time.monotonic()
    db.execute("DROP TABLE old_entries")


def _packed(data: bytes) -> tuple[Any, ...]:
    """Return an old entry's new columns: whether it is quiet, its round, its people and its packed JSON.

    The JSON stays as it was written. One that does not parse is set aside when it is first read.
    """
    quiet, round_ = False, None
    with suppress(ValueError, KeyError, TypeError):
        entry = from_json(data)
        if entry["kind"] == "turn":
            reports = [effect["report"] for effect in entry["effects"]]
            quiet, round_ = (
                not any(report["steps"] or report["asks"] for report in reports),
                int(entry["turn"]["round"]),
            )
    return quiet, round_, *codec.pack(data.decode(errors="replace"))
