import pytest


@pytest.fixture
async def pair(game):
    """Sam's Ace and Bolt, both at 16/20. Bolt is his current one."""
    await game.gm.gm_settings(confirm="off")
    for name in ("Ace", "Bolt"):
        await game.sam.create_operator(name=name, con=10)
        await game.gm.gm_set(target=name, hp=16)
    return game


async def test_a_lone_enemy_has_no_number_even_with_a_count_of_1(game):
    await game.gm.create_monster(kind="Young Green Dragon", name="Venomfang", count=1)
    await game.gm.create_hostile(name="Boss", hp=9, count=1)
    assert list(game.sheets()) == ["Venomfang", "Boss"]


async def test_a_death_save_is_for_ones_character_whose_turn_it_is(pair):
    await pair.gm.gm_set(target="Ace", hp=0)
    await pair.fight("Ace", "Bolt")
    await pair.gm.fight_next()
    await pair.sam.deathsave(roll=12)
    assert pair.stored("Ace", "successes") == 1


async def test_the_helper_is_ones_character_whose_turn_it_is(pair):
    for name in ("Ace", "Bolt"):
        await pair.gm.character_stock(target=name, item="stim_pack", count=2)
    await pair.fight("Ace", "Bolt")
    await pair.gm.fight_next()
    await pair.sam.heal(target="Bolt", source="stim_pack", amount="1")
    assert [pair.stored(name, "stock")["stim_pack"] for name in ("Ace", "Bolt")] == [1, 2]


async def test_count_goes_on_from_the_highest_and_a_missing_number_matches_no_other(squad):
    assert (await squad.gm.create_hostile(name="guard", hp=5, count=9)).private
    await squad.gm.character_delete(target="Guard 1, Guard 10-11")
    assert "guard 12" in squad.sheets()
    assert (await squad.gm.damage(target="Guard 1", amount="1")).refuses("Nobody is named")


@pytest.mark.parametrize("typed", ["D’Arcy", "D'Arcy", "darcy", "D ÁRCY", "dar", "D'Arcy · 20/20 Green"])
async def test_a_name_matches_however_a_phone_types_it(game, typed):
    await game.sam.create_operator(name="D'Arcy", con=10)
    await game.gm.damage(target=typed, amount="1")
    assert game.hp("D'Arcy") == 19
