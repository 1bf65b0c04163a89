"""Each input at its limit and past it: what the worst single command costs every other server."""

import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks import extremes, report, texts
from benchmarks.game import PLAYERS, Game, Message, playing
from benchmarks.scale import Scale
from bot.transfer import grid
from rules.core import limits
from tests.loopback import payloads
from tests.loopback.messages import text
from tests.loopback.payloads import GM, SAM

MOST_STALL, MOST_MEMORY = 250, 250  # Milliseconds, and megabytes.


class Case:
    """One fresh process, and the rows of the table that it fills."""

    def __init__(self, game: Game, rows: list[list[str]]) -> None:
        self.game, self.server, self._rows = game, game.server, rows

    async def measure(self, name: str, answering: Callable[[], Awaitable[Message]], expected: str) -> Message:
        await self.game.readings()
        self.game.process.forget_peak_memory()
        start = time.perf_counter()
        answer = await answering()
        seconds = time.perf_counter() - start
        if "choices" not in answer and "custom_id" not in answer:
            assert expected in text(answer) or "Done, as" in text(answer), (name, text(answer)[:300])
        stall, memory = (await self.game.readings())["stall"] * 1000, self.game.process.megabytes()
        figures = [f"{seconds * 1000:,.0f}", report.against(stall, MOST_STALL), report.against(memory, MOST_MEMORY)]
        self._rows.append([name, *figures])
        return answer

    async def slash(self, name: str, command: str, expected: str, /, **options: object) -> Message:
        return await self.measure(name, lambda: self.server.slash(command, **options), expected)

    async def upload(self, name: str, filename: str, data: bytes, expected: str, command: str = "gm import") -> None:
        event = self.server.upload_event(command, filename, data)
        await self.measure(name, lambda: self.server.answer_to(event), expected)

    async def suggest(self, name: str, typed: str) -> None:
        typing = payloads.command("damage", {"target": typed}, "target")
        event = payloads.interaction(4, self.server.guild, self.server.channel, GM, typing)
        await self.measure(name, lambda: self.server.answer_to(event), "")

    def newest(self, kind: str) -> int:
        return self.game.process.query("SELECT max(number) FROM entries WHERE kind = ?", kind)[0][0]


async def _costly_files(case: Case) -> None:
    await case.upload("A workbook with row 10¹²", "a.xlsx", extremes.with_far_row(), "rows")
    await case.upload("A workbook with XML entities", "a.xlsx", extremes.with_entities(), "cannot be read")
    row = b'<row r="3">' + b'<c t="n"/>' * (grid.TAGS_OF_CELLS - 100) + b"</row>"
    await case.upload("A workbook with the most cells in one row", "a.xlsx", extremes.with_rows(row), "Imported")
    await case.game.do("undo")
    await case.upload("A workbook with the most styles", "a.xlsx", extremes.with_styles(grid.OTHER_TAGS - 1000), "Imp")
    await case.upload("5,000,000 empty records", "a.json.gz", extremes.empty_records(5_000_000), "at most")
    most = limits.FILE_VALUES // 2 - 9
    await case.upload(f"{most:,} empty records", "a.json.gz", extremes.empty_records(most), "at most 500")
    rows = "Name,HP,Count\n" + "Guard,9,25\n" * (limits.ROWS - 1)
    await case.upload("2,000 rows of 25 each", "a.csv", rows.encode(), "at most 500")


async def _long_texts(case: Case) -> None:
    for name, (command, filename, make, expected) in texts.CASES.items():
        await case.upload(name, filename, make(), expected, command)


async def _tiny_records(case: Case) -> None:
    records = [{"a": texts.WIDE + "a" * 6}] * (limits.FILE_VALUES // 2 - 9)
    await case.upload(f"{len(records):,} records of one word", "a.json.gz", texts.export(records), "far more")


async def _tiny_words(case: Case) -> None:
    records = [{"a": [texts.WIDE + "a" * 3] * 1000}] * (limits.FILE_VALUES // 1003)
    await case.upload("1,500,000 words in lists", "a.json.gz", texts.export(records), "far more")


async def _long_lists(case: Case) -> None:
    guards = [extremes.plain(f"Guard {n + 1}", hostile=True) for n in range(limits.CHARACTERS)]
    await case.upload("Importing 500", "a.json.gz", extremes.export(guards, []), "Imported 500")
    ranges = ", ".join(f"Guard {n + 1}-{n + 25}" for n in range(400))[:6000]
    await case.slash("6,000 characters of ranges", "damage", "at most", who=SAM, target=ranges, amount="1")
    await case.suggest("The same, in autocomplete", ranges)
    alike = ", ".join(f"Guard {'0' * (n % 9)}1-{25 - n // 9}" for n in range(limits.COMBATANTS))
    await case.slash("100 ranges of the same 25", "damage", "25 characters", target=alike, amount="1")


async def _fullest_campaign(case: Case) -> None:
    party = [extremes.laden(f"Operator {n + 1}", player=f"<@{SAM}>") for n in range(limits.COMBATANTS)]
    guards = [extremes.laden(f"Guard {n + 1}", hostile=True) for n in range(limits.CHARACTERS - len(party))]
    armed = {"hostile": True, "weapons": extremes.laden("")["weapons"][:3]}
    library = [[extremes.plain(f"Raider {n + 1}", **armed) for n in range(100)] for _ in range(20)]
    await case.upload("Importing the fullest campaign", "a.json.gz", extremes.export(party + guards, library), "Imp")
    await case.slash("/log after that", "log", "Imported")
    await case.slash("/catchup after that", "catchup", "The party", who=SAM)
    await case.slash("/squad", "squad", "The party")
    await case.suggest("Autocomplete", "gu")
    await case.slash("/gm export as CSV", "gm export", "reads this file", format="csv")
    await case.slash("/gm export", "gm export", "reads this file")
    exported = case.server.last_upload
    await case.slash("/undo of the import", "undo", "Undone")
    name = "corpsman.json" if exported.startswith(b"{") else "corpsman.json.gz"
    await case.upload("Importing that export", name, exported, "Imported 500 characters and 20 encounters")


async def _largest_party(case: Case) -> None:
    party = [extremes.laden(f"Operator {n + 1}", player=f"<@{SAM}>") for n in range(limits.COMBATANTS)]
    await case.upload("Importing a party of 100", "a.json.gz", extremes.export(party, []), "Imported")
    await case.game.do("fight start")
    await case.slash("100 join together", "fight join", "100 characters", target="party", together=True)
    await case.slash("Their turn", "fight next", "Round 1")
    await case.slash("200 dice at 100", "damage", "100 characters", target="party", amount="200d10 cold")
    hit = case.newest("damage")
    for player in PLAYERS[1:3]:
        await case.slash("A roll at 100 that waits", "heal", "Waiting", who=player, target="party", amount="200d2")
    await case.slash("Their next turn, with those waiting", "fight next", "Round 2")
    inbox = await case.slash("/gm inbox", "gm inbox", "2 waiting")
    await case.measure("Confirm all", lambda: case.server.click(inbox, "Confirm all"), "2 rolls confirmed")
    await case.slash("Opening the hit on 100 whole", "log", "100 characters", entry=hit)
    preview = await case.slash("/fix of the hit on 100", "fix", "Preview", entry=hit, amount="1")
    await case.measure("Apply", lambda: case.server.click(preview, "Apply"), "Fixed")
    await case.slash("/log after that", "log", "Fixed")
    await case.slash("/undo of the fix", "undo", "Undone")
    await case.slash("/recap of 100", "recap", "Recap")


async def _largest_load(case: Case) -> None:
    guards = [extremes.laden(f"Guard {n + 1}", hostile=True) for n in range(limits.COMBATANTS)]
    await case.upload("Importing an encounter of 100", "a.json.gz", extremes.export([], [guards]), "Imported")
    await case.slash("Starting it", "fight start", "Roll initiative", encounter="Encounter 1")
    turn = await case.game.do("fight next")
    await case.measure("The Attack form of a turn that 100 share", lambda: case.server.click(turn, "Attack"), "")
    group = {"by": "Guard 1-25", "target": "Guard 26-50", "mode": "auto", "bonus": 50}
    await case.slash("25 attack as one, with 50 dice each", "attack", "attack", **group)
    await case.slash("Loading 400 more", "encounter load", "400 characters", name="Encounter 1", count=4)


async def _latest_confirmation(case: Case) -> None:
    """Two conditions wait while as many attacks follow as can be played again."""
    guards = [extremes.laden(f"Guard {n + 1}", hostile=True) for n in range(2 * limits.GROUP)]
    for guard in guards:
        guard["conditions"] = guard["conditions"][1:]
        guard["weapons"][0]["damage"] = "2d6"
    await case.server.answer_to(case.server.upload_event("gm import", "a.json.gz", extremes.export(guards, [])))
    for targets in ("Guard 26-40", "Guard 41-50"):
        await case.server.slash("condition add", who=SAM, target=targets, name="Restrained")
    for number in range(limits.FIX_DEPTH - 10):
        await case.game.do("attack", by=f"Guard {number % 25 + 1}", target=f"Guard {number % 25 + 26}")
    inbox = await case.game.do("gm inbox")
    name = f"Confirming two conditions that {limits.FIX_DEPTH - 10} attacks have followed"
    await case.measure(name, lambda: case.server.click(inbox, "Confirm all"), "confirmed")
    assert case.newest("fix")


async def run(folder: Path, scale: Scale) -> None:
    rows: list[list[str]] = []
    for play in (
        _costly_files,
        _long_texts,
        _tiny_records,
        _tiny_words,
        _long_lists,
        _fullest_campaign,
        _largest_party,
        _largest_load,
        _latest_confirmation,
    ):
        async with playing(folder / f"{play.__name__}.db", constants=None) as game:
            await play(Case(game, rows))
    report.table(["Command", "Answer, ms", "Longest stall, ms", "Peak memory, MB"], rows)
