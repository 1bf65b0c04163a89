"""`python -m tests.releases.record NAME` plays a campaign, and keeps what this version stored in a new folder."""

import asyncio
import json
import random
import sys
import tempfile
from pathlib import Path

from bot.store.copies import back_up
from tests.releases import surface
from tests.simulator.game import Game

STAT_BLOCK = """Cinder Newt
Small Elemental, Unaligned
AC 13
HP 44 (8d6 + 16)
STR 10 DEX 14 CON 14 INT 3 WIS 10 CHA 6
Resistances Fire
CR 1
Actions
Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage plus 3 (1d6) Fire damage.
"""


async def firefight(game):
    gm, sam, ana = game.gm, game.sam, game.ana
    await sam("create operator", name="Falke", con=11, level=3, max_hp=34, dex=14, resist="cold")
    await ana("create operator", name="Zoë 龍", con=12, wis=16, medicine=5)
    await gm("create hostile", name="Guard", hp=20, count=3, dr=2)
    await gm.react(await ana("character stock", item="ifak", count=2))
    await gm.react(await ana("character levelup"))
    await gm("character edit", target="Falke", con_save=2)
    await game.fight("Falke", "Guard 1", "Zoë 龍")
    await gm("fight next")
    await gm.react(await sam("damage", target="Guard 1-2", amount="2d6+3 piercing", crit=True))
    await gm.react(await sam("damage", target="Guard 3", amount="99"), "❌")
    await gm("damage", target="Zoë", amount="5")
    await gm("undo")
    await gm("damage", target="Falke", amount="34")
    await gm("fight next")
    await gm("fight next")
    await gm("fight next")
    await gm.react(await sam("deathsave", roll=8))
    await gm("stabilize", target="Falke", roll=15)
    await gm("heal", target="Falke", source="stim_pack", amount="20")
    await gm("condition add", target="Guard 1", name="Prone")
    await gm("condition remove", target="Guard 1", name="Prone")
    await gm("fight remove", target="Guard 1")
    await gm("fight end")
    await sam.tap(await gm("rest short"), "Spend a Hit Die")
    await gm("character delete", target="Guard 3")
    await sam("roll", dice="4d6dl1")


async def ambush(game):
    gm = game.gm
    await game.sam("create adventurer", name="Bob", hp=12, healing=2)
    await game.sam("character use", target="Falke")
    await gm("gm import", file=("wolves.csv", b"name,role,count\nWolf,common,2"))
    for kind in ("lost_eye", "lost_limb", "infected"):
        await gm("wound add", target="Bob", kind=kind)
    await gm("wound add", target="Bob", kind="custom", name="Bad knee", hit=1, drain=1)
    await gm("wound adapt", target="Bob", wound="lost_eye")
    await gm("wound cure", target="Bob", wound="lost_limb")
    await gm("treat", target="Bob", roll=15)
    await gm("rest long", target="Bob")
    await gm("damage", target="Bob", amount="11")
    await gm("damage", target="Wolf 1", amount="9")


async def preparation(game):
    """Leaves the first campaign's sheets as the other scenes expect them."""
    gm, sam = game.gm, game.sam
    await gm("create hostile", name="Raider", hp=18, count=2, ac=11)
    await gm("create hostile", name="Sniper", hp=9, hidden=True)
    await gm("weapon add", target="Falke, Raider 1-2, Sniper", name="M4", damage="4d4", magazine=30, spares=2)
    await gm("counter set", target="Falke", name="Action Surge", max=1, refill="short")
    await gm("encounter save", name="Ambush", target="Raider 1-2, Sniper")
    await gm("fight start", encounter="Ambush", hide="Sniper", surprised="Raider")
    await gm("fight next")
    shot = await sam("attack", target="Raider 1", mode="burst", roll=12)
    await gm.react(shot)
    await gm("damage", target="Falke", amount="30 stress")
    await gm.tap(await gm("fix", entry=shot.number, target="Raider 2"), "Apply")
    await gm("fight end")
    await sam("roll", dice="d20 adv Stealth", secret=True)
    await game.ana("away", days=1, deputy=sam.actor)
    await game.ana("away", days=0)
    other = game.guild.create_text_channel("other")
    await gm("campaign create", channel=other, name="Second")
    await sam("create adventurer", channel=other, name="Ivy", hp=9)


async def dungeon(game):
    """Leaves a spell that its caster still concentrates on, and a monster and a weapon in the library."""
    gm, sam, ana = game.gm, game.sam, game.ana
    await gm("gm import", file=("newt.txt", STAT_BLOCK.encode()))
    await gm("gm import", file=("arms.csv", b'Name,Damage,Misfire/Crit,Properties\nDart gun,2d4,1-2/20,"CQC, Ammo 6"'))
    await gm("create operator", name="Wren", con=14, level=5, designation="Marksman", weapons="Dart gun", str=8)
    wizard = {"class": "Wizard 5 / Cleric 1", "spells": "Shield, Fireball, Mage Armor, Protection from Energy"}
    await gm("create hero", name="Mira", int=16, con=14, weapons="Dagger +1", player=ana.actor, **wizard)
    await gm("create hero", name="Tor", str=16, weapons="Greataxe", player=sam.actor, **{"class": "Barbarian 5"})
    await gm("create monster", kind="Cinder Newt", name="Lizard")
    await gm("create monster", kind="Troll")
    await game.fight("Troll", "Mira", "Tor", "Lizard")
    await gm("fight next")
    await ana.tap(await gm("attack", by="Troll", weapon="Rend", target="Mira", roll=4), "Mira: Shield")
    await gm("fight next")
    await gm.react(await ana("cast", by="Mira", spell="Fireball", target="Troll, Lizard"))
    await gm("fight next")
    await gm("counter use", target="Tor", name="Rage")
    await gm.react(await sam("attack", by="Tor", target="Troll", roll=15))
    await gm("check", target="Wren", skill="Stealth")
    await gm("weapon edit", target="Wren", name="Dart gun", to_hit=6)
    await gm("fight end")
    await gm("cast", by="Mira", spell="Protection from Energy", type="fire", target="Tor")
    await sam("character use", target="Falke")
    await ana("character use", target="Zoë")


async def grove(game):
    """Leaves a druid in a shape, with a summons, a familiar, and a feature that the table taught."""
    gm, ana = game.gm, game.ana
    druid = {"class": "Druid 7", "species": "Dwarf", "subclass": "Land", "features": "Ring of Protection"}
    await gm("create hero", name="Fern", wis=18, ac=14, weapons="Club", player=ana.actor, **druid)
    await gm("feature add", target="Fern", name="Thorns", does="when I hit, I may: spend 1 use, +1d6 damage", uses=2)
    await gm("create monster", kind="Adult Red Dragon", name="Drake", lair=True)
    await game.fight("Fern", "Drake")
    await gm("fight next")
    await gm.react(await ana("cast", by="Fern", spell="Find Familiar", kind="Owl"))
    await gm.react(await ana("cast", by="Fern", spell="Giant Insect", kind="Wasp"))
    await ana("feature use", by="Fern", name="Wild Shape", kind="Crocodile")
    await gm.react(await ana("attack", by="Fern", target="Drake", extra="Thorns", roll=19))
    await gm("fight end")
    await ana("character use", target="Zoë")


async def cliffhanger(game):
    """Stops on a dying character's turn, with the clock running and a roll waiting."""
    gm = game.gm
    await gm("gm settings", natural_20="yellow", turn_hours=48)
    await gm("condition add", target="Zoë", name="Suppressed", rounds=2)
    await gm("heal", target="Zoë", source="temp", amount="4")
    await gm("gm set", target="Falke", hp=0, bleed="bleed", exhaustion=1, reason="A fall")
    await game.fight("Falke", "Guard 2", "Zoë 龍")
    await gm("fight next")
    await gm("fight pause")
    await gm("fight resume")
    await game.ana("damage", target="Wolf 2", amount="3")
    await gm("damage", target="Zoë", amount="9")


async def record(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        game = Game(Path(scratch, "corpsman.db"))
        game.dice.otherwise = random.Random(1)
        try:
            await game.start()
            for scene in (firefight, preparation, ambush, dungeon, grove, cliffhanger):
                await scene(game)
            for format_ in ("json", "csv"):
                (folder / f"export.{format_}").write_bytes((await game.gm("gm export", format=format_)).file)
            offered = {"commands": surface.commands(game.bot), "buttons": surface.buttons(game.bot)}
            (folder / "surface.json").write_text(json.dumps(offered, indent=1) + "\n")
            numbers = [number for (number,) in game.query("SELECT number FROM entries WHERE campaign = 0")]
            cards = await surface.cards(game, numbers)
            lines = (f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in cards.items())
            (folder.parent / "cards" / f"{folder.name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
            back_up(game.database, folder / "database.sqlite")
        finally:
            await game.stop()


if __name__ == "__main__":
    asyncio.run(record(Path(__file__).parent / sys.argv[1]))
