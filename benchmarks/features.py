"""An attack by a hero with many features, beside the last release's, and the first use of the tables."""

import asyncio
import statistics
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks import report
from benchmarks.running import checked_out, running
from benchmarks.scale import Scale
from benchmarks.traffic import send_all
from tests.loopback.process import ROOT
from tests.loopback.server import Loopback

SERVERS, TURNS = 20, 15
TARGET = 1.25
PLAIN = {"name": "Tor", "class": "Fighter", "level": 10, "str": 18, "weapons": "Maul"}
# With the class's, the subclass's and the species' own, that makes 25 that have rules.
WHOLE = PLAIN | {
    "subclass": "Champion",
    "species": "Dwarf",
    "features": "Great Weapon Fighting, Defense, Savage Attacker, Alert, Grappler, Ring of Protection, "
    "Sentinel Shield, Boots of Elvenkind, Amulet of Health, Cloak of Displacement, Stone of Good Luck, Ring of Evasion",
}


async def _ready(server: Loopback, hero: dict[str, object]) -> None:
    for guild in server.guilds:
        await server.answer_to(server.slash_event("create hero", guild=guild, **hero))
        await server.answer_to(server.slash_event("create monster", guild=guild, kind="Ogre", hp="9000"))


async def _longest_wait(server: Loopback, first: asyncio.Future[object]) -> float:
    """How long another server's /help takes, at worst, while the first hero is being made."""
    waits = []
    while not first.done():
        waits += await send_all(server, [server.slash_event("help", guild=server.guilds[-1])], 1)
    return max(waits)


async def run(folder: Path, scale: Scale) -> None:
    sources = {"Release": checked_out(scale.release, folder), "Corpsman": ROOT}
    times: dict[str, list[float]] = {name: [] for name in sources}
    async with AsyncExitStack() as stack:
        servers = {}
        for name, source in sources.items():
            process = running(Loopback(SERVERS, remember=False), folder / f"{name}.db", source=source)
            servers[name] = (await stack.enter_async_context(process)).server
        ours = servers["Corpsman"]
        event = ours.slash_event("create hero", guild=ours.guilds[0], **WHOLE | {"name": "First", "spells": "Bless"})
        stall = await _longest_wait(ours, asyncio.ensure_future(ours.answer_to(event)))
        await _ready(servers["Release"], PLAIN)
        await _ready(ours, WHOLE)
        for _ in range(TURNS):
            for name, server in servers.items():
                attacks = [
                    server.slash_event("attack", guild=guild, by="Tor", target="Ogre") for guild in server.guilds
                ]
                times[name] += await send_all(server, attacks, 1)
    release, now = (statistics.median(times[name]) * 1000 for name in sources)
    report.table(
        ["", "Release", "Corpsman", "Ratio", "Target"],
        [["An attack's median, ms", f"{release:.1f}", f"{now:.1f}", f"{now / release:.2f}", f"at most {TARGET}"]],
    )
    print(f"\nThe longest that another server waited for the first use of the tables: {stall * 1000:.0f} ms")
