"""What the simulated people do. Every card comes from the bot."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.demo.stage import GM, Stage
from bot.demo.tour import Step


@dataclass(frozen=True)
class Scene:
    opening: Callable[[Stage], Awaitable[int]]  # It stops mid-fight, and returns the entry that the tour changes.
    ending: Callable[[Stage, int], Awaitable[None]]
    to_try: tuple[Step, ...]  # Each step of the tour works whatever the dice.


async def _start_ambush(stage: Stage, enemies: str, lurker: str) -> None:
    await stage.type(GM, "encounter save", name="Ambush", target=f"{enemies}, {lurker}")
    await stage.type(GM, "gm settings", turn_hours=24, screen=stage.screen)
    await stage.type(GM, "fight start", encounter="Ambush", hide=lurker)
    await stage.type(GM, "fight join", target=enemies, initiative=20, together=True)
    await stage.type(GM, "fight join", target=lurker, initiative=5)


async def _firefight(stage: Stage) -> int:
    leader = {"designation": "Unit Leader", "features": "Defense"}
    await stage.type("Sam", "create operator", name="Falke", con=11, level=3, max_hp=34, dex=14, dr=2)
    await stage.type("Ana", "create operator", name="Doc", con=12, level=3, wis=16, designation="Combat Medic")
    await stage.type("Lee", "create operator", name="Brick", con=16, level=3, dex=16, dr=3)
    await stage.type("Max", "create operator", name="Wren", con=10, level=3, dex=17, cha=16, **leader)
    await stage.type(GM, "create hostile", name="Guard", hp=24, count=5, dr=1, ac=11)
    await stage.type(GM, "create hostile", name="Sniper", hp=14, dex=18, hidden=True)
    await stage.type(GM, "weapon add", target="party", name="Carbine", damage="3d4", magazine=30, spares=3)
    frag = {"name": "Frag", "damage": "2d8 force + 2d8 piercing", "magazine": 2, "blast": True}
    await stage.type(GM, "weapon add", target="party", **frag)
    await stage.type(GM, "weapon add", target="Guard 1-5, Sniper", name="Rifle", damage="2d6")
    await _start_ambush(stage, "Guard 1-5", "Sniper")
    await stage.type(GM, "fight join", target="Brick", initiative=18)
    await stage.type(GM, "fight join", target="Falke", initiative=17)
    await stage.type(GM, "fight join", target="Doc, Wren", initiative=14)
    await stage.type(GM, "fight next")
    mistake = await stage.type(GM, "damage", target="Falke", amount="36")
    await stage.type(GM, "fight show")
    await stage.type(GM, "fight next")
    return mistake


async def _after_the_firefight(stage: Stage, mistake: int) -> None:
    await stage.type("Lee", "attack", target="Guard 1", mode="burst")
    await stage.confirm()
    await stage.tap("Lee", "End turn")
    await stage.tap("Sam", "Roll death save")
    await stage.confirm()
    await stage.tap("Sam", "End turn")
    await stage.type("Max", "attack", target="Guard 1-3", weapon="Frag")
    await stage.confirm()
    await stage.type(GM, "fix", entry=mistake, amount="16")
    await stage.tap(GM, "Apply")
    await stage.type("Max", "feature use", name="Take Cover", target="Falke, Doc")
    await stage.type(GM, "fight end")
    await stage.type(GM, "rest short")
    await stage.tap("Sam", "Spend a Hit Die")
    await stage.type(GM, "rest long")


async def _ambush(stage: Stage) -> int:
    await stage.type("Sam", "create adventurer", name="Bob", hp=12)
    await stage.type("Ana", "create adventurer", name="Mira", strength=1, healing=4)
    await stage.type("Lee", "create adventurer", name="Tor", strength=3)
    await stage.type("Max", "create adventurer", name="Ivy")
    await stage.type(GM, "create creature", name="Wolf", role="common", count=3)
    await stage.type(GM, "create creature", name="Witch", role="strong", hidden=True)
    await stage.type(GM, "weapon add", target="party", name="Axe", damage="1d6+2", to_hit=3)
    await stage.type(GM, "weapon add", target="Wolf 1-3", name="Bite", damage="1d4", to_hit=2)
    await _start_ambush(stage, "Wolf 1-3", "Witch")
    await stage.type(GM, "fight join", target="party", initiative=14, together=True)
    await stage.type(GM, "fight next")
    mistake = await stage.type(GM, "damage", target="Bob", amount="6")
    await stage.type(GM, "fight show")
    await stage.type(GM, "fight next")
    await stage.type("Lee", "attack", target="Wolf 1")
    await stage.type(GM, "damage", target="Bob", amount="5")
    return mistake


async def _after_the_ambush(stage: Stage, mistake: int) -> None:
    await stage.confirm()
    await stage.type(GM, "wound add", target="Bob", kind="ruptured_organ")
    await stage.type("Ana", "treat", target="Bob", roll=12)
    await stage.confirm()
    await stage.type(GM, "fix", entry=mistake, amount="2")
    await stage.tap(GM, "Apply")
    await stage.type(GM, "fight end")
    await stage.type(GM, "rest long")


_POCKET_SAND = "action: spend 1 use, DEX save DC 14 or Blinded until its next turn ends"


async def _roadside(stage: Stage) -> int:
    """Play the opening of the Classic 5E demo, and return the number of the Ogre's attack.

    The Ogre's real die hits Mira by less than Shield adds, and its least damage downs her.
    """
    wizard = {"class": "Wizard", "int": 18, "spells": "Fire Bolt, Shield, Magic Missile, Hold Person, Fireball"}
    wizard |= {"species": "High Elf", "subclass": "Evoker"}
    cleric = {"class": "Life Cleric", "wis": 16, "spells": "Sacred Flame, Bless, Healing Word, Spirit Guardians"}
    cleric |= {"species": "Dwarf", "features": "Protector"}
    rogue = {"class": "Rogue (Thief)", "species": "Halfling", "weapons": "Rapier, Shortbow"}
    barbarian = {"class": "Barbarian (Berserker)", "species": "Orc", "str": 18, "weapons": "Greataxe"}
    await stage.type("Ana", "create hero", name="Mira", level=5, dex=14, con=14, hp=6, **wizard)
    await stage.type("Lee", "create hero", name="Ivy", level=5, con=14, ac=18, weapons="Mace", **cleric)
    await stage.type("Max", "create hero", name="Pip", level=5, dex=18, ac=15, **rogue)
    await stage.type("Sam", "create hero", name="Tor", level=5, con=16, ac=14, **barbarian)
    await stage.type(GM, "feature add", target="Pip", name="Pocket Sand", does=_POCKET_SAND, uses=2)
    await stage.type(GM, "create monster", kind="Goblin Warrior", name="Goblin", count=3)
    await stage.type(GM, "create monster", kind="Ogre")
    await stage.type(GM, "gm settings", turn_hours=24, screen=stage.screen)
    await stage.type(GM, "fight start")
    for name, initiative in {"Ivy": 20, "Ogre": 18, "Pip": 15, "Mira": 12, "Tor": 9}.items():
        await stage.type(GM, "fight join", target=name, initiative=initiative)
    await stage.type(GM, "fight join", target="Goblin 1-3", initiative=6, together=True)
    await stage.type(GM, "fight next")
    await stage.type("Lee", "cast", spell="Bless", target="Ivy, Pip, Tor")
    await stage.confirm()
    await stage.type("Lee", "fight next")
    await stage.type(GM, "fight show")
    blow = await stage.type(GM, "attack", target="Mira", weapon="Greatclub", roll=8)
    await stage.type(GM, "fight next")
    return blow


async def _after_the_roadside(stage: Stage, blow: int) -> None:
    await stage.type("Max", "attack", target="Ogre", extra="Sneak Attack")
    await stage.confirm()
    await stage.tap("Max", "End turn")
    await stage.tap("Ana", "Mira: Shield")
    await stage.confirm()
    await stage.type("Ana", "cast", spell="Fireball", target="Goblin 1-3, Ogre")
    await stage.confirm()
    await stage.type("Max", "feature show", name="Pocket Sand")
    await stage.type(GM, "create monster", kind="Troll")
    await stage.type(GM, "attack", by="Troll", target="Ivy")
    await stage.type(GM, "fight end")
    await stage.tap(GM, "Long rest")


_FIXED = "Fixed: #"
SCENES = {
    "triage": Scene(
        _firefight,
        _after_the_firefight,
        (
            Step("As **Lee**, press **Attack**, then **Submit**. Then **End turn**.", "Death save for Falke"),
            Step("As **Sam**, press **Roll death save**: Falke is down.", "rolled by Sam"),
            Step(
                "As **Kit (GM)**, click the ✅ under that save, and under Lee's shot if it hit. Now they count.",
                "rolled by Sam · confirmed",
            ),
            Step(
                "As **Max**, use `/attack` with the target `Guard 1-3` and the weapon `Frag`. Kit confirms it.",
                "rolled by Max · confirmed",
            ),
            Step(
                "As Kit, use `/fix` with the entry `{mistake}` and the amount `16`, then **Apply**: Falke never fell.",
                _FIXED,
            ),
            Step(
                "As **Max**, the Unit Leader, use `/feature use` with the name `Take Cover` and the target `Falke`.",
                "Wren uses Take Cover",
            ),
        ),
    ),
    "wounds": Scene(
        _ambush,
        _after_the_ambush,
        (
            Step(
                "As **Kit (GM)**, click the ✅ under Lee's attack on Wolf 1, to say that it hit. ❌ is a miss.",
                "Tor hits Wolf 1",
            ),
            Step("As Kit, pick Bob's **Lasting Wound**, or press **Roll for it**.", "Bob has a Lasting Wound"),
            Step(
                "As **Ana**, use `/treat` with the target `Bob`, or press **Treat**. Kit confirms it.",
                "by Ana · confirmed",
            ),
            Step("As Kit, use `/fix` with the entry `{mistake}` and the amount `2`, then **Apply**.", _FIXED),
            Step("As Kit, use `/fight end`, then `/rest long`.", "Long rest"),
        ),
    ),
    "classic": Scene(
        _roadside,
        _after_the_roadside,
        (
            Step(
                "As **Max**, press **Attack**, tick **Sneak Attack** and **Submit**. Then **End turn**.",
                "Death save for Mira",
            ),
            Step(
                "As **Ana**, use `/catchup` and press **Mira: Shield**. The blow that felled her was two turns ago.",
                "Mira (answers|uses Shield)",
            ),
            Step(
                "As **Kit (GM)**, click the ✅ under that answer. The Ogre now misses, and Mira never fell.",
                "Mira uses Shield",
            ),
            Step(
                "As **Ana**, press **Cast**, pick **Fireball**, tick the goblins and **Submit**. Kit confirms it.",
                "Fireball.*by Ana · confirmed",
            ),
            Step(
                "As **Max**, use `/feature use` with the name `Pocket Sand` and the target `Ogre`. The table taught "
                "the bot that in one line, which `/feature show` prints.",
                "Pip.*Pocket Sand.*by Max",
            ),
            Step(
                "As Kit, use `/create monster` with the kind `Troll`, or any other. It arrives ready to fight.",
                r"/sheet has its numbers\..*#[0-9]{2}",
            ),
        ),
    ),
}
