import pytest

from rules.core import describing
from rules.core.actions import Correct, StartTurn
from rules.fifth.actions import DeathSave, Stabilize
from tests.rules.play import heal, hit, lost, play
from tests.rules.sheets import conditions, having, mark, operator


def test_a_natural_1_is_two_failures():
    after = play(operator(0), DeathSave(), 1)
    assert (after.state, after.failures) == ("dying", 2)


def test_a_death_save_is_a_plain_d20():
    assert play(operator(0, con=20, con_save=9), DeathSave(), 9).failures == 1
    assert play(having(operator(0, con=1, stress=50, shaken=5), "Poisoned"), DeathSave(), 10).successes == 1


def test_a_turns_start_calls_for_one_save_and_rolling_it_pays_it():
    due = play(operator(0), StartTurn(), in_fight=True)
    assert (due.saves_due, play(due, DeathSave(), 12, in_fight=True).saves_due) == (1, 0)


def test_a_third_failure_from_a_tick_comes_before_the_save():
    after = play(operator(0, failures=2, bleed="bleed"), StartTurn(), in_fight=True)
    assert (after.state, after.saves_due) == ("dead", 0)


def test_major_bleed_takes_1d4_whatever_is_resisted():
    assert lost(operator(bleed="major", resist=["piercing", "slashing"]), StartTurn(), 4) == 4


def test_a_failed_attempt_to_stabilize_costs_nothing_and_may_be_repeated():
    doc, dying = operator(wis=16), operator(0, successes=1, failures=2)
    tried = play(dying, Stabilize(), 6, actor=doc)
    after = play(tried, Stabilize(), 7, 4, actor=doc)
    assert tried == dying and (after.state, after.successes, after.failures, after.wakes_in) == ("stable", 0, 0, 4)


def test_a_single_hp_wakes_and_clears_both_tallies():
    after = play(operator(0, successes=2, failures=2), heal(1))
    assert (after.state, after.successes, after.failures) == ("conscious", 0, 0)


def test_a_hostile_made_with_death_saves_lies_dying():
    assert play(mark(death_saves=True), hit(999)).state == "dying"


def test_someone_whom_the_gm_brings_back_from_death_starts_clean():
    back = play(play(having(operator(bleed="major"), "Poisoned"), hit(200)), Correct(hp=5))
    assert (back.state, back.bleed, conditions(back)) == ("conscious", "none", {})


@pytest.mark.parametrize(("hp", "standing"), [(100, 6), (25, 4)])
def test_exhaustion_6_warns_and_does_not_kill(hp, standing):
    after = play(operator(hp), Correct(tracks={"exhaustion": standing}))
    assert after.state == "conscious" and describing.status(after).warnings
