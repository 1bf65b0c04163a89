"""Narcotics and the IV, which heal as turns start."""

import pytest

from rules.core.actions import Correct, LeaveFight, StartTurn
from rules.core.refusal import Refused
from tests.rules.play import heal, hit, play
from tests.rules.sheets import having, operator


def dosed(sheet):
    """They gain 2 HP now, and have three dice to come."""
    return play(sheet, heal(source="narcotics"), 2, in_fight=True)


def on_a_drip(sheet):
    return play(sheet, heal(source="iv"), in_fight=True)


def turn(sheet, *faces):
    return play(sheet, StartTurn(), *faces, in_fight=True)


def test_narcotics_heal_1d6_at_once_and_at_three_turn_starts_whatever_the_code():
    sheet = dosed(operator(10))
    assert [sheet.hp] + [(sheet := turn(sheet, *faces)).hp for faces in ([6], [1], [3], [])] == [12, 18, 19, 22, 22]


def test_an_iv_gives_1_hp_at_every_second_turn_start_and_25_in_all():
    sheet = on_a_drip(operator(40))
    assert [(sheet := turn(sheet)).hp for _ in range(54)] == [40 + min(n // 2, 25) for n in range(1, 55)]


def test_an_iv_is_refused_at_red():
    with pytest.raises(Refused, match="Orange"):
        on_a_drip(operator(25))


def test_outside_a_fight_everything_is_given_at_once():
    assert play(operator(10), heal(source="narcotics"), 1, 2, 3, 4).hp == 20
    assert play(operator(40), heal(source="iv")).hp == 65


def test_what_remains_is_given_when_the_fight_ends():
    assert play(turn(dosed(operator(10)), 1), LeaveFight(), 2, 3).hp == 18
    assert play(turn(turn(on_a_drip(operator(40)))), LeaveFight()).hp == 65


def test_a_second_dose_of_narcotics_starts_afresh_and_does_not_pile_up():
    assert play(dosed(turn(dosed(operator(10)), 1)), LeaveFight(), 1, 1, 1).hp == 18


def test_a_second_iv_starts_afresh_and_does_not_pile_up():
    assert play(on_a_drip(turn(turn(on_a_drip(operator(40))))), LeaveFight()).hp == 41 + 25


@pytest.mark.parametrize("source", ["narcotics", "iv"])
def test_a_typed_amount_replaces_the_later_healing(source):
    assert play(play(operator(40), heal(5, source), in_fight=True), LeaveFight()).hp == 45


@pytest.mark.parametrize("treated", [dosed, on_a_drip])
def test_death_ends_a_dose(treated):
    back = play(play(treated(operator(40)), hit(999), in_fight=True), Correct(hp=5), in_fight=True)
    assert play(turn(back), LeaveFight()).hp == 5


def test_narcotics_wake_the_dying_before_a_tick_can_kill():
    dying = play(dosed(operator(10, bleed="bleed")), Correct(hp=0, tracks={"failures": 2}), in_fight=True)
    after = turn(dying, 4)
    assert (after.hp, after.state, after.saves_due) == (3, "conscious", 0)


def test_a_turn_starts_with_healing_then_bleed_then_burning_then_the_knockout_save():
    sheet = having(play(dosed(operator(88, bleed="major")), hit("12 subdual"), 2), "Burning")
    after = turn(sheet, 6, 4, 5, 12)
    assert (after.hp, [condition.name for condition in after.conditions]) == (90 + 6 - 4 - 5, ["Burning"])
