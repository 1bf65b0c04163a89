import random

import pytest

from rules import games
from rules.classic.heroes.hero import Hero
from rules.core import export
from rules.core.house import House
from tests.pdfs import BEYOND, FILLABLE
from tests.rules.heroes import uses


def read(boxes, **changes):
    hero, notes, _ = games.filled_form(list((boxes | changes).items()), House())
    return hero, " ".join(notes)


def test_what_beyond_states_wins_over_what_would_be_worked_out():
    hero, notes = read(BEYOND)
    assert (hero.name, hero.level, hero.max_hp, hero.armor_class, hero.initiative_bonus) == (
        "Wren Ashgrove",
        5,
        47,
        19,
        4,
    )
    assert [hero.save_bonus(ability) for ability in ("str", "dex", "wis", "cha")] == [4, -1, 4, 6]
    assert [hero.skill_bonus(skill) for skill in ("athletics", "stealth", "persuasion", "history")] == [6, 0, 9, 0]
    assert (hero.resist, hero.immune) == (("cold", "necrotic"), ("frightened",)) and "disease" in notes
    assert [(one.name, one.to_hit, one.damage) for one in hero.weapons] == [("Warhammer +1", 8, "1d8+6 bludgeoning")]
    assert (hero.slots, hero.pact_slots, hero.spell_numbers[:2]) == ({1: 3}, 2, (15, 6))
    assert hero.spells == ("Eldritch Blast", "Bless", "Rime Bolt") and "Rime Bolt" in notes
    assert (hero.described["Rime Bolt"].level, hero.described["Rime Bolt"].concentration) == (1, True)
    assert hero.described["Eldritch Blast"].damage.written == "1d10+3 force"
    of_classes = {"Lay on Hands": 15, "Divine Smite": 1, "Channel Divinity": 2, "Magical Cunning": 1}
    assert uses(hero) == {**of_classes, "Winter's Step": 2}


def test_a_sheet_as_people_fill_it_in():
    hero, notes = read(FILLABLE)
    assert list(hero.scores.values()) == [9, 18, 12, 15, 10, 11] and not notes
    assert (hero.hp, hero.max_hp, hero.armor_class, hero.saves, hero.skills) == (20, 31, 15, ("dex",), ("stealth",))
    assert [(one.to_hit, one.damage) for one in hero.weapons] == [(7, "1d8+4 piercing"), (2, "1d6−1 piercing")]
    assert (hero.spells, hero.slots) == (("Sleep",), {1: 2})


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        ("Fighter (Champion) 5", "Fighter 5"),
        ("5th level wizard", "Wizard 5"),
        ("Lvl 3 Half-Elf Bard", "Bard 3"),
        ("Cleric - Life Domain 6", "Cleric 6"),
        ("Rogue/Wizard 3/2", "Rogue 3 Wizard 2"),
        ("2 Monk, 4 Druid", "Monk 2 Druid 4"),
        ("Artificer 4", "Artificer 4"),
        ("Level 8: Fighter 5 / Rogue 3", "Fighter 5 Rogue 3"),
        ("Ranger (2024) 5", "Ranger 5"),
        ("Rogue 3 Thief, Blood Hunter 2", "Rogue 3 Blood Hunter 2"),
        ("Rouge 5/Wiz 2", "Rogue 5 Wizard 2"),
        ("Wizard", "Wizard 7"),
        ("Wizard 30", "Adventurer 7"),
        ("", "Adventurer 7"),
    ],
)
def test_classes_as_people_write_them(written, classes):
    hero, _ = read(FILLABLE, ClassLevel=written, HDTotal="7d6")
    assert " ".join(map(str, hero.classes)) == classes


@pytest.mark.parametrize(("line", "level"), [("1014", 0), ("1015", 1), ("1046", 2), ("1047", 3), ("101013", 9)])
def test_a_spells_level_is_that_of_its_line_on_the_publishers_form(line, level):
    assert read(FILLABLE, **{f"Spells {line}": "Rime Bolt"})[0].described["Rime Bolt"].level == level


@pytest.mark.parametrize(
    ("written", "ac"), [("10+2+3=15", 15), ("13+2", 15), ("16 (18 with shield)", 16), ("17/19", 17)]
)
def test_a_number_as_people_write_it(written, ac):
    assert read(FILLABLE, AC=written)[0].armor_class == ac


@pytest.mark.parametrize(
    ("to_hit", "damage", "numbers"),
    [
        ("d20 + 6", "1d8+3/1d10+3 slashing", (6, "1d8+3 slashing")),
        ("1d20+6", "7 (1d8+3) slash", (6, "1d8+3 slashing")),
        ("+6", "1 d 8 + 2 (+3d6 sneak)", (6, "1d8+2 piercing")),
        ("+6", "1d8 + DEX", (6, "1d8+4 piercing")),
        ("+6", "1d8+3 slashing, 2d6 fire", (6, "1d8+3 slashing + 2d6 fire")),
    ],
)
def test_an_attack_as_people_write_it(to_hit, damage, numbers):
    rapier = read(FILLABLE, **{"Wpn1 AtkBonus": to_hit, "Wpn1 Damage": damage})[0].weapons[0]
    assert (rapier.to_hit, rapier.damage) == numbers


def test_a_save_is_no_bonus_to_hit_and_a_line_may_hold_several_spells():
    row = {"Wpn Name 2": "Breath", "Wpn2 AtkBonus ": "DC 13", "Spells 1014": "1. Light, Fire Bolt-2d10, (R) Alarm"}
    hero, notes = read(FILLABLE, **row)
    assert len(hero.weapons) == 1 and "Breath" in notes and {"Light", "Fire Bolt", "Alarm"} < set(hero.spells)


def test_a_box_that_cannot_be_read_is_named_and_left_out():
    hero, notes = read(FILLABLE, **{"AC": "lots", "WIS": "wise", "Wpn Name 2": "Stick", "Wpn2 Damage ": "ouch"})
    assert (hero.armor_class, hero.score("wis"), len(hero.weapons)) == (14, 10, 1)
    assert all(word in notes for word in ("AC “lots”", "WIS “wise”", "Stick"))


@pytest.mark.parametrize("boxes", [BEYOND, FILLABLE], ids=["beyond", "fillable"])
def test_no_text_in_any_box_refuses_the_sheet(boxes):
    chance = random.Random(1)
    junk = [
        "",
        "0",
        "-",
        "-7",
        "99999",
        "31",
        "1d0",
        "999d999",
        "/",
        "½ ٣",
        "a · b",
        "me",
        "x" * 500,
        "+ +",
        "5/",
        "@everyone",
    ]
    junk += ["0 / Long Rest", "* \n | 999 / Long Rest", "9 Pact", "İ 3", "1-3", "d8", "0d6", "1d6 fire + 1d6"]
    for _ in range(300):
        hero, _ = read(boxes, **{name: chance.choice(junk) for name in chance.sample(list(boxes), 8)})
        assert export.imported(Hero, export.exported(hero)) == hero
