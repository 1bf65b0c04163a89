"""`make bench`: the real process against the loopback server. docs/performance.md has the method."""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from benchmarks import features, fights, growth, migration, servers, size, throughput, worst
from benchmarks.scale import Scale

PARTS = {
    "throughput": throughput.run,
    "features": features.run,
    "size": size.run,
    "growth": growth.run,
    "worst": worst.run,
    "migration": migration.run,
    "servers": servers.run,
    "fights": fights.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("part", nargs="?", choices=["all", *PARTS], default="all")
    for name, default in vars(Scale()).items():
        parser.add_argument(
            f"--{name.replace('_', '-')}", type=type(default), default=default, help="default: %(default)s"
        )
    arguments = vars(parser.parse_args())
    part = arguments.pop("part")
    for name in PARTS if part == "all" else [part]:
        print(f"\n## {name.capitalize()}", flush=True)
        start = time.perf_counter()
        # Beside the project, because /tmp is often in memory, where a sync costs nothing.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as scratch:
            asyncio.run(PARTS[name](Path(scratch).resolve(), Scale(**arguments)))
        print(f"\nThat took {time.perf_counter() - start:.0f} s.", flush=True)


if __name__ == "__main__":
    main()
