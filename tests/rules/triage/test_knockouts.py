import pytest

from rules.core.actions import RemoveCondition, StartTurn
from tests.rules.play import heal, hit, play, rest, told
from tests.rules.sheets import conditions, operator

# Each with the lowest face that passes its save, for a CON of 14 and 10 HP missing.
KNOCKOUTS = {
    "force": (hit("12 force"), 10),
    "morphine": (heal(30, "morphine"), 8),
    "quick_clot": (heal(source="quick_clot"), 13),
}


def out_cold(sheet):
    return "Unconscious" in conditions(sheet)


def knocked_out():
    """They wake on a 10."""
    sheet = play(operator(con=14), hit("12 subdual"), 9)
    assert out_cold(sheet)
    return sheet


def test_subdual_calls_for_a_save_only_if_it_exceeds_the_con_modifier():
    sheet = operator(con=14, dr=2, resist=["subdual"])
    assert play(sheet, hit("7 subdual")) == play(sheet, hit("8 subdual"), 1) == sheet


def test_the_dc_is_the_subdual_left_after_dr_and_resistance():
    sheet = operator(con=14, dr=2, resist=["subdual"])
    assert [out_cold(play(sheet, hit("26 subdual"), face)) for face in (9, 10)] == [True, False]


def test_a_knockout_touches_no_hp():
    after = play(operator(temp_hp=5), hit("200 subdual"), 20)
    assert (out_cold(after), after.hp, after.temp_hp) == (True, 100, 5)


def test_subdual_costs_the_dying_no_failure():
    assert play(operator(0), hit("1 subdual")) == operator(0)


def test_the_save_is_repeated_at_the_same_dc_until_it_is_passed():
    still = play(knocked_out(), StartTurn(), 9)
    awake = play(still, StartTurn(), 10)
    assert out_cold(still) and play(awake, StartTurn()) == operator(con=14)


@pytest.mark.parametrize("action", [rest("short"), rest("long"), RemoveCondition(name="Unconscious")])
def test_a_rest_or_the_gm_ends_a_knockout_and_its_saves(action):
    assert not out_cold(play(play(knocked_out(), action), StartTurn()))


def test_at_0_hp_the_dying_rules_take_over():
    after = play(play(knocked_out(), hit(100)), StartTurn())
    assert (out_cold(after), after.state, after.saves_due) == (False, "dying", 1)


@pytest.mark.parametrize("cause", KNOCKOUTS)
def test_force_morphine_and_quick_clot_only_remind_and_name_the_setting(cause):
    sheet, action = operator(90, con=14, bleed="bleed"), KNOCKOUTS[cause][0]
    assert "knockouts" in told(sheet, action) and not out_cold(play(sheet, action))


@pytest.mark.parametrize("cause", KNOCKOUTS)
def test_a_house_may_have_force_morphine_and_quick_clot_roll_their_save(cause):
    sheet, (action, face) = operator(90, con=14, bleed="bleed"), KNOCKOUTS[cause]
    assert [out_cold(play(sheet, action, each, knockouts="roll")) for each in (face - 1, face)] == [True, False]
