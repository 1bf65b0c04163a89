"""A process and its loopback server, and the files that it keeps."""

import sqlite3
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from tests.loopback.process import ROOT, Process
from tests.loopback.server import Loopback


@asynccontextmanager
async def running(
    server: Loopback,
    database: Path,
    module: str = "bot.cli",
    constants: dict[str, float] | None = None,
    source: Path = ROOT,
) -> AsyncIterator[Process]:
    async with server:
        process = Process(server, database, module, constants=constants, source=source)
        try:
            await process.start()
            yield process
        finally:
            await process.kill()
        assert "Traceback" not in process.output, process.output


@contextmanager
def ram_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="corpsman-bench-", dir="/dev/shm") as folder:
        yield Path(folder)


def checked_out(commit: str, folder: Path) -> Path:
    """The project as it was at a commit. It runs on the libraries that are installed now."""
    source = folder / "source"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, source], check=True)
    subprocess.run(["git", "-C", source, "checkout", "--quiet", commit], check=True)
    return source


def checkpoint(database: Path) -> None:
    """Afterwards the one file holds everything."""
    with closing(sqlite3.connect(database)) as db:
        ((busy, *_),) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert not busy


def bytes_on_disk(database: Path) -> int:
    return sum(path.stat().st_size for path in (database, Path(f"{database}-wal")) if path.exists())
