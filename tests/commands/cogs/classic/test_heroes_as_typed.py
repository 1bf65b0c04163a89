"""Classic 5E, with its input as people really type it or write it in a file."""

import json

import pytest

from tests.dice import every_die
from tests.reading import refused, says
from tests.simulator.helpers import create, exported


async def bring_in(game, sheet):
    file = json.loads((await game.gm("gm export")).file)
    await game.gm("gm import", file=("a.json", json.dumps({**file, "characters": [{**sheet, "name": "New"}]}).encode()))
    assert "New" in await exported(game)


BARE = {"rules": "classic", "hp": 20, "max_hp": 20}


@pytest.mark.parametrize("type_", ["radiant", "necrotic", "psychic"])
async def test_a_heros_weapon_of_any_type_can_hit_a_hostile(party, type_):
    await party.gm("weapon add", target="Tor", name="Pale Blade", damage=f"1d8 {type_}")
    with every_die(party, 15):
        card = await party.gm("attack", by="Tor", target="Ogre", weapon="Pale Blade")
    assert party.hp("Ogre") == 48, card.text


@pytest.mark.parametrize("name", ["Exhaustion 3", "exhausted"])
async def test_exhaustion_as_typed_counts_or_is_refused(party, name):
    card = await party.gm("condition add", target="Mira", name=name)
    assert refused(card) or (await exported(party))["Mira"]["exhaustion"]


async def test_an_exports_edited_maximum_survives_a_long_rest(party):
    await bring_in(party, {**(await exported(party))["Tor"], "hp": 40, "max_hp": 40})
    await party.gm("rest long", target="New")
    assert party.hp("New") == 40


async def test_an_exports_edited_strength_reaches_its_weapons(party):
    await bring_in(party, {**(await exported(party))["Tor"], "str": 20})
    assert (await exported(party))["New"]["weapons"][0]["to_hit"] == 7


async def test_hand_written_slots_survive_a_long_rest(party):
    await bring_in(party, {**BARE, "level": 3, "slots": {"1": 4, "2": 2}})
    await party.gm("rest long", target="New")
    assert (await exported(party))["New"]["slots"] == {"1": 4, "2": 2}


async def test_a_hand_written_longbow_is_ranged(party):
    await bring_in(party, {**BARE, "weapons": [{"name": "Longbow", "damage": "1d8+3 piercing", "to_hit": 5}]})
    await party.gm("condition add", target="Tor", name="Paralyzed")
    with every_die(party, 15):
        assert not says(await party.gm("attack", by="New", target="Tor"), "critical")


async def test_hand_written_hit_dice_of_two_sizes_import(party):
    await bring_in(party, {**BARE, "level": 3, "hit_dice": {"10": 2, "6": 1}})


async def test_a_mistaken_edit_put_right_heals_nothing(party):
    await party.gm("damage", target="Tor", amount="20 fire")
    for con in (10, 14):
        await party.gm("character edit", target="Tor", con=con)
    assert party.hp("Tor") == 8


async def test_exhaustion_set_to_six_kills(party):
    card = await party.gm("gm set", target="Mira", exhaustion=6)
    assert refused(card) or (await exported(party))["Mira"]["state"] == "dead"


async def test_gm_set_lifts_2014_exhaustion_and_heals_at_once(party):
    await party.gm("gm settings", edition="2014")
    await party.gm("gm set", target="Tor", exhaustion=4)
    await party.gm("gm set", target="Tor", exhaustion=0, hp=28)
    assert party.hp("Tor") == 28


async def test_nonmagical_after_the_types_limits_them(party):
    card = await party.gm("character edit", target="Tor", resist="bludgeoning piercing slashing nonmagical")
    await party.gm("damage", target="Tor", amount="8 magical slashing")
    assert party.hp("Tor") == 20, card.text


async def test_a_damage_bonus_in_a_weapons_name_is_not_magic(game):
    card = await create(game.sam, "Tor", "Fighter", str=16, weapons="Longsword 1d8+3")
    assert refused(card) or (await exported(game))["Tor"]["weapons"][0]["to_hit"] == 5


async def test_two_weapons_joined_by_and_are_two(game):
    card = await create(game.sam, "Tor", "Fighter", weapons="Longsword and Shortbow")
    assert refused(card) or len((await exported(game))["Tor"]["weapons"]) == 2


async def test_a_second_class_is_not_dropped_silently(game):
    card = await create(game.sam, "Tor", "Fighter Wizard", level=4)
    assert refused(card) or says(card, "Wizard")


async def test_unarmed_strike_is_a_known_weapon(game):
    card = await create(game.sam, "Li", "Monk", weapons="Quarterstaff, Unarmed Strike")
    assert not refused(card), card.text


@pytest.mark.parametrize("dice", ["5d6", "5"])
async def test_a_spreadsheets_hit_dice_column_as_sheets_print_it(game, dice):
    file = ("p.csv", f"Name,Class,Level,Hit Dice\nMira,Wizard,5,{dice}\n".encode())
    card = await game.gm("gm import", file=file, make="hero")
    assert game.sheets(), card.text


async def test_a_magic_weapon_is_found_by_its_kind(party):
    await party.gm("weapon add", target="Tor", name="+1 Rapier")
    with every_die(party, 15):
        assert not refused(await party.sam("attack", target="Ogre", weapon="Rapier"))


async def test_a_dying_hero_does_not_pass_a_check(party):
    await party.gm("damage", target="Mira", amount="32 fire")
    with every_die(party, 15):
        assert not says(await party.gm("check", target="Mira", skill="Perception", dc=10), "passes")


async def test_a_misspelt_condition_immunity_offers_the_nearest(party):
    card = await party.gm("character edit", target="Tor", field="immune", value="paralysed")
    assert says(card, "paralyzed"), card.text


async def test_the_plural_of_hero(game):
    assert "heros" not in await game.gm("gm import", file=("p.csv", b"Name,Class\nMira,Wizard\n"), make="hero")


async def test_a_level_can_be_taken_in_a_class_of_your_own(party):
    assert (await party.gm("character levelup", target="Tor", **{"class": "Artificer"})).refuses("Tinker d8")
    await party.gm("character levelup", target="Tor", average=True, **{"class": "Artificer d8"})
    assert (await exported(party))["Tor"]["hit_dice"] == {"10": 3, "8": 1}
