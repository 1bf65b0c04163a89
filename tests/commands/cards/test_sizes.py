"""Shared turns, attacks, the GM's screen, fixes, holds and the lists, each at its largest."""

import json
import random

import pytest

from rules.core import limits
from tests.dice import every_die
from tests.reading import refused
from tests.simulator.helpers import long_name, private_channel

ARMED = {
    "rules": "triage",
    "dex": 30,
    "hp": 9999,
    "max_hp": 9999,
    "conditions": [{"name": long_name(n, "|"), "rounds": 9999} for n in range(limits.CONDITIONS)],
    "counters": [{"name": long_name(n, "~"), "max": 9999, "left": 9999} for n in range(limits.COUNTERS)],
    "weapons": [
        {"name": long_name(n, "`"), "damage": "25d1000 cold + 25d1000 fire", "magazine": 9999, "spares": 30}
        for n in range(limits.WEAPONS)
    ],
}
PARTY, FOES = [long_name(n) for n in range(25)], [long_name(n) for n in range(25, 100)]


async def bring_in(game, **more):
    sheets = [{**ARMED, "name": name, "player": f"<@{game.sam.id}>"} for name in PARTY]
    sheets += [{"name": name, "rules": "triage", "hostile": True, "hp": 9999, "max_hp": 9999} for name in FOES]
    file = json.dumps({"format": 1, "characters": sheets, **more}).encode()
    card = await game.gm("gm import", file=("a.json", file))
    assert "Imported 100" in card, card


@pytest.mark.slow
async def test_the_cards_of_a_fight_fit_at_their_largest(game):
    await bring_in(game)
    party, foes = ", ".join(PARTY), [", ".join(FOES[at : at + 25]) for at in (0, 25, 50)]
    hideout = await private_channel(game)
    await game.gm("gm settings", screen=hideout)
    board = await game.gm("fight start")
    for place, group in enumerate([foes[0], party, *foes[1:]]):
        await game.gm("fight join", target=group, initiative=12 - place, together=True)
    with every_die(game):
        await game.gm("sheet", target=PARTY[0])
        assert not refused(await game.gm("attack", target=FOES[-1], by=PARTY[0], mode="auto", volleys=10))
        hit = await game.gm("damage", target=party, amount="9999")
        assert "Apply" in (await game.gm("fix", entry=hit.number, amount="1")).buttons
        await game.gm("gm set", target=PARTY[0], hp=9999)
        await game.gm("fight next")
        for name in PARTY[1:6]:
            await game.sam("heal", target=name, amount="100d2", by=PARTY[0])
        assert not refused(await game.sam("attack", target=", ".join(FOES[25:35]), by=PARTY[0], mode="auto"))
        held = await game.gm("fight next")
        await game.gm.tap(held, "Go on regardless")
        turn = game.last
        assert "turn" in turn and (await game.sam.tap(turn, "Attack")).modal
        await game.gm.tap(board, "GM view")
        await game.sam("catchup")
        await game.gm("gm inbox")
    for post in (*game.posts(), *game.posts(hideout)):
        post.check_limits()


async def test_the_screen_fits_three_fights_and_its_waiting_rolls(game):
    await bring_in(game)
    hideout = await private_channel(game)
    for at in (0, 25, 50):
        channel = game.guild.create_text_channel(f"fight-{at}")
        await game.env.settle()
        await game.gm("fight start", channel=channel)
        for place, group in enumerate([FOES[at : at + 4], FOES[at + 4 : at + 25], PARTY[at // 3 : at // 3 + 6]]):
            await game.gm("fight join", channel=channel, target=", ".join(group), initiative=9 - place, together=True)
        await game.gm("fight next", channel=channel)
    with every_die(game):
        for name in PARTY[:5]:
            assert not refused(await game.sam("attack", target=FOES[0], by=name, mode="auto", volleys=10))
    await game.gm("gm settings", screen=hideout)
    (screen,) = game.posts(hideout)
    screen.check_limits()


async def test_the_lists_of_campaigns_and_encounters_fit_at_their_largest(game):
    guard = {"name": FOES[0], "rules": "triage", "hostile": True, "hp": 9, "max_hp": 9}
    await bring_in(game, encounters=[{"name": long_name(n), "characters": [guard]} for n in range(limits.ENCOUNTERS)])
    await game.gm("encounter list")
    for n in range(1, limits.CAMPAIGNS):
        await game.gm("campaign create", name=long_name(n))
    assert "049" in await game.gm("campaign list")


async def import_sheets(game, sheets):
    return await game.gm("gm import", file=("a.json", json.dumps({"format": 1, "characters": sheets}).encode()))


@pytest.mark.slow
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
