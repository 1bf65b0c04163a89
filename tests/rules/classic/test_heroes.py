"""Classic 5E: what follows from a hero's classes, levels and weapons."""

import pytest

from rules.classic import weapons
from rules.classic.heroes.hero import Hero
from rules.classic.own_spells import Described
from rules.core import export, offering
from rules.core.actions import Edit
from rules.core.features import GivenFeature
from rules.core.refusal import Refused
from rules.fifth.actions import AddFeature, Check, LevelUp, RemoveFeature
from tests.rules.heroes import cast, hero, sturdy
from tests.rules.play import hit, play, report_of, rest


def edited(sheet, **fields):
    numbers = {field.removesuffix("_"): (str(value),) for field, value in fields.items()}
    return play(sheet, Edit(numbers=numbers), edition=sheet.edition)


@pytest.mark.parametrize(
    ("class_", "die", "saves"),
    [
        ("Barbarian", 12, "str con"),
        ("Bard", 8, "dex cha"),
        ("Cleric", 8, "wis cha"),
        ("Druid", 8, "int wis"),
        ("Fighter", 10, "str con"),
        ("Monk", 8, "str dex"),
        ("Paladin", 10, "wis cha"),
        ("Ranger", 10, "str dex"),
        ("Rogue", 8, "dex int"),
        ("Sorcerer", 6, "con cha"),
        ("Warlock", 8, "wis cha"),
        ("Wizard", 6, "int wis"),
    ],
)
def test_each_class_has_its_hit_die_and_saves(class_, die, saves):
    made = hero(class_.lower())
    assert (made.max_hp, made.dice_left) == (die, {die: 1})
    assert [save for save in ("str", "dex", "con", "int", "wis", "cha") if made.save_bonus(save) == 2] == saves.split()


def test_hit_points_are_the_whole_first_die_and_the_fixed_value_after_it():
    assert hero("Wizard", level=5, con=14).max_hp == 8 + 4 * 6
    assert hero("Wizard", level=3, con=1).max_hp == 3


@pytest.mark.parametrize("typed", ["Cleric 6 / Barbarian 5", "cleric6 barbarian5", "Life Cleric 6, Barbarian 5"])
def test_a_multiclass_hero_has_the_first_classs_saves_and_both_kinds_of_die(typed):
    made = hero(typed)
    assert (made.level, made.proficiency, made.saves) == (11, 4, ("wis", "cha"))
    assert (made.max_hp, made.dice_left) == (8 + 5 * 5 + 5 * 7, {12: 5, 8: 6})


@pytest.mark.parametrize(
    ("typed", "edition", "slots"),
    [
        ("Wizard 5", "2024", [4, 3, 2]),
        ("Wizard 20", "2014", [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ("Paladin 1", "2024", [2]),
        ("Paladin 1", "2014", []),
        ("Ranger 5", "2014", [4, 2]),
        ("Paladin 17", "2024", [4, 3, 3, 3, 1]),
        ("Ranger 4 / Wizard 3", "2014", [4, 3, 2]),
        ("Paladin 3 / Cleric 1", "2014", [3]),
        ("Paladin 3 / Cleric 1", "2024", [4, 2]),
        ("Fighter 9", "2024", []),
    ],
)
def test_slots_follow_the_class_tables(typed, edition, slots):
    assert list(hero(typed, edition).slots.values()) == slots


def test_pact_slots_are_apart_and_come_back_with_a_short_rest():
    made = hero("Warlock 11 / Wizard 1")
    assert (made.slots, made.pact_slots) == ({1: 2}, 3)
    rested = play(made.but(slots={1: 0}, pact_slots=0), rest("short"))
    assert (rested.slots, rested.pact_slots) == ({1: 0}, 3)
    assert play(rested, rest("long")).slots == {1: 2}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"class_": "Artificer"}, "give hit_die"),
        ({"class_": "Wizzard"}, "Did you mean Wizard"),
        ({"class_": "Wizard 3", "level": 4}, "says level 3"),
        ({"class_": "Wizard 15 / Bard 6"}, "come to 21"),
        ({"class_": "Wizard / Bard 2"}, "its level too"),
        ({"weapons": "Longswrod"}, "Did you mean Longsword"),
        ({"skills": "Stelth"}, "Did you mean Stealth"),
        ({"resist": ("nectrotic",)}, "Did you mean necrotic"),
    ],
)
def test_what_cannot_be_read_is_refused_with_what_would_work(options, words):
    with pytest.raises(Refused, match=words):
        hero(**options)


def test_a_class_of_your_own_takes_its_hit_die_and_can_be_given_saves_and_slots():
    made = edited(hero("Artificer", level=2, hit_die=8), saves="con int", slots="2")
    assert (made.max_hp, made.save_bonus("int"), made.slots) == (13, 2, {1: 2})


def numbers(made):
    return [(weapon.to_hit, weapon.damage) for weapon in made.weapons]


def test_a_weapon_takes_the_right_ability():
    made = hero(str=14, dex=18, weapons="Longsword, Rapier, longbows, Javelin")
    assert numbers(made) == [(4, "1d8+2 slashing"), (6, "1d8+4 piercing"), (6, "1d8+4 piercing"), (4, "1d6+2 piercing")]


def test_magic_versatile_and_off_hand_weapons():
    made = hero(str=16, weapons="Longsword +1, Two-handed Longsword, Off-hand Handaxe")
    assert numbers(made) == [(6, "1d8+4 slashing"), (5, "1d10+3 slashing"), (5, "1d6 slashing")]
    assert numbers(hero(str=8, weapons="Club (off hand)")) == [(1, "1d4−1 bludgeoning")]


@pytest.mark.parametrize(
    ("class_", "weapon", "in_2024", "in_2014"),
    [
        ("Wizard", "Mace", 2, 0),
        ("Wizard", "Crossbow (light)", 2, 2),
        ("Rogue", "Longsword", 0, 2),
        ("Rogue", "Scimitar", 2, 0),
        ("Bard", "Rapier", 0, 2),
        ("Druid", "Scimitar", 0, 2),
        ("Monk", "Shortsword", 2, 2),
        ("Cleric", "Greataxe", 0, 0),
        ("Wizard 1 / Fighter 1", "Greataxe", 2, 2),
    ],
)
def test_proficiency_with_a_weapon_follows_the_class_and_the_edition(class_, weapon, in_2024, in_2014):
    assert [hero(class_, edition, weapons=weapon).weapons[0].to_hit for edition in ("2024", "2014")] == [
        in_2024,
        in_2014,
    ]


def test_a_weapons_dice_follow_the_edition():
    assert [hero(edition=one, weapons="Lance").weapons[0].damage[:4] for one in ("2024", "2014")] == ["1d10", "1d12"]


def test_a_level_up_is_one_edit_that_keeps_damage_and_what_was_spent():
    hurt = play(hero("Wizard 4", con=14, weapons="Dagger"), hit(10)).but(slots={1: 1, 2: 3}, hit_dice=1)
    after = edited(hurt, level=5)
    assert (after.hp, after.max_hp, after.hit_dice, after.slots) == (22, 32, 2, {1: 1, 2: 3, 3: 2})
    assert after.weapons[0].to_hit == 3


def test_a_new_con_modifier_counts_for_every_level_and_ac_follows_dex_unless_typed():
    assert edited(hero("Fighter 4"), con=14).max_hp == 28 + 8
    assert (edited(hero(), dex=16).armor_class, edited(hero(ac=18), dex=16).armor_class) == (13, 18)


def test_a_rolled_level_can_be_in_a_new_class():
    after = play(hero("Wizard 2", con=12), LevelUp(in_class="barbarian"), 12)
    assert (after.max_hp, after.hp, after.dice_left, after.saves) == (25, 25, {12: 1, 6: 2}, ("int", "wis"))
    with pytest.raises(Refused, match="several classes"):
        play(after, LevelUp(average=True))


def test_a_check_adds_proficiency_once_or_with_expertise_twice():
    rogue = edited(hero("Rogue", dex=16, skills="sleight of hand acrobatics"), expertise="Stealth")
    checks = ("stealth", "sleight of hand", "dexterity", "arcana")
    assert [report_of(rogue, Check(skill=skill), 10).headline.split()[1] for skill in checks] == [
        "17",
        "15",
        "13",
        "10",
    ]


def test_an_export_has_the_numbers_in_force_and_comes_back_whole():
    made = hero("Cleric 6 / Barbarian 5", str=16, weapons="Maul", spells="Cure Wounds").but(hit_dice=8)
    values = export.exported(made)
    assert (values["str"], values["ac"], values["hit_dice"]) == (16, 10, {"12": 2, "8": 6})
    assert (values["slots"], values["weapons"][0]["to_hit"]) == ({"1": 4, "2": 3, "3": 3}, 7)
    assert export.imported(Hero, values) == made


def test_a_file_may_give_only_what_it_knows():
    sword = {"name": "Sun Blade", "damage": "1d8+5 radiant", "to_hit": 9}
    made = export.imported(
        Hero, {"name": "Ivy", "hp": 9, "max_hp": 20, "level": 3, "hit_dice": {"10": 2}, "weapons": [sword]}
    )
    assert (made.dice_left, made.armor_class, numbers(edited(made, str=18))) == ({10: 2}, 10, [(9, "1d8+5 radiant")])


def test_stated_numbers_move_with_a_new_level_and_a_new_score():
    stated = edited(hero("Wizard 4", int=16, dex=14, weapons="Dagger"), spell_dc=14, initiative=4, int_save=6)
    stated = stated.but(weapons=[stated.weapons[0].but(to_hit=6, to_hit_follows=False)])
    grown = edited(play(stated, LevelUp(average=True)), int=18, dex=16)
    assert (grown.spell_numbers[:2], grown.whole_initiative, grown.whole_save("int")) == ((16, 8), 5, 8)
    assert grown.weapons[0].to_hit == 8
    assert edited(stated, dex=20, initiative=1).whole_initiative == 1


def test_a_finesse_weapon_can_be_used_with_strength():
    raider = hero("Barbarian 3", str=16, dex=18, weapons="Rapier")
    strong = raider.in_hand(raider.weapons[0].but(properties=("strength",)))
    assert (raider.weapons[0].to_hit, strong.to_hit, strong.damage) == (6, 5, "1d8+3 piercing")
    assert "str" in raider.means_with(strong).tags


def armed(sheet, name, **options):
    return sheet.but(weapons=[sheet.in_hand(weapons.made(name, options))])


def numbers_of(sheet):
    weapon = sheet.whole(sheet.weapons[0])
    return weapon.to_hit, weapon.damage


@pytest.mark.parametrize(
    ("stated", "grown"),
    [
        ((5, "1d8+3 fire"), (7, "1d8+4 fire")),
        ((4, "1d8+2 fire"), (8, "1d8+5 fire")),
        ((9, "1d8+7 fire"), (10, "1d8+7 fire")),
    ],
    ids=["by STR", "by INT", "by no score"],
)
def test_a_weapon_of_no_known_kind_grows_with_the_score_that_explains_it(stated, grown):
    smith = armed(hero("Fighter 4", str=16, int=14), "Ember Lash", to_hit=stated[0], damage=stated[1])
    assert numbers_of(edited(play(smith, LevelUp(average=True)), str=18, int=20)) == grown


def test_a_monks_stated_die_grows_although_the_proficiency_does_not():
    monk = armed(hero("Monk 10", dex=18), "Unarmed Strike", to_hit=8, damage="1d8+4 bludgeoning")
    grown = play(monk, LevelUp(average=True))
    assert (numbers_of(grown), numbers_of(edited(grown, level=10))) == ((8, "1d10+4 bludgeoning"), numbers_of(monk))


def test_a_remembered_spells_bonus_and_dc_grow():
    cleric = hero("Cleric 4", wis=16)
    cleric = cast(cleric, "Cure Wounds", sturdy(hp=1), 1, 1, described={"heal": "2d10+3"}).actor
    cleric = cleric.but(described={**cleric.described, "Bane": Described(dc=15)})
    grown = edited(play(cleric, LevelUp(average=True)), wis=18)
    assert (grown.described["Cure Wounds"].heal.written, grown.described["Bane"].dc) == ("2d10+4", 17)


@pytest.mark.parametrize("typed", ["2d8+3", "2d8+6"])
def test_typed_healing_counts_disciple_of_life_once(typed):
    healed = cast(hero("Life Cleric 3", wis=16), "Cure Wounds", sturdy(hp=1), 1, 1, described={"heal": typed})
    assert healed.sheets[0].hp == 1 + 2 + 3 + 3


def test_a_cantrip_with_other_dice_gains_more_of_those():
    cleric = cast(hero("Cleric 4"), "Sacred Flame", sturdy(), 10, 1, described={"damage": "1d10"}).actor
    assert cast(play(cleric, LevelUp(average=True)), "Sacred Flame", sturdy(), 10, 10, 1).sheets[0].hp == 80


def picking(sheet, name):
    return play(sheet, AddFeature(feature=GivenFeature(name=name)))


def test_a_stated_ac_holds_the_style_that_the_hero_had_but_not_one_that_a_level_brings():
    paladin = hero("Paladin 5", ac=19)
    assert (picking(paladin, "Defense").armor_class, edited(paladin, features="Defense").armor_class) == (19, 19)
    assert picking(play(hero("Paladin 1", ac=18), LevelUp(average=True)), "Defense").armor_class == 19
    assert picking(paladin, "Ring of Protection").armor_class == 20


def test_a_cantrips_stated_bonus_goes_once_a_feature_explains_it():
    warlock = hero("Warlock 2", cha=18)
    warlock = cast(warlock, "Eldritch Blast", sturdy(), 15, 1, described={"damage": "1d10+4"}).actor
    assert cast(picking(warlock, "Agonizing Blast"), "Eldritch Blast", sturdy(), 15, 1).sheets[0].hp == 95


def test_a_level_that_brings_more_picks_asks_again_after_none_of_these():
    sorcerer = picking(hero("Sorcerer 8", species="Human"), "Metamagic (none)")
    ninth = play(sorcerer, LevelUp(average=True))
    assert not offering.question(ninth) and offering.question(play(ninth, LevelUp(average=True))).title == "Metamagic"


def test_a_style_that_is_swapped_moves_the_ac_and_one_that_was_typed_in_does_not():
    fighter = play(hero("Fighter 3", ac=17, features="Archery"), RemoveFeature(name="Archery"))
    assert picking(fighter, "Defense").armor_class == 18
    paladin = edited(play(hero("Paladin 1", ac=18), LevelUp(average=True)), ac=19)
    assert picking(paladin, "Defense").armor_class == 19


def test_a_second_class_asks_for_its_own_style():
    knight = hero("Fighter 1 / Paladin 2", features="Archery")
    assert offering.question(knight).title == "Fighting Style" and not offering.question(picking(knight, "Defense"))
