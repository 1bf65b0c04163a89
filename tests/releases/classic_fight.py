"""`python -m tests.releases.classic_fight NAME` adds a Classic 5E fight, half played, to a release's folder."""

import asyncio
import json
import random
import sys
import tempfile
from pathlib import Path

from bot.store.copies import back_up
from tests.simulator.game import Game


async def play(game):
    """Gives the numbers of the cards that a test can go on from."""
    gm, sam, ana = game.gm, game.sam, game.ana
    await sam("create hero", name="Tor", str=16, weapons="Greataxe", **{"class": "Barbarian 5"})
    await sam("create hero", name="Pip", dex=18, weapons="Rapier", **{"class": "Rogue 5"})
    await ana("create hero", name="Vex", cha=16, spells="Hex, Eldritch Blast", **{"class": "Warlock 5"})
    await ana("create hero", name="Mira", int=16, dex=14, spells="Shield", **{"class": "Wizard 5"})
    await gm("create monster", kind="Ogre", hp="200")
    await game.fight("Tor", "Vex", "Ogre", "Pip", "Mira")
    await gm("fight next")
    mistake = await gm("damage", target="Ogre", amount="30")
    await sam("counter use", target="Tor", name="Rage")
    game.roll(15, 7)
    await gm.react(await sam("attack", by="Tor", target="Ogre"))
    await gm("fight next")
    await gm.react(await ana("cast", by="Vex", spell="Hex", target="Ogre"))
    game.roll(15, 8, 3, 16, 9, 4)
    await gm.react(await ana("cast", by="Vex", spell="Eldritch Blast", target="Ogre"))
    await gm("fight next")
    game.roll(8, 5, 6)
    blow = await gm("attack", by="Ogre", target="Mira", weapon="Greatclub")
    await gm("fight next")
    game.roll(15, 5, 2, 3, 4)
    sneak = await sam("attack", by="Pip", target="Ogre", extra="Sneak Attack")
    shield = next(control["custom_id"] for control in blow.controls if control.get("label") == "Mira: Shield")
    return {"mistake": mistake.number, "blow": blow.number, "sneak": sneak.number, "shield": shield}


async def record(folder):
    with tempfile.TemporaryDirectory() as scratch:
        game = Game(Path(scratch, "corpsman.db"))
        game.dice.otherwise = random.Random(1)
        try:
            await game.start()
            (folder / "classic-fight.json").write_text(json.dumps(await play(game), indent=1) + "\n")
            back_up(game.database, folder / "classic-fight.sqlite")
        finally:
            await game.stop()


if __name__ == "__main__":
    asyncio.run(record(Path(__file__).parent / sys.argv[1]))
