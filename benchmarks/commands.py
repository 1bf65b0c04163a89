"""The ordinary commands, given in a server from histories.py. Each answer is checked, since a refusal is quick."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from benchmarks.game import Game, Message
from benchmarks.histories import IDLER
from tests.loopback import payloads
from tests.loopback.messages import text
from tests.loopback.payloads import GM, SAM

Measure = Callable[[str], AbstractAsyncContextManager[None]]

STRANGER = SAM + 50
# Of the fight under way, and within the reach of /fix.
_OLDEST_HIT = """
SELECT min(number) FROM entries WHERE kind = 'attack' AND state = 'applied' AND number > (
    SELECT max(max(number) - 190, max(number * (kind = 'fight_start'))) FROM entries
)
"""


def _expect(words: str, answer: Message) -> None:
    assert words in text(answer), text(answer)


async def repeatable(game: Game, measure: Measure) -> None:
    server = game.server
    hits = []
    for _ in range(4):
        async with measure("/damage"):
            hits.append(await game.do("damage", target="Falke", amount="1"))
    async with measure("/undo by a GM"):
        _expect("Undone", await game.do("undo"))
    async with measure("/undo with nothing to undo"):
        _expect("nothing to undo", await server.slash("undo", who=STRANGER))
    number = int(hits[0]["embeds"][0]["footer"]["text"].split()[0].lstrip("#"))
    async with measure("/fix"):
        preview = await game.do("fix", entry=number, amount="2")
    async with measure("/fix: Apply"):
        _expect("Fixed", await server.click(preview, "Apply"))
    ((oldest,),) = game.process.query(_OLDEST_HIT)
    async with measure("/fix, far back"):
        preview = await game.do("fix", entry=oldest)
    async with measure("/fix, far back: Apply"):
        _expect("Taken out", await server.click(preview, "Apply"))
    async with measure("autocomplete"):
        typing = payloads.command("damage", {"target": "gu"}, "target")
        assert (await server.answer_to(payloads.interaction(4, server.guild, server.channel, GM, typing)))["choices"]
    async with measure("/gm export"):
        _expect("reads this file back", await server.slash("gm export"))
    others: dict[str, tuple[str, dict[str, object]]] = {
        "/squad": ("squad", {}),
        "/fight next": ("fight next", {}),
        "/log": ("log", {}),
        "/log target": ("log", {"target": "Falke"}),
        "/log target, long idle": ("log", {"target": IDLER}),
        "/catchup, never acted": ("catchup", {"who": STRANGER}),
        "/recap": ("recap", {}),
        "/recap, idle fight": ("recap", {"channel": server.channel + 1}),
    }
    for name, (command, options) in others.items():
        async with measure(name):
            await game.do(command, **options)


async def final(game: Game, measure: Measure) -> None:
    """These leave the server empty."""
    server = game.server
    async with measure("/fight end"):
        await game.do("fight end")
    await game.do("encounter save", name="Gate", target="Guard 1-4")
    async with measure("/encounter load, of 80"):
        _expect("80 characters", await server.slash("encounter load", name="Gate", count=20))
    question = await server.slash("forget", who=SAM)
    async with measure("/forget"):
        _expect("you are out of the log", await server.click(question, "Forget me", SAM))
    question = await server.slash("gm erase")
    async with measure("/gm erase"):
        _expect("is erased", await server.click(question, "Erase everything"))
