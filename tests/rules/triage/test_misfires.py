import pytest

from tests.rules.play import report_of, told
from tests.rules.sheets import mark
from tests.rules.shooting import after_firing, fire, gun, shooter, shot

FAULTS = {1: "destroyed", 2: "parts", 5: "parts", 6: "broken", 15: "broken", 16: "jammed", 60: "jammed", 61: None}


def test_a_natural_1_misses_whatever_the_bonus():
    assert fire(1, 100, bonus=20) == 0


@pytest.mark.parametrize(("d100", "fault"), FAULTS.items())
def test_a_d100_says_what_became_of_the_weapon(d100, fault):
    text = told(mark(), shot(bonus=20), 1, d100, actor=shooter())
    assert {word for word in FAULTS.values() if word and word in text} == {fault} - {None}
    assert fire(1, d100, bonus=20) == 0


def test_a_weapon_misfires_on_its_own_number_or_less():
    relic = shooter(gun(misfire=3))
    assert (fire(3, 100, by=relic, bonus=20), fire(4, 4, by=relic, bonus=20)) == (0, 7)


def test_only_the_die_that_is_kept_misfires():
    assert fire(1, 10, 4, advantage="advantage") == 7
    assert fire(20, 1, 100, advantage="disadvantage") == 0


def test_nothing_tracks_a_destroyed_weapon():
    assert after_firing(shooter(), 1, 1) == shooter()


def test_a_jam_ends_a_riddle_and_the_earlier_hits_stand():
    assert fire(*(1, 10, 4), *(1, 1, 60), mode="auto", volleys=3) == 7


def test_a_misfire_that_is_only_a_miss_lets_a_riddle_go_on():
    assert fire(*(1, 1, 61), *(1, 15, 4), mode="auto", volleys=2) == 7


def test_a_jam_spares_the_later_targets_of_a_spray():
    assert "jammed" in report_of(mark(), shot(mode="auto"), 1, 1, 60, actor=shooter()).for_actor.stops
    assert not report_of(mark(), shot(mode="auto"), 1, 1, 61, actor=shooter()).for_actor.stops
