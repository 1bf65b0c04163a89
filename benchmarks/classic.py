"""A Classic 5E fight: four heroes of level 10, two of them casters, against four monsters."""

import re

from benchmarks.game import PLAYERS, Game
from tests.loopback.messages import text

_WIZARD = (
    "Fire Bolt, Ray of Frost, Mage Hand, Light, Prestidigitation, Shield, Magic Missile, Mage Armor, Detect Magic, "
    "Misty Step, Hold Person, Scorching Ray, Fireball, Counterspell, Haste, Fly, Banishment, Polymorph, Cone of Cold"
)
_CLERIC = (
    "Sacred Flame, Guidance, Thaumaturgy, Spare the Dying, Bless, Cure Wounds, Healing Word, Guiding Bolt, Aid, "
    "Lesser Restoration, Spiritual Weapon, Revivify, Spirit Guardians, Dispel Magic, Death Ward, Flame Strike"
)
HEROES: dict[str, dict[str, object]] = {
    "Mirabel": {"class": "Wizard", "int": 20, "weapons": "Quarterstaff, Dagger", "spells": _WIZARD},
    "Ivy Thorne": {"class": "Cleric", "wis": 20, "weapons": "Mace, Light Crossbow", "spells": _CLERIC},
    "Pip": {"class": "Rogue", "dex": 20, "weapons": "Rapier +1, Shortbow, Dagger"},
    "Torvald": {"class": "Barbarian", "str": 20, "weapons": "Greataxe +1, Javelin"},
}
MONSTERS = ["Troll", "Young Green Dragon", "Owlbear", "Knight"]
# Each caster spends these slots in the first rounds, and then casts the last, a cantrip, for the rest.
_CASTS = {
    "Mirabel": ["Fireball", "Magic Missile", "Scorching Ray", "Ice Storm", "Cone of Cold", "Fireball", "Fire Bolt"],
    "Ivy Thorne": ["Bless", "Guiding Bolt", "Cure Wounds", "Spirit Guardians", "Flame Strike", "Bless", "Sacred Flame"],
}
_EXTRAS = {"Pip": "Sneak Attack", "Torvald": "Extra Attack"}
_ON_THE_PARTY = ("Bless", "Cure Wounds")
_ON_AN_AREA = ("Bless", "Fireball", "Cone of Cold", "Spirit Guardians", "Flame Strike")


async def muster(game: Game) -> None:
    """Everyone has the HP to last."""
    for player, (name, options) in zip(PLAYERS, HEROES.items(), strict=True):
        skills = "Perception, Stealth, Insight, Athletics"
        await game.do("create hero", who=player, name=name, level=10, con=14, max_hp=3000, skills=skills, **options)
    for kind in MONSTERS:
        await game.do("create monster", kind=kind, hp="3000")


async def fight(game: Game, rounds: int) -> None:
    """Whoever's turn it is attacks or casts. The GM confirms each player's roll."""
    await game.do("fight start")
    await game.do("fight join", target=", ".join([*HEROES, *MONSTERS]))
    players = dict(zip(HEROES, PLAYERS, strict=True))
    for turn in range(rounds * 8):
        acting = re.search(rf"({'|'.join([*HEROES, *MONSTERS])})'s turn", text(await game.do("fight next")))
        assert acting
        name, round_ = acting[1], turn // 8
        if name in MONSTERS:
            await game.do("attack", by=name, target=list(HEROES)[turn % 4])
        elif name in _CASTS:
            spell = _CASTS[name][min(round_, len(_CASTS[name]) - 1)]
            side = list(HEROES) if spell in _ON_THE_PARTY else MONSTERS
            target = ", ".join(side[:3]) if spell in _ON_AN_AREA else side[round_ % 4]
            await game.confirm(await game.do("cast", who=players[name], spell=spell, target=target))
        else:
            target, extra = MONSTERS[round_ % 4], _EXTRAS[name]
            await game.confirm(await game.do("attack", who=players[name], target=target, extra=extra))
