"""What wounds and care do from day to day."""

import pytest

from rules.core.actions import Correct
from rules.core.refusal import Refused
from rules.fifth.actions import Stabilize
from rules.wounds.actions import AddWound, Treat
from tests.rules.play import heal, hit, lost, play, rest
from tests.rules.sheets import adventurer, operator


def wounded(hp, *kinds):
    sheet = adventurer(hp)
    for kind in kinds:
        sheet = play(sheet, AddWound(wound=kind))
    return sheet


def kinds(sheet):
    return [wound.kind for wound in sheet.wounds]


def test_an_adventurer_takes_the_sum_of_a_hits_parts():
    assert lost(adventurer(), hit("2 fire + (1+2)*2 cold")) == 8


def test_crit_and_close_change_nothing():
    assert lost(adventurer(), hit("1d6", crit=True, close=True), 4) == 4


def test_a_correction_to_1_hp_brings_no_wound():
    assert play(adventurer(), Correct(hp=1)).wounds_owed == 0


@pytest.mark.parametrize(("answer", "wounds"), [("lost_eye", ["lost_eye"]), ("waive", [])])
def test_giving_or_waiving_a_wound_answers_the_prompt(answer, wounds):
    after = play(play(adventurer(), hit(11)), AddWound(wound=answer))
    assert (after.wounds_owed, kinds(after)) == (0, wounds)


def test_a_rolled_repeat_of_a_lost_sense_is_rolled_again():
    sheet = adventurer()
    for faces in ((4,), (5,), (4, 5, 4, 1), (1,)):
        sheet = play(sheet, AddWound(wound="roll"), *faces)
    assert kinds(sheet) == ["lost_sight", "lost_hearing", "lost_limb", "lost_limb"]


def test_daily_losses_add_up_with_a_custom_wounds():
    cursed = play(wounded(10, "infected", "ruptured_organ"), AddWound(wound="custom", name="Curse", drain=3))
    assert play(cursed, rest("sleepless")).hp == 10 - 1 - 2 - 3


@pytest.mark.parametrize("action", [rest("short"), rest("wait", 3)], ids=["short", "wait"])
def test_only_a_night_takes_a_daily_loss(action):
    assert lost(wounded(5, "infected"), action) == 0


def test_treatment_helps_one_night_but_stops_daily_losses_for_good():
    first = play(play(wounded(4, "ruptured_organ"), Treat(), 10), rest("long"))
    assert (first.hp, play(first, rest("long")).hp) == (6, 7)


def test_magic_stops_daily_losses_but_is_not_treatment():
    assert play(play(wounded(4, "ruptured_organ"), heal(3, "potion")), rest("long")).hp == 4 + 3 + 1


def test_surgery_removes_a_wound_only_on_its_dc():
    patient, surgery = wounded(4, "lost_eye", "lost_limb"), Treat(wound="lost_eye", dc=18)
    after = play(patient, surgery, 18)
    assert play(patient, surgery, 17) == patient and (kinds(after), after.treated) == (["lost_limb"], True)


def test_a_ruptured_organ_keeps_the_reading_under_which_it_was_given():
    after = play(wounded(10, "ruptured_organ"), rest("sleepless"), ruptured_organ="maximum")
    assert (after.hp, after.max_hp) == (8, 12)


def test_a_hurt_adventurer_keeps_their_penalty_when_stabilizing_an_operator():
    assert play(operator(0), Stabilize(), 11, actor=adventurer(6)).state == "dying"
    assert play(operator(0), Stabilize(), 12, 1, actor=adventurer(6)).state == "stable"


@pytest.mark.parametrize("tired", [operator(5), operator(exhaustion=1)], ids=["at Red", "standing"])
def test_an_exhausted_operator_treats_an_adventurer_at_disadvantage(tired):
    assert not play(adventurer(), Treat(), 18, 4, actor=tired).treated
    assert play(adventurer(), Treat(), 18, actor=operator()).treated


def test_nothing_heals_a_dead_adventurer():
    with pytest.raises(Refused, match="dead"):
        play(play(adventurer(), hit(12)), heal(5))
