"""These stand in for the fixtures of the same names that play through Discord."""

import logging

import pytest

from tests.dice import Fixed, Loaded
from tests.journal.table import opened


@pytest.fixture
async def game(tmp_path, caplog):
    async with opened(tmp_path / "corpsman.db", Loaded()) as table:
        yield table
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []
    assert not table.dice.faces, "scripted dice were left unrolled"


@pytest.fixture
async def squad(game):
    """Sam's Falke (34 HP), Ana's Doc (22 HP, Medicine +3), and Guard 1 to 3 (20 HP, DR 2)."""
    await game.sam.create_operator(name="Falke", con=11, level=3, max_hp=34)
    await game.ana.create_operator(name="Doc", con=12, wis=16)
    await game.gm.create_hostile(name="Guard", hp=20, count=3, dr=2)
    return game


@pytest.fixture
async def band(game):
    """Sam's Bob (12 HP), Ana's Mira (10 HP, Healing +3), and a Wolf (10 HP)."""
    await game.sam.create_adventurer(name="Bob", hp=12)
    await game.ana.create_adventurer(name="Mira", hp=10, healing=3)
    await game.gm.create_creature(name="Wolf", role="common")
    return game


@pytest.fixture
async def range_(game):
    """Sam's Falke (DEX 17) has a Rifle: +5 to hit, 1d8+3. It hits Mark 1 to 4 (AC 14) on a 10."""
    await game.sam.create_operator(name="Falke", con=11, level=3, max_hp=34, dex=17)
    await game.gm.create_hostile(name="Mark", hp=9999, ac=14, count=4)
    await game.gm.weapon_add(target="Falke", name="Rifle", damage="1d8")
    return game


@pytest.fixture
async def party(game):
    """Sam's Tor (28 HP; +5 and 1d8+3 with a Longsword), Ana's Mira (32 HP), and an Ogre of 59 HP and AC 11."""
    fighter, wizard = {"class": "Fighter 3"}, {"class": "Wizard 5"}
    await game.sam.create_hero(name="Tor", **fighter, str=16, con=14, ac=16, weapons="Longsword, Shortbow")
    await game.ana.create_hero(name="Mira", **wizard, con=14, int=16, weapons="Dagger", spells="Magic Missile")
    await game.gm.create_hostile(name="Ogre", hp=59, ac=11)
    return game


@pytest.fixture
async def trio(game):
    """It is the turn of Ana's Vex (AC 10). Sam has Ivy and Tor (AC 15). Each has 50 HP, and every die shows 4."""
    await game.ana.create_hero(name="Vex", int=16, max_hp=50, spells="Shield", **{"class": "Wizard 9"})
    await game.sam.create_hero(name="Ivy", wis=16, ac=15, max_hp=50, **{"class": "Cleric 9"})
    await game.sam.create_hero(name="Tor", str=16, ac=15, max_hp=50, weapons="Longsword", **{"class": "Fighter 5"})
    await game.gm.create_monster(kind="Ogre", hp="200")
    await game.fight("Vex", "Ivy", "Tor", "Ogre")
    await game.gm.fight_next()
    game.dice.otherwise = Fixed(4)
    return game
