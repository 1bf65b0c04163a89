"""The SQL that loads and saves a table."""

# This stands between the cells of joined rows. No name or JSON holds a control character, and a separator that is this
# long is not made by damage either. Python also finds it sooner than a single byte.
SEPARATOR = "\x1e" + "\x1f" * 11


def _joined(*columns: str) -> str:
    row = f" || '{SEPARATOR}' || ".join(columns)
    return f"CAST(group_concat({row}, '{SEPARATOR}') AS BLOB)"


# This returns a single row, because each row is another wait for Python's interpreter lock.
# Its parameters are ?1 server, ?2 campaign, ?3 interaction, ?4 channel, ?5 a thread's parent and ?6 category.
LOAD = f"""
WITH home (id) AS (SELECT coalesce(
    (SELECT campaign FROM fights WHERE guild = ?1 AND channel = ?4),
    (SELECT campaign FROM places WHERE guild = ?1 AND id = ?4),
    (SELECT campaign FROM places WHERE guild = ?1 AND id = ?5),
    (SELECT campaign FROM places WHERE guild = ?1 AND id = ?6),
    0
)), here (id, home) AS MATERIALIZED (SELECT coalesce(?2, id), id FROM home)
SELECT here.id, home, due,
    (SELECT max(number) FROM entries WHERE guild = ?1),
    (SELECT min(number) FROM entries WHERE guild = ?1),
    (SELECT max(moment) FROM entries WHERE guild = ?1 AND campaign = here.id),
    (SELECT max(subject) FROM concerns WHERE guild = ?1 AND subject > 0),
    EXISTS (SELECT 1 FROM entries WHERE interaction = ?3),
    EXISTS (SELECT 1 FROM entries INDEXED BY entries_open WHERE guild = ?1 AND campaign = here.id AND open),
    (SELECT CAST(data AS BLOB) FROM servers WHERE guild = ?1),
    CAST(data AS BLOB),
    (SELECT {_joined("id", "unseen", "name", "data")} FROM characters WHERE guild = ?1 AND campaign = here.id),
    (SELECT {_joined("channel", "data")} FROM fights WHERE guild = ?1 AND campaign = here.id),
    (SELECT json_group_array(label) FROM set_aside WHERE guild = ?1 AND campaign = here.id AND NOT told)
FROM here LEFT JOIN campaigns ON guild = ?1 AND campaigns.id = here.id
"""
# Entries up to the moment :floor have been erased. The + keeps SQLite from choosing an index for that comparison.
SELECT = """
SELECT number, message, revision, shown, digest, people, CAST(data AS BLOB) FROM entries {}
WHERE guild = :guild AND campaign = :campaign AND +moment > :floor AND {}
"""

SAVE_SERVER = "INSERT INTO servers (guild, data) VALUES (?, ?) ON CONFLICT (guild) DO UPDATE SET data = excluded.data"
SAVE_CAMPAIGN = "REPLACE INTO campaigns VALUES (?, ?, ?, ?)"
SAVE_CHARACTER = "REPLACE INTO characters VALUES (?, ?, ?, ?, ?, ?)"
DELETE_CHARACTER = "DELETE FROM characters WHERE guild = ? AND campaign = ? AND id = ?"
SAVE_FIGHT = "REPLACE INTO fights VALUES (?, ?, ?, ?)"
DELETE_FIGHT = "DELETE FROM fights WHERE guild = ? AND channel = ?"
SAVE_ENCOUNTER = "REPLACE INTO encounters VALUES (?, ?, ?, ?, ?, ?)"
DELETE_ENCOUNTER = "DELETE FROM encounters WHERE guild = ? AND campaign = ? AND key = ?"
SAVE_THREAD = "REPLACE INTO threads VALUES (?, ?, ?, ?)"
SAVE_ENTRY = """
INSERT INTO entries (
    guild, number, campaign, channel, interaction, moment, actor, kind, state, audience, undoable, open,
    quiet, round, echoes, repeater, revision, concerns, people, data
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (guild, number) DO UPDATE SET
    moment = excluded.moment, actor = excluded.actor, state = excluded.state, undoable = excluded.undoable,
    open = excluded.open, quiet = excluded.quiet, revision = revision + excluded.revision,
    concerns = excluded.concerns, people = excluded.people, data = excluded.data
"""
# This continues FROM. The parameters are ?1 server, ?2 channel and ?3 the entry that began the turn there.
# Only the server's latest entries are searched, so that one busy channel cannot slow another.
NEWEST_CARD = """
entries WHERE guild = ?1 AND +channel = ?2 AND revision
AND number >= max(?3, (SELECT max(number) FROM entries WHERE guild = ?1) - 500) ORDER BY number DESC LIMIT 1
"""
# The newest card carries the turn's controls, so it is a live card too. ?4 lists the cards that are already behind.
TOUCH_NEWEST = f"""
UPDATE entries SET revision = revision + 1 WHERE (message IS NOT NULL OR revision > shown)
AND rowid = (SELECT rowid FROM {NEWEST_CARD}) AND number NOT IN (SELECT value FROM json_each(?4))
"""
# A live card is drawn from the table, so it falls behind without its entry being read or written.
# A card that was deleted, and that nobody needs, stays deleted.
# The parameters are ?1 server, ?2 entry number and ?3 whether to touch that card as well as the cards that repeat it.
TOUCH = """
UPDATE entries SET revision = revision + 1 WHERE (message IS NOT NULL OR revision > shown) AND rowid IN (
    SELECT rowid FROM entries WHERE guild = ?1 AND number = ?2 AND ?3
    UNION ALL SELECT rowid FROM entries WHERE guild = ?1 AND echoes = ?2 AND revision
)
"""
