"""Classic 5E through the real commands."""

import pytest

from tests.dice import every_die
from tests.reading import conditions, refused, says
from tests.simulator.forms import fields, offered, shoot, submit
from tests.simulator.helpers import create, export_and_import, exported


async def test_one_command_makes_a_playable_hero(game):
    card = await create(game.sam, "Mira", "Wizard", level=5, con=14, int=16, skills="Arcana")
    assert says(card, "joins the party as Wizard 5", "32/32", "Healthy")
    sheet = await game.sam("sheet")
    assert says(sheet, "INT +6", "Arcana +6", "d6 5/5", "level 3: 2/2", "Spell save DC 14", "Classic 5E")
    assert (await create(game.sam, "Tink", "Artificer")).refuses("give hit_die")


async def test_a_fight_and_both_rests_from_the_turn_card(party):
    await party.fight("Tor", "Mira", "Ogre")
    turn = await party.gm("fight next")
    form = await party.sam.tap(turn, "Attack")
    assert list(fields(form)) == ["target", "weapon", "extras"]
    party.roll(6, 5)
    blow = await submit(party.sam, form)
    await party.gm.react(blow)
    assert "Tor hits Ogre for 8 slashing" in blow and party.hp("Ogre") == 51
    await party.gm("damage", target="Tor", amount="28 necrotic")
    turn = await party.sam.tap(party.last, "End turn")
    party.roll(2, 3)
    await party.gm.react(await submit(party.ana, await party.ana.tap(turn, "Heal")))
    assert party.hp("Tor") == 7
    await party.gm("fight end")
    recap = party.last
    party.roll(10)
    await party.sam.tap(await party.gm.tap(recap, "Short rest"), "Spend a Hit Die")
    assert party.hp("Tor") == 19
    await party.gm.tap(recap, "Long rest")
    assert (party.hp("Tor"), (await exported(party))["Tor"]["hit_dice"]) == (28, {"10": 3})


async def test_a_heros_attacks_on_one_target_wait_together_and_count_in_order(party):
    party.roll(15, 1, 15, 8)
    first, second = [await party.sam("attack", target="Ogre") for _ in range(2)]
    await party.gm.react(second)
    assert party.hp("Ogre") == 59 and "follows it" in second
    await party.gm.react(first)
    assert party.hp("Ogre") == 59 - 4 - 11


async def test_a_dying_hero_is_prompted_and_a_fix_takes_the_fall_back(party):
    await party.fight("Mira", "Tor")
    slip = await party.gm("damage", target="Mira", amount="40 psychic")
    turn = await party.gm("fight next")
    assert says(turn, "Death save for Mira", "59.5%")
    await party.restart()
    await party.gm.tap(await party.gm("fix", entry=slip.number, amount="4"), "Apply")
    assert party.hp("Mira") == 28 and "Closed" in turn


async def test_the_edition_is_the_campaigns_and_reaches_every_roll(party):
    await party.gm("condition add", target="Tor", name="Exhaustion")
    with every_die(party, 10):
        assert "Tor gets 11 for Athletics" in await party.sam("check", skill="athl")
        await party.gm("gm settings", edition="2014")
        assert "+ 5 = 15" in await party.sam("attack", target="Ogre")
        assert "at disadvantage" in await party.sam("check", skill="Athletics")


@pytest.mark.parametrize(("edition", "passes"), [("2024", False), ("2014", True)])
async def test_surprise_at_the_start_of_a_fight(party, edition, passes):
    await party.gm("gm settings", edition=edition)
    await party.gm("encounter save", name="Cave", target="Ogre")
    with every_die(party, 10) as sides:
        await party.gm("fight start", encounter="Cave", surprised="Tor")
        assert len(sides) == (3 if passes else 4)
        assert ("Tor is Surprised, and passes" in await party.gm("fight next")) == passes


async def test_a_check_is_for_a_whole_party_of_mixed_games_and_can_be_secret(party):
    await party.ana("create operator", name="Doc", con=10, wis=16)
    await party.ana("create adventurer", name="Bob", hp=9)
    with every_die(party, 10):
        card = await party.gm("check", skill="perception", target="party", dc=12)
        assert says(card, "Doc passes", "Tor fails", "Bob plays Lasting Wounds")
        secret = await party.sam("check", skill="Stealth", secret=True)
    assert secret.private and "Stealth" in await party.gm("log") and "Stealth" not in await party.ana("log")
    assert (await party.sam("check", skill="Percepshun")).refuses("Did you mean Perception")


async def test_magical_damage_gets_past_a_defence_against_the_nonmagical(party):
    await party.gm("character edit", target="Tor", resist="nonmagical")
    await party.gm("damage", target="Tor", amount="8 slashing")
    await party.gm("damage", target="Tor", amount="8 magical slashing")
    assert party.hp("Tor") == 28 - 4 - 8


async def test_weapons_levels_and_edits_wait_for_the_gm_and_can_be_undone(party):
    armed = await party.sam("weapon add", name="Warhammer +2", properties="two-handed")
    await party.gm.react(armed)
    assert "+7 to hit · 1d10+5 bludgeoning" in armed
    assert (await party.sam("weapon add", name="Gun", damage="1d6", magazine=6)).refuses("no magazine")
    await party.gm("character edit", target="Tor", field="level", value="5")
    await party.gm("character levelup", target="Tor", average=True, **{"class": "Rogue"})
    assert says(await party.sam("sheet"), "Fighter 5 / Rogue 1", "51/51", "+8 to hit")
    await party.gm("undo")
    await party.gm("weapon remove", target="Tor", name="warh")
    assert party.hp("Tor") == 44 and "Warhammer" not in await party.sam("sheet")
    assert refused(await party.gm("character edit", target="Ogre", field="level", value="5"))


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_heroes_go_through_export_and_import(party, format_):
    await party.gm("character edit", target="Tor", field="skills", value="Sleight of Hand, Stealth")
    await party.gm("character edit", target="Tor", field="immune", value="nonmagical piercing poisoned")
    await party.gm("character edit", target="Mira", field="slots", value="none")
    before = await exported(party)
    await export_and_import(party, format_)
    assert await exported(party) == before and before["Mira"]["spells"] == ["Magic Missile"]


@pytest.mark.parametrize("options", [{}, {"make": "hero"}])
async def test_a_spreadsheet_with_classes_makes_heroes(game, options):
    file = ("party.csv", b"Name,Class,Level,CON,STR,Weapons\nIvy,Rogue,2,12,8,Rapier\n")
    await game.gm("gm import", file=file, **options)
    ivy = (await exported(game))["Ivy"]
    assert (ivy["rules"], ivy["max_hp"], ivy["str"], ivy["weapons"][0]["to_hit"]) == ("classic", 15, 8, 2)


async def test_one_fight_holds_all_three_games(party):
    await party.ana("create adventurer", name="Bob", hp=12)
    await party.gm("weapon add", target="Ogre", name="Club", damage="2d8 bludgeoning", to_hit=6)
    await party.fight("Ogre", "Tor", "Bob")
    with every_die(party, 10):
        assert "Ogre misses Tor" in await shoot(party.gm, await party.gm("fight next"))
        await party.gm("damage", target="Tor, Bob, Ogre", amount="4 thunder")
    assert (party.hp("Tor"), party.hp("Bob"), party.hp("Ogre")) == (24, 8, 55)
    assert (await party.sam("attack", target="Bob")).refuses("no armor class")
    assert "Tor" in await party.gm("recap")


async def test_a_deadline_waits_for_the_potion_that_would_spare_a_death_save(party):
    await party.gm("gm settings", turn_hours=2)
    await party.gm("gm set", target="Tor", hp=0, failures=2)
    await party.fight("Tor", "Mira")
    await party.gm("fight next")
    party.roll(1, 1)
    potion = await party.ana("heal", target="Tor", source="potion")
    await party.hours(2)
    assert any("Held" in post for post in party.posts()) and party.stored("Tor", "state") == "dying"
    await party.gm.react(potion)
    assert party.hp("Tor") == 4 and "Mira's turn" in party.last
    assert "Tor regains 4 HP" in await party.sam("catchup")


async def test_surprise_ends_with_the_fight_for_someone_who_never_joined_it(party):
    await party.gm("fight start", surprised="party")
    await party.gm("fight join", target="Tor, Ogre", initiative=10)
    assert "Surprised" in conditions(party, "Mira")
    await party.gm("fight end")
    assert not conditions(party, "Mira") and not conditions(party, "Tor")
    await party.gm("undo")
    assert "Surprised" in conditions(party, "Mira")


async def test_a_new_heros_card_names_what_was_not_worked_out(game):
    monk = await create(game.sam, "Li", "Monk 1", dex=16, spells="Firebolt, Magic Missle")
    assert says(monk, "Not in the SRD: Magic Missle.") and not says(monk, "leaves out")
    strike = {"name": "Unarmed Strike", "damage": "1d6 bludgeoning", "properties": "finesse"}
    assert says(await game.gm("weapon add", target="Li", **strike), "+5", "1d6+3")
    assert "Unarmored" not in await create(game.ana, "Tor", "Barbarian", ac=15)


async def test_a_new_list_of_spells_names_those_that_it_drops_and_those_that_are_unknown(party):
    card = await party.gm("character edit", target="Mira", field="spells", value="Bless, Frost Lash")
    assert says(card, "No longer listed: Magic Missile.", "Not in the SRD: Frost Lash.")


async def test_each_house_rule_names_its_game_while_there_are_several(game):
    assert "`ties` miss · Modern Warfare 5E" in await game.gm("gm settings", edition="2014")
    await create(game.sam, "Mira", "Wizard")
    assert "`edition` 2014\n" in await game.gm("gm settings")


async def test_a_typed_number_that_already_holds_a_spell_or_a_feature_gets_it_only_once(game):
    await game.gm("create monster", kind="Ogre", hp="500")
    await game.gm(
        "create hero", name="Fern", wis=16, cha=16, features="Agonizing Blast", **{"class": "Druid 2 / Warlock 2"}
    )
    await game.gm("weapon add", target="Fern", name="Quarterstaff", to_hit=5, damage="1d8+3")
    await game.gm("cast", by="Fern", spell="Shillelagh")
    game.roll(15, 4, 15, 4)
    assert "+ 5 = 20" in await game.gm("attack", by="Fern", target="Ogre")
    await game.gm("cast", by="Fern", spell="Eldritch Blast", target="Ogre", damage="1d10+3")
    assert game.hp("Ogre") == 500 - 7 - 7


async def test_a_typed_monk_grows_with_a_level_a_score_and_an_item(game):
    await game.gm("create hero", name="Mon", dex=16, wis=16, ac=16, **{"class": "Monk 4"})
    await game.gm("weapon add", target="Mon", name="Unarmed Strike", to_hit=5, damage="1d6+3")
    await game.gm("character edit", target="Mon", field="level", value="5", dex=18)
    sheet = await game.gm("sheet", target="Mon")
    assert "AC 17" in sheet and "+7" in sheet and "1d8+4" in sheet
    await game.gm("feature add", target="Mon", name="Belt of Hill Giant Strength")
    assert "1d8+5" in await game.gm("sheet", target="Mon")


async def test_a_smite_that_is_cast_needs_its_target(game):
    await game.gm("create hero", name="Pal", **{"class": "Paladin 5"})
    assert (await game.gm("cast", by="Pal", spell="Shining Smite")).refuses("Name whom")


async def test_a_monster_is_armed_with_a_magic_weapon_and_told_what_is_not_played(game):
    await game.gm("create monster", kind="Ogre")
    card = await game.gm("weapon add", target="Ogre", name="Flame Tongue Longsword")
    assert any("powers of Flame Tongue" in one for one in (card, *card.followups))


async def test_of_two_picks_that_wait_for_one_choice_only_the_first_counts(game):
    card = await game.sam("create hero", name="Tor", weapons="Longbow", **{"class": "Fighter 1"})
    first, second = [await game.sam.pick(card, style) for style in ("Archery", "Dueling")]
    await game.gm.react(first)
    sheet = await game.gm("sheet", target="Tor")
    assert "Archery" in sheet and "Dueling" not in sheet and "made that choice already" in second


async def test_the_attack_form_says_which_weapon_a_tick_is_for(game):
    await game.sam(
        "create hero",
        name="Vex",
        weapons="Rapier",
        features="Pact of the Blade, Thirsting Blade",
        **{"class": "Warlock 5"},
    )
    await game.fight("Vex")
    await game.gm("create monster", kind="Ogre")
    await game.gm("fight join", target="Ogre", initiative=1)
    form = await game.sam.tap(await game.gm("fight next"), "Attack")
    assert "Thirsting Blade: make 2 attacks with Pact of the Blade" in offered(form, "extras")
