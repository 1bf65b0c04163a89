"""Classic 5E: hit points, conditions, attacks and rests, in each edition where they differ."""

from fractions import Fraction

import pytest

from rules.core import describing, steps
from rules.core.actions import AddCondition, Correct, Edit, RemoveCondition
from rules.core.attacks import Attack
from rules.core.house import House
from rules.core.refusal import Refused
from rules.core.rolling.d20 import D20Test, net_edge
from rules.core.rolling.dice import Dice
from rules.fifth.actions import DeathSave, Save, Stabilize
from rules.fifth.dying import save_owed, survival
from tests.dice import Loaded
from tests.rules.heroes import EDITIONS, hero, sturdy
from tests.rules.play import heal, hit, lost, play, report_of, rest, told
from tests.rules.sheets import conditions, mark

SWORD = Attack(weapon="Longsword")
BOW = Attack(weapon="Shortbow")
ARMED = hero(weapons="Longsword, Shortbow, Mace +1, Silvered Club")


def do(sheet, action, *faces, **options):
    return play(sheet, action, *faces, edition=sheet.edition, **options)


def having(*names, **options):
    sheet = sturdy(**options)
    for name in names:
        sheet = do(sheet, AddCondition(name=name))
    return sheet


def with_field(sheet, **fields):
    return do(sheet, Edit(numbers={field: (str(value),) for field, value in fields.items()}))


@pytest.mark.parametrize(
    "type_",
    [
        "acid",
        "bludgeoning",
        "cold",
        "fire",
        "force",
        "lightning",
        "necrotic",
        "piercing",
        "poison",
        "psychic",
        "radiant",
        "slashing",
        "thunder",
    ],
)
def test_no_damage_type_has_a_side_effect(type_):
    assert play(sturdy(hp=10), hit(f"3 {type_}")) == sturdy(hp=7)


def test_a_save_then_resistance_then_vulnerability_then_temporary_hp():
    sheet = play(with_field(sturdy(resist=("fire",)), vulnerable="fire"), heal(3, "temp"))
    assert lost(sheet, hit("23 fire", save="int", dc=10), 10) == 11 // 2 * 2 - 3


def test_immunity_takes_only_its_own_part():
    assert lost(with_field(sturdy(), immune="poison"), hit("4 piercing + 9 poison")) == 4


@pytest.mark.parametrize(
    ("defence", "weapon", "taken"),
    [
        ("nonmagical", "Silvered Club", 2),
        ("nonmagical", "Mace", 5),
        ("nonsilvered", "Silvered Club", 4),
        ("nonsilvered bludgeoning", "Longsword", 4),
        ("fire nonmagical piercing slashing", "Longsword", 2),
    ],
)
def test_a_defence_may_hold_only_against_nonmagical_attacks(defence, weapon, taken):
    assert lost(sturdy(resist=tuple(defence.split())), Attack(weapon=weapon), 15, 4, actor=ARMED) == taken


def test_bloodied_is_half_or_less_and_changes_only_the_word():
    assert [describing.status(sturdy(hp=hp)).word for hp in (51, 50, 0)] == ["Healthy", "Bloodied", "Down"]
    assert not sturdy(hp=1).modifiers(D20Test.ATTACK)


def test_massive_damage_kills_when_what_is_left_equals_the_maximum():
    assert [play(hero(max_hp=12, hp=6), hit(size)).state for size in (17, 18)] == ["dying", "dead"]


def test_damage_at_0_is_a_failure_and_two_if_critical():
    assert [play(sturdy(hp=0), hit(1, crit=crit)).failures for crit in (False, True)] == [1, 2]


def test_temporary_hp_at_0_wake_nobody_and_absorb_a_hit():
    sheet = play(sturdy(hp=0), heal(5, "temp"))
    assert (sheet.state, play(sheet, hit(5)).failures) == ("dying", 0)


def test_stabilizing_adds_proficiency_in_medicine_and_a_kit_needs_no_check():
    medic = hero(wis=14, skills="Medicine")
    assert play(sturdy(hp=0), Stabilize(), 6, 2, actor=medic).state == "stable"
    assert play(sturdy(hp=0), heal(source="Healer's Kit"), 2).state == "stable"


def test_potions():
    assert play(sturdy(hp=1), heal(source="potion"), 1, 2).hp == 6
    assert play(sturdy(hp=1), heal(source="Greater healing"), 1, 1, 1, 1).hp == 9


def test_a_raised_maximum_brings_its_hit_points_and_both_go_with_a_long_rest():
    aided = with_field(sturdy(hp=90), raised=5)
    assert (aided.hp, aided.max_hp) == (95, 105)
    assert play(aided, rest("long")) == sturdy()


def test_a_drained_maximum_comes_back_and_kills_at_0():
    drained = with_field(sturdy(), drained=30)
    assert (drained.hp, drained.max_hp, play(drained, rest("long")).hp) == (70, 70, 100)
    assert with_field(sturdy(), drained=100).dead


def test_a_maximum_that_the_gm_sets_lasts():
    assert play(play(sturdy(), Correct(max_hp=60)), rest("long")).max_hp == 60


@pytest.mark.parametrize(("edition", "regained"), [("2024", 5), ("2014", 2)])
def test_a_long_rest_gives_back_all_hit_dice_or_half(edition, regained):
    assert do(hero("Fighter 5", edition).but(hit_dice=0), rest("long")).hit_dice == regained


@pytest.mark.parametrize(("edition", "healed"), [("2024", 1), ("2014", 0)])
def test_the_least_that_a_hit_die_heals(edition, healed):
    assert do(sturdy(edition=edition, con=6, hp=5), rest("short", hit_dice=1), 1).hp == 5 + healed


def test_the_largest_hit_die_is_spent_first():
    after = play(hero("Wizard 2 / Barbarian 1", max_hp=50, hp=1), rest("short", hit_dice=2), 12, 6)
    assert (after.hp, after.dice_left) == (19, {12: 0, 6: 1})


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_long_rest_begun_at_0_only_wakes(edition):
    assert do(sturdy(edition=edition, hp=0).but(state="stable", wakes_in=2), rest("long")).hp == 1


def test_exhaustion_in_2024_is_2_a_level_off_every_d20_test():
    tired = having("exhaustion", "Exhaustion")
    tests = (D20Test.ATTACK, D20Test.WIS_SAVE, D20Test.STR_CHECK, D20Test.INITIATIVE, D20Test.DEATH_SAVE)
    assert [[modifier.bonus for modifier in tired.modifiers(test)] for test in tests] == [[-4]] * 5
    down = play(tired, hit(100))
    assert [(one.successes, one.failures) for one in (play(down, DeathSave(), face) for face in (13, 14, 5))] == [
        (0, 1),
        (1, 0),
        (0, 1),
    ]
    assert "Roll 14 or more" in steps.owed(down.but(saves_due=1), House()).lines[0]


def test_exhaustion_in_2014_follows_its_table():
    def edges(level):
        sheet = having(*["Exhaustion"] * level, edition="2014")
        tests = (D20Test.STR_CHECK, D20Test.ATTACK, D20Test.DEATH_SAVE)
        return [net_edge(sheet.modifiers(test)) for test in tests], sheet.max_hp

    assert [edges(level) for level in (1, 3, 4)] == [([-1, 0, 0], 100), ([-1, -1, -1], 100), ([-1, -1, -1], 50)]
    rested = do(having(*["Exhaustion"] * 4, edition="2014"), rest("long"))
    assert (rested.exhaustion, rested.hp) == (3, 100)


@pytest.mark.parametrize("edition", EDITIONS)
def test_six_levels_of_exhaustion_kill_and_one_can_be_removed(edition):
    assert having(*["Exhaustion"] * 6, edition=edition).dead
    assert do(having("Exhaustion", edition=edition), RemoveCondition(name="exhaustion")).exhaustion == 0


def test_the_odds_of_a_death_save_follow_what_changes_it():
    assert survival(2, 2) == Fraction(11, 20)
    assert survival(2, 2, -2) == Fraction(9, 20)
    assert survival(2, 2, 0, -1) == Fraction(11, 20) ** 2


def test_surprise_is_disadvantage_on_initiative_or_a_lost_turn():
    new, old = (having("Surprised", edition=edition) for edition in EDITIONS)
    assert (new.roll_initiative(Dice(Loaded(18, 3))).total, new.loses_turn) == (3, "")
    assert (old.roll_initiative(Dice(Loaded(18))).total, old.loses_turn) == (18, "Surprised")


# Each row has the edge on: its attacks, attacks on it from afar, from within 5 ft, its checks, and its DEX saves.
FAILS = "fails"
EFFECTS = {
    "Blinded": (-1, 1, 1, 0, 0),
    "Charmed": (0, 0, 0, 0, 0),
    "Deafened": (0, 0, 0, 0, 0),
    "Frightened": (-1, 0, 0, -1, 0),
    "Incapacitated": (0, 0, 0, 0, 0),
    "Invisible": (1, -1, -1, 0, 0),
    "Paralyzed": (0, 1, 1, 0, FAILS),
    "Petrified": (0, 1, 1, 0, FAILS),
    "Poisoned": (-1, 0, 0, -1, 0),
    "Prone": (-1, -1, 1, 0, 0),
    "Restrained": (-1, 1, 1, 0, -1),
    "Stunned": (0, 1, 1, 0, FAILS),
    "Unconscious": (-1, 0, 1, 0, FAILS),
    "Dodging": (0, -1, -1, 0, 1),
}


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("name", EFFECTS)
def test_what_each_condition_does_to_a_d20(name, edition):
    sheet = having(name, edition=edition)
    tests = (D20Test.ATTACK, D20Test.ATTACKED, D20Test.ATTACKED_CLOSE, D20Test.CHA_CHECK, D20Test.DEX_SAVE)
    found = [sheet.modifiers(test) for test in tests]
    assert tuple(FAILS if any(one.fails for one in each) else net_edge(each) for each in found) == EFFECTS[name]
    assert bool(sheet.incapacity) == (name == "Incapacitated" or FAILS in EFFECTS[name])


@pytest.mark.parametrize(
    ("name", "test", "in_2024"),
    [("Grappled", D20Test.ATTACK, -1), ("Invisible", D20Test.INITIATIVE, 1), ("Stunned", D20Test.INITIATIVE, -1)],
)
def test_what_only_2024_adds_to_a_condition(name, test, in_2024):
    assert [net_edge(having(name, edition=edition).modifiers(test)) for edition in EDITIONS] == [in_2024, 0]


@pytest.mark.parametrize("name", ["Grappled", "Incapacitated"])
def test_someone_who_cannot_move_or_act_gains_nothing_from_dodging(name):
    assert not having("Dodging", name).modifiers(D20Test.ATTACKED)


def test_the_petrified_resist_everything_and_only_in_2014_ignore_poison():
    new, old = (having("Petrified", edition=edition) for edition in EDITIONS)
    assert [100 - do(one, hit("9 fire + 9 poison")).hp for one in (new, old)] == [8, 4]
    with pytest.raises(Refused, match="immune"):
        play(new, AddCondition(name="poisoned"))


def test_immunity_to_a_condition():
    with pytest.raises(Refused, match="immune to being Frightened"):
        play(with_field(sturdy(), immune="fire, Frightened"), AddCondition(name="frightened"))


def test_waking_leaves_someone_prone():
    assert list(conditions(play(having("Unconscious"), RemoveCondition(name="Unconscious")))) == ["Prone"]


def test_a_tie_hits_whichever_game_the_target_plays_and_a_1_misses():
    assert lost(mark(), SWORD, 12, 5, actor=ARMED) == lost(sturdy(ac=14), SWORD, 12, 5, actor=ARMED) == 5
    assert lost(sturdy(ac=1), SWORD, 1, actor=ARMED) == 0


def test_a_melee_attack_is_close_unless_told_otherwise():
    prone = having("Prone")
    assert "at advantage" in told(prone, SWORD, 2, 3, actor=ARMED)
    assert "at disadvantage" in told(prone, SWORD.but(far=True), 2, 3, actor=ARMED)
    assert "at disadvantage" in told(prone, BOW, 2, 3, actor=ARMED)


def test_a_close_hit_on_the_paralyzed_is_critical():
    paralyzed = having("Paralyzed")
    assert lost(paralyzed, SWORD, 10, 2, 3, 4, actor=ARMED) == 7
    assert lost(paralyzed, BOW, 10, 2, 3, actor=ARMED) == 3
    assert lost(paralyzed, hit("1d6", close=True), 3, 4) == 7
    assert lost(having("Stunned"), SWORD, 10, 2, 3, actor=ARMED) == 3


def test_the_card_names_each_reason_and_they_cancel():
    attacker = play(ARMED, AddCondition(name="Poisoned"))
    assert "d20 (3) + 2 = 5 (Poisoned, Restrained)" in report_of(having("Restrained"), SWORD, 3, actor=attacker).roll


def test_cover_is_one_grade_at_a_time_and_full_cover_stops_an_attack():
    covered = having("Half cover", "Three-quarters cover")
    assert lost(covered, BOW, 12, actor=ARMED) == 0 and lost(covered, BOW, 13, 1, actor=ARMED) == 1
    with pytest.raises(Refused, match="Full cover"):
        play(having("Full cover"), BOW, actor=ARMED)


def test_every_hero_has_an_unarmed_strike():
    assert lost(sturdy(), Attack(weapon="unarmed"), 5, actor=hero("Wizard", str=16)) == 4


def test_a_save_takes_advantage_a_bonus_and_a_real_die():
    assert "passes" in report_of(sturdy(), Save(ability="str", dc=15, advantage="advantage", bonus=1), 2, 12).headline
    assert "fails" in report_of(sturdy(), Save(ability="cha", dc=15, roll=14)).headline


def test_the_odds_of_a_death_save_count_bless():
    """At two and two, it is one roll. With 1 to 4 added, 12 to 15 faces of the 20 pass: 54 in 80."""
    dying = having("Bless").but(hp=0, state="dying", successes=2, failures=2, saves_due=1)
    assert "67.5%" in str(save_owed(dying, House()).lines)
