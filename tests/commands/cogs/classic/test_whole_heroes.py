"""A hero's species, subclass and features, through the commands."""

from tests.dice import Fixed
from tests.reading import conditions, says
from tests.simulator.helpers import create, export_and_import, exported


async def test_a_stated_number_is_whole_and_a_later_feature_moves_it(game):
    await create(game.sam, "Tor", "Fighter 3", ac=18, features="Defense, Ring of Protection")
    assert "AC 18" in await game.sam("sheet")
    await game.gm("feature add", target="Tor", name="Cloak of Protection")
    await game.gm("feature remove", target="Tor", name="Defense")
    await game.gm("feature remove", target="Tor", name="Ring of Protection")
    assert "AC 17" in await game.sam("sheet")
    before = await exported(game)
    await export_and_import(game, "json")
    assert await exported(game) == before


async def test_an_items_dice_that_were_typed_do_not_count_twice(game):
    await create(game.sam, "Tor", "Fighter 3")
    await game.gm("create monster", kind="Ogre", hp="100")
    await game.gm("weapon add", target="Tor", name="Flame Tongue", damage="1d8 slashing + 2d6 fire")
    game.dice.otherwise = Fixed(15)
    await game.gm("attack", by="Tor", target="Ogre")
    assert game.hp("Ogre") == 100 - 8 - 12


async def test_a_choice_is_asked_for_and_an_unknown_name_is_kept(game):
    card = await create(game.sam, "Tor", "Fighter 3", species="Dwarff", subclass="Rune Carver")
    assert says(card, "Not played", "Rune Carver", "Dwarff", "/feature add")
    await game.gm.react(await game.sam.pick(card, "Archery"))
    assert "Archery" in await game.sam("sheet")


async def test_each_class_casts_with_its_own_ability(game):
    await create(game.sam, "Ivy", "Cleric 1 / Wizard 4", wis=13, int=18, hp=1, max_hp=40)
    game.roll(1, 1)
    await game.gm("cast", by="Ivy", spell="Cure Wounds", target="Ivy")
    assert game.hp("Ivy") == 1 + 2 + 1


async def test_a_counted_potion_is_spent(game):
    await create(game.sam, "Tor", "Fighter 3", hp=1)
    await game.gm("counter set", target="Tor", name="Potion of Healing", max=1, refill="never")
    game.roll(1, 1)
    await game.gm("heal", target="Tor", by="Tor", source="potion_of_healing")
    assert (await game.gm("heal", target="Tor", by="Tor", source="potion_of_healing")).refuses("no Potion of Healing")
    assert game.hp("Tor") == 5


async def test_a_monster_counters_a_spell_whose_slot_is_kept(game):
    await create(game.sam, "Mira", "Wizard 5", int=16)
    await game.gm("create monster", kind="Mage")
    board = await game.fight("Mira", "Mage")
    await game.gm("fight next")
    game.dice.otherwise, hp = Fixed(2), game.hp("Mage")
    card = await game.sam("cast", spell="Fireball", target="Mage")
    await game.gm.react(card)
    assert game.hp("Mage") < hp and not any("Counterspell" in label for label in card.buttons)
    view = await game.gm.tap(board, "GM view")
    await game.gm.tap(view, next(label for label in view.buttons if "Counterspell" in label))
    assert (game.hp("Mage"), game.stored("Mira", "slots")["3"]) == (hp, 2)


async def test_a_trap_gives_its_condition_to_whoever_fails(party):
    party.roll(18, 2)
    await party.gm("damage", target="Tor, Mira", amount="4 poison", save="con", dc=12, condition="poisoned")
    assert ("Poisoned" in conditions(party, "Tor"), "Poisoned" in conditions(party, "Mira")) == (False, True)
    assert (await party.gm("damage", target="Tor", amount="4", condition="Prone")).refuses("save and dc")


async def test_a_death_save_with_advantage(party):
    await party.gm("gm set", target="Tor", hp=0)
    party.roll(3, 15)
    assert "passes" in await party.gm("deathsave", target="Tor", advantage="advantage")


async def test_the_gm_sets_the_slots_that_are_left(party):
    await party.gm("gm set", target="Mira", slots="4 2 0")
    assert party.stored("Mira", "slots") == {"1": 4, "2": 2, "3": 0}
    assert (await party.gm("gm set", target="Mira", slots="5")).refuses("at most 4")


async def test_only_a_gm_sees_passive_perception(game):
    await create(game.sam, "Tor", "Fighter 3", wis=14, skills="Perception")
    await create(game.ana, "Ivy", "Cleric 1", features="Sentinel Shield")
    (secrets,) = (await game.gm("squad")).followups[-1:]
    assert secrets.private and says(secrets, "Tor 14", "Ivy 15")
    assert not any("Perception" in one for one in (await game.sam("squad")).followups)
