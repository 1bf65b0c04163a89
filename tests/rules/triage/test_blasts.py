import pytest

from rules.core.refusal import Refused
from rules.triage.actions import Reload
from tests.rules.play import lost, play, play_on
from tests.rules.sheets import conditions, having, mark
from tests.rules.shooting import after_firing, fire, gun, loaded, shooter, shot


def thrower(damage="2d6", **fields):
    """The DC of their blast is 13."""
    return shooter(gun(damage, blast=True, **fields))


def test_a_blast_has_no_attack_roll_and_adds_no_dex_to_its_damage():
    assert fire(5, 6, 1, by=thrower(), at=mark(ac=99)) == 11


@pytest.mark.parametrize(("level", "dex", "dc"), [(1, 17, 13), (5, 17, 14), (1, 8, 9)])
def test_a_blasts_dc_is_8_plus_proficiency_plus_the_throwers_dex(level, dex, dc):
    by = shooter(gun("2d6", blast=True), level=level, dex=dex)
    assert (fire(5, 6, dc - 1, by=by), fire(5, 6, dc, by=by)) == (11, 5)


def test_a_blast_is_rolled_once_for_any_number_who_each_roll_their_own_save():
    after = play_on([mark()] * 5, shot(), 4, 6, *(12, 13, 20, 2, 13), actor=thrower()).sheets
    assert [999 - sheet.hp for sheet in after] == [10, 5, 5, 10, 5]


def test_a_blast_reaches_full_cover_which_gives_5_to_the_save():
    covered = having(mark(), "Full cover")
    assert [fire(4, 6, face, by=thrower(), at=covered) for face in (7, 8)] == [10, 5]


def test_cover_taken_after_a_blast_was_rolled_does_not_help():
    assert lost(having(mark(), "Full cover"), shot(), 4, 6, 12, actor=thrower(), when_rolled=mark()) == 10


def test_a_flashbangs_side_effects_follow_each_targets_save():
    by = thrower("1d8 Bang + 1d6 Flash")
    after = play_on([mark()] * 2, shot(), 8, 6, *(2, 7, 3, 6), *(13, 4, 2, 1), actor=by).sheets
    assert list(map(conditions, after)) == [{"Deafened": 3}, {"Blinded": 1}]


def test_the_last_grenade_is_enough_for_everyone_in_its_blast():
    played = play_on([mark()] * 3, shot(), 4, 6, 2, 2, 2, actor=thrower(magazine=1))
    assert ([sheet.hp for sheet in played.sheets], loaded(played.actor)) == ([989] * 3, 0)


def test_a_blast_with_no_spares_cannot_be_reloaded():
    with pytest.raises(Refused, match="resupply"):
        play(thrower(magazine=2, loaded=0), Reload())


def test_a_launcher_with_spares_is_reloaded():
    fired = after_firing(thrower(magazine=1, spares=2), 4, 6, 2)
    assert (loaded(fired), loaded(play(fired, Reload()))) == (0, 1)
