"""Modern Warfare's skills, weapon properties and class features."""

import pytest

from bot.journal.library.armoury import rows_of
from rules.core import doing
from rules.core.actions import AddCondition, Edit
from rules.core.attacks import Attack, EditWeapon
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.fifth.actions import Check, LevelUp, Save
from rules.triage import tables
from rules.triage.actions import Reload, Resupply
from rules.triage.forms import Operator
from rules.triage.weapon import made
from tests.dice import Loaded
from tests.rules.heroes import having, names_on, uses
from tests.rules.play import heal, play, play_on, report_of
from tests.rules.shooting import TABLE


def operator(properties=None, **options):
    sheet = Operator.checked({"name": "Falke", "con": 10, "max_hp": 100, **options}).make(Dice(Loaded()), Report())
    weapon = made({"name": "Gun", "damage": "1d6", "to_hit": 0, "properties": properties})
    return sheet.but(weapons=[weapon])


def shoot(shooter, *faces, house=None, **how):
    target = operator(name="Mark", ac=9)
    return play_on([target], doing.prepared(shooter, Attack(weapon="Gun", **how)), *faces, actor=shooter, **house or {})


def test_a_table_is_read_with_or_without_its_header():
    rows = [line.strip("|").split("|") for line in TABLE.splitlines()]
    for table in (tables.read(rows), tables.read(rows[2:])):
        patrol, long, bomb = map(made, table.weapons)
        assert (patrol.name, patrol.misfire, patrol.magazine, long.crit, bomb.blast) == (
            "Patrol rifle",
            2,
            20,
            19,
            True,
        )
        assert "Smoke can" in table.left_out[0]
    assert tables.read([["Name", "HP"], ["Ogre", "59"]]) is None


def test_each_table_has_its_own_header_and_a_row_may_have_lost_its_columns():
    text = f"""{TABLE}
| Grenade | Weight | Damage | Misfire / Crit Range | Properties |
|---|---|---|---|---|
| Egg | 1 | 4d6† | 1-3/20 | Thrown |
Short gun 9mm 2d6 1-2/19-20 50 ft 1H, CQC, Ammo 15
| Dated | 1 | 4d6 | 20-Jan | Thrown |
| Ammo | Cost | Weight |
|---|---|---|
| 9mm | 4 | 10 |"""
    table = tables.read(rows_of(text))
    egg, short = map(made, table.weapons[3:])
    assert (egg.damage, egg.misfire, short.name, short.crit, short.magazine) == ("4d6", 3, "Short gun", 19, 15)
    assert "20-Jan" in table.left_out[-1] and len(table.left_out) == 2


def test_skills_add_proficiency_and_an_operator_is_trained_in_str_saves():
    sheet = operator(level=5, dex=14, str=12, skills="Stealth x2, Perception, Medicine")
    assert [sheet.skill_bonus(one) for one in ("stealth", "perception", "medicine", "athletics")] == [8, 3, 3, 1]
    assert (sheet.save_bonus("str"), sheet.save_bonus("int")) == (4, 0)
    assert "gets 2 " in report_of(sheet.but(shaken=1), Check(skill="history"), 2, 19).headline
    with pytest.raises(Refused, match="no Arcana"):
        operator(skills="Arcana")
    assert play(sheet, Edit(numbers={"skills": ("Athletics x2",), "str": 14})).skill_bonus("athletics") == 8


def test_four_conditions_work_as_in_2014():
    assert shoot(having(operator(), "Invisible"), 2, 15, 4).sheets[0].hp == 96
    assert shoot(having(operator(), "Restrained"), 2, 15).reports[0].harmless
    assert having(operator(), "Incapacitated").incapacity
    assert "passes" in report_of(having(operator(), "Dodging", "Grappled"), Save(ability="dex", dc=5), 5).headline


@pytest.mark.parametrize(
    ("properties", "strength", "mode", "total"),
    [
        ("Accurate (2)", None, "single", 7),
        ("Inaccurate (-2)", None, "single", 3),
        ("Recoil (13)", 10, "single", 4),
        ("Recoil (13)", 10, "burst", 2),
        ("Recoil (13)", 13, "burst", 5),
        ("Recoil (13)", None, "burst", 5),
    ],
)
def test_accuracy_and_recoil(properties, strength, mode, total):
    assert f"= {total}" in shoot(operator(properties, str=strength), 5, mode=mode).reports[0].roll


@pytest.mark.parametrize(
    ("properties", "mode"),
    [("Select Fire S/B", "auto"), ("Select Fire S", "suppress"), ("Manual Action", "burst"), ("Thrown", "auto")],
)
def test_a_weapon_has_only_its_own_modes(properties, mode):
    with pytest.raises(Refused, match=f"no {mode} mode"):
        shoot(operator(properties), mode=mode)


def test_suppressing_without_auto_costs_three_rounds():
    assert shoot(operator("Select Fire S/B, Ammo 20"), mode="suppress").actor.weapons[0].loaded == 17


def test_a_firearm_without_cqc_has_disadvantage_when_close():
    assert shoot(operator("2H"), 15, 2, close=True).reports[0].harmless
    for properties in ("1H, CQC", None):
        assert shoot(operator(properties), 15, 2, close=True).sheets[0].hp == 98


def test_takedown_and_ignite_follow_damage():
    assert names_on(shoot(operator("Takedown, Ignite"), 15, 6, 5).sheets[0]) == {"Prone", "Burning"}
    assert not shoot(operator("Takedown"), 15, 6, 6).sheets[0].conditions


def test_a_misfire_keeps_the_better_or_the_worse_of_two_dice():
    assert "only misses" in shoot(operator("Dependable"), 1, 20, 90).reports[0].roll
    assert "jammed" in shoot(operator("Unreliable"), 1, 20, 90).reports[0].roll


def test_a_tracked_jam_needs_a_dex_check_and_a_break_a_resupply():
    track = {"misfires": "track"}
    assert not shoot(operator(), 1, 20).actor.weapons[0].fault
    jammed, broken = (shoot(operator(), 1, face, house=track).actor for face in (20, 10))
    for stopped, word in ((jammed, "jammed"), (broken, "broken")):
        with pytest.raises(Refused, match=word):
            shoot(stopped, house=track)
    assert [play(jammed, Reload(), face).weapons[0].fault for face in (9, 10)] == ["jammed", ""]
    assert not play(broken, Resupply()).weapons[0].fault


def test_features_come_only_with_a_designation():
    assert not operator(level=17).counters
    assert uses(operator(level=17, designation="rifleman")) == {"Action Surge": 2, "Indomitable": 3, "Jack of All": 6}
    recruit = operator(designation="Marksman")
    assert (recruit.role, uses(play(recruit, LevelUp(average=True)))) == ("Recruit", {"Action Surge": 1})
    attack = Attack(weapon="Gun")
    assert [doing.may_wait(operator(level=level, designation="dog"), attack) for level in (4, 5, 11, 20)] == [
        1,
        2,
        3,
        4,
    ]


def test_indomitable_rolls_a_failed_save_again():
    sheet, save = operator(level=9, designation="Rifleman"), Save(ability="wis", dc=15)
    (response,) = report_of(sheet, save, 2).responses
    played = play_on([sheet], save, 2, 15, responses={response.key})
    assert "passes" in played.reports[0].headline and uses(played.sheets[0])["Indomitable"] == 0


def test_only_a_unit_leader_rallies():
    assert play(operator(hp=90), heal(source="rally"), 3, actor=operator(level=3, designation="leader")).hp > 90
    with pytest.raises(Refused, match="Only a Unit Leader"):
        play(operator(hp=90), heal(source="rally"), actor=operator(level=3, designation="medic"))


def test_a_critical_shot_doubles_the_dice_or_trebles_them():
    marksman, extras = operator(level=3, designation="Marksman"), ("Critical Shot",)
    assert shoot(marksman, 15, 1, 2, extras=extras).sheets[0].hp == 97
    assert shoot(marksman, 20, 1, 2, 3, extras=extras).sheets[0].hp == 94
    with pytest.raises(Refused, match="has no Critical Shot"):
        shoot(operator(), extras=extras)


def test_aiming_at_one_target_helps_against_no_other():
    for name, total in (("Mark", 7), ("Guard 2", 5)):
        aiming = play(operator(designation="Rifleman"), AddCondition(name=f"Aiming at {name}"))
        assert f"= {total}" in shoot(aiming, 5).reports[0].roll


def test_an_edit_keeps_the_rounds_and_all_that_is_not_given():
    sheet = operator().but(weapons=[made({"name": "Gun", "damage": "1d6", "magazine": 9, "spares": 2, "misfire": 3})])
    sheet = sheet.but(weapons=[sheet.weapons[0].but(loaded=4, pouch=(7,))])
    (weapon,) = play(sheet, EditWeapon(name="gun", options={"to_hit": 6})).weapons
    assert weapon == sheet.weapons[0].but(to_hit=6)
    (weapon,) = play(sheet, EditWeapon(name="gun", options={"magazine": 5, "spares": 3})).weapons
    assert (weapon.loaded, weapon.pouch) == (4, (5, 5))


@pytest.mark.parametrize(
    ("old", "typed", "new"),
    [("2d6 Fire", "3d6", "3d6 fire"), ("2d6 fire", "3d6 cold", "3d6 cold"), ("2d6", "3d6", "3d6")],
)
def test_new_dice_keep_a_weapons_damage_type(old, typed, new):
    assert made({"name": "Gun", "damage": old}).edited({"damage": typed}).damage == new
