import pytest

from rules.core.attacks import Attack
from rules.core.refusal import Refused
from tests.rules.play import lost, play, report_of, told
from tests.rules.sheets import adventurer, dead, having, mark, operator
from tests.rules.shooting import ADVANTAGE, DISADVANTAGE, fire, gun, hits_from, shooter, shot


def test_the_total_must_exceed_the_ac():
    assert (fire(9), fire(10, 4)) == (0, 7)


def test_a_house_may_give_ties_to_the_attacker():
    assert hits_from(9, ties="hit")


def test_a_bonus_is_added_to_the_roll_and_not_to_the_damage():
    assert hits_from(7, bonus=3) and hits_from(12, bonus=-2)
    assert fire(7, 4, bonus=3) == 7


def test_a_real_d20_takes_the_bonuses_and_leaves_only_the_damage_to_roll():
    assert (fire(roll=9), fire(4, roll=10)) == (0, 7)


@pytest.mark.parametrize(("level", "bonus"), [(4, 2), (5, 3), (8, 3), (9, 4), (12, 4), (13, 5), (16, 5), (17, 6)])
def test_proficiency_rises_at_levels_5_9_13_and_17(level, bonus):
    assert hits_from(15 - bonus, by=shooter(dex=10, level=level))


def test_ac_is_10_plus_the_dex_modifier_until_it_is_typed():
    clumsy = shooter(gun(to_hit=0))
    assert hits_from(14, by=clumsy, at=operator(dex=17))
    assert hits_from(18, by=clumsy, at=operator(dex=17, ac=17))


def test_a_weapons_to_hit_is_the_whole_bonus():
    assert hits_from(14, by=shooter(gun(to_hit=1), level=17))


def test_a_damage_bonus_replaces_dex_and_goes_once_to_the_first_part():
    sprayer = shooter(gun("1d8 acid + 1d4 force", damage_bonus=6))
    assert fire(10, 8, 4, by=sprayer, at=mark(resist=["force"])) == 8 + 6 + 4 // 2


def test_a_weapon_with_no_damage_type_is_piercing():
    assert fire(10, 7, at=mark(resist=["piercing"])) == 5


def test_a_natural_20_hits_any_ac_and_doubles_the_dice_but_not_the_bonus():
    assert fire(20, 1, 2, bonus=-15) == 6


def test_a_weapon_is_critical_from_its_own_number():
    sniper = shooter(gun("2d8", crit=19))
    assert (fire(18, 5, 6, by=sniper), fire(19, 5, 6, 4, 5, by=sniper)) == (14, 23)


def test_a_critical_number_below_20_must_still_hit():
    assert fire(19, by=shooter(gun("2d8", crit=19)), bonus=-15) == 0


def test_only_the_die_that_is_kept_is_critical():
    assert fire(20, 10, 4, advantage="disadvantage") == 7
    assert fire(20, 10, 4, 4, advantage="advantage") == 11


def test_one_advantage_cancels_any_number_of_disadvantages():
    assert hits_from(10, by=having(shooter(), "Prone"), advantage="advantage", range=2)


def test_one_disadvantage_cancels_any_number_of_advantages():
    assert hits_from(10, at=having(mark(), "Blinded", "Slowed"), advantage="disadvantage")


@pytest.mark.parametrize(
    ("band", "first", "penalty"), [(1, (), 0), (2, DISADVANTAGE, 0), (3, DISADVANTAGE, 5), (4, DISADVANTAGE, 10)]
)
def test_range_gives_disadvantage_and_then_5_less_a_band(band, first, penalty):
    assert hits_from(10, first, range=band, bonus=penalty)


@pytest.mark.parametrize(("options", "critical"), [({"close": True}, ()), ({}, (1,))])
def test_a_close_or_critical_shot_at_the_dying_is_two_failures(options, critical):
    face = 20 if critical else 15
    after = play(operator(0), shot(**options), *ADVANTAGE, face, 1, *critical, 99, actor=shooter())
    assert (after.state, after.failures) == ("dying", 2)


def test_hit_or_miss_is_judged_by_the_target_as_it_stood_when_the_dice_were_rolled():
    sheltered = having(mark(ac=25, dr=1), "Full cover")
    assert lost(sheltered, shot(), 10, 4, actor=shooter(), when_rolled=mark()) == 6


def test_a_miss_or_a_suppression_leaves_the_gm_nothing_to_confirm():
    by = shooter()
    assert report_of(mark(), shot(), 9, actor=by).harmless
    assert report_of(mark(), shot(mode="suppress"), 1, actor=by).harmless
    assert not report_of(mark(), shot(), 10, 4, actor=by).harmless


def test_attacking_while_bleeding_brings_a_reminder():
    assert "bleed" in told(mark(), shot(), 9, actor=shooter(bleed="bleed"))
    assert "bleed" not in told(mark(), shot(), 9, actor=shooter())


def test_the_dead_cannot_be_attacked():
    with pytest.raises(Refused, match="dead"):
        fire(at=dead())


def test_an_attack_needs_a_weapon_that_the_attacker_has():
    with pytest.raises(Refused, match="Bazooka"):
        play(mark(), Attack(weapon="Bazooka"), actor=shooter())


def test_lasting_wounds_has_no_attack_rule():
    with pytest.raises(Refused, match="/roll"):
        fire(at=adventurer())
