"""What the simulated people do. Every card comes from the bot."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.demo.stage import GM, Stage


@dataclass(frozen=True)
class Scene:
    opening: Callable[[Stage], Awaitable[None]]  # Ends mid-fight, with a roll and a prompt waiting.
    ending: Callable[[Stage], Awaitable[None]]
    to_try: tuple[str, ...]


async def _firefight(stage: Stage) -> None:
    await stage.type("Sam", "create operator", name="Falke", con=11, level=3, max_hp=34, dex=14, dr=2)
    await stage.type("Ana", "create operator", name="Doc", con=12, level=3, wis=16, medicine=5)
    await stage.type("Lee", "create operator", name="Brick", con=16, level=3, dr=3)
    await stage.type("Max", "create operator", name="Wren", con=10, level=3, dex=17)
    await stage.type(GM, "create hostile", name="Guard", hp=14, count=8, dr=1)
    await stage.type(GM, "fight start")
    await stage.type(GM, "fight join", target="Guard 1", initiative=19)
    await stage.type(GM, "fight join", target="Brick", initiative=18)
    await stage.type(GM, "fight join", target="Falke", initiative=17)
    await stage.type(GM, "fight join", target="Doc, Wren", initiative=14)
    await stage.type(GM, "fight join", target="Guard 2-8", initiative=8)
    await stage.type(GM, "fight next")
    await stage.type(GM, "damage", target="Falke", amount="2d6+12 piercing")
    await stage.type(GM, "damage", target="Falke", amount="26")
    await stage.type(GM, "fight next")
    await stage.type(GM, "fight show")
    await stage.type("Lee", "damage", target="Guard 1", amount="2d6+3 piercing")
    await stage.tap("Lee", "End turn")


async def _after_the_firefight(stage: Stage) -> None:
    await stage.confirm()
    await stage.tap("Sam", "Roll death save")
    await stage.confirm()
    await stage.tap("Sam", "End turn")
    await stage.type("Ana", "heal", target="Falke", source="stim_pack", amount="12")
    await stage.confirm()
    await stage.type(GM, "damage", target="Guard 2-4", amount="4d6 fire")
    await stage.type(GM, "fight end")
    await stage.type(GM, "rest short")
    await stage.tap("Sam", "Spend a Hit Die")
    await stage.type(GM, "rest long")


async def _ambush(stage: Stage) -> None:
    await stage.type("Sam", "create adventurer", name="Bob", hp=12)
    await stage.type("Ana", "create adventurer", name="Mira", strength=1, healing=4)
    await stage.type("Lee", "create adventurer", name="Tor", strength=3)
    await stage.type("Max", "create adventurer", name="Ivy")
    await stage.type(GM, "create creature", name="Wolf", role="common", count=3)
    await stage.type(GM, "fight start")
    await stage.type(GM, "fight join", target="Wolf 1", initiative=19)
    await stage.type(GM, "fight join", target="party", initiative=14)
    await stage.type(GM, "fight join", target="Wolf 2-3", initiative=8)
    await stage.type(GM, "fight next")
    await stage.type(GM, "damage", target="Bob", amount="6")
    await stage.type(GM, "fight show")
    await stage.type(GM, "fight next")
    await stage.type("Lee", "damage", target="Wolf 1", amount="1d6+2")
    await stage.type(GM, "damage", target="Bob", amount="5")


async def _after_the_ambush(stage: Stage) -> None:
    await stage.confirm()
    await stage.type(GM, "wound add", target="Bob", kind="ruptured_organ")
    await stage.type(GM, "fight end")
    await stage.type("Ana", "treat", target="Bob", roll=12)
    await stage.confirm()
    await stage.type(GM, "rest long")


SCENES = {
    "triage": Scene(
        _firefight,
        _after_the_firefight,
        (
            "As **Kit (GM)**, click the ✅ under Lee's shot at Guard 1.",
            "As **Sam** or Kit, press **Roll death save**: Falke is down.",
            "As **Ana**, use `/heal` on Falke, with the source Trauma Kit. Kit confirms it.",
            "As Kit, `/damage` the target `Guard 2-4` for `4d6 fire`. Then `/undo`, `/fight end`, `/rest short`.",
        ),
    ),
    "wounds": Scene(
        _ambush,
        _after_the_ambush,
        (
            "As **Kit (GM)**, click the ✅ under Lee's blow at Wolf 1.",
            "As Kit, pick Bob's **Lasting Wound**, or roll for it.",
            "As **Ana**, use `/treat` on Bob. Kit confirms it.",
            "As Kit, `/damage` the target `Wolf 1-3` for `2d6`. Then `/undo`, `/fight end`, `/rest long`.",
        ),
    ),
}
