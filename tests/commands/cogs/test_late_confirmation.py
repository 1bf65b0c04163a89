"""What was rolled first counts first, whenever the GM confirms it."""

import pytest

from tests.dice import every_die
from tests.reading import says
from tests.simulator.helpers import told_privately


@pytest.fixture
async def fight(game):
    """Ana's Vex casts at +5 and Sam's Tor (AC 15) swings at +3. The Ogre has 200 HP and AC 11, and attacks at +6."""
    await game.ana("create hero", name="Vex", cha=14, **{"class": "Warlock 5"})
    await game.sam("create hero", name="Tor", ac=15, max_hp=50, weapons="Mace", **{"class": "Cleric 5"})
    await game.gm("create monster", kind="Bandit", name="Thief", hp="200")
    await game.gm("create monster", kind="Ogre", hp="200")
    await game.fight("Vex", "Tor", "Ogre", "Thief")
    await game.gm("fight next")
    return game


async def cast(game, spell, target):
    return await game.ana("cast", spell=spell, target=target, slot=0)


async def miss_that_bless_turns(game):
    bless = await cast(game, "Bless", "Tor")
    game.roll(7)
    miss = await game.sam("attack", target="Ogre")
    assert "Tor misses Ogre" in miss
    game.roll(1, 5)
    await game.gm.react(bless)
    return bless, miss


async def test_a_miss_that_becomes_a_hit_waits_as_any_hit_does(fight):
    _, hit = await miss_that_bless_turns(fight)
    assert says(hit, "Tor hits Ogre for 5", "Waiting") and hit.reactions == ["✅", "❌"] and fight.hp("Ogre") == 200
    await fight.restart()
    await fight.gm.tap(fight.last, f"Confirm #{hit.number}")
    assert fight.hp("Ogre") == 195


async def test_a_plain_roll_gets_the_die_too(fight):
    bless = await cast(fight, "Bless", "Tor")
    fight.roll(7)
    roll = await fight.sam("roll", dice="d20", kind="hit")
    fight.roll(3)
    await fight.gm.react(bless)
    assert "🎲 10" in roll


async def test_a_death_save_that_a_late_blow_makes_due_is_asked_for_at_the_table(squad):
    await squad.fight("Doc", "Falke")
    await squad.gm("fight next")
    with every_die(squad, 100):
        blow = await squad.ana("damage", target="Falke", amount="40 cold")
        await squad.gm("fight next")
        await squad.gm.react(blow)
    assert says(squad.last, f"#{blow.number} was rolled first") and "Roll death save" in squad.last.buttons
    assert "#-" not in await squad.sam("catchup")


async def test_the_gm_is_told_when_a_late_confirmation_changes_a_hidden_enemy(trio):
    await trio.gm("create monster", kind="Mage", name="Zed", hidden=True)
    bless = await trio.sam("cast", by="Ivy", spell="Bless", target="Vex")
    trio.roll(5)
    bolt = await trio.gm("cast", by="Vex", spell="Fire Bolt", target="Zed")
    await trio.gm.react(bless)
    assert trio.hp("Zed") == 81 - 8
    assert "hits Zed" in bolt or told_privately(await trio.gm("roll", dice="d6"), "Zed")


async def test_a_correction_loses_its_buttons_once_a_reaction_has_settled_the_hit(trio):
    bless = await trio.sam("cast", by="Ivy", spell="Bless", target="Tor")
    hit = await trio.sam("attack", by="Tor", target="Ogre")
    await trio.gm.react(bless)
    correction = trio.last
    assert f"Confirm #{hit.number}" in correction.buttons
    await trio.gm.react(hit, "❌")
    await trio.env.advance_time(30)
    assert f"Confirm #{hit.number}" not in correction.buttons
