"""Abilities and items."""

import pytest

from rules.core import describing
from rules.core.refusal import Refused
from rules.triage.actions import Stock
from tests.rules.play import at_best, heal, play, play_on, rest, told
from tests.rules.sheets import WINDED, operator


def medic(**fields):
    """They have +3 to Medicine."""
    return operator(name="Doc", wis=16, **fields)


def stock_after(patient, action, *faces, **stock):
    return play_on([patient], action, *faces, actor=medic(stock=stock)).actor.stock


@pytest.mark.parametrize(("hp", "gain"), [(76, 21), (75, 10), (51, 10), (50, 4), (26, 4), (25, 2)])
def test_natural_healing_is_divided_by_the_code_held_before_it(hp, gain):
    assert play(operator(hp), heal(21, "natural")).hp == hp + gain


def test_get_in_the_fight_adds_the_leaders_level_and_not_the_patients():
    assert play(operator(76, level=2), heal(source="get_in_the_fight"), 4, actor=operator(level=9)).hp == 89


@pytest.mark.parametrize(
    ("level", "die"), [(1, 4), (6, 4), (7, 6), (9, 6), (10, 8), (14, 8), (15, 10), (17, 10), (18, 12)]
)
def test_rallys_die_grows_with_the_leaders_level(level, die):
    after, rolled = at_best(operator(76), heal(source="rally"), actor=operator(cha=16, level=level))
    assert (rolled, after.hp) == ([die], 76 + die + 3)


def test_rally_is_natural_healing_with_a_die_for_each_patient():
    after = play_on([operator(80), operator(60)], heal(source="rally"), 1, 4, actor=operator(cha=16)).sheets
    assert [sheet.hp for sheet in after] == [84, 63]


@pytest.mark.parametrize(("source", "hp"), [("rally", 50), ("trauma_kit", 76), ("liquid_skin_patch", 51)])
def test_a_source_is_refused_just_outside_its_codes(source, hp):
    with pytest.raises(Refused, match="only at"):
        play(operator(hp), heal(source=source), actor=medic())


@pytest.mark.parametrize("length", ["short", "long"])
def test_either_rest_gives_back_second_wind(length):
    assert not play(operator(used=WINDED), rest(length)).used


def test_higher_temporary_hp_replace_lower_and_play_no_part_in_the_code():
    after = play(operator(25, temp_hp=5), heal(60, "temp"))
    assert (after.hp, after.temp_hp, describing.status(after).word) == (25, 60, "Red")


@pytest.mark.parametrize(("level", "dice"), [(6, 1), (7, 2), (13, 2), (14, 3), (19, 3), (20, 4)])
def test_an_ifak_gains_a_d6_at_levels_7_14_and_20(level, dice):
    after, rolled = at_best(operator(30), heal(source="ifak"), actor=medic(level=level))
    assert (rolled, after.hp) == ([20, *[6] * dice], 30 + 6 * dice + 3)


@pytest.mark.parametrize(("level", "dice"), [(9, 1), (10, 2), (17, 2), (18, 3)])
def test_a_trauma_kit_gains_a_d10_at_levels_10_and_18(level, dice):
    after, rolled = at_best(operator(10), heal(source="trauma_kit"), actor=medic(level=level))
    assert (rolled, after.hp) == ([20, *[10] * dice], 10 + 10 * dice + 3)


def test_a_typed_medicine_bonus_is_for_the_check_and_wis_is_for_the_healing():
    patient, kit, doc = operator(10), heal(source="trauma_kit"), medic(medicine=7)
    assert (play(patient, kit, 7, actor=doc).hp, play(patient, kit, 8, 5, actor=doc).hp) == (10, 18)


def test_an_item_stops_bleed_at_a_code_at_which_it_cannot_heal():
    after = play(operator(90, bleed="major"), heal(source="liquid_skin_patch"))
    assert (after.hp, after.bleed) == (90, "none")


def test_a_failed_check_uses_the_item_up():
    assert stock_after(operator(60), heal(source="ifak"), 2, ifak=2, morphine=1) == {"ifak": 1, "morphine": 1}


def test_an_item_that_was_never_stocked_is_not_counted():
    assert stock_after(operator(60), heal(5, "stim_pack"), ifak=2) == {"ifak": 2}


def test_an_item_that_has_run_out_is_refused():
    with pytest.raises(Refused, match="no Stim Pack left"):
        stock_after(operator(60), heal(5, "stim_pack"), stim_pack=0)


def test_stocking_sets_the_count_and_does_not_add_to_it():
    assert play(medic(stock={"ifak": 2}), Stock(item="ifak", count=3)).stock == {"ifak": 3}


def test_a_typed_amount_is_rolled_once_for_a_group():
    assert [sheet.hp for sheet in play_on([operator(60), operator(10)], heal("1d6"), 5).sheets] == [65, 15]


def test_epinephrine_reminds_of_its_time_limit():
    assert "3 rounds" in told(operator(0), heal(source="epinephrine"), *[1] * 6)
