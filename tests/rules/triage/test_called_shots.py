import pytest

from tests.rules.play import play, told
from tests.rules.sheets import conditions, mark
from tests.rules.shooting import fire, shooter, shot

LIMBS = [("pelvis", 4), ("legs", 5), ("arms", 6), ("feet", 7), ("hands", 8)]


def test_a_shot_at_the_head_is_at_minus_10():
    assert "= 12" in told(mark(ac=13), shot(zone="head"), 17, actor=shooter())
    assert fire(18, at=mark(ac=13), zone="head") == 0 < fire(19, 1, 1, at=mark(ac=13), zone="head")


def test_any_hit_on_the_head_is_critical():
    assert fire(10, 1, 2, zone="head", bonus=10) == 6


def test_a_natural_20_at_the_head_is_three_sets_of_dice():
    assert fire(20, 1, 2, 3, zone="head") == 9


@pytest.mark.parametrize(("zone", "penalty"), LIMBS)
def test_each_other_zone_has_its_penalty(zone, penalty):
    assert (fire(9 + penalty, zone=zone), fire(10 + penalty, 4, 20, zone=zone)) == (0, 7)


@pytest.mark.parametrize(
    ("zone", "condition"),
    [("pelvis", "Prone"), ("legs", "Slowed"), ("arms", "Arm hit"), ("feet", "Foot hit"), ("hands", "Hand hit")],
)
def test_a_failed_save_brings_the_zones_condition_for_1d4_rounds(zone, condition):
    assert conditions(play(mark(dr=2), shot(zone=zone), 18, 4, 4, 3, actor=shooter())) == {condition: 3}


@pytest.mark.parametrize("zone", dict(LIMBS))
def test_the_dc_of_a_called_shot_is_the_damage_taken_after_dr(zone):
    after = play(mark(dr=2), shot(zone=zone), 18, 4, 5, actor=shooter())
    assert (after.hp, conditions(after)) == (994, {})


def test_a_called_shot_that_armor_stops_calls_for_no_save():
    assert play(mark(dr=20), shot(zone="legs"), 15, 4, actor=shooter()) == mark(dr=20)
