import gc
import logging
import os
import shutil

import pytest
from hypothesis import settings

from tests.dice import Fixed, every_die

IN_MEMORY = "/dev/shm"

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(100_000, 20, 100)
    # Each command syncs its database, which costs nothing in a folder that is in memory.
    if os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", IN_MEMORY)


def pytest_xdist_auto_num_workers():
    """There is one more than there are cores, since the tests of the browser and of processes mostly wait."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """Each worker is dealt one run of the tests. The slow ones start the runs, so that none is left for the end."""
    slow = [item for item in items if item.get_closest_marker("slow")]
    others = [item for item in items if item not in slow]
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    for place, item in enumerate(slow):
        # A little way into the run, since its exact start depends on rounding.
        others.insert(place % workers * len(items) // workers + len(slow), item)
    items[:] = others


def pytest_collection_finish():
    """Or the cycle collector keeps rescanning what was imported."""
    gc.freeze()


@pytest.fixture
async def game(tmp_path, caplog, monkeypatch):
    """The real bot in a simulated server, with no characters yet. Any error that it logs fails the test."""
    # Not imported above, or no worker would start until the process that deals out the tests had loaded the bot.
    from tests.simulator.game import Game

    monkeypatch.setattr("bot.posting.FOLD", 0)
    game = Game(tmp_path / "corpsman.db")
    try:
        await game.start()
        yield game
    finally:
        await game.stop()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert len(errors) == game.errors_expected, [record.getMessage() for record in errors]
    assert not game.dice.faces, "scripted dice were left unrolled"


@pytest.fixture
async def squad(game):
    """Sam's Falke (34 HP), Ana's Doc (22 HP, Medicine +3), and Guard 1 to 3 (20 HP, DR 2)."""
    await game.sam("create operator", name="Falke", con=11, level=3, max_hp=34)
    await game.ana("create operator", name="Doc", con=12, wis=16)
    await game.gm("create hostile", name="Guard", hp=20, count=3, dr=2)
    return game


@pytest.fixture
async def band(game):
    """Sam's Bob (12 HP), Ana's Mira (10 HP, Healing +3), and a Wolf (10 HP)."""
    await game.sam("create adventurer", name="Bob", hp=12)
    await game.ana("create adventurer", name="Mira", hp=10, healing=3)
    await game.gm("create creature", name="Wolf", role="common")
    return game


@pytest.fixture
async def range_(game):
    """Sam's Falke (DEX 17) has a Rifle: +5 to hit, 1d8+3. It hits Mark 1 to 4 (AC 14) on a 10."""
    await game.sam("create operator", name="Falke", con=11, level=3, max_hp=34, dex=17)
    await game.gm("create hostile", name="Mark", hp=9999, ac=14, count=4)
    await game.gm("weapon add", target="Falke", name="Rifle", damage="1d8")
    return game


@pytest.fixture
async def armed(squad):
    """It is Falke's turn, then the Guards', then Doc's. If every die shows 12, an M4 hits for 6 before DR."""
    await squad.gm("gm settings", confirm="off")
    await squad.gm("weapon add", target="party", name="M4", damage="1d6", magazine=8, spares=1)
    await squad.gm("weapon add", target="Falke", name="Pistol", damage="1d4")
    await squad.gm("weapon add", target="Guard 1-3", name="AK", damage="1d4", magazine=30)
    await squad.gm("fight start")
    await squad.gm("fight join", target="Falke", initiative=12)
    await squad.gm("fight join", target="Guard 1-3", initiative=11, together=True)
    await squad.gm("fight join", target="Doc", initiative=10)
    squad.turn = await squad.gm("fight next")
    with every_die(squad, 12):
        yield squad


@pytest.fixture
async def party(game):
    """Sam's Tor (28 HP; +5 and 1d8+3 with a Longsword), Ana's Mira (32 HP), and an Ogre of 59 HP and AC 11."""
    fighter, wizard = {"class": "Fighter 3"}, {"class": "Wizard 5"}
    await game.sam("create hero", name="Tor", **fighter, str=16, con=14, ac=16, weapons="Longsword, Shortbow")
    await game.ana("create hero", name="Mira", **wizard, con=14, int=16, weapons="Dagger", spells="Magic Missile")
    await game.gm("create hostile", name="Ogre", hp=59, ac=11)
    return game


@pytest.fixture
async def casters(game):
    """Ana's Mira (Wizard 5, DC 14), Sam's Ivy (Cleric 5, DC 14) and Tor (Barbarian 5), and two Bandits of 50 HP."""
    wizard = {"class": "Wizard 5", "int": 16, "spells": "Fire Bolt, Shield, Fireball, Magic Missile, Hold Person"}
    await game.ana("create hero", name="Mira", **wizard)
    await game.sam("create hero", name="Tor", **{"class": "Barbarian 5"}, str=16, weapons="Greataxe")
    cleric = {"class": "Cleric 5", "wis": 16, "spells": "Bless, Cure Wounds, Spirit Guardians, Sacred Flame"}
    await game.sam("create hero", name="Ivy", **cleric)
    await game.gm("create monster", kind="Bandit", count=2, hp="50")
    return game


@pytest.fixture
async def trio(game):
    """It is the turn of Ana's Vex (AC 10). Sam has Ivy and Tor (AC 15). Each has 50 HP, and every die shows 4."""
    await game.ana("create hero", name="Vex", int=16, max_hp=50, spells="Shield", **{"class": "Wizard 9"})
    await game.sam("create hero", name="Ivy", wis=16, ac=15, max_hp=50, **{"class": "Cleric 9"})
    await game.sam("create hero", name="Tor", str=16, ac=15, max_hp=50, weapons="Longsword", **{"class": "Fighter 5"})
    await game.gm("create monster", kind="Ogre", hp="200")
    await game.fight("Vex", "Ivy", "Tor", "Ogre")
    await game.gm("fight next")
    game.dice.otherwise = Fixed(4)
    return game
