"""The probed process, measuring the shared lock's holds in SQLite instructions, which no busy machine changes."""

from benchmarks import probe
from bot.store.database import Database

GRAIN = 20
_done = 0


def _count():
    global _done
    _done += GRAIN


def main(arguments):
    plain_open = Database.open

    async def counting_open(database):
        await plain_open(database)
        await database._connection().set_progress_handler(_count, GRAIN)

    Database.open = counting_open
    return probe.main(arguments, clock=lambda: _done)
