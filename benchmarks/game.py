"""One server, played by its commands against the probed process."""

import asyncio
import json
import re
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from benchmarks.probe import readings_of
from benchmarks.running import checkpoint, running
from tests.loopback.haste import CONSTANTS
from tests.loopback.messages import LOADING, text
from tests.loopback.payloads import EVERYTHING, SAM, channel
from tests.loopback.process import Process
from tests.loopback.server import Loopback

Message = dict[str, Any]

PATIENCE = 300
# For setting a scene: nobody is slowed down, and a board waits long enough to be drawn only now and then.
HURRIED = CONSTANTS | {"bot.interactions.flood.MOST": 10**9, "bot.posting.FOLD": 0.1}
ATTACH_FILES = 1 << 15
PLAYERS = [SAM + n for n in range(4)]
CALL_SIGNS = ["Falke", "Doc Halloran", "Marguerite", "Okonkwo"]


async def soon(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


class Server(Loopback):
    _granted = EVERYTHING

    async def forbid_charts(self) -> None:
        """Which saves the wait for matplotlib."""
        self._granted &= ~ATTACH_FILES
        await self.emit("CHANNEL_UPDATE", channel(self.guild, self.channel, denied=ATTACH_FILES))

    def slash_event(self, name: str, /, **options: Any) -> Message:
        return super().slash_event(name, permissions=self._granted, **options)

    async def answer_to(self, event: Message) -> Message:
        """The answer itself, even after a deferral."""
        answer = await super().answer_to(event)
        if answer.get("callback") != 5:
            return answer
        message = self._interactions[event["id"]].original
        await soon(lambda: not message["flags"] & LOADING)
        return message


class Game:
    def __init__(self, process: Process) -> None:
        self.process, self.server = process, process.server

    async def do(self, command: str, /, **options: object) -> Message:
        """Fails if the command is refused."""
        answer = await self.server.slash(command, **options)
        assert answer["embeds"] or "Sorry for the wait" in answer["content"], (command, options, answer["content"])
        return answer

    async def readings(self) -> dict[str, float]:
        """The highest since the last call, once every card is up to date."""
        await self.process.caught_up()
        path = readings_of(self.process.database)
        path.unlink(missing_ok=True)
        self.process.child.send_signal(signal.SIGUSR1)
        await soon(path.exists)
        return json.loads(path.read_text())

    @property
    def entries(self) -> int:
        return self.process.query("SELECT count(*) FROM entries")[0][0]

    async def muster(self, operators: int, hostiles: int) -> None:
        """Everyone has a rifle and a pistol, and the HP to last."""
        for name, player in _operators(operators).items():
            await self.do("create operator", who=player, name=name, con=13, dex=16, level=5, max_hp=900, ac=15, dr=1)
        for at in range(0, hostiles, 20):
            await self.do("create hostile", name="Guard", hp=900, ac=13, dex=12, count=min(20, hostiles - at))
        for name in (*_operators(operators), *_hostiles(hostiles)):
            await self.do("weapon add", target=name, name="Rifle", damage="2d8")
            await self.do("weapon add", target=name, name="Pistol", damage="2d6")

    async def begin_fight(self, operators: int, hostiles: int) -> None:
        await self.do("fight start")
        names = [*_operators(operators), *_hostiles(hostiles)]
        for at in range(0, len(names), 4):
            await self.do("fight join", target=", ".join(names[at : at + 4]))

    async def play(self, operators: int, hostiles: int, rounds: int, attack_every: int = 1) -> None:
        """Whoever's turn it is attacks the other side. The GM confirms each player's roll."""
        players, guards = _operators(operators), _hostiles(hostiles)
        for turn in range(rounds * (operators + hostiles)):
            card = await self.do("fight next")
            if turn % attack_every:
                continue
            acting = re.search(rf"({'|'.join([*players, *guards])})'s turn", text(card))
            assert acting, text(card)
            name, volley = acting[1], turn // attack_every
            if name in players:
                await self.confirm(
                    await self.do("attack", who=players[name], by=name, target=guards[volley % hostiles])
                )
            else:
                await self.do("attack", by=name, target=list(players)[volley % operators])

    async def confirm(self, card: Message) -> None:
        if self.process.query("SELECT 1 FROM entries INDEXED BY entries_open WHERE open AND state = 'waiting'"):
            await soon(lambda: len(self.server.reactions[card["id"]]) == 2)
            await self.server.react(card, "✅")
            await soon(lambda: "confirmed by" in text(card))


def _operators(count: int) -> dict[str, int]:
    """Each with its player."""
    return {
        f"{CALL_SIGNS[n % 4]} {'ABCDEFGHIJ'[n // 4]}" if n >= 4 else CALL_SIGNS[n]: PLAYERS[n % 4] for n in range(count)
    }


def _hostiles(count: int) -> list[str]:
    return [f"Guard {n + 1}" for n in range(count)]


@asynccontextmanager
async def playing(
    database: Path, constants: dict[str, float] | None = HURRIED, module: str = "benchmarks.probe"
) -> AsyncIterator[Game]:
    """Without `constants`, the bot keeps its real pauses. It leaves a single file, with every card up to date."""
    async with running(Server(), database, module, constants) as process:
        yield Game(process)
        await process.caught_up()
    checkpoint(database)
