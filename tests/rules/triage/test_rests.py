import pytest

from rules.core.refusal import Refused
from tests.rules.play import play, play_on, rest
from tests.rules.sheets import WINDED, adventurer, having, operator, stable


def test_a_short_rest_heals_only_by_hit_dice():
    assert play(operator(80), rest("short")).hp == 80


def test_each_hit_die_adds_the_con_modifier():
    after = play(operator(76, con=14, level=3, hit_dice=3), rest("short", hit_dice=2), 3, 5)
    assert (after.hp, after.hit_dice) == (88, 1)


def test_in_a_group_each_spends_the_hit_dice_that_they_have():
    party = [operator(80, level=3, hit_dice=3), operator(80), operator(80, hit_dice=0)]
    after = play_on(party, rest("short", hit_dice=2), 1, 2, 7).sheets
    assert [(sheet.hp, sheet.hit_dice) for sheet in after] == [(83, 1), (87, 0), (80, 0)]


def test_a_long_rest_gives_back_no_more_hit_dice_than_the_level():
    assert play(operator(level=6, hit_dice=5), rest("long")).hit_dice == 6


@pytest.mark.parametrize("action", [rest("sleepless"), rest("wait", 48)], ids=["sleepless", "wait"])
def test_a_sleepless_night_and_waiting_give_only_the_time(action):
    worn = operator(60, hit_dice=0, exhaustion=1, temp_hp=4, used=WINDED)
    assert play(worn, action) == worn


def test_the_hours_of_several_rests_add_up_to_wake_a_stable_casualty():
    almost = play(stable(), rest("wait", 2))
    assert (almost.hp, play(almost, rest("short")).hp) == (0, 1)


@pytest.mark.parametrize("sheet", [operator(), adventurer()], ids=["operator", "adventurer"])
def test_nobody_rests_in_a_fight(sheet):
    with pytest.raises(Refused, match="in a fight"):
        play(sheet, rest("short"), in_fight=True)


def test_nobody_rests_while_burning():
    with pytest.raises(Refused, match=r"(?i)burning"):
        play(having(operator(), "Burning"), rest("long"))
