"""Made-up sheets, with their features laid out as each form has them."""

import pytest

from rules import games
from rules.classic.heroes import editing
from rules.core import describing
from rules.core.features import GivenFeature
from rules.core.house import House
from rules.core.refusal import Refused
from rules.fifth.actions import AddFeature
from tests.pdfs import FILLABLE
from tests.rules.heroes import cast, sturdy, uses
from tests.rules.play import play

ARCHER = {
    "CharacterName": "Odile",
    "CLASS  LEVEL": "Fighter 7",
    "RACE": "Goliath",
    "STR": "12",
    "DEX": "18",
    "CON": "14",
    "INT": "10",
    "WIS": "10",
    "CHA": "10",
    "AC": "18",
    "Init": "+7",
    "MaxHP": "60",
    "ProfBonus": "+3",
    "ST Strength": "+5",
    "ST Dexterity": "+5",
    "FeaturesTraits1": """=== FIGHTER FEATURES ===
* Core Fighter Traits • PHB-2024 91
* Fighting Style • PHB-2024 91
A sentence about styles.
   | Fighting Style feat • br-2024
* Fighter Subclass • PHB-2024 92
   | Champion
=== GOLIATH SPECIES TRAITS ===
* Size • PHB-2024 192
* Giant Ancestry • PHB-2024 192""",
    "FeaturesTraits2": """| Stone's Endurance (Stone Giant) •
      | 3 / Long Rest • 1 Reaction
=== FEATS ===
* Archery • PHB-2024 209
* Alert • free-rules
* Keen Ear • HB 2
* Weapon Mastery • PHB-2024 91
   | Longbow (Slow) •
   | Rapier (Vex) •
   | Slow (Longbow): 1 Action""",
    "Wpn Name": "Longbow",
    "Wpn1 AtkBonus": "+9",
    "Wpn1 Damage": "1d8+4 Piercing",
    "Wpn Name 2": "Mace of Terror",
    "Wpn2 AtkBonus": "+4",
    "Wpn2 Damage": "1d6+1 Bludgeoning",
    "Wpn Notes 2": "Simple, Sap",
    "Attuned Name1": "Ring of Protection",
    "Attuned Name2": "Mace of Terror",
    "Eq Name0": "Cloak of Protection",
    "Eq Name1": "Boots of Elvenkind",
}
UNATTUNED = "Cloak of Protection is not attuned, so it is not played."
OF_2024 = {
    "Text1": "Brannoch",
    "Text7": "Cleric",
    "Text8": "Dwarf",
    "Text9": "Life",
    "Text11": "3",
    "Text13": "18",
    "Text14": "20",
    "Text16": "27",
    "Text17": "3",
    "Text18": "1",
    "Text64": "14",
    "Text66": "8",
    "Text67": "15",
    "Text63": "10",
    "Text65": "16",
    "Text68": "12",
    "Text77": "+5",
    "Text75": "+6",
    "Text30": "Mace",
    "Text31": "+4",
    "Text32": "1d6+2 B",
    "Text54": "Divine Order: Protector\nChannel Divinity (3/rest)",
    "Text58": "Savage Attacker - roll the damage twice, once on each of my turns",
    "Text101": "Amulet of Health",
    "Text112": "4",
    "Text113": "3",
    "Text105.0": "1",
    "Text106.0": "Bless <C>",
    "Text105.1": "2",
    "Text106.1": "Hoarfrost",
}


def read(boxes, edition="2024", **changes):
    hero, notes, _ = games.filled_form(list((boxes | changes).items()), House(edition=edition))
    return hero, " ".join(notes)


def test_beyonds_features_are_read_by_name():
    hero, notes = read(ARCHER)
    given = {"Improved Critical", "Stone's Endurance", "Archery", "Alert", "Ring of Protection", "Boots of Elvenkind"}
    assert given <= set(hero.feature_names) and "Cloak of Protection" not in hero.feature_names
    assert (hero.species, hero.classes[0].subclass, hero.in_force.not_played) == ("Goliath", "Champion", ("Keen Ear",))
    assert hero.masteries == {"Longbow": "Slow", "Rapier": "Vex"}
    assert (uses(hero)["Stone's Endurance"], uses(hero)["Mace of Terror"], notes) == (3, 3, UNATTUNED)
    assert hero.activities()["Mace of Terror"].magical


def test_a_stated_number_holds_its_bonuses_and_still_rises():
    hero, _ = read(ARCHER)
    bow = hero.whole(hero.weapons[0])
    assert (hero.armor_class, hero.whole_initiative, hero.whole_save("dex"), bow.to_hit) == (18, 7, 5, 9)
    assert (hero.initiative, hero.save_bonuses, bow.to_hit_follows) == (None, {}, True)


def test_a_sheet_of_the_other_edition_says_how_to_switch():
    assert "/gm settings edition:2024" in read(ARCHER, "2014")[1]
    assert "/gm settings edition:2014" in read(FILLABLE, HDTotal="4d8")[1]


def test_the_form_of_2024():
    hero, notes = read(OF_2024)
    assert (hero.name, str(hero.classes[0]), hero.classes[0].subclass) == ("Brannoch", "Cleric 3", "Life Domain")
    assert (hero.hp, hero.max_hp, hero.armor_class, hero.hit_dice, hero.slots) == (20, 27, 18, 2, {1: 4, 2: 3})
    assert [hero.score(one) for one in ("str", "dex", "con", "int", "wis", "cha")] == [14, 8, 15, 10, 16, 12]
    assert (hero.skills, hero.whole_save("wis"), hero.weapons[0].to_hit) == (("insight",), 6, 4)
    assert {"Protector", "Savage Attacker", "Amulet of Health", "Dwarven Resilience"} <= set(hero.feature_names)
    assert (hero.spells, hero.described["Hoarfrost"].level) == (("Bless", "Hoarfrost"), 2)
    assert uses(hero)["Channel Divinity"] == 3 and not hero.in_force.not_played and "Left out" not in notes


def test_the_form_of_2014_keeps_names_and_no_prose():
    lines = (
        "- Lucky\nFeats: Grappler, Wall Runner\nChannel Divinity (2/rest)\nI can see well in the dark up to a point."
    )
    story = "Born in Lesser Harrow\nFled The Mill\nArchery"
    boxes = {"ClassLevel": "Cleric 3 (Life)", "Race ": "Lightfoot Halfling", "Features and Traits": lines}
    hero, _ = read(FILLABLE | boxes | {"Feat+Traits": story}, "2014")
    assert [one.name for one in hero.features] == ["Grappler", "Wall Runner", "Archery"]
    assert {"Halfling Luck", "Disciple of Life"} <= set(hero.feature_names) and uses(hero)["Channel Divinity"] == 2


@pytest.mark.parametrize(("written", "bonus"), [("/roll d20+4", 4), ("+1 (+5)", 1), ("1d20 + 3", 3)])
def test_an_attack_bonus_as_people_write_it(written, bonus):
    assert read(FILLABLE, **{"Wpn1 AtkBonus": written})[0].weapons[0].to_hit == bonus


def test_what_the_sheet_says_is_left_is_as_stated():
    hero, _ = read(FILLABLE, ClassLevel="Rogue 3", HDTotal="3d8", HD="2", HPCurrent="0", HPMax="20", ProfBonus="+3")
    assert (hero.hit_dice, hero.hp, hero.state, hero.proficiency) == (2, 0, "dying", 3)


def test_a_spells_own_free_cast_and_dc():
    rows = {
        "spellName0": "Burning Hands",
        "spellSaveHit0": "DEX 15",
        "spellNotes0": "1/LR, V/S",
        "spellName1": "Alarm [R]",
    }
    hero, notes = read(ARCHER | rows)
    assert (hero.spells, notes) == (("Burning Hands", "Alarm"), UNATTUNED)
    assert (uses(hero)["Burning Hands"], hero.described["Burning Hands"].dc) == (1, 15)


def test_a_weapon_that_only_the_old_file_gave_goes():
    old, _ = read(ARCHER)
    old = old.but(weapons=[*old.weapons, old.weapons[0].but(name="Gift", from_file=False)])
    new, _ = read(ARCHER, **{"Wpn Name": "Longbow, +1", "Wpn1 AtkBonus": "+10", "Wpn1 Damage": "1d8+5 Piercing"})
    updated = editing.updated(old, new, ())
    assert [one.name for one in updated.weapons] == ["Longbow +1", "Mace of Terror", "Gift"]
    assert "Longbow +1 · +10 to hit" in describing.facts(updated, gm=False)["Weapons"]


def test_stated_numbers_hold_what_a_magic_weapon_adds():
    hero, _ = read(ARCHER, **{"Wpn Name 2": "Staff of Power", "Attuned Name2": "Staff of Power"})
    assert (hero.armor_class, hero.whole_save("dex"), uses(hero)["Staff of Power"]) == (18, 5, 20)


def test_each_class_has_its_own_subclass():
    lines = "FIGHTER\nMartial Archetype: Champion\nDivine Domain: Life"
    hero, _ = read(FILLABLE, ClassLevel="Cleric 3 / Fighter 3", **{"Features and Traits": lines})
    assert ([one.subclass for one in hero.classes], hero.in_force.not_played) == (["Life Domain", "Champion"], ())


@pytest.mark.parametrize(
    ("equipment", "has_cloak"),
    [
        ("Cloak of Protection", True),
        ("Cloak of Protection (attuned)", True),
        ("Cloak of Protection\nRing of Protection (A)", False),
    ],
)
def test_a_form_with_no_boxes_for_attuning_has_its_items_in_use_unless_it_marks_others(equipment, has_cloak):
    hero, notes = read(FILLABLE, AC="17", Equipment=equipment)
    assert (hero.armor_class, bool(hero.feature("Cloak of Protection"))) == (17, has_cloak)
    assert ("Cloak of Protection is not attuned" in notes) != has_cloak


@pytest.mark.parametrize(
    ("class_", "name", "written", "damage"),
    [
        ("Rogue 5", "Rapier", "1d8+7 + 3d6 sneak", "1d8+7 piercing"),
        ("Rogue 5", "Rapier", "1d8+7 piercing, +3d6 SA", "1d8+7 piercing"),
        ("Rogue 5", "Dagger", "1d4+7 + 1d6 poison", "1d4+7 piercing + 1d6 poison"),
        ("Cleric 7", "Mace", "1d6+7 B + 1d8 radiant", "1d6+7 bludgeoning"),
        ("Fighter 5", "Dragon Slayer Longsword", "1d8+9 slashing + 3d6 vs dragons", "1d8+9 slashing"),
        ("Fighter 5", "Longsword", "1d8+9 radiant + 1d6 radiant", "1d8+9+1d6 radiant"),
        ("Fighter 5", "Flame Tongue Longsword", "1d8+9, 2d6 fire", "1d8+9 slashing + 2d6 fire"),
        ("Fighter 5", "Frost Brand Longsword", "1d8+9 +1d6", "1d8+9 slashing"),
        ("Fighter 5", "Greatsword of Rage", "2d6+9 slashing", "2d6+9 slashing"),
        ("Barbarian 5", "Battleaxe (raging)", "1d8+5", "1d8+3 slashing"),
    ],
)
def test_a_weapon_keeps_its_own_type_and_leaves_a_features_damage_to_the_feature(class_, name, written, damage):
    row = {"Wpn Name": name, "Wpn1 AtkBonus": "+9", "Wpn1 Damage": written, "Features and Traits": "Divine Strike"}
    hero, _ = read(FILLABLE, ClassLevel=class_, STR="16", STRmod="+3", **row)
    assert hero.weapons[0].damage == damage


def test_a_spells_row_with_a_count_a_counter_with_its_die_and_a_land_in_brackets():
    boxes = {"Wpn Name": "Eldritch Blast x2", "Features and Traits": "Bardic Inspiration d8 (4/short rest)"}
    bard, _ = read(FILLABLE, ClassLevel="Bard 5", **boxes)
    assert "Eldritch Blast" in bard.spells and uses(bard) == {"Bardic Inspiration": 4}
    druid, _ = read(OF_2024, Text7="Druid", Text9="Circle of the Land (Arid)")
    assert "Arid Land" in druid.feature_names


def test_a_feats_spell_has_its_stated_bonus_and_one_free_cast():
    hero, _ = read(ARCHER | {"spellName0": "Guiding Bolt", "spellSaveHit0": "+1", "spellNotes0": "1/LR"})
    hero = play(hero, AddFeature(feature=GivenFeature(name="Magic Initiate (Guiding Bolt)")))
    first = cast(hero, "Guiding Bolt", sturdy(), 2)
    assert "+ 1 = 3" in first.reports[0].roll
    with pytest.raises(Refused, match="Guiding Bolt"):
        cast(first.actor, "Guiding Bolt", sturdy(), 2)
