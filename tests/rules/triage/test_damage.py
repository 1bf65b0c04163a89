import pytest

from tests.rules.play import hit, lost, play, told
from tests.rules.sheets import conditions, mark, operator

TANK = mark(dr=2, resist=["piercing"])
PLATES = mark(dr=4, dr_types=["piercing", "slashing"])


def test_the_manuals_hit_of_two_types_comes_to_12():
    assert lost(TANK, hit("9 force + 11 piercing")) == 7 + 5


def test_dr_comes_off_the_parts_in_the_order_written():
    assert lost(TANK, hit("11 piercing + 9 force")) == 4 + 9


def test_dr_that_the_first_part_leaves_over_comes_off_the_next():
    assert lost(TANK, hit("1 force + 11 piercing")) == 0 + 5


def test_halving_comes_before_dr_and_resistance():
    assert lost(TANK, hit("9 force + 11 piercing", half=True)) == 2 + 2


def test_ignoring_dr_leaves_resistance():
    assert lost(TANK, hit("9 force + 11 piercing", ignore_dr=True)) == 9 + 5


@pytest.mark.parametrize(("amount", "taken"), [("3 acid + 3 force", 1 + 1), ("3 acid + 4 force + 3 acid", 3 + 2)])
def test_each_type_is_halved_by_itself(amount, taken):
    assert lost(TANK, hit(amount, half=True, ignore_dr=True)) == taken


@pytest.mark.parametrize(("amount", "taken"), [("4 + 6 piercing + 8 acid", 4 + 8), ("8 acid + 4 + 6 piercing", 6 + 5)])
def test_a_term_with_no_type_belongs_to_the_next_that_has_one(amount, taken):
    assert lost(TANK, hit(amount)) == taken


def test_a_last_term_with_no_type_belongs_to_the_one_before():
    assert lost(TANK, hit("8 acid + 6 piercing + 4")) == 6 + 5


@pytest.mark.parametrize(("amount", "taken"), [("9 acid", 9), ("9 slashing", 5), ("9 acid + 3 piercing", 9)])
def test_dr_covers_only_its_listed_types(amount, taken):
    assert lost(PLATES, hit(amount)) == taken


def test_a_total_below_0_never_heals():
    assert lost(operator(80), hit("1d4-9"), 1) == 0


def test_each_part_has_its_side_effect_with_its_own_size_as_the_dc():
    after = play(operator(), hit("2d6 Bang + 2d6 Flash"), *(4, 5, 3, 3), *(8, 2), 6)
    assert (after.hp, conditions(after)) == (85, {"Deafened": 2})


def test_a_part_that_temporary_hp_absorb_has_no_side_effect():
    after = play(operator(temp_hp=10), hit("9 sound + 6 flash"), 4, 3)
    assert (after.hp, after.temp_hp, conditions(after)) == (95, 0, {"Blinded": 3})


def test_the_dc_of_a_side_effect_counts_armor():
    armored = operator(dr=4)
    assert conditions(play(armored, hit("12 poison"), 8)) == {}
    assert conditions(play(armored, hit("12 poison"), 7)) == {"Poisoned": None}


def test_a_hit_of_several_types_is_one_failure():
    assert play(operator(0), hit("2 acid + 3 bludgeoning")).failures == 1


def test_a_hit_that_armor_stops_costs_the_dying_nothing():
    assert play(operator(0, dr=5), hit("5 piercing", close=True)) == operator(0, dr=5)


def test_death_outright_is_judged_after_reductions():
    armored = operator(10, dr=5)
    assert [play(armored, hit(amount)).state for amount in (114, 115)] == ["dying", "dead"]


def test_fire_only_reminds_that_it_ignites():
    assert "ignite" in told(operator(), hit("5 fire")) and not play(operator(), hit("5 fire")).conditions


def test_bleed_becomes_major_on_a_worse_check():
    assert play(operator(50, bleed="bleed"), hit("1 piercing"), 25).bleed == "major"
