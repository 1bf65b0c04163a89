"""Every server in a Classic 5E fight at once, set up and played by real commands."""

import asyncio
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks import report
from benchmarks.classic import HEROES, MONSTERS
from benchmarks.running import running
from benchmarks.scale import Scale
from benchmarks.traffic import Event, send_all
from tests.loopback import payloads
from tests.loopback.server import Loopback

IN_FLIGHT = 20
TIMED = 500  # This many commands of each kind are sent one at a time, and then as many again all together.


def _set_up(server: Loopback, guild: int) -> list[Event]:
    heroes = [
        server.slash_event("create hero", guild=guild, name=name, level=10, con=14, max_hp=3000, **options)
        for name, options in HEROES.items()
    ]
    monsters = [server.slash_event("create monster", guild=guild, kind=kind, hp="3000") for kind in MONSTERS]
    return [
        *heroes,
        *monsters,
        server.slash_event("fight start", guild=guild),
        server.slash_event("fight join", guild=guild, target=", ".join([*HEROES, *MONSTERS])),
        server.slash_event("fight next", guild=guild),
    ]


def _suggest(guild: int, command: str, option: str, typed: str) -> Event:
    return payloads.interaction(4, guild, guild + 1, payloads.GM, payloads.command(command, {option: typed}, option))


def _commands(server: Loopback) -> dict[str, Callable[[int], Event]]:
    fireball = {"spell": "Fireball", "by": "Mirabel", "target": ", ".join(MONSTERS), "slot": 0}
    sneak_attack = {"by": "Pip", "target": "Troll", "advantage": "advantage"}
    polymorph = {"spell": "Polymorph", "by": "Mirabel", "target": "Torvald", "kind": "Giant Ape", "slot": 0}
    summons = {"spell": "Summon Dragon", "by": "Mirabel", "kind": "fire", "slot": 0}
    return {
        "/damage": lambda guild: server.slash_event("damage", guild=guild, target="Pip", amount="1"),
        "A Troll's Multiattack": lambda guild: server.slash_event("attack", guild=guild, by="Troll", target="Pip"),
        "Fireball at four": lambda guild: server.slash_event("cast", guild=guild, **fireball),
        "A Sneak Attack": lambda guild: server.slash_event("attack", guild=guild, **sneak_attack),
        "Polymorph on an ally": lambda guild: server.slash_event("cast", guild=guild, **polymorph),
        "Summon Dragon": lambda guild: server.slash_event("cast", guild=guild, **summons),
        "/fight next": lambda guild: server.slash_event("fight next", guild=guild),
        "Suggesting a target": lambda guild: _suggest(guild, "damage", "target", "t"),
        "Suggesting a spell": lambda guild: _suggest(guild, "cast", "spell", "fi"),
        "Suggesting a monster": lambda guild: _suggest(guild, "create monster", "kind", "dra"),
    }


async def _open_fights(server: Loopback) -> None:
    waiting = list(server.guilds)

    async def open_next() -> None:
        while waiting:
            for event in _set_up(server, waiting.pop()):
                await server.answer_to(event)

    await asyncio.gather(*(open_next() for _ in range(IN_FLIGHT)))


async def run(folder: Path, scale: Scale) -> None:
    chance, rows = random.Random(0), []
    async with running(Loopback(scale.servers), folder / "fights.db") as process:
        server = process.server
        await _open_fights(server)
        await process.caught_up()
        assert process.query("SELECT count(*) FROM fights") == [(scale.servers,)]
        for name, make in _commands(server).items():
            alone, together = ([make(chance.choice(server.guilds)) for _ in range(TIMED)] for _ in range(2))
            percentiles = statistics.quantiles(await send_all(server, alone, 1), n=100)
            start = time.perf_counter()
            await send_all(server, together, IN_FLIGHT)
            await process.caught_up()
            rate = TIMED / (time.perf_counter() - start)
            rows.append([name, f"{percentiles[49] * 1000:.1f}", f"{percentiles[94] * 1000:.1f}", f"{rate:,.0f}"])
        report.table([f"{scale.servers:,} fights", "Median, ms", "p95, ms", "A second"], rows)
        print(f"\nPeak memory: {process.megabytes():.0f} MB")
