"""Each limit just past it, and each message at its largest. Every reply is checked against Discord's limits."""

import json
import random

from rules.core import limits
from tests.simulator.helpers import long_name


async def import_sheets(game, sheets):
    return await game.gm("gm import", file=("a.json", json.dumps({"format": 1, "characters": sheets}).encode()))


async def test_the_limits_on_characters_combatants_targets_and_files(game):
    sheets = [{"name": f"G {n}", "rules": "triage", "hostile": True, "hp": 9, "max_hp": 9} for n in range(1, 502)]
    assert (await import_sheets(game, sheets)).refuses("at most 500")
    assert "Imported 500" in await import_sheets(game, sheets[:500])
    assert (await game.sam("create operator", name="x", con=10)).refuses("at most 500")
    assert (await game.gm("damage", target="G 1-25, G 26", amount="1")).refuses("at most 25")
    await game.fight("G 1-25", "G 26-50", "G 51-75", "G 76-100")
    assert (await game.gm("fight join", target="G 101", initiative=1)).refuses("at most 100")
    assert (await game.gm("gm import", file=("a.csv", b" " * (limits.IMPORT_BYTES + 1)))).refuses("over 1 MB")
    for n in range(limits.CONDITIONS + 1):
        answer = await game.gm("condition add", target="G 1", name=f"c{n}")
    assert answer.refuses("the most allowed")


async def test_the_limits_on_wounds_and_reasons(band):
    for _ in range(limits.WOUNDS + 1):
        answer = await band.gm("wound add", target="Wolf", kind="lost_hearing")
    assert answer.refuses("20 wounds, the most allowed")
    assert (await band.gm("gm set", target="Bob", hp=1, reason="x" * 201)).refuses("at most 200")


async def test_every_kind_of_message_at_its_largest(game):
    game.dice.otherwise = random.Random(1)
    conditions = [{"name": long_name(n, "|"), "rounds": 9999} for n in range(20)]
    wound = {"kind": "custom", "hit": 9999, "perception": 9999, "drain": 499}
    big = {"hp": 9999, "max_hp": 9999, "conditions": conditions}
    triage = {"rules": "triage", "exhaustion": 6, "bleed": "major", "temp_hp": 9999, "dr": 9999, "resist": ["cold"]}
    wounds = {"rules": "wounds", "wounds": [{**wound, "name": long_name(n, "~")} for n in range(20)]}
    names = [long_name(n, "*😀"[n % 2]) for n in range(100)]
    await import_sheets(game, [{"name": name, **big, **(wounds if n % 3 else triage)} for n, name in enumerate(names)])
    groups = [", ".join(names[start : start + 25]) for start in range(0, 100, 25)]
    board = await game.gm("fight start")
    for group in groups:
        await game.gm("fight join", target=group)
    for _ in range(3):
        await game.gm("fight next")
    assert all(name[-3:] in board for name in names) and "◀" in board
    for target in (names[0], names[1], groups[0]):
        for _ in range(4):
            card = await game.sam("damage", target=target, amount="100d1000kh1+100d100kl1 cold", crit=True)
        await game.gm("gm inbox")
        await game.gm.react(card)
    await game.gm("undo")
    await game.gm("heal", target=groups[1], amount="200d1000")
    await game.gm("roll", dice="200d1000kl1")
    for name in names[:2]:
        await game.gm("sheet", target=name)
    for command in ("squad", "log", "forget", "gm settings", "fight end"):
        await game.gm(command)
    await game.ana("catchup")
    assert "Recap" in game.last
    await game.gm("rest short", target=groups[2])
    await game.gm("rest long", target=groups[2])
    await game.gm("damage", target="*" * limits.LIST_LENGTH, amount="1")
    assert await game.gm.suggest("damage", "target", f"{names[0]}, {names[2]}, ")
    for post in game.posts():
        post.check_limits()
    assert game.query("SELECT 1 FROM entries WHERE revision > shown") == []
