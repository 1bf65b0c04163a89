"""Large databases: a little real play, copied many times."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from benchmarks.baseline import SCHEMA
from bot.journal import lookup
from bot.journal.acting import actions
from bot.journal.characters import roster
from bot.journal.opening import Journal
from bot.journal.transaction import Caller
from bot.store.database import Database
from rules.core.actions import Damage
from rules.core.rolling.amount import parse
from rules.triage.forms import Operator
from tests.loopback.payloads import GM, guild_id

NAMES = [f"Operator {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
ENTRIES = 200
VERSION_1 = Path(__file__).parents[1] / "tests/releases/0.1.0/database.sqlite"


async def ours(path: Path, servers: int, entries: int = ENTRIES) -> None:
    first = guild_id(0)
    journal = Journal(Database(path), random.Random(0), time.time)
    await journal.database.open()
    for n in range(entries):
        async with journal.transaction(first, Caller(GM, "gm", first + 1, manages_server=True)) as transaction:
            if n < len(NAMES):
                roster.create(transaction, Operator(name=NAMES[n], con=10, max_hp=9999))
            else:
                actions.perform(
                    transaction, Damage(amount=parse("2d6+3")), [lookup.one(transaction, NAMES[n % len(NAMES)])]
                )
    await journal.database.close()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        db.execute("UPDATE entries SET shown = revision, message = number")
        db.execute("CREATE TEMP TABLE copies (id INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO copies VALUES (?)", [(guild_id(n),) for n in range(1, servers)])
        db.executescript(f"""
            INSERT INTO servers SELECT copies.id, left_at, data FROM servers, copies;
            INSERT INTO campaigns SELECT copies.id, campaigns.id, due, data FROM copies, campaigns;
            -- No two sheets are alike, or one server's would be found already parsed by another's.
            INSERT INTO characters SELECT copies.id, campaign, characters.id, unseen, name,
                json_set(data, '$.owner', copies.id + 5)
            FROM copies, characters;
            CREATE TEMP TABLE played AS SELECT * FROM entries;
            -- Interleaved, as years of play would leave them.
            INSERT INTO entries SELECT id, number, campaign, id + 1, id + number, moment, actor, kind, state, audience,
                undoable, open, quiet, round, echoes, repeater, revision, shown, digest, message, concerns,
                replace(people, {first + 1}, id + 1), data
            FROM played CROSS JOIN copies;
            PRAGMA journal_mode = WAL;
        """)


def by_release(source: Path, path: Path, servers: int) -> None:
    """The same database, as another checkout of the project writes it."""
    script = (
        f"import asyncio, pathlib, benchmarks.seed as s; asyncio.run(s.ours(pathlib.Path({str(path)!r}), {servers}))"
    )
    subprocess.run([sys.executable, "-c", script], cwd=source, check=True)


def baseline(path: Path, servers: int) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(SCHEMA)
        sheets = [(guild_id(n), name) for n in range(servers) for name in NAMES]
        db.executemany("INSERT INTO sheets VALUES (?, ?, 9999)", sheets)
        db.executemany("INSERT INTO log (guild, name, amount) VALUES (?, ?, 1)", sheets * (ENTRIES // len(NAMES)))


def version_1(path: Path, entries: int) -> None:
    """The database that release 0.1.0 recorded, with its log repeated."""
    shutil.copyfile(VERSION_1, path)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; CREATE TEMP TABLE played AS SELECT * FROM entries")
        ((played,),) = db.execute("SELECT count(*) FROM played")
        db.executemany(
            """
            INSERT INTO entries SELECT guild, number + ?1, channel, interaction + (?1 << 22), moment + ?1, actor, kind,
                state, audience, undoable, 0, revision, revision, message, concerns,
                json_set(data, '$.number', number + ?1, '$.made', moment + ?1, '$.moment', moment + ?1)
            FROM played WHERE number + ?1 <= ?2
            """,
            [(offset, entries) for offset in range(played, entries, played)],
        )
